"""OrderedDict: a dict whose order can be changed, and counts in comparisons."""

from typing import Any

# The dicts whose text is being made, outermost first.
_being_shown: list = []


class OrderedDict(dict):
    # Storing goes through `self[key]`, since subclasses override `__setitem__` to see it all.

    def __init__(self, source: Any = (), /, **keywords: Any) -> None:
        OrderedDict.update(self, source, **keywords)

    def update(self, source: Any = (), /, **keywords: Any) -> None:  # type: ignore[override]
        if hasattr(source, "keys"):
            for key in list(source.keys()):
                self[key] = source[key]
        else:
            for key, value in source:
                self[key] = value
        for key, value in keywords.items():
            self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def popitem(self, last: bool = True) -> tuple[Any, Any]:
        if len(self) == 0:
            raise KeyError("dictionary is empty")
        if last:
            return dict.popitem(self)
        key = next(dict.__iter__(self))
        return key, dict.pop(self, key)

    def move_to_end(self, key: Any, last: bool = True) -> None:
        dict.__setitem__(self, key, dict.pop(self, key))
        if not last:
            items = list(dict.items(self))
            dict.clear(self)
            dict.update(self, items[-1:] + items[:-1])

    def copy(self) -> Any:
        return type(self)(self)

    def __eq__(self, other: object) -> Any:
        if isinstance(other, OrderedDict) and list(self) != list(other):
            return False
        return dict.__eq__(self, other)

    def __ne__(self, other: object) -> Any:
        return not self == other if isinstance(other, dict) else NotImplemented

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(other).__ior__(self) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def __repr__(self) -> str:
        if len(self) == 0:
            return type(self).__name__ + "()"
        if any([shown is self for shown in _being_shown]):
            return "..."
        _being_shown.append(self)
        try:
            return f"{type(self).__name__}({list(self.items())!r})"
        finally:
            _being_shown.pop()
