"""The frozenset type."""

from collections.abc import Iterable
from typing import Any, cast

from .class_objects import id_of_class
from .hashing import combine_hashes, hash_of
from .intrinsics import (
    MISSING,
    T,
    U,
    allocate,
    builtin,
    class_id,
    exact,
    is_exact,
    opaque,
    specialised,
)
from .key_codes import part_code
from .list_natives import release
from .number_natives import int_remainder
from .sets import AnySet
from .sorting import sort_texts


def new_frozenset(id: int) -> "FrozenSet[Any]":
    result: FrozenSet[Any] = allocate(FrozenSet, id)
    result._open()
    result.code = None
    return result


@exact
def empty_frozenset() -> "FrozenSet[T]":
    return new_frozenset(class_id(FrozenSet))


@builtin("frozenset")
class FrozenSet(AnySet[T]):
    code: str | None  # as a key, once it has been one

    @staticmethod
    @specialised
    @opaque
    def _create(items: Iterable[T] = MISSING, /) -> "FrozenSet[T]":
        if items is not MISSING and is_exact(items, FrozenSet):
            return cast(FrozenSet[T], items)
        result: FrozenSet[T] = empty_frozenset()
        if items is not MISSING:
            for item in items:
                result._add(item)
        return result

    @staticmethod
    def __new__(cls: Any, items: Any = MISSING, /) -> Any:
        result = new_frozenset(id_of_class(cls))
        if items is not MISSING:
            result._add_all(items)
        return result

    def _key_code(self) -> str | None:
        if self.code is None:
            parts: list[str] = []
            entries = self.entries
            for position in range(1, len(entries), 2):
                if entries[position - 1] is None:
                    continue
                part = part_code(entries[position])
                if part is None:
                    return None
                parts.append(part)
            self._keep_code(parts)
            release(parts)
        return self.code

    def _keep_code(self, parts: list[str]) -> None:
        sort_texts(parts)
        self.code = "{" + ",".join(parts) + "}"

    @opaque
    def __hash__(self) -> int:
        total = 0
        for item in self:
            # A sum of the hashes themselves would be the same for {1, 4} and {2, 3}.
            mixed = int_remainder(abs(combine_hashes(7, hash_of(item))) * 40503, 67108859)
            total = int_remainder(total + mixed * mixed, 2147483647)
        return combine_hashes(total, self.size)

    @opaque
    def copy(self) -> "FrozenSet[T]":
        return FrozenSet._create(self)

    @opaque
    def union(self, *others: Iterable[U]) -> "FrozenSet[T | U]":
        result = new_frozenset(class_id(FrozenSet))
        result._fill_union(self, others)
        return result

    @opaque
    def intersection(self, *others: Iterable[U]) -> "FrozenSet[T | U]":
        result = new_frozenset(class_id(FrozenSet))
        result._fill_intersection(self, others)
        return result

    @opaque
    def difference(self, *others: Iterable[object]) -> "FrozenSet[T]":
        result = new_frozenset(class_id(FrozenSet))
        result._fill_difference(self, others)
        return result

    @opaque
    def symmetric_difference(self, other: Iterable[U], /) -> "FrozenSet[T | U]":
        result = new_frozenset(class_id(FrozenSet))
        result._add_all(self)
        result._toggle_all(other)
        return result

    @specialised
    @opaque
    def __or__(self, other: AnySet[U], /) -> "FrozenSet[T | U]":
        result: FrozenSet[Any] = empty_frozenset()
        for item in self:
            result._add(item)
        for member in other:
            result._add(member)
        return result

    @specialised
    @opaque
    def __and__(self, other: AnySet[U], /) -> "FrozenSet[T | U]":
        result: FrozenSet[Any] = empty_frozenset()
        if len(other) > len(self):
            for item in self:
                if item in other:
                    result._add(item)
        else:
            for member in other:
                if member in self:
                    result._add(member)
        return result

    @specialised
    @opaque
    def __sub__(self, other: AnySet[U], /) -> "FrozenSet[T]":
        result: FrozenSet[T] = empty_frozenset()
        for item in self:
            if item not in other:
                result._add(item)
        return result

    @opaque
    def __xor__(self, other: AnySet[U], /) -> "FrozenSet[T | U]":
        return self.symmetric_difference(other)
