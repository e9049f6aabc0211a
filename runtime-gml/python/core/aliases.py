"""`list[int]` and `int | str` as run-time values."""

from typing import Any, cast

from .calls import call
from .class_objects import Type, full_class_name, type_of
from .intrinsics import builtin, is_exact
from .singletons import NOT_IMPLEMENTED, EllipsisType


def alias_text(items: tuple[Any, ...], separator: str) -> str:
    text = ""
    for item in items:
        if text != "":
            text += separator
        if is_exact(item, Type):
            name = full_class_name(cast(Type, item).id)
            text += "None" if name == "NoneType" and separator != ", " else name
        else:
            text += "..." if is_exact(item, EllipsisType) else repr(item)
    return text


@builtin("GenericAlias", hidden=True)
class GenericAlias:
    origin: Type
    arguments: tuple[Any, ...]

    def __init__(self, origin: Type, key: Any) -> None:
        self.origin = origin
        self.arguments = cast(tuple[Any, ...], key) if is_exact(key, tuple) else (key,)

    @property
    def __origin__(self) -> Any:
        return self.origin

    @property
    def __args__(self) -> tuple[Any, ...]:
        return self.arguments

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return call(self.origin, args, keywords)

    def __repr__(self) -> str:
        return full_class_name(self.origin.id) + "[" + alias_text(self.arguments, ", ") + "]"

    def __eq__(self, other: "GenericAlias") -> bool:
        return self.origin is other.origin and self.arguments == other.arguments

    def __hash__(self) -> int:
        return self.origin.id

    def __or__(self, other: Any) -> Any:
        return make_union(self, other)

    def __ror__(self, other: Any) -> Any:
        return make_union(other, self)


@builtin("UnionType", hidden=True)
class UnionType:
    options: tuple[Any, ...]

    def __init__(self, options: tuple[Any, ...]) -> None:
        self.options = options

    @property
    def __args__(self) -> tuple[Any, ...]:
        return self.options

    def __repr__(self) -> str:
        return alias_text(self.options, " | ")

    def __eq__(self, other: "UnionType") -> bool:
        for option in self.options:
            if option not in other.options:
                return False
        return len(self.options) == len(other.options)

    def __hash__(self) -> int:
        return len(self.options)

    def __or__(self, other: Any) -> Any:
        return make_union(self, other)

    def __ror__(self, other: Any) -> Any:
        return make_union(other, self)


def add_options(options: list[Any], value: Any) -> bool:
    if is_exact(value, UnionType):
        for option in cast(UnionType, value).options:
            add_options(options, option)
        return True
    if value is None:
        value = type_of(value)
    if not is_exact(value, Type) and not is_exact(value, GenericAlias):
        return False
    if value not in options:
        options.append(value)
    return True


def make_union(left: Any, right: Any) -> Any:
    options: list[Any] = []
    if not add_options(options, left) or not add_options(options, right):
        return NOT_IMPLEMENTED
    return options[0] if len(options) == 1 else UnionType(tuple(options))
