"""Functions that act on functions."""

from collections.abc import Callable, Iterable
from typing import Any

from _caches import cache, cached_property, lru_cache  # type: ignore
from _ordering import cmp_to_key, total_ordering  # type: ignore
from _wrapping import WRAPPER_ASSIGNMENTS, WRAPPER_UPDATES, update_wrapper, wraps  # type: ignore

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
        if not keywords and not self.keywords:
            return self.func(*self.args, *args)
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
