"""The set type, and all that frozenset shares with it."""

from collections.abc import Iterable
from typing import Any, cast

from .class_objects import id_of_class
from .conversions import is_instance, type_name
from .frozen_sets import FrozenSet
from .intrinsics import (
    MISSING,
    T,
    U,
    allocate,
    builtin,
    class_id,
    exact,
    has_custom_keys,
    has_dynamic_classes,
    is_exact,
    is_primitive,
    opaque,
    specialised,
)
from .keyed import EntryStepper, Keyed, raise_key_error
from .keyed_natives import Code, keyed_has
from .list_natives import release
from .natives import type_id
from .sequences import items_text


@builtin("set_iterator", hidden=True)
class SetStepper(EntryStepper[T]):
    def _advance(self) -> T:
        position = self._step()
        return MISSING if position < 0 else self.entries[position + 1]

    def _finish(self) -> None:
        # A loop may take a member out and put it back, as a backtracking search does.
        if self.owner.size != self.size or self.remaining > 0:
            raise RuntimeError("Set changed size during iteration")


def new_set(id: int) -> "Set[Any]":
    result: Set[Any] = allocate(Set, id)
    result._open()
    return result


def is_any_set(value: object) -> bool:
    if has_dynamic_classes():
        return is_instance(value, class_id(AnySet))
    return is_primitive(value, AnySet)


def members_of(items: Iterable[Any]) -> "AnySet[Any]":
    return cast(AnySet[Any], items) if is_any_set(items) else Set._create(items)


@specialised
def add_members(target: "Set[T]", items: Iterable[T]) -> None:
    for item in items:
        target.add(item)


@specialised
@opaque
def discard_members(target: "Set[T]", items: Iterable[object]) -> None:
    target._discard_all(items)


@builtin("any_set", hidden=True)
class AnySet(Keyed[T]):
    @specialised
    @opaque
    def _add(self, item: T) -> None:
        code = self._code(item)
        if not keyed_has(self, code):
            self._insert(code, item, 0)

    def _put(self, code: Code, item: Any, zero: int) -> None:
        """For a display, whose codes the compiler knows. It takes a value, as a dict's does."""
        if not keyed_has(self, code):
            self._insert(code, item, zero)

    @opaque
    def _add_at(self, source: "AnySet[T]", position: int) -> None:
        item = source.entries[position + 1]
        code = self._code_at(source, position)
        if not keyed_has(self, code):
            self._insert(code, item, 0)

    def _has_at(self, source: "AnySet[Any]", position: int) -> bool:
        return keyed_has(self, self._code_at(source, position))

    @opaque
    def _member_code(self, item: object) -> Code:
        """A set is looked for as the frozenset that equals it."""
        if is_exact(item, Set):
            return self._code(FrozenSet._create(cast(Set[Any], item)))
        return self._code(item)

    @opaque
    def _add_all(self, items: Iterable[T]) -> None:
        if not is_any_set(items):
            for item in items:
                self._add(item)
            return
        source = cast(AnySet[T], items)
        position = source._first()
        while position >= 0:
            self._add_at(source, position)
            position = source._after(position)

    @specialised
    @opaque
    def _discard_all(self, items: Iterable[object]) -> None:
        if items is self:
            self._clear()
            return
        for item in items:
            code = self._code(item)
            if keyed_has(self, code):
                self._remove(code)

    @opaque
    def _toggle_all(self, items: Iterable[T]) -> None:
        source = members_of(items)
        if source is self:
            self._clear()
        position = source._first()
        while position >= 0:
            item = source.entries[position + 1]
            code = self._code_at(source, position)
            if keyed_has(self, code):
                self._remove(code)
            else:
                self._insert(code, item, 0)
            position = source._after(position)

    def _add_selected(self, source: "AnySet[Any]", other: "AnySet[Any]", shared: bool) -> None:
        """Adds the members of `source` that `other` has, or those that it lacks."""
        position = source._first()
        while position >= 0:
            if other._has_at(source, position) == shared and position < len(source.entries):
                self._add_at(source, position)
            position = source._after(position)

    def _fill_union(self, first: "AnySet[Any]", others: tuple[Any, ...]) -> None:
        self._add_all(first)
        for other in others:
            self._add_all(other)

    def _fill_difference(self, first: "AnySet[Any]", others: tuple[Any, ...]) -> None:
        if len(others) == 1 and is_any_set(others[0]):
            self._add_selected(first, cast(AnySet[Any], others[0]), False)
            return
        self._add_all(first)
        for other in others:
            self._discard_all(other)

    def _fill_intersection(self, first: "AnySet[Any]", others: tuple[Any, ...]) -> None:
        if len(others) == 0:
            self._add_all(first)
        for number in range(len(others)):
            result: AnySet[Any] = self if number == len(others) - 1 else Set._create()
            other = members_of(others[number])
            if other.size > first.size and is_any_set(others[number]):
                result._add_selected(first, other, True)
            else:
                result._add_selected(other, first, True)
            first = result

    def _is_within(self, other: "AnySet[Any]") -> bool:
        if self.size > other.size:
            return False
        entries = self.entries
        position = 0
        if self.gaps is None and not has_custom_keys():
            for _ in range(self.size):
                if not keyed_has(other, entries[position]):
                    return False
                position += 2
            return True
        while position < len(entries):
            if entries[position] is not None and not other._has_at(self, position):
                return False
            position += 2
        return True

    @opaque
    def __contains__(self, item: object, /) -> bool:
        return keyed_has(self, self._member_code(item))

    @exact
    @opaque
    def __iter__(self) -> SetStepper[T]:
        return SetStepper(self)

    @specialised
    @opaque
    def isdisjoint(self, other: Iterable[object], /) -> bool:
        for item in other:
            if keyed_has(self, self._code(item)):
                return False
        return True

    @opaque
    def issubset(self, other: Iterable[object], /) -> bool:
        return self._is_within(members_of(other))

    @specialised
    @opaque
    def issuperset(self, other: Iterable[object], /) -> bool:
        for item in other:
            if not keyed_has(self, self._code(item)):
                return False
        return True

    @opaque
    def __eq__(self, other: "AnySet[U]", /) -> bool:
        return self.size == other.size and self._is_within(other)

    @opaque
    def __ne__(self, other: "AnySet[U]", /) -> bool:
        return self.size != other.size or not self._is_within(other)

    @opaque
    def __le__(self, other: "AnySet[U]", /) -> bool:
        return self._is_within(other)

    @opaque
    def __lt__(self, other: "AnySet[U]", /) -> bool:
        return self.size < other.size and self._is_within(other)

    @opaque
    def __ge__(self, other: "AnySet[U]", /) -> bool:
        return other._is_within(self)

    @opaque
    def __gt__(self, other: "AnySet[U]", /) -> bool:
        return self.size > other.size and other._is_within(self)

    def __repr__(self) -> str:
        name = "frozenset" if is_exact(self, FrozenSet) else "set"
        if has_dynamic_classes():
            name = type_name(self)
        if self.size == 0:
            return name + "()"
        items = list(self)
        text = items_text(self, items, False)
        release(items)
        if text is None:
            return name + "(...)"
        return "{" + text + "}" if type_id(self) == class_id(Set) else name + "({" + text + "})"


@builtin("set")
class Set(AnySet[T]):
    @staticmethod
    @opaque
    def _create(items: Iterable[T] = MISSING, /) -> "Set[T]":
        result = new_set(class_id(Set))
        if items is not MISSING:
            result._add_all(items)
        return result

    @staticmethod
    def __new__(cls: Any, *args: Any, **kwargs: Any) -> Any:
        return new_set(id_of_class(cls))

    @opaque
    def __init__(self, items: Iterable[T] = MISSING, /) -> None:
        self._clear()
        if items is not MISSING:
            self._add_all(items)

    __hash__ = None  # type: ignore[assignment]

    @opaque
    def add(self, item: T, /) -> None:
        code = self._code(item)
        if not keyed_has(self, code):
            self._insert(code, item, 0)

    @specialised
    @opaque
    def remove(self, item: object, /) -> None:
        code = self._member_code(item)
        if not keyed_has(self, code):
            raise_key_error(item)
        self._remove(code)

    @specialised
    @opaque
    def discard(self, item: object, /) -> None:
        code = self._member_code(item)
        if keyed_has(self, code):
            self._remove(code)

    @opaque
    def pop(self) -> T:
        position = self._first()
        if position < 0:
            raise KeyError("pop from an empty set")
        item = self.entries[position + 1]
        self._remove(self.entries[position])
        return item

    @opaque
    def clear(self) -> None:
        self._clear()

    @opaque
    def update(self, *others: Iterable[T]) -> None:
        for other in others:
            self._add_all(other)

    @opaque
    def intersection_update(self, *others: Iterable[T]) -> None:
        kept = new_set(class_id(Set))
        kept._fill_intersection(self, others)
        if kept.size != self.size:
            self._clear()
            self._add_all(kept)

    @opaque
    def difference_update(self, *others: Iterable[object]) -> None:
        for other in others:
            self._discard_all(other)

    @opaque
    def symmetric_difference_update(self, other: Iterable[T], /) -> None:
        self._toggle_all(other)

    @specialised
    @opaque
    def __ior__(self, other: AnySet[T], /) -> "Set[T]":  # type: ignore[misc]
        add_members(self, other)
        return self

    @specialised
    @opaque
    def __iand__(self, other: AnySet[T], /) -> "Set[T]":  # type: ignore[misc]
        kept = self & other
        if len(kept) != len(self):
            self._clear()
            add_members(self, kept)
        return self

    @specialised
    @opaque
    def __isub__(self, other: AnySet[U], /) -> "Set[T]":
        self._discard_all(other)
        return self

    @opaque
    def __ixor__(self, other: AnySet[T], /) -> "Set[T]":  # type: ignore[misc]
        self._toggle_all(other)
        return self

    @exact
    @opaque
    def copy(self) -> "Set[T]":
        result = new_set(class_id(Set))
        if has_custom_keys() and self._is_hashed():
            result._add_all(self)
        else:
            result._copy_from(self)
        return result

    @exact
    @opaque
    def union(self, *others: Iterable[U]) -> "Set[T | U]":
        result = new_set(class_id(Set))
        result._fill_union(self, others)
        return result

    @exact
    @opaque
    def intersection(self, *others: Iterable[U]) -> "Set[T | U]":
        result = new_set(class_id(Set))
        result._fill_intersection(self, others)
        return result

    @exact
    @opaque
    def difference(self, *others: Iterable[object]) -> "Set[T]":
        result = new_set(class_id(Set))
        result._fill_difference(self, others)
        return result

    @exact
    @opaque
    def symmetric_difference(self, other: Iterable[U], /) -> "Set[T | U]":
        result = new_set(class_id(Set))
        result._add_all(self)
        result._toggle_all(other)
        return result

    @specialised
    @opaque
    def __or__(self, other: AnySet[U], /) -> "Set[T | U]":
        result: Set[Any] = self.copy()
        add_members(result, other)
        return result

    @specialised
    @opaque
    def __and__(self, other: AnySet[U], /) -> "Set[T | U]":
        if len(other) > len(self):
            return cast("Set[T | U]", {item for item in self if item in other})
        return cast("Set[T | U]", {item for item in other if item in self})

    @specialised
    @opaque
    def __sub__(self, other: AnySet[U], /) -> "Set[T]":
        return cast("Set[T]", {item for item in self if item not in other})

    @specialised
    @opaque
    def __xor__(self, other: AnySet[U], /) -> "Set[T | U]":
        result: Any = {item for item in self if item not in other}
        for added in other:
            if added not in self:
                result.add(added)
        return cast("Set[T | U]", result)
