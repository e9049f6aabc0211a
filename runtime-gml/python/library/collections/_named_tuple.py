"""Named tuples made at run time, and what the expanded ones share."""

from collections.abc import Iterable
from typing import Any

from _classes import is_named_tuple  # type: ignore

_KEYWORDS = (
    " False None True and as assert async await break class continue def del elif else except"
    " finally for from global if import in is lambda nonlocal not or pass raise return try while"
    " with yield "
)


def is_any_tuple(value: Any) -> bool:
    return isinstance(value, tuple) or is_named_tuple(value)


def counted_items(iterable: Iterable, count: int) -> list:
    items = list(iterable)
    if len(items) != count:
        raise TypeError(f"Expected {count} arguments, got {len(items)}")
    return items


def refuse_strangers(changes: dict) -> None:
    if changes:
        raise ValueError(f"Got unexpected field names: {list(changes)!r}")


class _Item:
    def __init__(self, index: int) -> None:
        self.index = index

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self if instance is None else instance[self.index]

    def __set__(self, instance: Any, value: Any) -> None:
        raise AttributeError("can't set attribute")

    def __delete__(self, instance: Any) -> None:
        raise AttributeError("can't delete attribute")


def _bind_arguments(cls: Any, args: tuple, keywords: dict[str, Any]) -> list:
    title = f"{cls.__name__}.__new__()"
    names = cls._fields
    if len(args) > len(names):
        least = len(names) - len(cls._field_defaults) + 1
        count = f"from {least} to {len(names) + 1}" if cls._field_defaults else least
        raise TypeError(
            f"{title} takes {count} positional arguments but {len(args) + 1} were given"
        )
    for name in keywords:
        if name not in names:
            raise TypeError(f"{title} got an unexpected keyword argument {name!r}")
        if names.index(name) < len(args):
            raise TypeError(f"{title} got multiple values for argument {name!r}")
    given = cls._field_defaults | keywords
    absent = [repr(name) for name in names[len(args) :] if name not in given]
    if absent:
        noun = "argument" if len(absent) == 1 else "arguments"
        first = ", ".join(absent[:-1]) + ("," if len(absent) > 2 else "")
        listed = f"{first} and {absent[-1]}" if first else absent[0]
        raise TypeError(f"{title} missing {len(absent)} required positional {noun}: {listed}")
    return [*args, *[given[name] for name in names[len(args) :]]]


class _NamedTuple(tuple):
    __slots__ = ()
    _fields: tuple[str, ...] = ()

    def __new__(cls, /, *args: Any, **keywords: Any) -> Any:
        if keywords or len(args) != len(cls._fields):
            return tuple.__new__(cls, _bind_arguments(cls, args, keywords))
        return tuple.__new__(cls, args)

    @classmethod
    def _make(cls, iterable: Iterable) -> Any:
        return tuple.__new__(cls, counted_items(iterable, len(cls._fields)))

    def _replace(self, /, **changes: Any) -> Any:
        items = [changes.pop(name, self[index]) for index, name in enumerate(self._fields)]
        refuse_strangers(changes)
        return self._make(items)

    def _asdict(self) -> dict[str, Any]:
        return {name: self[index] for index, name in enumerate(self._fields)}

    def __repr__(self) -> str:
        parts = [f"{name}={self[index]!r}" for index, name in enumerate(self._fields)]
        return f"{type(self).__name__}({', '.join(parts)})"


def _name_fault(name: str) -> str | None:
    if not name.isidentifier():
        return f"Type names and field names must be valid identifiers: {name!r}"
    if f" {name} " in _KEYWORDS:
        return f"Type names and field names cannot be a keyword: {name!r}"
    return None


def _field_fault(name: str, earlier: list[str]) -> str | None:
    if name.startswith("_"):
        return f"Field names cannot start with an underscore: {name!r}"
    return f"Encountered duplicate field name: {name!r}" if name in earlier else _name_fault(name)


def namedtuple(
    typename: str,
    field_names: Any,
    *,
    rename: bool = False,
    defaults: Any = None,
    module: Any = None,
) -> Any:
    if _name_fault(typename):
        raise ValueError(_name_fault(typename))
    if isinstance(field_names, str):
        field_names = field_names.replace(",", " ").split()
    names: list[str] = []
    for name in field_names:
        fault = _field_fault(str(name), names)
        if fault and not rename:
            raise ValueError(fault)
        names.append(f"_{len(names)}" if fault else str(name))
    values = [] if defaults is None else list(defaults)
    first = len(names) - len(values)
    if first < 0:
        raise TypeError("Got more default values than field names")
    members: dict[str, Any] = {name: _Item(index) for index, name in enumerate(names)}
    members["__slots__"] = ()
    members["__module__"] = "__main__" if module is None else module
    members["__doc__"] = f"{typename}({', '.join(names)}{',' if len(names) == 1 else ''})"
    members["_fields"] = members["__match_args__"] = tuple(names)
    members["_field_defaults"] = {names[first + index]: value for index, value in enumerate(values)}
    return type(typename, (_NamedTuple,), members)
