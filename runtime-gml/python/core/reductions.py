"""The built-ins that boil an iterable down to one value: min, max, sum, any and all."""

from collections.abc import Callable, Iterable
from typing import Any, NoReturn, cast

from .comparisons import is_greater, is_less
from .conversions import truth, unwrap
from .intrinsics import MISSING, T, builtin, is_exact, opaque
from .natives import bare_number, box_float, is_bare_number, is_bare_string, is_int, unbox_number
from .number_natives import whole_to_int
from .tagged_arithmetic import op_add


def raise_empty(name: str) -> NoReturn:
    raise ValueError(name + "() arg is an empty sequence")


def is_better(candidate: object, best: object, wants_least: bool) -> bool:
    if is_bare_number(candidate) and is_bare_number(best):
        if wants_least:
            return bare_number(candidate) < bare_number(best)
        return bare_number(candidate) > bare_number(best)
    return is_less(candidate, best) if wants_least else is_greater(candidate, best)


@opaque
def best_of(items: Iterable[T], wants_least: bool) -> T:
    """The first of the least or the greatest items, or MISSING."""
    best: T = MISSING
    for item in items:
        if best is MISSING or is_better(item, best, wants_least):
            best = item
    return best


def best_by(items: Iterable[T], key: Callable[[T], object], wants_least: bool) -> T:
    best: T = MISSING
    best_rank: object = None
    for item in items:
        rank = key(item)
        if best is MISSING or is_better(rank, best_rank, wants_least):
            best = item
            best_rank = rank
    return best


@opaque
def min_of(items: Iterable[T]) -> T:
    best = best_of(items, True)
    if best is MISSING:
        raise_empty("min")
    return best


@opaque
def max_of(items: Iterable[T]) -> T:
    best = best_of(items, False)
    if best is MISSING:
        raise_empty("max")
    return best


def min_by(items: Iterable[T], key: Callable[[T], object]) -> T:
    best = best_of(items, True) if key is None else best_by(items, key, True)
    if best is MISSING:
        raise_empty("min")
    return best


def max_by(items: Iterable[T], key: Callable[[T], object]) -> T:
    best = best_of(items, False) if key is None else best_by(items, key, False)
    if best is MISSING:
        raise_empty("max")
    return best


def extreme(name: str, args: tuple[Any, ...], key: Any, default: Any) -> Any:
    if len(args) == 0:
        raise TypeError(name + " expected at least 1 argument, got 0")
    if len(args) > 1 and default is not MISSING:
        reason = "() with multiple positional arguments"
        raise TypeError("Cannot specify a default for " + name + reason)
    items = args[0] if len(args) == 1 else args
    best = best_of(items, name == "min") if key is None else best_by(items, key, name == "min")
    if best is not MISSING:
        return best
    if default is MISSING:
        raise_empty(name)
    return default


@builtin("min")
def builtin_min(*args: Any, key: Any = None, default: Any = MISSING) -> Any:
    return extreme("min", args, key, default)


@builtin("max")
def builtin_max(*args: Any, key: Any = None, default: Any = MISSING) -> Any:
    return extreme("max", args, key, default)


@builtin("sum")
def builtin_sum(items: Iterable[Any], /, start: Any = 0) -> Any:
    if is_bare_string(unwrap(start)):
        raise TypeError("sum() can't sum strings [use ''.join(seq) instead]")
    if is_exact(start, bytes):
        raise TypeError("sum() can't sum bytes [use b''.join(seq) instead]")
    if is_exact(start, bytearray):
        raise TypeError("sum() can't sum bytearray [use b''.join(seq) instead]")
    total = start
    for item in items:
        total = op_add(total, item)
    return total


def sum_numbers(items: Iterable[object]) -> object:
    total = 0.0
    is_float = False
    for item in items:
        if is_int(item):
            total += cast(int, item)
        else:
            total += unbox_number(item)
            is_float = is_float or not is_exact(item, bool)
    return box_float(total) if is_float else whole_to_int(total)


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
