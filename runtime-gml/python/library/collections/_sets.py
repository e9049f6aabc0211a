"""The abstract sets."""

from abc import abstractmethod
from typing import Any

from ._interfaces import Collection, Iterable


class Set(Collection):
    __slots__ = ()

    @classmethod
    def _builtin_members(cls) -> tuple:
        return set, frozenset, type({}.keys()), type({}.items())

    @classmethod
    def _from_iterable(cls: Any, items: Any) -> Any:
        return cls(items)

    def _hash(self) -> int:
        return hash(frozenset(self))

    def isdisjoint(self, other: Any) -> bool:
        return not any(item in self for item in other)

    def __le__(self, other: Any) -> Any:
        return _is_within(self, other) if isinstance(other, Set) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return _is_within(other, self) if isinstance(other, Set) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return (
            len(self) < len(other) and self <= other if isinstance(other, Set) else NotImplemented
        )

    def __gt__(self, other: Any) -> Any:
        return (
            len(self) > len(other) and self >= other if isinstance(other, Set) else NotImplemented
        )

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, Set):
            return NotImplemented
        return len(self) == len(other) and self <= other

    def _as_set(self, items: Any) -> Any:
        return items if isinstance(items, Set) else self._from_iterable(items)

    def __and__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable([item for item in other if item in self])

    def __or__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable([*self, *other])

    def __sub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        unwanted = self._as_set(other)
        return self._from_iterable([item for item in self if item not in unwanted])

    def __rsub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable([item for item in self._as_set(other) if item not in self])

    def __xor__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        members = self._as_set(other)
        return (self - members) | (members - self)

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__


def _is_within(inner: Any, outer: Any) -> bool:
    return len(inner) <= len(outer) and all(item in outer for item in inner)


class MutableSet(Set):
    __slots__ = ()

    @classmethod
    def _builtin_members(cls) -> tuple:
        return (set,)

    @abstractmethod
    def add(self, value: Any) -> None:
        raise NotImplementedError

    @abstractmethod
    def discard(self, value: Any) -> None:
        raise NotImplementedError

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        for value in self:
            self.discard(value)
            return value
        raise KeyError

    def clear(self) -> None:
        while len(self) > 0:
            self.pop()

    def __ior__(self, items: Any) -> Any:
        for item in items:
            self.add(item)
        return self

    def __iand__(self, items: Any) -> Any:
        return self.__isub__(self - items)

    def __isub__(self, items: Any) -> Any:
        for item in list(items):
            self.discard(item)
        return self

    def __ixor__(self, items: Any) -> Any:
        for item in list(self._as_set(items)):
            if item in self:
                self.discard(item)
            else:
                self.add(item)
        return self
