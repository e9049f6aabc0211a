"""The dict type."""

from collections.abc import Iterable
from typing import Any, Generic, cast

from .class_objects import id_of_class
from .conversions import type_name, unwrap
from .dict_views import YIELDS_KEYS, DictItems, DictKeys, DictValues, ReversedEntryStepper
from .intrinsics import (
    MISSING,
    K,
    S,
    U,
    V,
    allocate,
    builtin,
    class_id,
    exact,
    has_custom_keys,
    has_dynamic_classes,
    has_special,
    holds_plain_data,
    is_exact,
    is_primitive,
    opaque,
    special,
    specialised,
)
from .iteration import Stepper
from .keyed import Keyed, KeyStepper, raise_key_error
from .keyed_natives import Code, keyed_get, keyed_has, keyed_set, text_key_code
from .list_natives import list_push_two, release
from .natives import is_bare_string, type_id
from .sequences import is_iterable, is_same_or_equal, items_text
from .subscripts import op_getitem, op_setitem


def new_dict(id: int) -> "Dict[Any, Any]":
    result: Dict[Any, Any] = allocate(Dict, id)
    result._open()
    return result


@builtin("dict")
class Dict(Keyed[K], Generic[K, V]):
    @staticmethod
    def _create(source: Any = MISSING, /, **keywords: Any) -> "Dict[Any, Any]":
        result = new_dict(class_id(Dict))
        result._update(source, keywords)
        return result

    @staticmethod
    def __new__(cls: Any, *args: Any, **kwargs: Any) -> Any:
        return new_dict(id_of_class(cls))

    def __init__(self: "Dict[Any, Any]", source: Any = MISSING, /, **keywords: Any) -> None:
        self._update(source, keywords)

    @classmethod
    def fromkeys(cls: Any, keys: Iterable[Any], value: Any = None, /) -> Any:
        result = cls()
        for key in keys:
            op_setitem(result, key, value)
        return result

    __hash__ = None  # type: ignore[assignment]

    # Lookup. A table gives None for an absent code, so only None needs a second look.

    @opaque
    def __getitem__(self, key: object, /) -> V:
        code = self._code(key)
        value = keyed_get(self, code)
        if value is None and not keyed_has(self, code):
            return self._missing(key)
        return value

    def _missing(self, key: Any) -> V:
        if has_dynamic_classes() and has_special(self, "__missing__"):
            return special(self, "__missing__", key)
        raise_key_error(key)

    @opaque
    def get(self, key: object, default: U = None, /) -> V | U:  # type: ignore[assignment]
        code = self._code(key)
        value = keyed_get(self, code)
        if value is None and not keyed_has(self, code):
            return default
        return value

    @opaque
    def __contains__(self, key: object, /) -> bool:
        return keyed_has(self, self._code(key))

    # Storing

    @opaque
    def __setitem__(self, key: K, value: V, /) -> None:
        code = self._code(key)
        if keyed_has(self, code):
            keyed_set(self, code, value)
        else:
            self._insert(code, key, value)

    def _put(self, code: Code, key: Any, value: Any) -> None:
        """For a display, whose codes the compiler knows."""
        if keyed_has(self, code):
            keyed_set(self, code, value)
        else:
            self._insert(code, key, value)

    def _put_text(self, key: str, value: Any) -> None:
        self._put(text_key_code(key), key, value)

    @opaque
    def _add(self, code: Code, key: K, value: V) -> None:
        self._insert(code, key, value)

    @specialised
    @opaque
    def setdefault(self, key: K, default: V = None, /) -> V:  # type: ignore[assignment]
        code = self._code(key)
        if keyed_has(self, code):
            return keyed_get(self, code)
        self._add(code, key, default)
        return default

    def update(self: "Dict[Any, Any]", source: Any = MISSING, /, **keywords: Any) -> None:
        self._update(source, keywords)

    def _update(self, source: Any, keywords: Any) -> None:
        if source is not MISSING and not merge_mapping(self, source):
            self._merge_pairs(source)
        self._merge(cast(Dict[K, V], keywords))

    @opaque
    def _merge(self, other: "Dict[K, V]") -> None:
        size = other.size
        position = other._first()
        while position >= 0:
            key = other.entries[position + 1]
            value = other._value_at(position)
            code = self._code_at(other, position)
            if keyed_has(self, code):
                keyed_set(self, code, value)
            else:
                self._insert(code, key, value)
            if has_custom_keys() and other.size != size:
                raise RuntimeError("dict mutated during update")
            position = other._after(position)

    @opaque
    def _merge_pairs(self, pairs: Iterable[tuple[K, V]]) -> None:
        number = 0
        for pair in pairs:
            if not is_exact(pair, tuple) or len(pair) != 2:
                pair = checked_pair(pair, number)
            self[pair[0]] = pair[1]
            number += 1

    # Removing

    @specialised
    @opaque
    def __delitem__(self, key: object, /) -> None:
        code = self._code(key)
        if not keyed_has(self, code):
            raise_key_error(key)
        self._remove(code)

    @specialised
    @opaque
    def pop(self, key: object, default: U = MISSING, /) -> V | U:
        if len(self) > 0:
            code = self._code(key)
            if keyed_has(self, code):
                value = keyed_get(self, code)
                self._remove(code)
                return value
        if default is MISSING:
            raise_key_error(key)
        return default

    @opaque
    def popitem(self) -> tuple[K, V]:
        if self.size == 0:
            raise KeyError("popitem(): dictionary is empty")
        position = len(self.entries) - 2
        item = (self.entries[position + 1], self._value_at(position))
        self._remove(self.entries[position])
        return item

    @opaque
    def clear(self) -> None:
        self._clear()

    # The whole

    @opaque
    def _value_at(self, position: int) -> V:
        return keyed_get(self, self.entries[position])

    @exact
    @opaque
    def copy(self) -> "Dict[K, V]":
        result = new_dict(class_id(Dict))
        result._fill_from(self)
        return result

    @opaque
    def _fill_from(self, source: "Dict[K, V]") -> None:
        if has_custom_keys() and source._is_hashed():
            self._merge(source)
        else:
            self._copy_from(source)

    @exact
    @opaque
    def __or__(self, other: "Dict[S, U]", /) -> "Dict[K | S, V | U]":
        result = new_dict(class_id(Dict))
        result._fill_from(self)
        result._merge(other)
        return result

    @exact
    @opaque
    def __ror__(self, other: "Dict[S, U]", /) -> "Dict[K | S, V | U]":
        result = new_dict(class_id(Dict))
        result._fill_from(other)
        result._merge(self)
        return result

    def __ior__(self: "Dict[Any, Any]", source: Any, /) -> "Dict[Any, Any]":  # type: ignore[misc]
        if not merge_mapping(self, source):
            self._merge_pairs(source)
        return self

    @opaque
    def keys(self) -> DictKeys[K]:
        return DictKeys(self)

    @opaque
    def values(self) -> DictValues[V]:
        return DictValues(self)

    @opaque
    def items(self) -> DictItems[tuple[K, V]]:
        return DictItems(self)

    @exact
    @opaque
    def __iter__(self) -> KeyStepper[K]:
        return KeyStepper(self)

    @opaque
    def __reversed__(self) -> Stepper[K]:
        return ReversedEntryStepper(self, YIELDS_KEYS)

    @specialised
    @opaque
    def __eq__(self, other: "Dict[S, U]", /) -> bool:
        if not (holds_plain_data(self) and holds_plain_data(other)):
            return self._has_same_items(other)
        if len(self) != len(other):
            return False
        for key, value in self.items():
            if key not in other or not is_same_or_equal(value, other[key]):
                return False
        return True

    @opaque
    def _has_same_items(self, other: "Dict[S, U]") -> bool:
        if self.size != other.size:
            return False
        position = self._first()
        while position >= 0:
            value = self._value_at(position)
            code = other._code_at(self, position)
            if not keyed_has(other, code):
                return False
            if not is_same_or_equal(value, keyed_get(other, code)):
                return False
            position = self._after(position)
        return True

    @specialised
    @opaque
    def __ne__(self, other: "Dict[S, U]", /) -> bool:
        return not self.__eq__(other)

    def __repr__(self) -> str:
        return dict_text(self)


def dict_text(source: Dict[K, V]) -> str:
    items: list[Any] = []
    position = source._first()
    while position >= 0:
        list_push_two(items, source.entries[position + 1], source._value_at(position))
        position = source._after(position)
    text = items_text(source, items, True)
    release(items)
    return "{...}" if text is None else "{" + text + "}"


def checked_pair(pair: Any, number: int) -> tuple[Any, Any]:
    element = "dictionary update sequence element #" + str(number)
    if not is_iterable(pair):
        raise TypeError("cannot convert " + element + " to a sequence")
    items = tuple(pair)
    if len(items) != 2:
        raise ValueError(element + " has length " + str(len(items)) + "; 2 is required")
    return cast(tuple[Any, Any], items)


@specialised
def copy_entries(target: Dict[K, V], source: Dict[K, V]) -> None:
    for key, value in source.items():
        target[key] = value


@specialised
def copy_pairs(target: Dict[K, V], pairs: Iterable[tuple[K, V]]) -> None:
    for key, value in pairs:
        target[key] = value


@specialised
def dict_from_keys(keys: Iterable[K], value: V) -> Dict[K, V]:
    return cast(Dict[K, V], {key: value for key in keys})


def merge_mapping(target: Dict[Any, Any], source: Any) -> bool:
    """Copies the items of anything that has `keys`; False for anything else."""
    if is_primitive(source, Dict):
        target._merge(cast(Dict[Any, Any], source))
        return True
    if type_id(source) <= 6 or not has_special(source, "keys"):
        return False
    for key in list(special(source, "keys")):
        target[key] = op_getitem(source, key)
    return True


def dict_merge(target: Dict[Any, Any], source: Any) -> None:
    if not merge_mapping(target, source):
        raise TypeError("'" + type_name(source) + "' object is not a mapping")


def dict_merge_keywords(target: Dict[Any, Any], source: Any) -> None:
    keywords = source
    if not is_primitive(source, Dict):
        keywords = new_dict(class_id(Dict))
        if not merge_mapping(keywords, source):
            raise TypeError("argument after ** must be a mapping, not " + type_name(source))
    for key, value in cast(Dict[Any, Any], keywords).items():
        if not is_bare_string(unwrap(key)):
            raise TypeError("keywords must be strings")
        name = cast(str, unwrap(key))
        if name in target:
            raise TypeError("got multiple values for keyword argument '" + name + "'")
        target[name] = value


@specialised
@opaque
def has_value(source: Dict[K, V], value: object) -> bool:
    for item in source.values():
        if is_same_or_equal(item, value):
            return True
    return False
