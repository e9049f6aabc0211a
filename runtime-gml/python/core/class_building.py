"""What a `class` statement does at run time, for a dynamic class."""

from typing import Any, cast

from .aliases import GenericAlias
from .attributes import note_class_member
from .calls import call
from .class_intrinsics import program_names
from .class_members import add_member, class_hook, method_order, own_member, search_members
from .class_objects import (
    FIRST_DYNAMIC_ID,
    Type,
    dynamic_classes,
    inherits,
    new_class,
    object_class,
)
from .conversions import as_str, type_name
from .descriptors import ClassMethod, Slot, StaticMethod, bind_member
from .exception_classes import ExceptionRecord
from .exceptions import give_up, raise_type_error
from .functions import Function
from .intrinsics import MISSING, class_id, has_special, is_exact, keep, special
from .iteration import Stepper
from .natives import cell_set

FINAL_CLASSES = (
    " bool NoneType NotImplementedType ellipsis range slice function method generator"
    " builtin_function_or_method mappingproxy dict_keys dict_values dict_items "
)


def build_class(
    name: str,
    qualified_name: str,
    module: str,
    bases: tuple[Any, ...],
    namespace: dict[str, Any],
    keywords: dict[str, Any] | None,
    class_cell: Any,
) -> Type:
    cls = new_class(FIRST_DYNAMIC_ID + len(dynamic_classes), name, module, resolve_bases(bases))
    cls.qualified_name = qualified_name
    cls.layout = common_layout(cls.bases)
    order = method_order(cls)
    dynamic_classes.append(cls)
    fill_class(cls, namespace)
    for base in cls.bases:
        add_subclass(cast(Type, base), cls)
    if class_cell is not None and class_cell is not MISSING:
        cell_set(class_cell, cls)
    for member_name in namespace:
        announce_name(namespace[member_name], cls, member_name)
    hook = class_hook(cls, "__pygml_namespace__")
    if hook is not MISSING:
        hook(namespace)
    hook = search_members(order, 1, keep("__init_subclass__"))
    call(bind_member(hook, MISSING, cls), (), keywords)
    return cls


def create_class(name: Any, bases: Any, namespace: Any, keywords: dict[str, Any]) -> Any:
    """`type(name, bases, namespace)`."""
    if not isinstance(name, str):
        raise_type_error("type.__new__() argument 1 must be str, not " + type_name(name))
    if not isinstance(bases, tuple):
        raise_type_error("type.__new__() argument 2 must be tuple, not " + type_name(bases))
    if not isinstance(namespace, dict):
        raise_type_error("type.__new__() argument 3 must be dict, not " + type_name(namespace))
    return build_class(name, name, "__main__", bases, namespace, keywords, None)


def resolve_bases(bases: tuple[Any, ...]) -> tuple[Any, ...]:
    resolved: list[Any] = []
    for base in bases:
        if is_exact(base, GenericAlias):
            add_base(resolved, cast(GenericAlias, base).origin)
        elif has_special(base, "__mro_entries__"):
            for entry in special(base, "__mro_entries__", bases):
                add_base(resolved, entry)
        else:
            add_base(resolved, base)
    if len(resolved) == 0:
        resolved.append(object_class())
    return tuple(resolved)


def add_base(bases: list[Any], value: Any) -> None:
    if not is_exact(value, Type):
        raise_type_error("bases must be types")
    base = cast(Type, value)
    if base.id < FIRST_DYNAMIC_ID:
        if not base.is_primitive:
            give_up("class '" + base.name + "' was compiled as static; name it as a base directly")
        if " " + base.name + " " in FINAL_CLASSES:
            raise_type_error("type '" + base.name + "' is not an acceptable base type")
        if base.id == class_id(Type):
            give_up("metaclasses are not supported")
        if inherits(base, class_id(Stepper)) and own_member(base, keep("__new__")) is MISSING:
            give_up("a class cannot inherit the built-in iterator '" + base.name + "'")
    for other in bases:
        if cast(Type, other).id == base.id:
            raise_type_error("duplicate base class " + base.name)
    bases.append(base)


def is_exception_class(cls: Type) -> bool:
    return cls.id == class_id(ExceptionRecord) or inherits(cls, class_id(ExceptionRecord))


def common_layout(bases: tuple[Any, ...]) -> Type:
    layout = object_class()
    for base in bases:
        other = cast(Type, base).layout
        if layout.id == class_id(object):
            layout = other
        elif other.id != class_id(object) and other.id != layout.id:
            if not (is_exception_class(layout) and is_exception_class(other)):
                raise_type_error("multiple bases have instance lay-out conflict")
    return layout


def add_subclass(base: Type, cls: Type) -> None:
    if base.id >= FIRST_DYNAMIC_ID:
        subclasses = base.subclasses
        if subclasses is None:
            base.subclasses = [cls]
        else:
            subclasses.append(cls)


def fill_class(cls: Type, namespace: dict[str, Any]) -> None:
    cls.module = namespace.get("__module__", cls.module)
    add_member(cls, "__module__", cls.module)
    for name in namespace:
        value = namespace[name]
        if name == "__qualname__":
            cls.qualified_name = as_str(value)
        else:
            add_member(cls, name, implied_member(name, value))
            note_class_member(cls, name, value)
    cls.has_dict = "__slots__" not in namespace or is_exception_class(cls)
    for base in cls.bases:
        if cast(Type, base).has_dict:
            cls.has_dict = True
    if program_names("__slots__") and "__slots__" in namespace:
        add_slots(cls, namespace["__slots__"])
    if "__doc__" not in namespace:
        add_member(cls, "__doc__", None)
    if "__eq__" in namespace and "__hash__" not in namespace:
        add_member(cls, "__hash__", None)


def implied_member(name: str, value: Any) -> Any:
    if is_exact(value, Function):
        if name == "__new__":
            return StaticMethod(value)
        if name == "__init_subclass__" or name == "__class_getitem__":
            return ClassMethod(value)
    return value


def add_slots(cls: Type, names: Any) -> None:
    for entry in (names,) if is_exact(names, str) else names:
        if not isinstance(entry, str):
            raise_type_error("__slots__ items must be strings, not '" + type_name(entry) + "'")
        name = mangled_name(cls.name, entry)
        if name == "__dict__":
            cls.has_dict = True
        elif own_member(cls, name) is not MISSING:
            raise ValueError("'" + name + "' in __slots__ conflicts with class variable")
        elif name != "__weakref__":
            add_member(cls, name, Slot(name, cls))


def mangled_name(class_name: str, name: str) -> str:
    if name.startswith("__") and not name.endswith("__") and class_name.lstrip("_") != "":
        return "_" + class_name.lstrip("_") + name
    return name


def announce_name(member: Any, cls: Type, name: str) -> None:
    if has_special(member, "__set_name__"):
        try:
            special(member, "__set_name__", cls, name)
        except Exception as error:
            whose = "'" + type_name(member) + "' instance '" + name + "' in '" + cls.name + "'"
            raise RuntimeError("Error calling __set_name__ on " + whose) from error
