"""OrderedDict: a dict whose order can be changed, and counts in comparisons."""

# mypy: disable-error-code="override, misc"

from typing import Any, cast

from core.class_objects import id_of_class
from core.conversions import type_name
from core.dict_views import DictItems, DictKeys, DictValues
from core.dicts import Dict, new_dict
from core.intrinsics import MISSING, K, S, T, U, V, allocate, builtin, class_id, opaque, specialised
from core.natives import type_id
from core.sequences import items_text

__pygml_typed__ = True


def new_ordered_dict(id: int) -> "OrderedDict[Any, Any]":
    result: OrderedDict[Any, Any] = allocate(OrderedDict, id)
    result._open()
    return result


def empty_ordered_dict() -> "OrderedDict[K, V]":
    """`OrderedDict()`, for which inference keeps the types."""
    return new_ordered_dict(class_id(OrderedDict))


def _store_all(target: Any, source: Any, keywords: Any) -> None:
    """Through `target[key]`, since subclasses override `__setitem__` to see it all."""
    items = new_dict(class_id(Dict))
    items._update(source, keywords)
    for key, value in items.items():
        target[key] = value


@builtin("odict_keys", hidden=True)
class OrderedKeys(DictKeys[T]):
    def __repr__(self) -> str:
        return self._text("odict_keys")


@builtin("odict_values", hidden=True)
class OrderedValues(DictValues[T]):
    def __repr__(self) -> str:
        return self._text("odict_values")


@builtin("odict_items", hidden=True)
class OrderedItems(DictItems[T]):
    def __repr__(self) -> str:
        return self._text("odict_items")


@builtin("OrderedDict", hidden=True)
class OrderedDict(Dict[K, V]):
    @staticmethod
    def _create(source: Any = MISSING, /, **keywords: Any) -> "OrderedDict[Any, Any]":
        result = new_ordered_dict(class_id(OrderedDict))
        result._update(source, keywords)
        return result

    @staticmethod
    def __new__(cls: Any, *args: Any, **kwargs: Any) -> Any:
        return new_ordered_dict(id_of_class(cls))

    def __init__(self: "OrderedDict[Any, Any]", source: Any = MISSING, /, **keywords: Any) -> None:
        _store_all(self, source, keywords)

    def update(self: "OrderedDict[Any, Any]", source: Any = MISSING, /, **keywords: Any) -> None:
        _store_all(self, source, keywords)

    @opaque
    def popitem(self, last: bool = True) -> tuple[K, V]:
        if self.size == 0:
            raise KeyError("dictionary is empty")
        position = len(self.entries) - 2 if last else self._first()
        item = (self.entries[position + 1], self._value_at(position))
        self._remove(self.entries[position])
        return item

    @specialised
    @opaque
    def move_to_end(self, key: K, last: bool = True) -> None:
        value = self.pop(key)
        if last:
            self[key] = value
            return
        others = Dict.copy(self)
        self._clear()
        self[key] = value
        self._merge(others)

    @opaque
    def keys(self) -> OrderedKeys[K]:
        return OrderedKeys(self)

    @opaque
    def values(self) -> OrderedValues[V]:
        return OrderedValues(self)

    @opaque
    def items(self) -> OrderedItems[tuple[K, V]]:
        return OrderedItems(self)

    @opaque
    def copy(self) -> "OrderedDict[K, V]":
        result = new_ordered_dict(type_id(self))
        result._fill_from(self)
        return result

    @opaque
    def __eq__(self, other: "Dict[S, U]", /) -> bool:
        if isinstance(other, OrderedDict) and list(self) != list(other):
            return False
        return Dict.__eq__(self, other)

    @opaque
    def __or__(self, other: "Dict[S, U]", /) -> "OrderedDict[K | S, V | U]":
        result: OrderedDict[Any, Any] = self.copy()
        result._merge(other)
        return result

    @opaque
    def __ror__(self, other: "Dict[S, U]", /) -> "OrderedDict[K | S, V | U]":
        result = new_ordered_dict(type_id(self))
        result._fill_from(other)
        result._merge(self)
        return result

    def __repr__(self) -> str:
        if self.size == 0:
            return type_name(self) + "()"
        text = items_text(self, cast(list[Any], list(self.items())), False)
        return "..." if text is None else type_name(self) + "([" + text + "])"
