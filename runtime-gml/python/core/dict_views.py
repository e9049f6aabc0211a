"""The live views of a dict: its keys, its values and its items."""

from collections.abc import Iterable
from typing import Any, Generic, cast

from .conversions import is_instance, unwrap
from .dicts import Dict
from .intrinsics import (
    MISSING,
    T,
    U,
    builtin,
    class_id,
    exact,
    is_exact,
    is_primitive,
    opaque,
    specialised,
)
from .iteration import Stepper
from .keyed import EntryStepper, Keyed, KeyStepper
from .keyed_natives import keyed_get, keyed_has
from .list_natives import release
from .sequences import is_same_or_equal, items_text
from .sets import AnySet, Set
from .singletons import NOT_IMPLEMENTED
from .subscripts import length_of, op_contains

YIELDS_KEYS = 0
YIELDS_VALUES = 1
YIELDS_ITEMS = 2


@builtin("dict_valueiterator", hidden=True)
class ValueStepper(EntryStepper[T]):
    def _advance(self) -> T:
        position = self._step()
        if position < 0:
            return MISSING
        return cast(T, keyed_get(cast("Dict[Any, Any]", self.owner), self.entries[position]))


@builtin("dict_itemiterator", hidden=True)
class ItemStepper(EntryStepper[T]):
    def _advance(self) -> T:
        position = self._step()
        if position < 0:
            return MISSING
        entries = self.entries
        return cast(
            T,
            (
                entries[position + 1],
                keyed_get(cast("Dict[Any, Any]", self.owner), entries[position]),
            ),
        )


@builtin("dict_reverseiterator", hidden=True)
class ReversedEntryStepper(Stepper[T]):
    owner: Keyed[Any]
    entries: list[Any]
    position: int
    size: int
    yields: int

    def __init__(self, owner: Keyed[Any], yields: int) -> None:
        self.owner = owner
        owner.keeps_places = True
        self.entries = owner.entries
        self.position = len(owner.entries)
        self.size = owner.size
        self.yields = yields

    def _advance(self) -> T:
        if self.position < 0:
            return MISSING
        if self.owner.size != self.size:
            raise RuntimeError("dictionary changed size during iteration")
        entries = self.entries
        position = self.position - 2
        if position >= len(entries):
            raise RuntimeError("dictionary keys changed during iteration")
        while position >= 0 and entries[position] is None:
            position -= 2
        self.position = position
        if position < 0:
            return MISSING
        if self.yields == YIELDS_KEYS:
            return entries[position + 1]
        value = keyed_get(cast("Dict[Any, Any]", self.owner), entries[position])
        return cast(T, value if self.yields == YIELDS_VALUES else (entries[position + 1], value))


@builtin("dict_view", hidden=True, cyclic=True)
class DictView(Generic[T]):
    owner: Keyed[Any]

    def __init__(self, owner: Keyed[Any]) -> None:
        self.owner = owner

    @opaque
    def __len__(self) -> int:
        return self.owner.size

    def _text(self, name: str) -> str:
        items = list(cast(Iterable[Any], self))
        text = items_text(self, items, False)
        release(items)
        return "..." if text is None else name + "([" + text + "])"


@builtin("dict_values", hidden=True)
class DictValues(DictView[T]):
    @exact
    @opaque
    def __iter__(self) -> ValueStepper[T]:
        return ValueStepper(self.owner)

    @opaque
    def __reversed__(self) -> Stepper[T]:
        return ReversedEntryStepper(self.owner, YIELDS_VALUES)

    @opaque
    def __contains__(self, value: object, /) -> bool:
        for item in self:
            if is_same_or_equal(item, value):
                return True
        return False

    def __repr__(self) -> str:
        return self._text("dict_values")


# The compiler calls these where each operand is a set, or a dict that stands for its keys.


@specialised
def keys_in_both(first: Any, second: Any) -> Any:
    if len(second) > len(first):
        return {key for key in first if key in second}
    return {key for key in second if key in first}


@specialised
def keys_in_either(first: Any, second: Any) -> Any:
    result = {key for key in first}
    for added in second:
        result.add(added)
    return result


@specialised
def keys_in_one(first: Any, second: Any) -> Any:
    result = {key for key in first if key not in second}
    for added in second:
        if added not in first:
            result.add(added)
    return result


@specialised
def keys_in_first(first: Any, second: Any) -> Any:
    return {key for key in first if key not in second}


@specialised
def keys_are_within(first: Any, second: Any) -> bool:
    if len(first) > len(second):
        return False
    for key in first:
        if key not in second:
            return False
    return True


@specialised
def keys_are_fewer(first: Any, second: Any) -> bool:
    return len(first) < len(second) and keys_are_within(first, second)


@specialised
def keys_are_equal(first: Any, second: Any) -> bool:
    return len(first) == len(second) and keys_are_within(first, second)


def is_set_like(value: object) -> bool:
    return is_primitive(value, SetView) or is_instance(value, class_id(AnySet))


def is_within(items: Any, container: Any) -> bool:
    for item in items:
        if not op_contains(container, item):
            return False
    return True


@builtin("dict_set_view", hidden=True)
class SetView(DictView[T]):
    """A view whose members differ from each other, so that it can act as a set."""

    __hash__ = None  # type: ignore[assignment]

    def _members(self) -> Set[Any]:
        return Set._create(cast(Iterable[Any], self))

    def isdisjoint(self, other: Iterable[object], /) -> bool:
        for item in other:
            if op_contains(self, item):
                return False
        return True

    def __and__(self, other: Iterable[U], /) -> Set[T | U]:
        result: Set[Any] = Set._create()
        for item in other:
            if op_contains(self, item):
                result.add(item)
        return result

    def __or__(self, other: Iterable[U], /) -> Set[T | U]:
        result = self._members()
        result._add_all(other)
        return result

    def __ror__(self, other: Iterable[U], /) -> Set[T | U]:
        result: Set[Any] = Set._create(other)
        result._add_all(cast(Iterable[Any], self))
        return result

    def __xor__(self, other: Iterable[U], /) -> Set[T | U]:
        result = self._members()
        result._toggle_all(other)
        return result

    def __sub__(self, other: Iterable[object], /) -> Set[T]:
        result = self._members()
        result._discard_all(other)
        return result

    def __rsub__(self, other: Iterable[U], /) -> Set[U]:
        result = Set._create(other)
        result._discard_all(cast(Iterable[Any], self))
        return result

    __rand__ = __and__
    __rxor__ = __xor__

    def __eq__(self, other: object, /) -> object:
        if not is_set_like(other):
            return NOT_IMPLEMENTED
        return len(self) == length_of(other) and is_within(self, other)

    def __ne__(self, other: object, /) -> object:
        if not is_set_like(other):
            return NOT_IMPLEMENTED
        return len(self) != length_of(other) or not is_within(self, other)

    def __lt__(self, other: object, /) -> object:
        if not is_set_like(other):
            return NOT_IMPLEMENTED
        return len(self) < length_of(other) and is_within(self, other)

    def __le__(self, other: object, /) -> object:
        if not is_set_like(other):
            return NOT_IMPLEMENTED
        return len(self) <= length_of(other) and is_within(self, other)

    def __gt__(self, other: object, /) -> object:
        if not is_set_like(other):
            return NOT_IMPLEMENTED
        return len(self) > length_of(other) and is_within(other, self)

    def __ge__(self, other: object, /) -> object:
        if not is_set_like(other):
            return NOT_IMPLEMENTED
        return len(self) >= length_of(other) and is_within(other, self)


@builtin("dict_keys", hidden=True)
class DictKeys(SetView[T]):
    @exact
    @opaque
    def __iter__(self) -> KeyStepper[T]:
        return KeyStepper(self.owner)

    @opaque
    def __reversed__(self) -> Stepper[T]:
        return ReversedEntryStepper(self.owner, YIELDS_KEYS)

    @opaque
    def __contains__(self, key: object, /) -> bool:
        return keyed_has(self.owner, self.owner._code(key))

    def __repr__(self) -> str:
        return self._text("dict_keys")


@builtin("dict_items", hidden=True)
class DictItems(SetView[T]):
    @exact
    @opaque
    def __iter__(self) -> ItemStepper[T]:
        return ItemStepper(self.owner)

    @opaque
    def __reversed__(self) -> Stepper[T]:
        return ReversedEntryStepper(self.owner, YIELDS_ITEMS)

    @opaque
    def __contains__(self, item: object, /) -> bool:
        if not is_exact(unwrap(item), tuple):
            return False
        pair = cast(tuple[Any, ...], unwrap(item))
        if len(pair) != 2:
            return False
        code = self.owner._code(pair[0])
        owner = cast("Dict[Any, Any]", self.owner)
        return keyed_has(owner, code) and is_same_or_equal(keyed_get(owner, code), pair[1])

    def __repr__(self) -> str:
        return self._text("dict_items")
