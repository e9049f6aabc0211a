"""The range type."""

from typing import cast

from .arithmetic import exact_int
from .conversions import as_index, is_index, type_name
from .hashing import combine_hashes
from .intrinsics import MISSING, T, builtin, exact, is_exact, specialised
from .iteration import Stepper
from .natives import is_int
from .representation import repr_of
from .sequences import is_same_or_equal
from .slices import Slice, slice_length, slice_start, slice_step, slice_stop


@builtin("range_iterator", hidden=True)
class RangeStepper(Stepper[T]):
    upcoming: int
    stride: int
    remaining: int

    def __init__(self, first: int, stride: int, count: int) -> None:
        self.upcoming = first
        self.stride = stride
        self.remaining = count

    def _advance(self) -> T:
        if self.remaining <= 0:
            return MISSING
        self.remaining -= 1
        value = self.upcoming
        self.upcoming = value + self.stride
        return cast(T, value)


@builtin("range")
class Range:
    first: int
    last: int
    stride: int
    length: int

    def __init__(self, first: int, last: int = MISSING, stride: int = 1, /) -> None:
        if stride == 0:
            raise ValueError("range() arg 3 must not be zero")
        self.first = 0 if last is MISSING else first
        self.last = first if last is MISSING else last
        self.stride = stride
        self.length = slice_length(exact_int(self.first), exact_int(self.last), stride)

    @property
    def start(self) -> int:
        return self.first

    @property
    def stop(self) -> int:
        return self.last

    @property
    def step(self) -> int:
        return self.stride

    def __len__(self) -> int:
        return self.length

    def __bool__(self) -> bool:
        return self.length > 0

    def _item(self, index: int) -> int:
        if index < 0:
            index += self.length
        if index < 0 or index >= self.length:
            raise IndexError("range object index out of range")
        return self.first + index * self.stride

    def _slice(self, start: int | None, stop: int | None, step: int | None) -> "Range":
        stride = slice_step(step)
        first = self.first + slice_start(start, stride, self.length) * self.stride
        last = self.first + slice_stop(stop, stride, self.length) * self.stride
        return Range(first, last, stride * self.stride)

    def __getitem__(self, index: object, /) -> "int | Range":
        if is_exact(index, Slice):
            part = cast(Slice, index)
            return self._slice(part._start(), part._stop(), part._step())
        if not is_index(index):
            raise TypeError("range indices must be integers or slices, not " + type_name(index))
        return self._item(as_index(index))

    @exact
    def __iter__(self) -> RangeStepper[int]:
        return RangeStepper(self.first, self.stride, self.length)

    def __reversed__(self) -> Stepper[int]:
        return RangeStepper(self.first + (self.length - 1) * self.stride, -self.stride, self.length)

    @specialised
    def _find(self, value: object) -> int:
        if is_int(value):
            offset = cast(int, value) - self.first
            position = offset // self.stride
            is_member = position * self.stride == offset and 0 <= position < self.length
            return position if is_member else -1
        for position in range(self.length):
            if is_same_or_equal(self.first + position * self.stride, value):
                return position
        return -1

    @specialised
    def __contains__(self, value: object, /) -> bool:
        return self._find(value) >= 0

    def index(self, value: object, /) -> int:
        position = self._find(value)
        if position >= 0:
            return position
        if is_int(value):
            raise ValueError(repr_of(value) + " is not in range")
        raise ValueError("sequence.index(x): x not in sequence")

    def count(self, value: object, /) -> int:
        if is_int(value):
            return 1 if self._find(value) >= 0 else 0
        total = 0
        for position in range(self.length):
            if is_same_or_equal(self.first + position * self.stride, value):
                total += 1
        return total

    def __eq__(self, other: "Range", /) -> bool:
        if self.length != other.length:
            return False
        if self.length == 0:
            return True
        return self.first == other.first and (self.length == 1 or self.stride == other.stride)

    def __hash__(self) -> int:
        result = combine_hashes(self.length, self.first if self.length > 0 else 0)
        return combine_hashes(result, self.stride if self.length > 1 else 0)

    def __repr__(self) -> str:
        text = "range(" + str(self.first) + ", " + str(self.last)
        return text + ")" if self.stride == 1 else text + ", " + str(self.stride) + ")"
