"""Whether a value's class has a method: a test that static classes can answer too."""

from core.class_objects import Type
from core.intrinsics import has_special, is_exact

__pygml_typed__ = True


def has_method(value: object, name: str) -> bool:
    if name == "__hash__":
        return has_special(value, "__hash__")
    if name == "__call__":
        return has_special(value, "__call__")
    if is_exact(value, Type):
        # `type` has the others only to pass them on to an enum or the like.
        return False
    if name == "__iter__":
        return has_special(value, "__iter__")
    if name == "__next__":
        return has_special(value, "__next__")
    if name == "__reversed__":
        return has_special(value, "__reversed__")
    if name == "__len__":
        return has_special(value, "__len__")
    if name == "__contains__":
        return has_special(value, "__contains__")
    if name == "send":
        return has_special(value, "send")
    if name == "throw":
        return has_special(value, "throw")
    return name == "close" and has_special(value, "close")
