"""Attributes by name at run time: those of dynamic classes and of `attributes=True` ones."""

from typing import Any, NoReturn, cast

from .builtin_attributes import builtin_attribute, implied_attribute, set_builtin_attribute
from .calls import call, call1, call2, call_member
from .class_intrinsics import needs_feature
from .class_members import lookup_member, refuse_unseen_name, remove_member
from .class_objects import FIRST_DYNAMIC_ID, Type, check_mutable_class, dynamic_classes, type_of
from .conversions import truth, type_name
from .descriptors import ClassMethod, StaticMethod, bind_member, is_data_descriptor
from .dicts import Dict
from .exception_classes import ExceptionRecord
from .exceptions import give_up, raise_type_error
from .functions import Function, Method
from .intrinsics import (
    MISSING,
    catches,
    has_custom_keys,
    has_dynamic_classes,
    has_special,
    is_exact,
    is_primitive,
    special,
)
from .keyed_natives import keyed_get, keyed_has, text_key_code
from .modules import Module
from .natives import record_attributes, set_record_attributes, type_id
from .text_natives import position_of

# Whether any class has defined __getattr__, __getattribute__, __setattr__ or __delattr__.
has_attribute_hooks = False


def note_class_member(cls: Type, name: str, value: Any) -> None:
    global has_attribute_hooks
    if name == "__abstractmethods__":
        cls.is_abstract = truth(value)
    elif name == "__getattr__" or name == "__getattribute__":
        has_attribute_hooks = True
    elif name == "__setattr__" or name == "__delattr__":
        has_attribute_hooks = True


def raise_no_attribute(value: object, name: str) -> NoReturn:
    if is_exact(value, Type):
        subject = "type object '" + cast(Type, value).name + "'"
    elif is_exact(value, Module):
        subject = "module '" + cast(Module, value).name + "'"
    else:
        subject = "'" + type_name(value) + "' object"
    message = subject + " has no attribute '" + name + "'"
    if needs_feature("exception fields"):
        error = AttributeError(message)
        error.name = name
        raise error
    raise AttributeError(message)


# An instance's dict


def has_attribute_dict(value: object) -> bool:
    if is_exact(value, Function) or is_primitive(value, ExceptionRecord):
        return True
    if is_exact(value, StaticMethod) or is_exact(value, ClassMethod):
        return True
    cls = type_of(value)
    if cls.id < FIRST_DYNAMIC_ID and not cls.is_primitive:
        refuse_stranger(value)
    return cls.has_dict


def attributes_of(record: Any) -> dict[str, Any]:
    attributes = record_attributes(record)
    if attributes is MISSING:
        created: dict[str, Any] = {}
        set_record_attributes(record, created)
        return created
    return cast(dict[str, Any], attributes)


def replace_attributes(record: Any, attributes: Any) -> None:
    if not has_attribute_dict(record):
        raise_no_attribute(record, "__dict__")
    if not isinstance(attributes, dict):
        name = type_name(attributes)
        raise_type_error("__dict__ must be set to a dictionary, not a '" + name + "'")
    slots = record_attributes(attributes_of(record))
    if slots is not MISSING:
        set_record_attributes(attributes, slots)
    set_record_attributes(record, attributes)


def stored_attribute(value: Any, name: str) -> Any:
    attributes = record_attributes(value) if type_id(value) > 6 else MISSING
    if attributes is MISSING:
        return MISSING
    own = cast(Dict[str, Any], attributes)
    code = own._code(name) if has_custom_keys() and own.hashes is not None else text_key_code(name)
    return keyed_get(own, code) if keyed_has(own, code) else MISSING


def store_attribute(target: Any, name: str, value: Any) -> None:
    own = cast(Dict[str, Any], attributes_of(target))
    code = own._code(name) if has_custom_keys() and own.hashes is not None else text_key_code(name)
    own._put(code, name, value)


def extra_attribute(value: Any, name: str) -> Any:
    """What the program gave to a function, an exception or a static instance, or MISSING."""
    return stored_attribute(cast(Method, value).callee if is_exact(value, Method) else value, name)


def set_extra_attribute(target: Any, name: str, value: Any) -> None:
    if is_exact(target, Method):
        raise_no_attribute(target, name)
    store_attribute(target, name, value)


def delete_extra_attribute(target: Any, name: str) -> None:
    if stored_attribute(target, name) is MISSING:
        raise_no_attribute(target, name)
    del attributes_of(target)[name]


def check_unnamed_attribute(name: str) -> None:
    """A static class answers to a special name only if the program spells it out."""
    if position_of(name, "__") == 0 and name.endswith("__"):
        refuse_unseen_name(name)


def refuse_method_change(name: str) -> NoReturn:
    give_up("the method '" + name + "' can be replaced only if its name is written as one string")


def refuse_stranger(value: object) -> NoReturn:
    name = type_name(value)
    give_up("to use this '" + name + "' so, first test it with `isinstance(value, " + name + ")`")


def refuse_foreign_self(value: object) -> NoReturn:
    kind = "'" + type_name(value) + "'"
    give_up("a method was borrowed for a " + kind + "; write that as `Class.method(value)`")


def copy_attribute_dict(target: Any, source: Any) -> None:
    """`target.__dict__.update(source.__dict__)`, which would make every class dynamic."""
    if is_exact(source, Method):
        source = cast(Method, source).callee
    if is_exact(source, Type) or not has_attribute_dict(source):
        return
    if record_attributes(source) is not MISSING and has_attribute_dict(target):
        for name in attributes_of(source):
            attributes_of(target)[name] = attributes_of(source)[name]


# Reading


def get_attribute(value: Any, name: str) -> Any:
    found = lookup_attribute(value, name)
    if found is MISSING:
        raise_no_attribute(value, name)
    return found


def find_attribute(value: Any, name: str) -> Any:
    if not has_dynamic_classes() and not catches():
        return lookup_attribute(value, name)
    try:
        return lookup_attribute(value, name)
    except AttributeError:
        return MISSING


def lookup_attribute(value: Any, name: str) -> Any:
    """MISSING where there is none, but the program's own code may still raise AttributeError."""
    id = type_id(value)
    if not has_dynamic_classes() or id < FIRST_DYNAMIC_ID:
        return builtin_attribute(value, name)
    cls = dynamic_classes[id - FIRST_DYNAMIC_ID]
    if has_attribute_hooks:
        return hooked_attribute(value, cls, name)
    return plain_attribute(value, cls, name)


def plain_attribute(value: Any, cls: Type, name: str) -> Any:
    member = lookup_member(cls, name)
    if member is not MISSING and is_data_descriptor(member) and has_special(member, "__get__"):
        return bind_member(member, value, cls)
    found = stored_attribute(value, name)
    if found is not MISSING:
        return found
    if member is MISSING:
        return implied_attribute(value, name)
    return bind_member(member, value, cls)


def hooked_attribute(value: Any, cls: Type, name: str) -> Any:
    fallback = lookup_member(cls, "__getattr__")
    if fallback is MISSING:
        return intercepted_attribute(value, cls, name)
    try:
        found = intercepted_attribute(value, cls, name)
    except AttributeError:
        found = MISSING
    return call1(bind_member(fallback, value, cls), name) if found is MISSING else found


def intercepted_attribute(value: Any, cls: Type, name: str) -> Any:
    hook = lookup_member(cls, "__getattribute__")
    if hook is MISSING:
        return plain_attribute(value, cls, name)
    return call1(bind_member(hook, value, cls), name)


def bind_special(value: Any, name: str) -> Any:
    cls = type_of(value)
    member = lookup_member(cls, name)
    return MISSING if member is MISSING else bind_member(member, value, cls)


def find_special(value: Any, name: str) -> Any:
    """A member that is set to None counts as absent."""
    bound = bind_special(value, name)
    return MISSING if bound is None else bound


def call_method(
    value: Any, name: str, args: tuple[Any, ...], keywords: dict[str, Any] | None
) -> Any:
    id = type_id(value)
    if has_dynamic_classes() and id >= FIRST_DYNAMIC_ID and not has_attribute_hooks:
        cls = dynamic_classes[id - FIRST_DYNAMIC_ID]
        member = lookup_member(cls, name)
        if is_exact(member, Function) and stored_attribute(value, name) is MISSING:
            return call_member(member, value, cls, args, keywords)
    return call(get_attribute(value, name), args, keywords)


# Writing and deleting


def set_attribute(target: Any, name: str, value: Any) -> None:
    id = type_id(target)
    if not has_dynamic_classes() or id < FIRST_DYNAMIC_ID:
        set_builtin_attribute(target, name, value)
        return
    cls = dynamic_classes[id - FIRST_DYNAMIC_ID]
    hook = lookup_member(cls, "__setattr__") if has_attribute_hooks else MISSING
    if hook is MISSING:
        set_plain_attribute(target, cls, name, value)
    else:
        call2(bind_member(hook, target, cls), name, value)


def set_plain_attribute(target: Any, cls: Type, name: str, value: Any) -> None:
    member = lookup_member(cls, name)
    if member is not MISSING and is_data_descriptor(member):
        if special(member, "__set__", target, value) is MISSING:
            raise AttributeError("__set__")
    elif cls.has_dict or has_attribute_dict(target):
        store_attribute(target, name, value)
    else:
        refuse_attribute(target, name, member)


def refuse_attribute(target: object, name: str, member: object) -> NoReturn:
    if member is MISSING:
        raise_no_attribute(target, name)
    raise AttributeError("'" + type_name(target) + "' object attribute '" + name + "' is read-only")


def delete_attribute(target: Any, name: str) -> None:
    if is_exact(target, Type):
        delete_class_attribute(cast(Type, target), name)
        return
    cls = type_of(target)
    hook = lookup_member(cls, "__delattr__") if has_attribute_hooks else MISSING
    if hook is MISSING:
        delete_plain_attribute(target, cls, name)
    else:
        call1(bind_member(hook, target, cls), name)


def delete_class_attribute(cls: Type, name: str) -> None:
    check_mutable_class(cls, name)
    if not remove_member(cls, name):
        raise_no_attribute(cls, name)
    if name == "__abstractmethods__":
        cls.is_abstract = False


def delete_plain_attribute(target: Any, cls: Type, name: str) -> None:
    member = lookup_member(cls, name)
    if is_data_descriptor(member):
        if special(member, "__delete__", target) is MISSING:
            raise AttributeError("__delete__")
    elif not has_attribute_dict(target):
        refuse_attribute(target, name, member)
    elif stored_attribute(target, name) is MISSING:
        raise_no_attribute(target, name)
    else:
        del attributes_of(target)[name]
