"""The caches of `functools` that the compiler does not expand."""

from collections.abc import Callable, Iterator
from typing import Any

from _cache_keys import cache_key  # type: ignore
from _classes import attribute_dict  # type: ignore
from _wrapping import WRAPPER_ASSIGNMENTS, update_wrapper  # type: ignore


class CacheInfo:
    def __init__(self, hits: int, misses: int, maxsize: int | None, currsize: int) -> None:
        self.hits = hits
        self.misses = misses
        self.maxsize = maxsize
        self.currsize = currsize

    def _values(self) -> tuple:
        return self.hits, self.misses, self.maxsize, self.currsize

    def __iter__(self) -> Iterator:
        return iter(self._values())

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: Any) -> Any:
        return self._values()[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CacheInfo):
            return self._values() == other._values()
        return self._values() == other

    def __repr__(self) -> str:
        counts = f"hits={self.hits}, misses={self.misses}"
        return f"CacheInfo({counts}, maxsize={self.maxsize}, currsize={self.currsize})"


def _cached(function: Callable, maxsize: int | None, typed: bool) -> Callable:
    results: dict = {}  # the least recently used comes first
    hits = 0
    misses = 0

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        nonlocal hits, misses
        if maxsize == 0:
            misses += 1
            return function(*args, **kwargs)
        key = cache_key(args, kwargs, typed)
        if key in results:
            hits += 1
            if maxsize is not None:
                results[key] = results.pop(key)
            return results[key]
        misses += 1
        result = function(*args, **kwargs)
        results[key] = result
        if maxsize is not None and len(results) > maxsize:
            del results[next(iter(results))]
        return result

    def cache_clear() -> None:
        nonlocal hits, misses
        results.clear()
        hits = 0
        misses = 0

    cached = update_wrapper(wrapper, function, WRAPPER_ASSIGNMENTS, ())
    cached.cache_info = lambda: CacheInfo(hits, misses, maxsize, len(results))
    cached.cache_parameters = lambda: {"maxsize": maxsize, "typed": typed}
    cached.cache_clear = cache_clear
    return cached


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Callable:
    if maxsize is None:
        return lambda function: _cached(function, None, typed)
    if isinstance(maxsize, int):
        return lambda function: _cached(function, max(maxsize, 0), typed)
    if not callable(maxsize):
        raise TypeError("Expected first argument to be an integer, a callable, or None")
    return _cached(maxsize, 128, typed)


def cache(user_function: Callable, /) -> Callable:
    return _cached(user_function, None, False)


class cached_property:
    def __init__(self, func: Callable) -> None:
        self.func = func
        self.attrname: str | None = None
        self.__doc__ = func.__doc__

    def __set_name__(self, owner: Any, name: str) -> None:
        self.attrname = name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        if self.attrname is None:
            raise TypeError(
                "Cannot use cached_property instance without calling __set_name__ on it."
            )
        attributes = attribute_dict(instance)
        if attributes is None:
            place = f"{type(instance).__name__!r} instance to cache {self.attrname!r} property."
            raise TypeError("No '__dict__' attribute on " + place)
        if self.attrname not in attributes:
            attributes[self.attrname] = self.func(instance)
        return attributes[self.attrname]
