"""The comparisons of `functools`. They stand apart, since loading them costs other comparisons."""

from collections.abc import Callable
from typing import Any


class KeyWrapper:
    def __init__(self, obj: Any, compare: Callable) -> None:
        self.obj = obj
        self._compare = compare

    def _against(self, other: Any) -> Any:
        if not isinstance(other, KeyWrapper):
            raise TypeError("other argument must be K instance")
        compare = self._compare
        return compare(self.obj, other.obj)

    def __lt__(self, other: Any) -> Any:
        return self._against(other) < 0

    def __le__(self, other: Any) -> Any:
        return self._against(other) <= 0

    def __gt__(self, other: Any) -> Any:
        return self._against(other) > 0

    def __ge__(self, other: Any) -> Any:
        return self._against(other) >= 0

    def __eq__(self, other: Any) -> Any:
        return self._against(other) == 0


def cmp_to_key(mycmp: Callable) -> Callable:
    return lambda obj: KeyWrapper(obj, mycmp)


def _derive_order(known: Callable, turns_round: bool, is_strict: bool, allows_equal: bool) -> Any:
    """A comparison made from `known`, which is strict or not, and faces the same way or not."""

    def compare(self: Any, other: Any) -> Any:
        result = known(self, other)
        if result is NotImplemented:
            return result
        holds = not result if turns_round else result
        if (is_strict == turns_round) == allows_equal:
            return holds
        return (holds or self == other) if allows_equal else (holds and self != other)

    return compare


def total_ordering(cls: Any) -> Any:
    has_lt = getattr(cls, "__lt__", None) is not getattr(object, "__lt__", None)
    has_le = getattr(cls, "__le__", None) is not getattr(object, "__le__", None)
    has_gt = getattr(cls, "__gt__", None) is not getattr(object, "__gt__", None)
    has_ge = getattr(cls, "__ge__", None) is not getattr(object, "__ge__", None)
    if has_lt:
        known, is_less, is_strict = lambda a, b: a.__lt__(b), True, True
    elif has_le:
        known, is_less, is_strict = lambda a, b: a.__le__(b), True, False
    elif has_gt:
        known, is_less, is_strict = lambda a, b: a.__gt__(b), False, True
    elif has_ge:
        known, is_less, is_strict = lambda a, b: a.__ge__(b), False, False
    else:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    if not has_lt:
        cls.__lt__ = _derive_order(known, not is_less, is_strict, False)
    if not has_le:
        cls.__le__ = _derive_order(known, not is_less, is_strict, True)
    if not has_gt:
        cls.__gt__ = _derive_order(known, is_less, is_strict, False)
    if not has_ge:
        cls.__ge__ = _derive_order(known, is_less, is_strict, True)
    return cls
