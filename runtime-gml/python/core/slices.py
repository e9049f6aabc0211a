"""Slice objects, and the arithmetic that turns a slice into positions."""

from typing import Any

from .conversions import as_index, is_index
from .intrinsics import MISSING, builtin, seldom
from .number_natives import int_quotient


def slice_indices(
    start: int | None, stop: int | None, step: int | None, length: int
) -> tuple[int, int, int]:
    """The arguments of the range of positions that a slice selects from `length` items."""
    stride = slice_step(step)
    return slice_start(start, stride, length), slice_stop(stop, stride, length), stride


def slice_step(step: int | None) -> int:
    if step is None:
        return 1
    if step == 0:
        raise ValueError("slice step cannot be zero")
    return step


def slice_start(start: int | None, step: int, length: int) -> int:
    if start is None:
        return length - 1 if step < 0 else 0
    return slice_bound(start, step, length)


def slice_stop(stop: int | None, step: int, length: int) -> int:
    if stop is None:
        return -1 if step < 0 else length
    return slice_bound(stop, step, length)


def slice_bound(bound: int, step: int, length: int) -> int:
    if bound < 0:
        bound += length
        if bound < 0:
            return -1 if step < 0 else 0
    elif bound >= length:
        return length - 1 if step < 0 else length
    return bound


def slice_length(start: int, stop: int, step: int) -> int:
    """How many values `range(start, stop, step)` has."""
    if step > 0:
        return int_quotient(stop - start - 1, step) + 1 if start < stop else 0
    return int_quotient(start - stop - 1, -step) + 1 if stop < start else 0


@seldom
def slice_part(part: object) -> int | None:
    if part is None:
        return None
    if not is_index(part):
        raise TypeError("slice indices must be integers or None or have an __index__ method")
    return as_index(part)


@builtin("slice", cyclic=True)
class Slice:
    """A sequence's `__getitem__` hands `_start()`, `_stop()` and `_step()` to its `_slice`."""

    first: Any
    last: Any
    stride: Any

    def __init__(self, first: Any, last: Any = MISSING, stride: Any = None, /) -> None:
        self.first = None if last is MISSING else first
        self.last = first if last is MISSING else last
        self.stride = stride

    @property
    def start(self) -> Any:
        return self.first

    @property
    def stop(self) -> Any:
        return self.last

    @property
    def step(self) -> Any:
        return self.stride

    def _start(self) -> int | None:
        return slice_part(self.first)

    def _stop(self) -> int | None:
        return slice_part(self.last)

    def _step(self) -> int | None:
        return slice_part(self.stride)

    def _parts(self) -> tuple[Any, ...]:
        return self.first, self.last, self.stride

    def indices(self, length: int, /) -> tuple[int, int, int]:
        if length < 0:
            raise ValueError("length should not be negative")
        return slice_indices(self._start(), self._stop(), self._step(), length)

    def __repr__(self) -> str:
        return "slice" + repr(self._parts())

    def __eq__(self, other: "Slice", /) -> bool:
        return self._parts() == other._parts()

    def __lt__(self, other: "Slice", /) -> bool:
        return self._parts() < other._parts()

    def __le__(self, other: "Slice", /) -> bool:
        return self._parts() <= other._parts()

    def __gt__(self, other: "Slice", /) -> bool:
        return self._parts() > other._parts()

    def __ge__(self, other: "Slice", /) -> bool:
        return self._parts() >= other._parts()

    __hash__ = None  # type: ignore[assignment]
