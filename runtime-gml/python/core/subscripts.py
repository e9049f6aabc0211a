"""Subscripts, `in` and `len` on a value whose class is not known, and `[item] * count`."""

from typing import Any, cast

from .conversions import as_index, checked_length, truth, type_name
from .dicts import Dict
from .intrinsics import (
    MISSING,
    T,
    builtin,
    class_id,
    has_custom_keys,
    has_special,
    is_classic,
    is_exact,
    is_tagged,
    native,
    opaque,
    special,
)
from .keyed_natives import keyed_get, keyed_has, text_key_code
from .list_natives import list_filled
from .natives import is_bare_string, is_int, type_id
from .sequences import check_repeat, is_iterable, is_same_or_equal


def is_text_key_of_dict(container: Any, key: object) -> bool:
    """Whether the key's code is all that it takes."""
    return is_bare_string(key) and is_exact(container, Dict) and not has_custom_keys()


def op_getitem(container: Any, key: Any) -> Any:
    if is_text_key_of_dict(container, key):
        found = keyed_get(cast(Dict[Any, Any], container), text_key_code(cast(str, key)))
        if found is not None:
            return found
    if is_int(key):
        index = cast(int, key)
        id = type_id(container)
        if id == class_id(list):
            return cast(list[Any], container)._item(index)  # type: ignore[attr-defined]
        if is_tagged(tuple) and id == class_id(tuple):
            return cast(tuple[Any, ...], container)._item(index)  # type: ignore[attr-defined]
    value = special(container, "__getitem__", key)
    if value is MISSING:
        raise TypeError("'" + type_name(container) + "' object is not subscriptable")
    return value


def op_setitem(container: Any, key: Any, value: Any) -> None:
    if is_exact(container, list) and is_int(key):
        cast(list[Any], container)._set_item(cast(int, key), value)  # type: ignore[attr-defined]
    elif special(container, "__setitem__", key, value) is MISSING:
        raise TypeError("'" + type_name(container) + "' object does not support item assignment")


def op_delitem(container: Any, key: Any) -> None:
    if special(container, "__delitem__", key) is MISSING:
        raise TypeError("'" + type_name(container) + "' object doesn't support item deletion")


def op_contains(container: Any, item: object) -> bool:
    if is_text_key_of_dict(container, item):
        return keyed_has(cast(Dict[Any, Any], container), text_key_code(cast(str, item)))
    result = special(container, "__contains__", item)
    if result is not MISSING:
        return truth(result)
    if not is_iterable(container):
        raise TypeError("argument of type '" + type_name(container) + "' is not iterable")
    for member in container:
        if is_same_or_equal(member, item):
            return True
    return False


@builtin("len")
def length_of(value: object, /) -> int:
    if is_bare_string(value):
        return len(cast(str, value))
    if is_exact(value, list):
        return len(cast(list[Any], value))
    if not has_special(value, "__len__"):
        raise TypeError("object of type '" + type_name(value) + "' has no len()")
    return checked_length(as_index(special(value, "__len__")))


@native("((0 <= $0) && ($0 < $1))", effect="none")
def is_plain_index(index: int, length: int) -> bool:
    """Chooses a quick way, so the compiler may make it false for any index."""
    return 0 <= index < length


@opaque
def repeated_item(item: T, count: int) -> list[T]:
    check_repeat(1, count)
    return list_filled(max(count, 0), item)


@opaque
@native(classic="ds_list_set($0[1], $1, $2)")
def set_after_zeros(items: list[T], index: int, value: T) -> None:
    """Pads the list with zeros up to the index."""


@opaque
def repeated_zero(zero: T, count: int) -> list[T]:
    if not is_classic() or count <= 0:
        return repeated_item(zero, count)
    check_repeat(1, count)
    items: list[T] = []
    set_after_zeros(items, count - 1, zero)
    return items


@opaque
def optional_item(items: list[T], index: int) -> T:
    """For a list that holds None, which on classic is also what a read outside it gives."""
    return cast(T, items._item(index))  # type: ignore[attr-defined]
