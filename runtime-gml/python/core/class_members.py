"""The members of a class object, and their cached lookup along the method resolution order."""

from typing import Any, NoReturn, cast

from .class_intrinsics import needs_feature
from .class_objects import FIRST_DYNAMIC_ID, Type, bases_of
from .descriptors import Property, Slot, bind_member
from .exceptions import give_up, raise_type_error
from .intrinsics import MISSING, builtin, has_dynamic_classes, is_exact
from .natives import (
    cell_get,
    new_cell,
    table_delete,
    table_get,
    table_has,
    table_new,
    table_set,
)
from .text_natives import position_of


def add_member(cls: Type, name: str, value: Any) -> None:
    members = cls.members
    if members is None:
        members = table_new()
        cls.members = members
        cls.member_names = []
    if not table_has(members, name):
        cls.member_names.append(name)
    table_set(members, name, value)
    if is_exact(value, Property) and cast(Property, value).name is None:
        cast(Property, value).name = name


def leave_out_members(cls: Type, names: str) -> None:
    cls.left_out = names


def store_member(cls: Type, name: str, value: Any) -> None:
    """`add_member` for a class that is in use."""
    add_member(cls, name, value)
    forget_member(cls, name)


def remove_member(cls: Type, name: str) -> bool:
    members = cls.members
    if members is None or not table_has(members, name):
        return False
    table_delete(members, name)
    cls.member_names = [other for other in cls.member_names if other != name]
    forget_member(cls, name)
    return True


def forget_member(cls: Type, name: str) -> None:
    cls.has_identity_keys = None
    cache = cls.cache
    if cache is not None:
        table_delete(cache, name)
    subclasses = cls.subclasses
    if subclasses is not None:
        for subclass in subclasses:
            forget_member(subclass, name)


def require_members(cls: Type, name: str) -> None:
    if not cls.is_complete:
        give_up(
            "cannot look up '"
            + name
            + "' in class '"
            + cls.name
            + "' at run time, as it was compiled without its members"
        )


def refuse_unseen_name(name: str) -> NoReturn:
    give_up("'" + name + "' was not compiled in; write the name out somewhere as one string")


def own_member(cls: Type, name: str) -> Any:
    require_members(cls, name)
    members = cls.members
    if members is None or not table_has(members, name):
        if (
            needs_feature("computed names")
            and position_of(cls.left_out + " ", " " + name + " ") >= 0
        ):
            refuse_unseen_name(name)
        return MISSING
    return table_get(members, name)


def lookup_member(cls: Type, name: str) -> Any:
    """The member as it is stored, unbound; or MISSING."""
    cache = cls.cache
    if cache is None:
        cache = table_new()
        cls.cache = cache
    entry = table_get(cache, name)
    if entry is None:
        entry = new_cell(search_members(method_order(cls), 0, name))
        table_set(cache, name, entry)
    return cell_get(entry)


def search_members(order: list[Type], start: int, name: str) -> Any:
    for index in range(start, len(order)):
        member = own_member(order[index], name)
        if member is not MISSING:
            return member
    return MISSING


def has_identity_keys(cls: Type) -> bool:
    """Whether a dynamic class leaves equality and hashing to `object`."""
    answer = cls.has_identity_keys
    if answer is None:
        order = method_order(cls)
        root = order[-1]
        answer = (
            cls.layout is root
            and lookup_member(cls, "__eq__") is lookup_member(root, "__eq__")
            and lookup_member(cls, "__hash__") is lookup_member(root, "__hash__")
            and lookup_member(cls, "__pygml_key__") is MISSING
        )
        cls.has_identity_keys = answer
    return answer


def class_hook(cls: Type, name: str) -> Any:
    """A class method of a dynamic class, bound; or MISSING."""
    if not has_dynamic_classes() or cls.id < FIRST_DYNAMIC_ID:
        return MISSING
    hook = lookup_member(cls, name)
    return MISSING if hook is MISSING or hook is None else bind_member(hook, MISSING, cls)


def method_order(cls: Type) -> list[Type]:
    order = cls.order
    if order is None:
        order = [cls]
        merge_orders(order, bases_of(cls))
        cls.order = order
    return order


def merge_orders(order: list[Type], bases: tuple[Any, ...]) -> None:
    """C3: takes, again and again, the first head of a line that no line has further back."""
    lines = [[cls for cls in method_order(cast(Type, base))] for base in bases]
    lines.append([cast(Type, base) for base in bases])
    chosen = next_in_order(lines)
    while chosen is not None:
        order.append(chosen)
        for line in lines:
            rest = cast(list[Type], line)
            if len(rest) > 0 and rest[0] is chosen:
                rest.pop(0)
        chosen = next_in_order(lines)


def next_in_order(lines: list[list[Type]]) -> Type | None:
    """None once every line is used up."""
    blocked = ""
    for line in lines:
        if len(cast(list[Type], line)) > 0:
            head = cast(Type, cast(list[Type], line)[0])
            if not is_in_a_tail(head, lines):
                return head
            if position_of(blocked + ",", ", " + head.name + ",") < 0:
                blocked += ", " + head.name
    if blocked != "":
        complaint = "Cannot create a consistent method resolution\norder (MRO) for bases"
        raise_type_error(complaint + blocked[1:])
    return None


def is_in_a_tail(cls: Type, lines: list[list[Type]]) -> bool:
    for line in lines:
        rest = cast(list[Type], line)
        for position in range(1, len(rest)):
            if rest[position] is cls:
                return True
    return False


@builtin("mappingproxy", hidden=True)
class MappingProxy:
    """A class's `__dict__`."""

    owner: Type

    def __init__(self, owner: Type) -> None:
        self.owner = owner

    def copy(self) -> dict[Any, Any]:
        owner = self.owner
        if owner.id < FIRST_DYNAMIC_ID:
            give_up("the __dict__ of class '" + owner.name + "' cannot be listed")
        members: dict[Any, Any] = {}
        for name in owner.member_names:
            if name == "__doc__" and own_member(owner, name) is None:
                self._add_implied_slots(members)
            members[name] = own_member(owner, name)
        self._add_implied_slots(members)
        return members

    def _member(self, key: Any) -> Any:
        if self.owner.id >= FIRST_DYNAMIC_ID:
            return self.copy()[key] if key in self.copy() else MISSING
        if not needs_feature("built-in dicts"):
            give_up("the __dict__ of class '" + self.owner.name + "' is not kept")
        return own_member(self.owner, key) if is_exact(key, str) and key != "_create" else MISSING

    def _add_implied_slots(self, members: dict[Any, Any]) -> None:
        """CPython lists these two in the first class that gives its instances a dict."""
        for base in self.owner.bases:
            if cast(Type, base).has_dict:
                return
        if self.owner.has_dict:
            members["__dict__"] = Slot("__dict__", self.owner)
            members["__weakref__"] = Slot("__weakref__", self.owner)

    def __getitem__(self, key: Any) -> Any:
        member = self._member(key)
        if member is MISSING:
            raise KeyError(key)
        return member

    def __contains__(self, key: Any) -> bool:
        return self._member(key) is not MISSING

    def __iter__(self) -> Any:
        return iter(self.copy())

    def __len__(self) -> int:
        return len(self.copy())

    def __eq__(self, other: Any) -> bool:
        return self.copy() == other

    def __repr__(self) -> str:
        return "mappingproxy(" + repr(self.copy()) + ")"

    def __str__(self) -> str:
        return repr(self.copy())

    def get(self, key: Any, default: Any = None, /) -> Any:
        member = self._member(key)
        return default if member is MISSING else member

    def keys(self) -> Any:
        return self.copy().keys()

    def values(self) -> Any:
        return self.copy().values()

    def items(self) -> Any:
        return self.copy().items()
