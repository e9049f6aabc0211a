"""defaultdict: a dict that makes the values it lacks."""

from collections.abc import Callable
from typing import Any, cast

from core.class_intrinsics import need_feature
from core.class_objects import id_of_class
from core.conversions import type_name
from core.dicts import Dict, dict_text
from core.intrinsics import (
    MISSING,
    K,
    V,
    allocate,
    builtin,
    class_id,
    exact,
    has_custom_keys,
    is_subclassed,
    opaque,
    special,
    specialised,
)
from core.keyed import raise_key_error
from core.keyed_natives import Code, keyed_get, keyed_has, keyed_set
from core.natives import type_id
from core.representation import repr_of

__pygml_typed__ = True


def new_defaultdict(id: int, factory: Any) -> "defaultdict[Any, Any]":
    result: defaultdict[Any, Any] = allocate(defaultdict, id)
    result._open()
    result.factory = factory
    result.class_name = ""
    return result


@exact
@opaque
def defaultdict_of(factory: Callable[[], V] | None, class_name: str) -> "defaultdict[K, V]":
    """`defaultdict(factory)`, for which inference keeps the types."""
    result = new_defaultdict(class_id(defaultdict), checked_factory(factory))
    result.class_name = class_name
    return result


@exact
@opaque
def defaultdict_of_builtin(factory: Callable[[], V], class_name: str) -> "defaultdict[K, V]":
    """For `int`, `list` and their kin. If there are no others, the values' type tells which."""
    result = new_defaultdict(class_id(defaultdict), factory)
    result.class_name = class_name
    return result


def _class_named(name: str) -> Any:
    for cls in (int, float, bool, str, list, dict, set):
        if cls.__name__ == name:
            return cls
    raise NotImplementedError("pygml keeps this factory only if `.default_factory` is written out")


def checked_factory(factory: Any) -> Any:
    need_feature("own factories")
    if factory is not None and not callable(factory):
        raise TypeError("first argument must be callable or None")
    return factory


@builtin("defaultdict", hidden=True)
class defaultdict(Dict[K, V]):
    factory: Any
    class_name: str  # of the class that `factory` stands for, if any

    @staticmethod
    def _create(  # type: ignore[override]
        factory: Any = None, source: Any = MISSING, /, **keywords: Any
    ) -> "defaultdict[Any, Any]":
        result = new_defaultdict(class_id(defaultdict), checked_factory(factory))
        result._update(source, keywords)
        return result

    @staticmethod
    def __new__(cls: Any, *args: Any, **kwargs: Any) -> Any:
        return new_defaultdict(id_of_class(cls), checked_factory(None))

    def __init__(
        self: "defaultdict[Any, Any]",
        factory: Any = None,
        source: Any = MISSING,
        /,
        **keywords: Any,
    ) -> None:
        self.factory = checked_factory(factory)
        self.class_name = ""
        self._update(source, keywords)

    @property
    def default_factory(self) -> Any:
        return self.factory if self.class_name == "" else _class_named(self.class_name)

    @default_factory.setter
    def default_factory(self, factory: Callable[[], V] | None) -> None:
        need_feature("own factories")
        self.factory = factory
        self.class_name = ""

    @specialised
    @opaque
    def __getitem__(self, key: K, /) -> V:  # type: ignore[override]
        """Unlike a dict's, it may keep the key."""
        code = self._code(key)
        return keyed_get(self, code) if keyed_has(self, code) else self._supply(code, key)

    @opaque
    def _supply(self, code: Code, key: K) -> V:
        """`_missing`, without working the code out again."""
        if is_subclassed(defaultdict):
            return self._missing(key)
        # The commonest factories need no call, and cannot have stored the key themselves.
        if self.class_name == "list" or self.class_name == "int":
            value = cast(V, [] if self.class_name == "list" else 0)
        else:
            if self.factory is None:
                raise_key_error(key)
            value = self.factory()
            if has_custom_keys() and self._is_hashed():
                self[key] = value
                return value
            if keyed_has(self, code):
                keyed_set(self, code, value)
                return value
        self._add(code, key, value)
        return value

    @opaque
    def _missing(self, key: K) -> V:
        return (
            special(self, "__missing__", key)
            if is_subclassed(defaultdict)
            else self.__missing__(key)
        )

    def __missing__(self, key: K, /) -> V:
        factory = self.factory
        if factory is None:
            raise KeyError(key)
        value = factory()
        if is_subclassed(defaultdict):
            special(self, "__setitem__", key, value)
        else:
            self[key] = value
        return value

    def _blank(self) -> "defaultdict[K, V]":
        result = new_defaultdict(type_id(self), self.factory)
        result.class_name = self.class_name
        return result

    def copy(self) -> "defaultdict[K, V]":
        result = self._blank()
        result._fill_from(self)
        return result

    __copy__ = copy

    def __or__(self, other: Dict[K, V], /) -> "defaultdict[K, V]":  # type: ignore[override]
        result = self.copy()
        result._merge(other)
        return result

    def __ror__(self, other: Dict[K, V], /) -> "defaultdict[K, V]":  # type: ignore[override]
        result = self._blank()
        result._fill_from(other)
        result._merge(self)
        return result

    def __repr__(self) -> str:
        name = self.class_name
        factory = repr_of(self.factory) if name == "" else "<class '" + name + "'>"
        return type_name(self) + "(" + factory + ", " + dict_text(self) + ")"
