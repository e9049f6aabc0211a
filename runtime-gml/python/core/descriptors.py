"""How a member of a class binds: properties, static and class methods, and slots."""

from typing import Any, NoReturn, cast

from .attributes import attributes_of, raise_no_attribute
from .calls import call, call1, call2
from .class_objects import Type, type_of
from .conversions import type_name
from .exceptions import raise_type_error
from .functions import Function, bind_function, make_method
from .intrinsics import MISSING, builtin, has_special, is_exact, special
from .natives import type_id


def bind_member(member: Any, instance: Any, cls: Type) -> Any:
    """What reading the member gives. `instance` is MISSING when it is read from the class."""
    if is_exact(member, Function):
        return member if instance is MISSING else bind_function(member, instance)
    if type_id(member) <= 6:
        return member
    result = special(member, "__get__", None if instance is MISSING else instance, cls)
    return member if result is MISSING else result


def is_data_descriptor(member: object) -> bool:
    if member is MISSING or type_id(member) <= 6 or is_exact(member, Function):
        return False
    return has_special(member, "__set__") or has_special(member, "__delete__")


@builtin("property", cyclic=True)
class Property:
    reader: Any
    writer: Any
    remover: Any
    doc: Any
    name: str | None

    def __init__(
        self, fget: Any = None, fset: Any = None, fdel: Any = None, doc: Any = None
    ) -> None:
        self.reader = fget
        self.writer = fset
        self.remover = fdel
        self.doc = doc
        self.name = None

    @property
    def fget(self) -> Any:
        return self.reader

    @property
    def fset(self) -> Any:
        return self.writer

    @property
    def fdel(self) -> Any:
        return self.remover

    @property
    def __doc__(self) -> Any:
        if self.doc is None and is_exact(self.reader, Function):
            return cast(Function, self.reader).__doc__
        return self.doc

    @property
    def __isabstractmethod__(self) -> bool:
        return is_abstract(self.reader) or is_abstract(self.writer) or is_abstract(self.remover)

    def getter(self, function: Any, /) -> Any:
        return self._copy(function, self.writer, self.remover)

    def setter(self, function: Any, /) -> Any:
        return self._copy(self.reader, function, self.remover)

    def deleter(self, function: Any, /) -> Any:
        return self._copy(self.reader, self.writer, function)

    def _copy(self, reader: Any, writer: Any, remover: Any) -> Any:
        if is_exact(self, Property):
            return Property(reader, writer, remover, self.doc)
        return call(type_of(self), (reader, writer, remover, self.doc), None)

    def _refuse(self, instance: object, part: str) -> NoReturn:
        name = self.name
        subject = "property" if name is None else "property '" + name + "'"
        owner = type_of(instance).qualified_name
        raise AttributeError(subject + " of '" + owner + "' object has no " + part)

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        if instance is None:
            return self
        if self.reader is None:
            self._refuse(instance, "getter")
        return call1(self.reader, instance)

    def __set__(self, instance: Any, value: Any, /) -> None:
        if self.writer is None:
            self._refuse(instance, "setter")
        call2(self.writer, instance, value)

    def __delete__(self, instance: Any, /) -> None:
        if self.remover is None:
            self._refuse(instance, "deleter")
        call1(self.remover, instance)


def is_abstract(function: Any) -> bool:
    return bool(getattr(function, "__isabstractmethod__", False))


@builtin("staticmethod", attributes=True, cyclic=True)
class StaticMethod:
    callee: Any

    def __init__(self, function: Any, /) -> None:
        self.callee = function

    @property
    def __func__(self) -> Any:
        return self.callee

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        return self.callee

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return call(self.callee, args, keywords)

    def __repr__(self) -> str:
        return "<staticmethod(" + repr(self.callee) + ")>"


@builtin("classmethod", attributes=True, cyclic=True)
class ClassMethod:
    callee: Any

    def __init__(self, function: Any, /) -> None:
        self.callee = function

    @property
    def __func__(self) -> Any:
        return self.callee

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        cls = type_of(instance) if owner is None else owner
        if not is_exact(self.callee, Function) and has_special(self.callee, "__get__"):
            return special(self.callee, "__get__", cls, cls)
        return make_method(self.callee, cls)

    def __repr__(self) -> str:
        return "<classmethod(" + repr(self.callee) + ")>"


def make_property(reader: Any, writer: Any) -> Property:
    return Property(reader, writer)


def make_staticmethod(function: Any) -> StaticMethod:
    return StaticMethod(function)


def make_classmethod(function: Any) -> ClassMethod:
    return ClassMethod(function)


def slot_values(instance: Any) -> dict[str, Any]:
    """They hang from the instance's dict, whose own attributes are otherwise unused."""
    return attributes_of(attributes_of(instance))


@builtin("member_descriptor", hidden=True)
class Slot:
    """An entry of `__slots__`."""

    name: str
    owner: Type

    def __init__(self, name: str, owner: Type) -> None:
        self.name = name
        self.owner = owner

    def _values(self, instance: Any) -> dict[str, Any]:
        if not isinstance(instance, cast(Any, self.owner)):
            subject = "descriptor '" + self.name + "' for '" + self.owner.name + "' objects"
            raise_type_error(subject + " doesn't apply to a '" + type_name(instance) + "' object")
        return slot_values(instance)

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        if instance is None:
            return self
        values = self._values(instance)
        if self.name not in values:
            raise_no_attribute(instance, self.name)
        return values[self.name]

    def __set__(self, instance: Any, value: Any, /) -> None:
        self._values(instance)[self.name] = value

    def __delete__(self, instance: Any, /) -> None:
        values = self._values(instance)
        if self.name not in values:
            raise AttributeError(self.name)
        del values[self.name]

    def __repr__(self) -> str:
        return "<member '" + self.name + "' of '" + self.owner.name + "' objects>"
