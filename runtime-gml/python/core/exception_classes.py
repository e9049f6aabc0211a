"""BaseException, whose fields every exception has."""

from typing import Any, cast

from .attributes import attributes_of
from .class_intrinsics import need_feature, needs_feature
from .class_objects import Type
from .conversions import type_name
from .descriptors import slot_values
from .exceptions import raise_type_error
from .intrinsics import allocate, builtin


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

    @staticmethod
    def __new__(cls: Type, /, *args: Any, **keywords: Any) -> Any:  # type: ignore[misc]
        need_feature("exception values")
        error = allocate(ExceptionRecord, cls.id)
        start_exception(error, args)
        return error

    def __init__(self, /, *args: Any) -> None:
        self.arguments = args

    @property
    def args(self) -> tuple[Any, ...]:
        return self.arguments

    @args.setter
    def args(self, values: Any) -> None:
        need_feature("exception values")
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
        need_feature("handled exception")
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
        if not needs_feature("exception values"):
            return cast(str, self.arguments[0])
        return str(self.arguments[0]) if count == 1 else repr(self.arguments)

    def _field(self, name: str, default: Any) -> Any:
        """One of the attributes that some subclasses have, such as `StopIteration.value`."""
        if needs_feature("exception fields") and name in slot_values(self):
            return slot_values(self)[name]
        return default

    def _first(self) -> Any:
        return self.arguments[0] if len(self.arguments) > 0 else None

    def __str__(self) -> str:
        return self._text()

    def __repr__(self) -> str:
        if len(self.arguments) == 1:
            return type_name(self) + "(" + repr(self.arguments[0]) + ")"
        return type_name(self) + (
            repr(self.arguments) if needs_feature("exception values") else "()"
        )


def set_exception_field(name: str, error: Any, value: Any) -> None:
    """The setter of every `@exception_field`."""
    need_feature("exception fields")
    slot_values(error)[name] = value


def start_exception(error: ExceptionRecord, args: tuple[Any, ...]) -> None:
    error.arguments = args
    error.cause = None
    error.context = None
    error.hides_context = False
    error.stack = None
    error.traceback = None


def traceback_of(error: ExceptionRecord) -> Any:
    if error.traceback is None and error.stack is not None:
        error.traceback = Traceback(error.stack)
    return error.traceback


def checked_link(error: Any, kind: str) -> Any:
    if error is not None and not isinstance(error, BaseException):
        raise_type_error("exception " + kind + " must be None or derive from BaseException")
    return error
