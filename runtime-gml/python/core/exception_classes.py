"""BaseException, whose fields every exception has."""

from typing import Any, cast

from .attributes import attributes_of
from .class_objects import Type
from .conversions import type_name
from .exceptions import give_up, raise_type_error
from .intrinsics import MISSING, allocate, builtin


@builtin("traceback", hidden=True, attributes=True)
class Traceback:
    """It can be passed on and tested, but not looked into."""

    stack: Any

    def __init__(self, stack: Any) -> None:
        self.stack = stack


@builtin("BaseException", attributes=True, cyclic=True)
class ExceptionRecord:
    arguments: tuple[Any, ...]
    cause: Any
    context: Any
    hides_context: bool
    stack: Any  # from debug_get_callstack, once raised
    traceback: Any
    detail: Any  # OSError's file name, or the name in an AttributeError or a NameError

    @staticmethod
    def __new__(cls: Type, /, *args: Any, **keywords: Any) -> Any:  # type: ignore[misc]
        error = allocate(ExceptionRecord, cls.id)
        error._start(args)
        return error

    def __init__(self, /, *args: Any) -> None:
        self._start(args)

    def _start(self, args: tuple[Any, ...]) -> None:
        self.arguments = args
        self.cause = None
        self.context = None
        self.hides_context = False
        self.stack = None
        self.traceback = None
        self.detail = None

    @property
    def args(self) -> tuple[Any, ...]:
        return self.arguments

    @args.setter
    def args(self, values: Any) -> None:
        self.arguments = tuple(values)

    @property
    def __cause__(self) -> Any:
        return self.cause

    @__cause__.setter
    def __cause__(self, cause: Any) -> None:
        self.cause = checked_link(cause, "cause")
        self.hides_context = True

    @property
    def __context__(self) -> Any:
        return self.context

    @__context__.setter
    def __context__(self, context: Any) -> None:
        self.context = checked_link(context, "context")

    @property
    def __suppress_context__(self) -> bool:
        return self.hides_context

    @__suppress_context__.setter
    def __suppress_context__(self, hides: bool) -> None:
        self.hides_context = hides

    @property
    def __traceback__(self) -> Any:
        return traceback_of(self)

    @__traceback__.setter
    def __traceback__(self, traceback: Any) -> None:
        self.with_traceback(traceback)

    def with_traceback(self, traceback: Any, /) -> Any:
        if traceback is not None and not isinstance(traceback, Traceback):
            raise_type_error("__traceback__ must be a traceback or None")
        self.stack = None if traceback is None else cast(Traceback, traceback).stack
        self.traceback = traceback
        return self

    def add_note(self, note: Any, /) -> None:
        if not isinstance(note, str):
            raise_type_error("note must be a str, not '" + type_name(note) + "'")
        attributes = attributes_of(self)
        if "__notes__" not in attributes:
            attributes["__notes__"] = []
        cast(list[Any], attributes["__notes__"]).append(note)

    def _text(self) -> str:
        count = len(self.arguments)
        if count == 0:
            return ""
        return str(self.arguments[0]) if count == 1 else repr(self.arguments)

    def _first(self) -> Any:
        return self.arguments[0] if len(self.arguments) > 0 else None

    def __str__(self) -> str:
        return self._text()

    def __repr__(self) -> str:
        if len(self.arguments) == 1:
            return type_name(self) + "(" + repr(self.arguments[0]) + ")"
        return type_name(self) + repr(self.arguments)


def traceback_of(error: ExceptionRecord) -> Any:
    if error.traceback is None and error.stack is not None:
        error.traceback = Traceback(error.stack)
    return error.traceback


def checked_link(error: Any, kind: str) -> Any:
    if error is not None and not isinstance(error, BaseException):
        raise_type_error("exception " + kind + " must be None or derive from BaseException")
    return error


def exit_code_of(error: ExceptionRecord) -> Any:
    return error.arguments if len(error.arguments) > 1 else error._first()


def exception_attribute(error: ExceptionRecord, name: str) -> Any:
    """What some subclasses read from their arguments. The instance's dict overrides it."""
    value: Any = error
    if isinstance(value, StopIteration):
        return error._first() if name == "value" else MISSING
    if isinstance(value, SystemExit):
        return exit_code_of(error) if name == "code" else MISSING
    if isinstance(value, OSError):
        if name == "errno" or name == "strerror":
            index = 0 if name == "errno" else 1
            return error.arguments[index] if len(error.arguments) == 2 else None
        return error.detail if name == "filename" else None if name == "filename2" else MISSING
    if isinstance(value, AttributeError) or isinstance(value, NameError):
        if name == "obj":
            give_up("an AttributeError does not keep its object")
        return error.detail if name == "name" else MISSING
    if isinstance(value, ImportError) or isinstance(value, SyntaxError):
        if name == "name" or name == "path" or name == "lineno" or name == "filename":
            return None
        return error._first() if name == "msg" else MISSING
    if isinstance(value, UnicodeError) and " " + name + " " in " encoding object start end reason ":
        give_up("a UnicodeError does not keep '" + name + "'")
    return MISSING
