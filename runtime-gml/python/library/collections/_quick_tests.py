"""`isinstance` with the abstract containers, for programs that neither inherit nor register any."""

from typing import Any

from _classes import is_named_tuple  # type: ignore

from ._deque import deque
from ._protocols import has_method


def is_Callable(value: Any) -> bool:
    return callable(value)


def is_Hashable(value: Any) -> bool:
    return has_method(value, "__hash__")


def is_Sized(value: Any) -> bool:
    return has_method(value, "__len__")


def is_Container(value: Any) -> bool:
    return has_method(value, "__contains__")


def is_Iterable(value: Any) -> bool:
    return has_method(value, "__iter__")


def is_Iterator(value: Any) -> bool:
    return is_Iterable(value) and has_method(value, "__next__")


def is_Collection(value: Any) -> bool:
    return is_Sized(value) and is_Iterable(value) and is_Container(value)


def is_MutableSequence(value: Any) -> bool:
    return isinstance(value, (list, bytearray, deque))


def is_Sequence(value: Any) -> bool:
    if isinstance(value, (tuple, str, range, bytes)):
        return True
    return is_MutableSequence(value) or is_named_tuple(value)


def is_Mapping(value: Any) -> bool:
    return isinstance(value, dict)


is_MutableMapping = is_Mapping
