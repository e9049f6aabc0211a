"""The members of dynamic classes by computed names.

`getattr`, `setattr`, `type` and `__new__` would do the same, but would make every class of the
program dynamic.
"""

from typing import Any, cast

from core.attributes import note_class_member
from core.class_members import lookup_member, method_order, own_member, store_member
from core.class_objects import FIRST_DYNAMIC_ID, Type, type_of
from core.conversions import unwrap
from core.exceptions import give_up
from core.intrinsics import MISSING, has_special, special
from core.natives import type_id

__pygml_typed__ = True


def set_member(cls: Any, name: str, value: Any) -> None:
    store_member(cast(Type, cls), name, value)
    note_class_member(cast(Type, cls), name, value)


def find_member(cls: Any, name: str) -> Any:
    """Unbound; None if there is none."""
    member = lookup_member(cast(Type, cls), name)
    return None if member is MISSING else member


def find_written_member(cls: Any, name: str) -> Any:
    """As `find_member`, passing over built-in classes."""
    for owner in method_order(cast(Type, cls)):
        if owner.id >= FIRST_DYNAMIC_ID and own_member(owner, name) is not MISSING:
            return own_member(owner, name)
    return None


def find_own_member(cls: Any, name: str) -> Any:
    """As `find_member`, passing over bases."""
    member = own_member(cast(Type, cls), name) if cast(Type, cls).id >= FIRST_DYNAMIC_ID else None
    return None if member is MISSING else member


def builtin_base(cls: Any) -> Any:
    """The built-in class whose values the instances are: `object` for most."""
    return cast(Type, cls).layout


def class_of(instance: Any) -> Any:
    """Of an instance of a dynamic class."""
    return type_of(instance)


def new_instance_of(cls: Any, args: tuple[Any, ...]) -> Any:
    return cls.__new__(cls, *args)


def is_descriptor(value: object) -> bool:
    if has_special(value, "__get__") or has_special(value, "__set__"):
        return True
    return has_special(value, "__delete__")


def is_hashable(value: object) -> bool:
    return has_special(value, "__hash__")


def is_enum_member(value: object) -> bool:
    """Of an expanded enum, or of one that the library has made."""
    return has_special(value, "__pygml_member__")


def is_named_tuple(value: object) -> bool:
    """Whether it is one that was expanded to a plain class, and so is no instance of `tuple`."""
    return has_special(value, "__pygml_tuple__")


def is_int_enum(value: object) -> bool:
    """Whether it is a member of one that was expanded, and so is no instance of `int`."""
    return has_special(value, "__pygml_number__")


def bare_number(value: Any) -> Any:
    """Of an int, a float or such a member, whatever its `__int__` or `__float__` may say."""
    return special(value, "__pygml_number__") if is_int_enum(value) else unwrap(value)


def bare_text(value: str) -> str:
    """Of a str, an instance of a subclass or a member of a StrEnum."""
    return value


def cannot(message: str) -> None:
    """Ends the program where it asks for something that pygml lacks."""
    give_up(message)


def class_number(value: object) -> int:
    """Tells classes apart without making objects of them."""
    return type_id(value)


def attribute_dict(instance: Any) -> Any:
    """Of an instance of a dynamic class; None if it has none."""
    return instance.__dict__ if hasattr(instance, "__dict__") else None
