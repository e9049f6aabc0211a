"""`yield from`."""

from typing import Any, cast

from .exceptions import reraise
from .generators import Generator
from .intrinsics import MISSING, builtin, is_exact, is_primitive
from .iteration import Stepper, iterator_of, stepper_of

# The StopIteration that has just ended a built-in iterator such as `map`, or None.
latest_stop: Any = None


def note_stop(stop: Any) -> None:
    global latest_stop
    latest_stop = stop


@builtin("delegate", hidden=True, cyclic=True)
class Delegate:
    """Stands for an iterator that is not a generator, and keeps its result."""

    iterator: Any
    result: Any

    def __init__(self, iterator: Any) -> None:
        self.iterator = iterator
        self.result = None

    def _step(self, sent: Any, thrown: Any) -> Any:
        iterator = self.iterator
        if thrown is MISSING and sent is None and is_primitive(iterator, Stepper):
            note_stop(None)
            value = cast(Stepper[Any], iterator)._advance()
            if value is MISSING and latest_stop is not None:
                self.result = cast(StopIteration, latest_stop).value
            return value
        if thrown is not MISSING:
            if isinstance(thrown, GeneratorExit):
                if hasattr(iterator, "close"):
                    iterator.close()
                reraise(thrown)
            if not hasattr(iterator, "throw"):
                reraise(thrown)
        try:
            if thrown is not MISSING:
                return iterator.throw(thrown)
            return iterator.__next__() if sent is None else iterator.send(sent)
        except StopIteration as stop:
            self.result = stop.value
            return MISSING


def start_delegate(iterable: Any) -> Any:
    iterator = iterable if is_exact(iterable, Generator) else iterator_of(iterable)
    if is_exact(iterator, Generator):
        return iterator
    stepper_of(iterator)
    return Delegate(iterator)


def step_delegate(delegate: Any, sent: Any, thrown: Any) -> Any:
    if not is_exact(delegate, Generator):
        return cast(Delegate, delegate)._step(sent, thrown)
    return cast(Generator[Any], delegate)._steer(sent, thrown)


def delegate_result(delegate: Any) -> Any:
    if is_exact(delegate, Generator):
        return cast(Generator[Any], delegate).result
    return cast(Delegate, delegate).result
