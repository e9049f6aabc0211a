"""The abstract sequences."""

from abc import abstractmethod
from typing import Any

from ._deque import deque
from ._interfaces import Collection, Reversible


class Sequence(Reversible, Collection):
    __slots__ = ()

    @classmethod
    def _builtin_members(cls) -> tuple:
        return list, tuple, str, range, bytes, bytearray, deque

    def __pygml_sequence__(self) -> None:
        """So that sequence patterns match it."""

    @abstractmethod
    def __getitem__(self, index: Any) -> Any:
        raise IndexError

    def __iter__(self) -> Any:
        return _items_from(self, 0)

    def __reversed__(self) -> Any:
        return (self[position] for position in range(len(self) - 1, -1, -1))

    def __contains__(self, value: Any) -> bool:
        return any(item is value or item == value for item in self)

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        position = max(len(self) + start, 0) if start < 0 else start
        end = len(self) + stop if stop is not None and stop < 0 else stop
        for item in _items_from(self, position):
            if end is not None and position >= end:
                break
            if item is value or item == value:
                return position
            position += 1
        raise ValueError

    def count(self, value: Any) -> int:
        return len([item for item in self if item is value or item == value])


def _items_from(sequence: Sequence, position: int) -> Any:
    while True:
        try:
            item = sequence[position]
        except IndexError:
            return
        yield item
        position += 1


class MutableSequence(Sequence):
    __slots__ = ()

    @classmethod
    def _builtin_members(cls) -> tuple:
        return list, bytearray, deque

    @abstractmethod
    def __setitem__(self, index: Any, value: Any) -> None:
        raise IndexError

    @abstractmethod
    def __delitem__(self, index: Any) -> None:
        raise IndexError

    @abstractmethod
    def insert(self, index: int, value: Any) -> None:
        raise IndexError

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def __iadd__(self, values: Any) -> Any:
        self.extend(values)
        return self

    def pop(self, index: int = -1) -> Any:
        value = self[index]
        del self[index]
        return value

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while len(self) > 0:
            self.pop()

    def reverse(self) -> None:
        last = len(self) - 1
        for low in range((last + 1) // 2):
            self[low], self[last - low] = self[last - low], self[low]


class ByteString(Sequence):
    __slots__ = ()

    @classmethod
    def _builtin_members(cls) -> tuple:
        return bytes, bytearray
