"""UserDict and UserList: containers to inherit from, which keep their items in `data`."""

from collections.abc import Iterator
from typing import Any

from ._mappings import MutableMapping
from ._sequences import MutableSequence


class UserDict(MutableMapping):
    def __init__(self, dict: Any = None, /, **keywords: Any) -> None:
        self.data: Any = {}
        if dict is not None:
            self.update(dict)
        if keywords:
            self.update(keywords)

    @classmethod
    def fromkeys(cls, iterable: Any, value: Any = None) -> Any:
        result = cls()
        for key in iterable:
            result[key] = value
        return result

    def __getitem__(self, key: Any) -> Any:
        if key not in self.data and hasattr(self, "__missing__"):
            return self.__missing__(key)
        return self.data[key]

    def __setitem__(self, key: Any, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __contains__(self, key: object) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def __or__(self, other: Any) -> Any:
        plain = _data_of(other)
        return type(self)(self.data | plain) if isinstance(plain, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        plain = _data_of(other)
        return type(self)(plain | self.data) if isinstance(plain, dict) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.data |= _data_of(other)
        return self

    def copy(self) -> Any:
        return _with_own_data(self)

    def __copy__(self) -> Any:
        return _with_own_data(self)


class UserList(MutableSequence):
    def __init__(self, initlist: Any = None) -> None:
        self.data = [] if initlist is None else list(_data_of(initlist))

    def __getitem__(self, index: Any) -> Any:
        return type(self)(self.data[index]) if isinstance(index, slice) else self.data[index]

    def __setitem__(self, index: Any, item: Any) -> None:
        self.data[index] = item

    def __delitem__(self, index: Any) -> None:
        del self.data[index]

    def __contains__(self, item: object) -> bool:
        return item in self.data

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def __eq__(self, other: object) -> bool:
        return self.data == _data_of(other)

    def __lt__(self, other: Any) -> bool:
        return self.data < _data_of(other)

    def __le__(self, other: Any) -> bool:
        return self.data <= _data_of(other)

    def __gt__(self, other: Any) -> bool:
        return self.data > _data_of(other)

    def __ge__(self, other: Any) -> bool:
        return self.data >= _data_of(other)

    def __add__(self, other: Any) -> Any:
        return type(self)(self.data + list(_data_of(other)))

    def __radd__(self, other: Any) -> Any:
        return type(self)(list(_data_of(other)) + self.data)

    def __iadd__(self, other: Any) -> Any:
        self.data += list(_data_of(other))
        return self

    def __mul__(self, count: int) -> Any:
        return type(self)(self.data * count)

    def __rmul__(self, count: int) -> Any:
        return type(self)(self.data * count)

    def __imul__(self, count: int) -> Any:
        self.data *= count
        return self

    def append(self, item: Any) -> None:
        self.data.append(item)

    def insert(self, i: int, item: Any) -> None:
        self.data.insert(i, item)

    def extend(self, other: Any) -> None:
        self.data.extend(_data_of(other))

    def pop(self, i: int = -1) -> Any:
        return self.data.pop(i)

    def remove(self, item: Any) -> None:
        self.data.remove(item)

    def clear(self) -> None:
        self.data.clear()

    def count(self, item: Any) -> int:
        return self.data.count(item)

    def index(self, item: Any, *bounds: int) -> int:  # type: ignore[override]
        return self.data.index(item, *bounds)

    def reverse(self) -> None:
        self.data.reverse()

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        self.data.sort(key=key, reverse=reverse)

    def copy(self) -> Any:
        return type(self)(self)

    def __copy__(self) -> Any:
        return _with_own_data(self)


def _data_of(value: Any) -> Any:
    return value.data if isinstance(value, (UserDict, UserList)) else value


def _with_own_data(original: Any) -> Any:
    result = object.__new__(type(original))
    result.__dict__.update(original.__dict__)
    result.data = original.data.copy()
    return result
