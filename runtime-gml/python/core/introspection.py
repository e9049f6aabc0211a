"""The built-in functions that look at classes, attributes and identity."""

from typing import Any, cast

from .aliases import GenericAlias, UnionType
from .attributes import (
    attributes_of,
    delete_attribute,
    find_attribute,
    get_attribute,
    has_attribute_dict,
    set_attribute,
)
from .class_members import class_hook, method_order
from .class_objects import FIRST_DYNAMIC_ID, Type, is_subclass_id, type_of
from .conversions import is_instance, truth, type_name, unwrap
from .exceptions import give_up, raise_type_error
from .intrinsics import (
    MISSING,
    builtin,
    class_id,
    has_special,
    has_text_enums,
    is_classic,
    is_exact,
    may_define,
    reflect,
    special,
)
from .natives import is_bare_string, same, serial_of, type_id

OBJECT_NAMES = (
    "__class__ __delattr__ __dir__ __doc__ __eq__ __format__ __ge__ __getattribute__ __getstate__"
    " __gt__ __hash__ __init__ __init_subclass__ __le__ __lt__ __ne__ __new__ __reduce__"
    " __reduce_ex__ __repr__ __setattr__ __sizeof__ __str__ __subclasshook__"
)

# The values without a serial that `id` has been asked about. They are kept alive.
identified_values: list[Any] = []


def class_options(classes: Any) -> Any:
    """The tuple of classes in a tuple or a union, or else MISSING."""
    if is_exact(classes, UnionType):
        return cast(UnionType, classes).options
    return unwrap(classes) if is_exact(unwrap(classes), tuple) else MISSING


def passes_for_instance(value: object, id: int) -> bool:
    """Members of expanded enums pass for ints or strs, and expanded named tuples for tuples."""
    if has_text_enums() and id == class_id(str):
        return is_instance(value, id) or has_special(value, "__pygml_str__")
    if may_define("__pygml_number__") and id == class_id(int):
        return is_instance(value, id) or has_special(value, "__pygml_number__")
    if may_define("__pygml_tuple__") and id == class_id(tuple):
        return is_instance(value, id) or has_special(value, "__pygml_tuple__")
    return is_instance(value, id)


@builtin("isinstance")
def builtin_isinstance(value: Any, classes: Any, /) -> bool:
    if is_exact(classes, Type):
        hook = class_hook(cast(Type, classes), "__pygml_instancecheck__")
        if hook is MISSING or type_id(value) == cast(Type, classes).id:
            return passes_for_instance(value, cast(Type, classes).id)
        return truth(hook(value))
    options = class_options(classes)
    if options is MISSING:
        if is_exact(classes, GenericAlias):
            raise_type_error("isinstance() argument 2 cannot be a parameterized generic")
        if has_special(classes, "__instancecheck__"):
            return truth(special(classes, "__instancecheck__", value))
        raise_type_error("isinstance() arg 2 must be a type, a tuple of types, or a union")
    for option in cast(tuple[Any, ...], options):
        if builtin_isinstance(value, option):
            return True
    return False


@builtin("issubclass")
def builtin_issubclass(cls: Any, classes: Any, /) -> bool:
    options = class_options(classes)
    if options is not MISSING:
        for option in cast(tuple[Any, ...], options):
            if builtin_issubclass(cls, option):
                return True
        return False
    if not is_exact(cls, Type):
        raise_type_error("issubclass() arg 1 must be a class")
    if not is_exact(classes, Type):
        raise_type_error("issubclass() arg 2 must be a class, a tuple of classes, or a union")
    hook = class_hook(cast(Type, classes), "__pygml_subclasscheck__")
    if hook is not MISSING:
        return truth(hook(cls))
    return is_subclass_id(cast(Type, cls).id, cast(Type, classes).id)


@builtin("callable")
def builtin_callable(value: object, /) -> bool:
    return has_special(value, "__call__")


def attribute_name(name: object) -> str:
    reflect()
    return checked_attribute_name(name)


def checked_attribute_name(name: object) -> str:
    if not is_bare_string(unwrap(name)):
        raise_type_error("attribute name must be string, not '" + type_name(name) + "'")
    return cast(str, unwrap(name))


@builtin("getattr")
def builtin_getattr(value: Any, name: object, default: Any = MISSING, /) -> Any:
    if default is MISSING:
        return get_attribute(value, attribute_name(name))
    found = find_attribute(value, attribute_name(name))
    return default if found is MISSING else found


@builtin("hasattr")
def builtin_hasattr(value: Any, name: object, /) -> bool:
    return find_attribute(value, attribute_name(name)) is not MISSING


@builtin("setattr")
def builtin_setattr(target: Any, name: object, value: Any, /) -> None:
    set_attribute(target, attribute_name(name), value)


@builtin("delattr")
def builtin_delattr(target: Any, name: object, /) -> None:
    delete_attribute(target, attribute_name(name))


@builtin("vars")
def builtin_vars(value: Any, /) -> Any:
    reflect()
    if is_exact(value, Type):
        return cast(Type, value).__dict__
    return instance_vars(value)


def instance_vars(value: Any) -> Any:
    if not has_attribute_dict(value):
        raise_type_error("vars() argument must have __dict__ attribute")
    return attributes_of(value)


@builtin("dir")
def builtin_dir(value: Any, /) -> list[Any]:
    reflect()
    is_class = is_exact(value, Type)
    if not is_class and has_special(value, "__dir__"):
        return sorted(special(value, "__dir__"))
    names: dict[str, None] = {}
    cls = cast(Type, value) if is_class else type_of(value)
    for owner in method_order(cls):
        if owner.id < FIRST_DYNAMIC_ID and owner.id != class_id(object):
            give_up("dir() cannot list the members of class '" + owner.name + "'")
        for name in OBJECT_NAMES.split() if owner.id < FIRST_DYNAMIC_ID else owner.__dict__:
            names[name] = None
    if not is_class and cls.has_dict:
        for name in attributes_of(value):
            names[name] = None
    return sorted(names)


def sorted_names(names: dict[str, object]) -> list[str]:
    return sorted(names)


@builtin("globals")
def builtin_globals() -> Any:
    give_up("globals() has to be called by that name")


@builtin("locals")
def builtin_locals() -> Any:
    give_up("locals() has to be called by that name")


@builtin("id")
def builtin_id(value: Any, /) -> int:
    id = type_id(value)
    if id > 6 or (is_classic() and (id == 5 or (id == 6 and len(value) > 0))):
        return 140000000000000 + 32 * serial_of(value)
    if given_id(value) == 0:
        identified_values.append(value)
    return given_id(value)


def given_id(value: object) -> int:
    """Of a value that has no serial number; 0 until `id` is asked for it."""
    for position, identified in enumerate(identified_values):
        if same(identified, value):
            return 9000000 + 32 * position
    return 0
