"""The keys of cached calls, for expanded caches and for those of `functools`."""

from typing import Any

from _classes import class_number  # type: ignore


def lone_key(value: Any) -> Any:
    """As in CPython, a lone int or str does not meet the float, bool or member that equals it."""
    return value if type(value) is int or type(value) is str else (value,)


def cache_key(args: tuple, kwargs: dict[str, Any], typed: bool) -> Any:
    if len(kwargs) > 0 or typed:
        # No call's own arguments hold this function, so the two kinds of key never meet.
        types = [class_number(value) for value in (*args, *kwargs.values())] if typed else []
        return cache_key, args, tuple(kwargs.items()), tuple(types)
    return lone_key(args[0]) if len(args) == 1 else args
