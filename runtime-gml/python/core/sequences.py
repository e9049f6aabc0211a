"""What the containers share: equality of items, subscripts, text and unpacking."""

from collections.abc import Iterable
from typing import Any, NoReturn, cast

from .comparisons import is_equal
from .conversions import as_index, is_index, type_name
from .intrinsics import (
    MISSING,
    T,
    catches,
    has_special,
    is_exact,
    is_primitive,
    may_meet,
    opaque,
    specialised,
)
from .iteration import Stepper, stepper_of
from .list_natives import list_delete_range
from .lists import list_of
from .natives import (
    bare_number,
    is_bare_number,
    is_bare_string,
    is_int,
    same,
    same_record,
    tuple_to_list,
)
from .representation import repr_of
from .text_editing import join_pieces

# The containers whose text is being made, outermost first.
open_containers: list[Any] = []


def is_same_or_equal(left: object, right: object) -> bool:
    """Equality as containers test it: a value is always equal to itself."""
    if is_bare_number(left) and is_bare_number(right):
        a = bare_number(left)
        b = bare_number(right)
        return a == b or (a != a and b != b)
    if is_bare_string(left) and is_bare_string(right):
        return cast(str, left) == cast(str, right)
    return same(left, right) or is_equal(left, right)


@specialised
def subscript_index(index: object, kind: str) -> int:
    if is_int(index):
        return cast(int, index)
    if not is_index(index):
        raise TypeError(kind + " indices must be integers or slices, not " + type_name(index))
    return as_index(index)


@specialised
def search_bound(bound: object, length: int) -> int:
    """A `start` or `stop` of an `index` method, counted from the front."""
    if not is_int(bound) and not is_index(bound):
        raise TypeError("slice indices must be integers or have an __index__ method")
    position = cast(int, bound) if is_int(bound) else as_index(bound)
    return position if position >= 0 else max(0, position + length)


def check_repeat(length: int, count: int) -> None:
    if length * count > 2147483647:
        raise MemoryError()


def items_text(owner: Any, items: list[Any], in_pairs: bool) -> str | None:
    """The items as `a, b` or `a: b, c: d`; None if `owner` turns out to contain itself."""
    for container in open_containers:
        if same_record(container, owner):
            return None
    depth = len(open_containers)
    open_containers.append(owner)
    if catches():
        try:
            return join_reprs(items, in_pairs)
        finally:
            list_delete_range(open_containers, depth, len(open_containers))
    text = join_reprs(items, in_pairs)
    list_delete_range(open_containers, depth, depth + 1)
    return text


def join_reprs(items: list[Any], in_pairs: bool) -> str:
    pieces: list[str] = []
    position = 0
    while position < len(items):
        piece = repr_of(items[position])
        if in_pairs:
            position += 1
            piece += ": " + repr_of(items[position])
        pieces.append(piece)
        position += 1
    return join_pieces(", ", pieces)


@opaque
def is_iterable(value: object) -> bool:
    return has_special(value, "__iter__") or has_special(value, "__getitem__")


@specialised
@opaque
def check_unpackable(value: object) -> None:
    if not is_iterable(value):
        raise TypeError("cannot unpack non-iterable " + type_name(value) + " object")


def raise_unpack_count(expected: int, found: int) -> NoReturn:
    if found > expected:
        raise ValueError("too many values to unpack (expected " + str(expected) + ")")
    counts = "(expected " + str(expected) + ", got " + str(found) + ")"
    raise ValueError("not enough values to unpack " + counts)


@specialised
@opaque
def unpack(value: Iterable[T], count: int) -> list[T]:
    """Exactly `count` items, in a new list."""
    if is_exact(value, tuple) and len(cast(tuple[T, ...], value)) == count:
        return tuple_to_list(cast(tuple[T, ...], value))
    check_unpackable(value)
    items: list[T] = []
    for item in value:
        items.append(item)
        if len(items) > count:
            break
    if len(items) != count:
        raise_unpack_count(count, len(items))
    return items


@specialised
@opaque
def unpack_at_least(value: Iterable[T], count: int, star: int | None) -> list[T]:
    """`star` is the position of the starred target, or None if that cannot matter."""
    check_unpackable(value)
    if may_meet("__next__") and star is not None and not is_exact(value, list):
        items = list_in_parts(value, star)
    else:
        items = list_of(value)
    if len(items) < count:
        raise_too_few(count, len(items))
    return items


def raise_too_few(least: int, count: int) -> NoReturn:
    counts = "(expected at least " + str(least) + ", got " + str(count) + ")"
    raise ValueError("not enough values to unpack " + counts)


@specialised
@opaque
def list_in_parts(value: Iterable[T], star: int) -> list[T]:
    """CPython calls the iterator's own `__iter__` before it takes the items from `star` on."""
    if is_exact(value, tuple):
        return list_of(value)
    iterator = iter(value)
    if is_primitive(iterator, Stepper):
        return list_of(iterator)
    items: list[T] = []
    stepper: Stepper[T] = stepper_of(iterator)
    for _ in range(star):
        item = stepper._advance()
        if item is MISSING:
            return items
        items.append(item)
    items.extend(iterator)
    return items
