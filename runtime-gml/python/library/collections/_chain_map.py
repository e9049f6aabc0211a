"""ChainMap: several mappings read as one. Changes go to the first."""

from collections.abc import Iterator
from typing import Any

from ._mappings import Mapping, MutableMapping


class ChainMap(MutableMapping):
    def __init__(self, *maps: Any) -> None:
        self.maps: list = list(maps) if maps else [{}]

    @classmethod
    def fromkeys(cls, iterable: Any, value: Any = None, /) -> Any:
        return cls({key: value for key in iterable})

    @property
    def parents(self) -> Any:
        return type(self)(*self.maps[1:])

    def new_child(self, m: Any = None, **keywords: Any) -> Any:
        child = {} if m is None else m
        if keywords:
            child.update(keywords)
        return type(self)(child, *self.maps)

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def __getitem__(self, key: Any) -> Any:
        for mapping in self.maps:
            # Not `in`, which a defaultdict would answer differently.
            try:
                return mapping[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __contains__(self, key: object) -> bool:
        return any([key in mapping for mapping in self.maps])

    def _all_keys(self) -> dict:
        return {key: None for mapping in reversed(self.maps) for key in mapping}

    def __iter__(self) -> Iterator:
        return iter(self._all_keys())

    def __len__(self) -> int:
        return len(self._all_keys())

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def pop(self, key: Any, *default: Any) -> Any:  # type: ignore[override]
        if len(default) == 0 and key not in self.maps[0]:
            raise KeyError(f"Key not found in the first mapping: {key!r}")
        return self.maps[0].pop(key, *default)

    def popitem(self) -> tuple[Any, Any]:
        if len(self.maps[0]) == 0:
            raise KeyError("No keys found in the first mapping.")
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def copy(self) -> Any:
        return type(self)(self.maps[0].copy(), *self.maps[1:])

    def __copy__(self) -> Any:
        return self.copy()

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)({**other, **self}) if isinstance(other, Mapping) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.maps[0].update(other)
        return self

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join([repr(mapping) for mapping in self.maps])})"
