"""`super` objects, for the classes whose order is known only at run time."""

from typing import Any, cast

from .class_members import method_order, search_members
from .class_objects import Type, is_subclass_id, type_of
from .conversions import type_name
from .descriptors import bind_member
from .exceptions import raise_type_error
from .intrinsics import MISSING, builtin, is_exact


@builtin("super", attributes=True)
class Super:
    owner: Type
    receiver: Any  # an instance, a class, or None
    start: Type  # whose order is searched

    def __init__(self, owner: Any, receiver: Any = None, /) -> None:
        if not is_exact(owner, Type):
            raise_type_error("super() argument 1 must be a type, not " + type_name(owner))
        cls = cast(Type, owner)
        start = type_of(receiver)
        if is_exact(receiver, Type) and is_subclass_id(cast(Type, receiver).id, cls.id):
            start = cast(Type, receiver)
        elif receiver is not None and not is_subclass_id(start.id, cls.id):
            raise_type_error("super(type, obj): obj must be an instance or subtype of type")
        self.owner = cls
        self.receiver = receiver
        self.start = start

    def _attribute(self, name: str) -> Any:
        if name == "__class__":
            return type_of(self)
        member = MISSING
        if self.receiver is not None:
            order = method_order(self.start)
            position = 0
            while position < len(order) and order[position] is not self.owner:
                position += 1
            member = search_members(order, position + 1, name)
        if member is not MISSING:
            instance = MISSING if self.receiver is self.start else self.receiver
            return bind_member(member, instance, self.start)
        if name == "__thisclass__":
            return self.owner
        if name == "__self_class__":
            return None if self.receiver is None else self.start
        return self.receiver if name == "__self__" else MISSING

    def __repr__(self) -> str:
        receiver = "NULL" if self.receiver is None else "<" + self.start.name + " object>"
        return "<super: <class '" + self.owner.name + "'>, " + receiver + ">"


def make_super(cls: Any, receiver: Any) -> Super:
    return Super(cls, receiver)
