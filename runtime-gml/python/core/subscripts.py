"""Subscripts, `in` and `len` on a value whose class is not known."""

from typing import Any, cast

from .conversions import as_index, truth, type_name
from .intrinsics import MISSING, builtin, has_special, is_exact, special
from .natives import is_int
from .sequences import is_iterable, is_same_or_equal


def op_getitem(container: Any, key: Any) -> Any:
    if is_exact(container, list) and is_int(key):
        return cast(list[Any], container)._item(cast(int, key))  # type: ignore[attr-defined]
    if is_exact(container, tuple) and is_int(key):
        return cast(tuple[Any, ...], container)._item(cast(int, key))  # type: ignore[attr-defined]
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
    if is_exact(value, list):
        return len(cast(list[Any], value))
    if not has_special(value, "__len__"):
        raise TypeError("object of type '" + type_name(value) + "' has no len()")
    length = as_index(special(value, "__len__"))
    if length < 0:
        raise ValueError("__len__() should return >= 0")
    return length
