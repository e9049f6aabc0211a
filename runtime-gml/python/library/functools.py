"""Functions that act on functions."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from _classes import attribute_dict, class_number  # type: ignore
from core.attributes import copy_attribute_dict

__all__ = [
    "WRAPPER_ASSIGNMENTS",
    "WRAPPER_UPDATES",
    "cache",
    "cached_property",
    "cmp_to_key",
    "lru_cache",
    "partial",
    "partialmethod",
    "reduce",
    "singledispatch",
    "singledispatchmethod",
    "total_ordering",
    "update_wrapper",
    "wraps",
]

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__")
WRAPPER_UPDATES = ("__dict__",)


def reduce(function: Callable, iterable: Iterable, /, *initial: Any) -> Any:
    if len(initial) > 1:
        raise TypeError(f"reduce expected at most 3 arguments, got {len(initial) + 2}")
    source = iter(iterable)
    if len(initial) == 1:
        result = initial[0]
    else:
        for result in source:  # noqa: B007
            break
        else:
            raise TypeError("reduce() of empty iterable with no initial value")
    for item in source:
        result = function(result, item)
    return result


# Wrapping. Attributes are spelt out, since one computed name makes every class a dynamic one.


def update_wrapper(
    wrapper: Any,
    wrapped: Any,
    assigned: Iterable[str] = WRAPPER_ASSIGNMENTS,
    updated: Iterable[str] = WRAPPER_UPDATES,
) -> Any:
    for name in assigned:
        if name not in WRAPPER_ASSIGNMENTS:
            raise NotImplementedError(f"pygml's update_wrapper cannot assign {name}")
        if name == "__name__" and hasattr(wrapped, "__name__"):
            wrapper.__name__ = wrapped.__name__
        elif name == "__qualname__" and hasattr(wrapped, "__qualname__"):
            wrapper.__qualname__ = wrapped.__qualname__
        elif name == "__doc__" and hasattr(wrapped, "__doc__"):
            wrapper.__doc__ = wrapped.__doc__
    for name in updated:
        if name != "__dict__":
            raise NotImplementedError(f"pygml's update_wrapper cannot update {name}")
        copy_attribute_dict(wrapper, wrapped)
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(
    wrapped: Any,
    assigned: Iterable[str] = WRAPPER_ASSIGNMENTS,
    updated: Iterable[str] = WRAPPER_UPDATES,
) -> Callable:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


class partial:
    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        self.func: Any = func
        self.args: tuple = args
        self.keywords: dict[str, Any] = keywords
        if isinstance(func, partial):
            self.func = func.func
            self.args = func.args + args
            self.keywords = func.keywords | keywords

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self.func(*self.args, *args, **(self.keywords | keywords))

    def __repr__(self) -> str:
        parts = [repr(value) for value in (self.func, *self.args)]
        parts += [f"{name}={value!r}" for name, value in self.keywords.items()]
        return f"functools.partial({', '.join(parts)})"


class partialmethod:
    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        self.func = func
        self.args = args
        self.keywords = keywords

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if isinstance(self.func, (classmethod, staticmethod, partialmethod)):
            return partial(self.func.__get__(instance, owner), *self.args, **self.keywords)
        if instance is not None:
            return partial(self.func, instance, *self.args, **self.keywords)
        return lambda first, /, *args, **keywords: self.__get__(first, owner)(*args, **keywords)


# Caching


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
        return self._values() == (other._values() if isinstance(other, CacheInfo) else other)

    def __repr__(self) -> str:
        counts = f"hits={self.hits}, misses={self.misses}"
        return f"CacheInfo({counts}, maxsize={self.maxsize}, currsize={self.currsize})"


def _lone_key(value: Any) -> Any:
    """As in CPython, a lone int does not meet the float or the bool that equals it."""
    if isinstance(value, bool):
        return (value,)
    return value if isinstance(value, (int, str)) else (value,)


def _cache_key(args: tuple, kwargs: dict[str, Any], typed: bool) -> Any:
    if len(kwargs) > 0 or typed:
        # No call's own arguments hold this function, so the two kinds of key never meet.
        types = [class_number(value) for value in (*args, *kwargs.values())] if typed else []
        return _cache_key, args, tuple(kwargs.items()), tuple(types)
    return _lone_key(args[0]) if len(args) == 1 else args


def _cached(function: Callable, maxsize: int | None, typed: bool) -> Callable:
    results: dict = {}  # the least recently used comes first
    hits = 0
    misses = 0

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        nonlocal hits, misses
        if maxsize == 0:
            misses += 1
            return function(*args, **kwargs)
        key = _cache_key(args, kwargs, typed)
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


# Ordering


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


# Dispatch


def singledispatch(func: Callable) -> Callable:
    registry: dict[type, Callable] = {object: func}

    def dispatch(cls: type) -> Callable:
        for base in cls.__mro__:
            if base is not object and base in registry:
                return registry[base]
        # What is left are abstract classes, which `cls` may belong to without inheriting them.
        closest: type = object
        for candidate in registry:
            if issubclass(cls, candidate) and issubclass(candidate, closest):
                closest = candidate
        return registry[closest]

    def register(cls: Any, func: Callable | None = None) -> Callable:
        if cls is None:
            return register(type(None), func)
        if not isinstance(cls, type):
            raise TypeError("name the class itself, as in `@f.register(int)`")
        if func is None:
            return lambda function: register(cls, function)
        registry[cls] = func
        return func

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        if len(args) == 0:
            raise TypeError(f"{func.__name__} requires at least 1 positional argument")
        return dispatch(type(args[0]))(*args, **kwargs)

    generic = update_wrapper(wrapper, func)
    generic.register = register
    generic.dispatch = dispatch
    generic.registry = registry
    return generic


class singledispatchmethod:
    def __init__(self, func: Any) -> None:
        self.func = func
        self.dispatcher: Any = singledispatch(func)

    def register(self, cls: Any, method: Callable | None = None) -> Callable:
        return self.dispatcher.register(cls, method)

    def __get__(self, instance: Any, owner: Any = None) -> Callable:
        def method(*args: Any, **kwargs: Any) -> Any:
            chosen = self.dispatcher.dispatch(type(args[0]))
            return chosen.__get__(instance, owner)(*args, **kwargs)

        return method
