"""Helpers for the `with` statement."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from _wrapping import wraps  # type: ignore

__all__ = [
    "AbstractContextManager",
    "ContextDecorator",
    "ExitStack",
    "closing",
    "contextmanager",
    "nullcontext",
    "suppress",
]


class AbstractContextManager(ABC):
    def __class_getitem__(cls, arguments: Any) -> Any:
        return cls

    @classmethod
    def __pygml_instancecheck__(cls, value: Any) -> bool:
        if cls is AbstractContextManager:
            return hasattr(value, "__enter__") and hasattr(value, "__exit__")
        return issubclass(type(value), cls)

    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, kind: Any, error: Any, traceback: Any) -> Any:
        return None


def _decorate(function: Callable, make_manager: Callable) -> Callable:
    @wraps(function)
    def managed(*args: Any, **keywords: Any) -> Any:
        with make_manager():
            return function(*args, **keywords)

    return managed


class ContextDecorator:
    def __call__(self, func: Callable) -> Callable:
        return _decorate(func, lambda: self)


_ENDED = object()


class _GeneratorContextManager:
    def __init__(self, func: Callable, args: tuple, keywords: dict) -> None:
        self._func = func
        self._args = args
        self._keywords = keywords
        self.gen = func(*args, **keywords) if keywords else func(*args)

    def __call__(self, func: Callable) -> Callable:
        return _decorate(
            func, lambda: _GeneratorContextManager(self._func, self._args, self._keywords)
        )

    def __enter__(self) -> Any:
        value = next(self.gen, _ENDED)
        if value is _ENDED:
            raise RuntimeError("generator didn't yield")
        return value

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if error is None:
            if next(self.gen, _ENDED) is not _ENDED:
                raise RuntimeError("generator didn't stop")
            return False
        try:
            self.gen.throw(error)
        except StopIteration as stop:
            return stop is not error
        except BaseException as raised:
            # A generator turns a StopIteration that passes through it into a RuntimeError.
            if raised is error or (isinstance(error, StopIteration) and raised.__cause__ is error):
                return False
            raise
        raise RuntimeError("generator didn't stop after throw()")


def contextmanager(func: Callable) -> Callable:
    @wraps(func)
    def start(*args: Any, **keywords: Any) -> Any:
        return _GeneratorContextManager(func, args, keywords)

    return start


class closing:
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        self.thing.close()


class nullcontext:
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        pass


class suppress:
    def __init__(self, *exceptions: Any) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        return error is not None and isinstance(error, self._exceptions)


def _run_exits(exits: list[Callable], error: Any) -> Any:
    """Calls them from the last to the first, and gives the exception that is left, or None."""
    while exits:
        leave = exits.pop()
        try:
            if error is None:
                leave(None, None, None)
            elif leave(type(error), error, error.__traceback__):
                error = None
        except BaseException as raised:
            if raised is not error:
                raised.__context__ = error
            error = raised
    return error


class ExitStack:
    def __init__(self) -> None:
        self._exits: list[Callable] = []

    def enter_context(self, cm: Any) -> Any:
        if not hasattr(cm, "__enter__") or not hasattr(cm, "__exit__"):
            name = f"{type(cm).__module__}.{type(cm).__name__}"
            raise TypeError(f"'{name}' object does not support the context manager protocol")
        entered = cm.__enter__()
        self._exits.append(cm.__exit__)
        return entered

    def push(self, exit: Any) -> Any:
        self._exits.append(exit.__exit__ if hasattr(exit, "__exit__") else exit)
        return exit

    def callback(self, callback: Callable, /, *args: Any, **keywords: Any) -> Callable:
        def leave(kind: Any, error: Any, traceback: Any) -> None:
            callback(*args, **keywords)

        self._exits.append(leave)
        return callback

    def pop_all(self) -> "ExitStack":
        heir = type(self)()
        heir._exits, self._exits = self._exits, []
        return heir

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __enter__(self) -> "ExitStack":
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        remaining = _run_exits(self._exits, error)
        if remaining is None or remaining is error:
            return remaining is not error
        context = remaining.__context__
        try:
            raise remaining
        finally:
            remaining.__context__ = context
