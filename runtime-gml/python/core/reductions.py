"""The built-ins that boil an iterable down to one value: min, max, sum, any and all."""

from collections.abc import Iterable
from typing import Any, cast

from .conversions import truth
from .intrinsics import MISSING, T, builtin, holds_only, is_exact, opaque, specialised


@specialised
def best_of(items: Iterable[Any], key: Any, is_min: bool, default: Any = MISSING) -> Any:
    """The first of the least or the greatest items."""
    best: Any
    best_rank: Any
    if key is None and (holds_only(items, int) or holds_only(items, float)):
        numbers = cast(list[Any], items)
        if len(numbers) > 0:
            best = numbers[0]
            for position in range(1, len(numbers)):
                item = numbers[position]
                if item < best if is_min else item > best:
                    best = item
            return best
    else:
        is_empty = True
        for item in items:
            rank = item if key is None else key(item)
            if is_empty or (rank < best_rank if is_min else rank > best_rank):  # noqa: F821
                best = item
                best_rank = rank
                is_empty = False
        if not is_empty:
            return best
    if default is MISSING:
        raise ValueError(("min" if is_min else "max") + "() arg is an empty sequence")
    return default


def extreme(name: str, args: tuple[Any, ...], key: Any, default: Any) -> Any:
    if len(args) == 0:
        raise TypeError(name + " expected at least 1 argument, got 0")
    if len(args) > 1 and default is not MISSING:
        reason = "() with multiple positional arguments"
        raise TypeError("Cannot specify a default for " + name + reason)
    return best_of(args[0] if len(args) == 1 else args, key, name == "min", default)


@builtin("min")
def builtin_min(*args: Any, key: Any = None, default: Any = MISSING) -> Any:
    return extreme("min", args, key, default)


@builtin("max")
def builtin_max(*args: Any, key: Any = None, default: Any = MISSING) -> Any:
    return extreme("max", args, key, default)


@builtin("sum")
@specialised
def builtin_sum(items: Iterable[Any], /, start: Any = 0) -> Any:
    if isinstance(start, str):
        raise TypeError("sum() can't sum strings [use ''.join(seq) instead]")
    if is_exact(start, bytes):
        raise TypeError("sum() can't sum bytes [use b''.join(seq) instead]")
    if is_exact(start, bytearray):
        raise TypeError("sum() can't sum bytearray [use b''.join(seq) instead]")
    total = start
    for item in items:
        total = total + item
    return total


@builtin("any")
@opaque
def builtin_any(items: Iterable[T], /) -> bool:
    for item in items:
        if truth(item):
            return True
    return False


@builtin("all")
@opaque
def builtin_all(items: Iterable[T], /) -> bool:
    for item in items:
        if not truth(item):
            return False
    return True
