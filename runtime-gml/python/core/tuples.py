"""The tuple type."""

# mypy: disable-error-code="misc, empty-body, attr-defined"
from collections.abc import Iterable
from typing import Any, Generic, cast

from .comparisons import is_greater, is_greater_equal, is_less, is_less_equal
from .hashing import combine_hashes, hash_of
from .intrinsics import (
    MISSING,
    T,
    U,
    builtin,
    is_classic,
    is_exact,
    native,
    only_moves,
    opaque,
    specialised,
)
from .iteration import Stepper, TupleStepper
from .list_natives import release
from .natives import (
    bare_number,
    blank_tuple,
    is_bare_number,
    list_to_tuple,
    tuple_fill,
    tuple_to_list,
)
from .sequences import check_repeat, is_same_or_equal, items_text, search_bound, subscript_index
from .slices import Slice, slice_length, slice_start, slice_step, slice_stop

# On classic the first row of a tuple's array ends here.
NEAR_ITEMS = 31995


@opaque
@native(modern="array_copy($0, $1, $2, $3, $4 + 0)")
def modern_tuple_copy(target: object, at: int, source: object, start: int, count: int) -> None:
    """Its spelling keeps the optimiser from taking the tuples for lists."""


@opaque
@native(classic="$0[@ $1] = $2[$3]")
def classic_slot_copy(target: object, to: int, source: object, slot: int) -> None: ...


@opaque
def copy_items(
    target: tuple[Any, ...], at: int, source: tuple[T, ...], start: int, count: int
) -> None:
    """Fills a part of a blank tuple."""
    if not is_classic():
        if count > 0:
            modern_tuple_copy(target, at, source, start, count)
    elif max(at, start) + count < NEAR_ITEMS:
        shift = at - start
        for slot in range(start + 5, start + 5 + count):
            classic_slot_copy(target, slot + shift, source, slot)
    else:
        for offset in range(count):
            tuple_fill(target, at + offset, source[start + offset])


@builtin("tuple", id=6)
class Tuple(Generic[T]):
    @staticmethod
    @opaque
    def _create(items: Iterable[T] = MISSING, /) -> tuple[T, ...]:
        return () if items is MISSING else tuple_from(items)

    @opaque
    @native(classic="$0[1]", modern="(array_length($0) - 1)", effect="none")
    def __len__(self) -> int: ...

    @only_moves
    def _item(self: tuple[T, ...], index: int) -> T:
        position = index + len(self) if index < 0 else index
        if position < 0 or position >= len(self):
            raise IndexError("tuple index out of range")
        return self[position]

    @only_moves
    def _slice(
        self: tuple[T, ...], start: int | None, stop: int | None, step: int | None
    ) -> tuple[T, ...]:
        if step is None and (start is None or start >= 0) and (stop is None or stop >= 0):
            return self._part(0 if start is None else start, len(self) if stop is None else stop)
        stride = slice_step(step)
        first = slice_start(start, stride, len(self))
        count = slice_length(first, slice_stop(stop, stride, len(self)), stride)
        if count == len(self) and stride == 1:
            return self
        result = blank_tuple(count)
        for offset in range(count):
            tuple_fill(result, offset, self[first + offset * stride])
        return result

    @only_moves
    def _part(self: tuple[T, ...], start: int, stop: int) -> tuple[T, ...]:
        count = max(min(stop, len(self)) - start, 0)
        if count == len(self):
            return self
        result = blank_tuple(count)
        copy_items(result, 0, self, start, count)
        return result

    @opaque
    def __getitem__(self: tuple[T, ...], index: object, /) -> T | tuple[T, ...]:
        if is_exact(index, Slice):
            part = cast(Slice, index)
            return self._slice(part._start(), part._stop(), part._step())
        return self._item(subscript_index(index, "tuple"))

    @only_moves
    def __add__(self: tuple[T, ...], other: tuple[U, ...], /) -> tuple[T | U, ...]:
        length = len(self)
        result = blank_tuple(length + len(other))
        copy_items(result, 0, self, 0, length)
        copy_items(result, length, other, 0, len(other))
        return result

    @only_moves
    def __mul__(self: tuple[T, ...], count: int, /) -> tuple[T, ...]:
        if count == 1:
            return self
        length = len(self)
        check_repeat(length, count)
        size = length * count if count > 0 else 0
        result = blank_tuple(size)
        for position in range(size):
            tuple_fill(result, position, self[position % length])
        return result

    __rmul__ = __mul__

    @specialised
    @opaque
    def __contains__(self: tuple[T, ...], value: object, /) -> bool:
        for item in self:
            if is_same_or_equal(item, value):
                return True
        return False

    @specialised
    @opaque
    def index(
        self: tuple[T, ...], value: object, start: object = MISSING, stop: object = MISSING, /
    ) -> int:
        first = 0 if start is MISSING else search_bound(start, len(self))
        last = len(self) if stop is MISSING else search_bound(stop, len(self))
        for position, item in enumerate(self):
            if stop is not MISSING and position >= last:
                break
            if (start is MISSING or position >= first) and is_same_or_equal(item, value):
                return position
        raise ValueError("tuple.index(x): x not in tuple")

    @specialised
    @opaque
    def count(self: tuple[T, ...], value: object, /) -> int:
        total = 0
        for item in self:
            if is_same_or_equal(item, value):
                total += 1
        return total

    @opaque
    def __iter__(self: tuple[T, ...]) -> Stepper[T]:
        return TupleStepper(self)

    @specialised
    @opaque
    def _mismatch(self: tuple[T, ...], other: tuple[U, ...]) -> int:
        """The first position at which both have an item and they differ, or -1."""
        for position in range(min(len(self), len(other))):
            if not is_same_or_equal(self[position], other[position]):
                return position
        return -1

    @specialised
    @opaque
    def __eq__(self: tuple[T, ...], other: tuple[U, ...], /) -> bool:
        return self._mismatch(other) < 0 and len(self) == len(other)

    @specialised
    @opaque
    def __ne__(self: tuple[T, ...], other: tuple[U, ...], /) -> bool:
        return self._mismatch(other) >= 0 or len(self) != len(other)

    @opaque
    def __lt__(self: tuple[T, ...], other: tuple[U, ...], /) -> bool:
        # Heaps and sorts live here, and their tuples nearly always hold numbers.
        for position in range(min(len(self), len(other))):
            left = self[position]
            right = other[position]
            if is_bare_number(left) and is_bare_number(right):
                if bare_number(left) < bare_number(right):
                    return True
                if bare_number(right) < bare_number(left):
                    return False
            elif not is_same_or_equal(left, right):
                return is_less(left, right)
        return len(self) < len(other)

    @opaque
    def __le__(self: tuple[T, ...], other: tuple[U, ...], /) -> bool:
        at = self._mismatch(other)
        return len(self) <= len(other) if at < 0 else is_less_equal(self[at], other[at])

    @opaque
    def __gt__(self: tuple[T, ...], other: tuple[U, ...], /) -> bool:
        at = self._mismatch(other)
        return len(self) > len(other) if at < 0 else is_greater(self[at], other[at])

    @opaque
    def __ge__(self: tuple[T, ...], other: tuple[U, ...], /) -> bool:
        at = self._mismatch(other)
        return len(self) >= len(other) if at < 0 else is_greater_equal(self[at], other[at])

    @opaque
    def __hash__(self: tuple[T, ...]) -> int:
        result = len(self)
        for item in self:
            result = combine_hashes(result, hash_of(item))
        return result

    def __repr__(self: tuple[T, ...]) -> str:
        items = tuple_to_list(self)
        text = items_text(self, items, False)
        release(items)
        if text is None:
            return "(...)"
        return "(" + text + (",)" if len(self) == 1 else ")")


@specialised
@opaque
def tuple_from(items: Iterable[T]) -> tuple[T, ...]:
    if is_exact(items, tuple):
        return cast(tuple[T, ...], items)
    if is_exact(items, list):
        return list_to_tuple(cast(list[T], items))
    gathered = [item for item in items]
    result = list_to_tuple(gathered)
    release(gathered)
    return result
