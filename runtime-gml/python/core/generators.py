"""Generators. The compiler makes the state machine; this is the protocol around it."""

from typing import Any, NoReturn, cast

from .calls import call
from .class_building import is_exception_class
from .class_intrinsics import need_feature, needs_feature
from .class_objects import Type
from .conversions import is_instance, type_name
from .exception_classes import ExceptionRecord
from .exceptions import (
    call_stack,
    exception_of,
    get_handled,
    give_up,
    raise_type_error,
    reraise,
    set_handled,
)
from .instances import address_text
from .intrinsics import MISSING, T, U, builtin, catches, is_exact, native, opaque
from .iteration import Stepper
from .natives import invoke

GENERATOR_IDLE = 0
GENERATOR_RUNNING = 1
GENERATOR_FINISHED = 2

# The names of a generator that stands in for an iterator of `itertools`, which lets a StopIteration
# through and can go on after any exception. A field for this would make every generator dearer.
STAND_IN = "<itertools>"
FAILED_STAND_IN = "<itertools, failed>"


@native("$0[1]", effect="reads")
def frame_state(frame: Any) -> int:
    """0 before the first resumption, positive while suspended, and -1 after a return."""
    ...


@native("$0[@ 1] = -1")
def mark_returned(frame: Any) -> None: ...


@builtin("generator", hidden=True)
class Generator(Stepper[T]):
    script: Any
    frame: Any
    status: int
    result: Any  # what it returned, until that is asked for or it is resumed again
    handled: Any  # the exception of the `except` block that it is suspended in, or None
    name: str

    def __init__(self, script: Any, frame: Any, name: str) -> None:
        self.script = script
        self.frame = frame
        self.status = GENERATOR_IDLE
        self.result = None
        self.handled = None
        self.name = name

    def _advance(self) -> T:
        if self.status != GENERATOR_IDLE or (catches() and needs_feature("handled exception")):
            return self._resume(None, MISSING)
        self.status = GENERATOR_RUNNING
        frame = self.frame
        if catches():
            try:
                value = invoke(self.script, frame, None, MISSING)
            except BaseException as error:
                if not needs_feature("stand-in generators"):
                    self._fail(error)
                return self._finish(self._return_or_fail(error))
        else:
            value = invoke(self.script, frame, None, MISSING)
        if frame_state(frame) < 0:
            return self._finish(value)
        self.status = GENERATOR_IDLE
        return value

    def _finish(self, result: Any) -> T:
        self.status = GENERATOR_FINISHED
        self.frame = None
        self.result = result
        return MISSING

    def _resume(self, sent: Any, thrown: Any) -> T:
        """The next value, or MISSING once it has returned."""
        if self.status == GENERATOR_RUNNING:
            raise ValueError("generator already executing")
        frame = self.frame
        if self.status == GENERATOR_FINISHED:
            if thrown is not MISSING:
                reraise(thrown)
            if catches() and needs_feature("stand-in generators") and self.name == FAILED_STAND_IN:
                give_up("an itertools iterator cannot go on after an exception: catch it sooner")
            return self._finish(None)
        if frame_state(frame) == 0:
            if thrown is not MISSING:
                self._fail(thrown)
            if sent is not None:
                raise_type_error("can't send non-None value to a just-started generator")
        self.status = GENERATOR_RUNNING
        value = self._run(sent, thrown) if catches() else invoke(self.script, frame, sent, thrown)
        if frame_state(frame) < 0:
            return self._finish(value)
        self.status = GENERATOR_IDLE
        return value

    def _steer(self, sent: Any, thrown: Any) -> T:
        """`_resume`, as `yield from` does it."""
        if catches() and thrown is not MISSING and isinstance(thrown, GeneratorExit):
            self.close()
            reraise(thrown)
        return self._resume(sent, thrown)

    def _run(self, sent: Any, thrown: Any) -> Any:
        outer = self._take_over_handling(thrown) if needs_feature("handled exception") else None
        failure: Any = None
        try:
            value = invoke(self.script, self.frame, sent, thrown)
        except BaseException as error:
            failure = error
        if needs_feature("handled exception"):
            inner = get_handled()
            self.handled = None if inner is outer else inner
            set_handled(outer)
        if failure is not None:
            if not needs_feature("stand-in generators"):
                self._fail(failure)
            return self._return_or_fail(failure)
        return value

    def _take_over_handling(self, thrown: Any) -> Any:
        """Returns the exception that the caller is handling."""
        outer = get_handled()
        if self.handled is not None:
            set_handled(self.handled)
            if thrown is not MISSING and thrown is not self.handled:
                cast(ExceptionRecord, thrown).context = self.handled
        return outer

    def _return_or_fail(self, error: Any) -> Any:
        if self.name != STAND_IN:
            self._fail(error)
        self.name = FAILED_STAND_IN
        if not isinstance(error, StopIteration):
            self._fail(error)
        need_feature("generator results")
        mark_returned(self.frame)
        return cast(StopIteration, error).value

    def _fail(self, error: Any) -> NoReturn:
        self._finish(None)
        if isinstance(error, StopIteration):
            replacement = RuntimeError("generator raised StopIteration")
            cast(ExceptionRecord, replacement).context = error
            cast(ExceptionRecord, replacement).__cause__ = error
            raise replacement
        reraise(error)

    def _yielded(self, value: T) -> T:
        if value is MISSING:
            result = self.result
            self.result = None
            if not needs_feature("generator results") or result is None:
                raise StopIteration()
            raise StopIteration(result)
        return value

    def __next__(self) -> T:
        return self._yielded(self._advance())

    def send(self, value: Any, /) -> T:
        return self._yielded(self._resume(value, MISSING))

    def throw(self, kind: Any, value: Any = None, traceback: Any = None, /) -> T:
        return self._yielded(self._resume(None, thrown_exception(kind, value)))

    def close(self) -> None:
        if self.status == GENERATOR_FINISHED:
            return
        try:
            value = self._resume(None, thrown_exception(GeneratorExit(), None))
        except GeneratorExit:
            return
        if value is not MISSING:
            raise RuntimeError("generator ignored GeneratorExit")

    @property
    def gi_running(self) -> bool:
        return self.status == GENERATOR_RUNNING

    @property
    def gi_suspended(self) -> bool:
        return self.status == GENERATOR_IDLE and frame_state(self.frame) > 0

    @property
    def __name__(self) -> str:
        return self.name[self.name.rfind(".") + 1 :]

    @property
    def __qualname__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return "<generator object " + self.name + address_text(self)


def make_generator(script: Any, frame: Any, name: str) -> Generator[T]:
    return Generator(script, frame, name)


@opaque
def advance_or(stepper: Stepper[T], default: U) -> T | U:
    """`next(stepper, default)`."""
    value = stepper._advance()
    return default if value is MISSING else value


def thrown_exception(kind: Any, value: Any) -> Any:
    if is_exact(kind, Type) and is_exception_class(cast(Type, kind)):
        if is_instance(value, cast(Type, kind).id):
            error = value
        elif is_exact(value, tuple):
            error = call(kind, value, None)
        else:
            error = exception_of(kind, "exceptions") if value is None else kind(value)
    elif not isinstance(kind, BaseException):
        wanted = "exceptions must be classes or instances deriving from BaseException, not "
        raise_type_error(wanted + type_name(kind))
    elif value is not None:
        raise_type_error("instance exception may not have a separate value")
    else:
        error = kind
    if not isinstance(error, BaseException):
        raise_type_error("exceptions must derive from BaseException")
    if cast(ExceptionRecord, error).stack is None:
        cast(ExceptionRecord, error).stack = call_stack()
    return error
