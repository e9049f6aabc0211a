"""`object`, and what calling a class object does."""

from typing import Any, cast

from .attributes import (
    attributes_of,
    delete_plain_attribute,
    has_attribute_dict,
    plain_attribute,
    raise_no_attribute,
    replace_attributes,
    set_plain_attribute,
)
from .calls import call, call_member, call_with_receiver
from .class_intrinsics import expose_classes, program_names
from .class_members import class_hook, lookup_member, own_member
from .class_objects import FIRST_DYNAMIC_ID, Type, full_class_name, object_class, type_of
from .conversions import declined, is_instance, truth, type_name
from .descriptors import bind_member
from .exceptions import give_up, raise_type_error
from .game_objects import create_object, is_game_object
from .intrinsics import (
    MISSING,
    allocate,
    builtin,
    class_id,
    has_dynamic_classes,
    is_exact,
    keep,
    special,
)
from .natives import new_record, new_tracked_record, same, serial_of, set_record_id, type_id
from .singletons import NOT_IMPLEMENTED


def address_text(record: object) -> str:
    return " at 0x7f" + str(1000000000 + 10 * abs(serial_of(record))) + ">"


@builtin("object")
class Object:
    @staticmethod
    def _create() -> "Object":
        return cast(Object, new_record(class_id(Object), 0))

    @staticmethod
    def __new__(cls: Any, /, *args: Any, **keywords: Any) -> Any:
        if not is_exact(cls, Type):
            raise_type_error("object.__new__(X): X is not a type object (" + type_name(cls) + ")")
        if cast(Type, cls).id <= 6:
            name = cast(Type, cls).name
            raise_type_error("object.__new__(" + name + ") is not safe, use " + name + ".__new__()")
        if cast(Type, cls).layout.id == class_id(Object) and len(args) + len(keywords) > 0:
            if overrides_object(cls, "__new__"):
                raise_type_error(
                    "object.__new__() takes exactly one argument (the type to instantiate)"
                )
        return new_instance(cls, args, keywords)

    def __init__(self) -> None:
        pass

    @classmethod
    def __init_subclass__(cls: Any, **keywords: Any) -> None:
        if len(keywords) > 0:
            name = cast(Type, cls).qualified_name
            raise_type_error(name + ".__init_subclass__() takes no keyword arguments")

    @property
    def __class__(self) -> Any:
        expose_classes(object)
        return type_of(self)

    @__class__.setter
    def __class__(self, cls: Any) -> None:
        change_class(self, cls)

    def __repr__(self) -> str:
        return "<" + full_class_name(type_id(self)) + " object" + address_text(self)

    def __str__(self) -> str:
        return repr(self)

    def __format__(self, spec: str, /) -> str:
        if spec != "":
            name = type_name(self)
            raise_type_error("unsupported format string passed to " + name + ".__format__")
        return str(self)

    def __eq__(self, other: object, /) -> Any:
        return True if same(self, other) else NOT_IMPLEMENTED

    def __ne__(self, other: Any, /) -> Any:
        result = special(self, "__eq__", other)
        return NOT_IMPLEMENTED if declined(result) else not truth(result)

    def __hash__(self) -> int:
        return serial_of(self)

    def __getattribute__(self, name: str, /) -> Any:
        found = plain_attribute(self, type_of(self), name)
        if found is MISSING:
            raise_no_attribute(self, name)
        return found

    def __setattr__(self, name: str, value: Any, /) -> None:
        set_plain_attribute(self, type_of(self), name, value)

    def __delattr__(self, name: str, /) -> None:
        delete_plain_attribute(self, type_of(self), name)

    @property
    def __dict__(self) -> Any:
        if not has_attribute_dict(self):
            raise_no_attribute(self, "__dict__")
        return attributes_of(self)

    @__dict__.setter
    def __dict__(self, attributes: Any) -> None:
        replace_attributes(self, attributes)


@builtin("object", hidden=True, cyclic=True)
class Wrapper:
    """The fields of an instance of a subclass of int, float, str, list or tuple."""

    wrapped: Any


def wrap_value(cls: Type, value: Any) -> Any:
    """For `__new__` of int, float, str, list and tuple: the value as an instance of `cls`."""
    if cls.id < FIRST_DYNAMIC_ID:
        return value
    wrapper = allocate(Wrapper, cls.id)
    wrapper.wrapped = value
    return wrapper


def wrapped_value(instance: Any) -> Any:
    """What an instance of a dynamic class wraps, or else the instance."""
    return cast(Wrapper, instance).wrapped if type_of(instance).layout.id <= 6 else instance


def overrides_object(cls: Type, name: str) -> bool:
    member = lookup_member(cls, name)
    return member is not MISSING and not same(member, lookup_member(object_class(), name))


def new_instance(cls: Type, args: tuple[Any, ...], keywords: dict[str, Any] | None) -> Any:
    """Also serves the primitive classes that have no `__new__` of their own."""
    layout = cls.layout
    if layout.id == class_id(Object):
        if program_names("__abstractmethods__") and cls.is_abstract:
            refuse_abstract_class(cls)
        return new_tracked_record(cls.id, 0)
    if layout.id == 5:
        return wrap_value(cls, [])
    if not layout.is_primitive:
        give_up("class '" + cls.name + "' was compiled as static; call it by its name")
    create = own_member(layout, keep("_create"))
    if create is MISSING:
        return new_tracked_record(cls.id, 0)
    if layout.id > 6:
        give_up("a class cannot inherit the built-in class '" + layout.name + "'")
    return wrap_value(cls, call(create, args, keywords))


def refuse_abstract_class(cls: Type) -> None:
    names = sorted([str(name) for name in own_member(cls, "__abstractmethods__")])
    noun = " with abstract method " if len(names) == 1 else " with abstract methods "
    raise_type_error("Can't instantiate abstract class " + cls.name + noun + ", ".join(names))


def call_class(cls: Type, args: tuple[Any, ...], keywords: dict[str, Any] | None) -> Any:
    if is_game_object(cls):
        return create_object(cls, args, keywords)
    if cls.id < FIRST_DYNAMIC_ID:
        if not cls.is_complete:
            give_up("class '" + cls.name + "' cannot be called here; call it by its name")
        create = own_member(cls, keep("_create"))
        if create is not MISSING:
            return call(create, args, keywords)
    else:
        hook = class_hook(cls, "__pygml_call__")
        if hook is not MISSING:
            return call(hook, args, keywords)
    return construct_instance(cls, args, keywords)


def construct_instance(cls: Type, args: tuple[Any, ...], keywords: dict[str, Any] | None) -> Any:
    has_new = overrides_object(cls, keep("__new__"))
    if has_new:
        new = bind_member(lookup_member(cls, "__new__"), MISSING, cls)
        instance = call_with_receiver(new, cls, args, keywords)
        if type_id(instance) != cls.id:
            if not is_instance(instance, cls.id):
                return instance
            cls = type_of(instance)
    else:
        instance = new_instance(cls, args, keywords)
    if overrides_object(cls, keep("__init__")):
        result = call_member(lookup_member(cls, "__init__"), instance, cls, args, keywords)
        if result is not None:
            raise_type_error("__init__() should return None, not '" + type_name(result) + "'")
    elif not has_new and cls.layout.id > 6:
        if len(args) > 0 or (keywords is not None and len(keywords) > 0):
            raise_type_error(cls.name + "() takes no arguments")
    return instance


def change_class(instance: object, value: Any) -> None:
    if not is_exact(value, Type):
        raise_type_error("__class__ must be set to a class, not '" + type_name(value) + "' object")
    old = type_of(instance)
    new = cast(Type, value)
    if not has_dynamic_classes() or old.id < FIRST_DYNAMIC_ID or new.id < FIRST_DYNAMIC_ID:
        if not old.is_primitive and not new.is_primitive:
            give_up("__class__ cannot be set between classes that were compiled as static")
        raise_type_error(
            "__class__ assignment only supported for mutable types or ModuleType subclasses"
        )
    if old.layout.id != new.layout.id or old.has_dict != new.has_dict:
        names = "'" + new.name + "' object layout differs from '" + old.name + "'"
        raise_type_error("__class__ assignment: " + names)
    set_record_id(instance, new.id)
