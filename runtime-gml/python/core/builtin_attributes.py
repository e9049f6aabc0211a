"""The attributes of those primitive classes that answer to more than their members."""

from typing import Any, cast

from .attributes import lookup_attribute, note_class_member, plain_attribute, set_plain_attribute
from .class_members import class_hook, lookup_member, store_member
from .class_objects import Type, check_mutable_class, type_of
from .conversions import type_name
from .descriptors import ClassMethod, StaticMethod, bind_member, is_data_descriptor
from .exception_classes import Traceback
from .exceptions import give_up
from .foreign import GmlStruct
from .functions import Function, Method
from .game_objects import is_game_object, object_attribute, set_object_attribute
from .intrinsics import MISSING, is_exact, special
from .modules import Module
from .supers import Super

# CPython has these, so to say that they are absent would be a wrong answer.
UNKEPT_ATTRIBUTES = (
    " __code__ __globals__ __closure__ __annotations__ __builtins__ __dir__ __reduce__"
    " __reduce_ex__ __sizeof__ __getstate__ __subclasshook__ __weakref__ __text_signature__ "
)


def builtin_attribute(value: Any, name: str) -> Any:
    if is_game_object(value):
        return object_attribute(value, name)
    if is_exact(value, Type):
        return class_attribute(cast(Type, value), name)
    if is_exact(value, Super):
        return cast(Super, value)._attribute(name)
    if is_exact(value, Module):
        return cast(Module, value)._attribute(name)
    if is_exact(value, GmlStruct):
        return cast(GmlStruct, value)._attribute(name)
    return plain_attribute(value, type_of(value), name)


def class_attribute(cls: Type, name: str) -> Any:
    meta = type_of(cls)
    meta_member = lookup_member(meta, name)
    if is_data_descriptor(meta_member):
        return bind_member(meta_member, cls, meta)
    member = lookup_member(cls, name)
    if member is not MISSING:
        return bind_member(member, MISSING, cls)
    if name == "__annotations__":
        give_up("the annotations of class '" + cls.name + "' are not kept")
    if meta_member is MISSING or is_hook_method(name):
        return MISSING
    return bind_member(meta_member, cls, meta)


def is_hook_method(name: str) -> bool:
    """`type` has these only to run the `__pygml_*__` hooks."""
    return " " + name + " " in " __iter__ __reversed__ __len__ __contains__ __getitem__ __bool__ "


def implied_attribute(value: Any, name: str) -> Any:
    """The last resort, after the class's members and the instance's dict."""
    if is_exact(value, Method):
        return lookup_attribute(cast(Method, value).callee, name)
    if is_exact(value, StaticMethod):
        return wrapped_attribute(cast(StaticMethod, value).callee, name)
    if is_exact(value, ClassMethod):
        return wrapped_attribute(cast(ClassMethod, value).callee, name)
    if is_exact(value, Traceback):
        give_up("a traceback has no '" + name + "'")
    if is_exact(value, Function) and " " + name + " " in UNKEPT_ATTRIBUTES:
        give_up("'" + name + "' of a " + type_name(value) + " is not kept")
    return MISSING


def wrapped_attribute(function: Any, name: str) -> Any:
    if name == "__wrapped__":
        return function
    if " " + name + " " in " __name__ __qualname__ __doc__ __module__ __isabstractmethod__ ":
        return lookup_attribute(function, name)
    return MISSING


def set_builtin_attribute(target: Any, name: str, value: Any) -> None:
    if is_game_object(target):
        set_object_attribute(target, name, value)
    elif is_exact(target, Type):
        set_class_attribute(cast(Type, target), name, value)
    elif is_exact(target, GmlStruct):
        cast(GmlStruct, target)._set_attribute(name, value)
    elif is_exact(target, Module):
        give_up("set '" + name + "' through the module's own name, not through a variable")
    else:
        set_plain_attribute(target, type_of(target), name, value)


def set_class_attribute(cls: Type, name: str, value: Any) -> None:
    check_mutable_class(cls, name)
    meta_member = lookup_member(type_of(cls), name)
    if is_data_descriptor(meta_member):
        special(meta_member, "__set__", cls, value)
        return
    hook = class_hook(cls, "__pygml_setattr__")
    if hook is not MISSING:
        hook(name, value)
    store_member(cls, name, value)
    note_class_member(cls, name, value)
