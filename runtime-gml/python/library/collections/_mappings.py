"""The abstract mappings and their views."""

from abc import abstractmethod
from typing import Any

from ._interfaces import Collection, Sized
from ._sets import Set


class Mapping(Collection):
    __slots__ = ()
    __reversed__ = None

    @classmethod
    def _builtin_members(cls) -> tuple:
        return (dict,)

    def __pygml_mapping__(self) -> None:
        """So that mapping patterns match it."""

    @abstractmethod
    def __getitem__(self, key: Any) -> Any:
        raise KeyError

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: Any) -> bool:
        try:
            self[key]
        except KeyError:
            return False
        return True

    def keys(self) -> Any:
        return KeysView(self)

    def values(self) -> Any:
        return ValuesView(self)

    def items(self) -> Any:
        return ItemsView(self)

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, Mapping):
            return NotImplemented
        return dict(self.items()) == dict(other.items())


class MutableMapping(Mapping):
    __slots__ = ()

    @classmethod
    def _builtin_members(cls) -> tuple:
        return (dict,)

    @abstractmethod
    def __setitem__(self, key: Any, value: Any) -> None:
        raise KeyError

    @abstractmethod
    def __delitem__(self, key: Any) -> None:
        raise KeyError

    def pop(self, key: Any, *default: Any) -> Any:
        try:
            value = self[key]
        except KeyError:
            if len(default) == 0:
                raise
            return default[0]
        del self[key]
        return value

    def popitem(self) -> tuple[Any, Any]:
        for key in self:
            value = self[key]
            del self[key]
            return key, value
        raise KeyError

    def clear(self) -> None:
        while len(self) > 0:
            self.popitem()

    def update(self, other: Any = (), /, **keywords: Any) -> None:
        if hasattr(other, "keys"):
            for key in other.keys():
                self[key] = other[key]
        else:
            for key, value in other:
                self[key] = value
        for key, value in keywords.items():
            self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            self[key] = default
        return default


class MappingView(Sized):
    @classmethod
    def _builtin_members(cls) -> tuple:
        return type({}.keys()), type({}.values()), type({}.items())

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView, Set):
    @classmethod
    def _builtin_members(cls) -> tuple:
        return (type({}.keys()),)

    @classmethod
    def _from_iterable(cls, items: Any) -> Any:
        return set(items)

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping

    def __iter__(self) -> Any:
        return iter(self._mapping)


class ItemsView(MappingView, Set):
    @classmethod
    def _builtin_members(cls) -> tuple:
        return (type({}.items()),)

    @classmethod
    def _from_iterable(cls, items: Any) -> Any:
        return set(items)

    def __contains__(self, item: Any) -> bool:
        key, value = item
        try:
            stored = self._mapping[key]
        except KeyError:
            return False
        return stored is value or bool(stored == value)

    def __iter__(self) -> Any:
        return ((key, self._mapping[key]) for key in self._mapping)


class ValuesView(MappingView, Collection):
    @classmethod
    def _builtin_members(cls) -> tuple:
        return (type({}.values()),)

    def __contains__(self, value: Any) -> bool:
        return any(stored is value or stored == value for stored in self)

    def __iter__(self) -> Any:
        return (self._mapping[key] for key in self._mapping)
