"""Classes as values. A primitive or static class gets its object when it is first asked for."""

from typing import Any, cast

from .aliases import GenericAlias, make_union
from .class_building import create_class
from .class_intrinsics import (
    expose_classes,
    known_class_inherits,
    known_class_module,
    known_qualified_name,
)
from .class_members import (
    MappingProxy,
    class_hook,
    method_order,
    own_member,
    store_member,
)
from .exceptions import give_up, raise_type_error
from .functions import apparent_class_id
from .instances import call_class
from .intrinsics import (
    MISSING,
    allocate,
    builtin,
    class_id,
    define_class,
    has_dynamic_classes,
    is_classic,
    is_exact,
    known_class_name,
)
from .natives import Cell, Table, list_to_tuple, type_id

FIRST_DYNAMIC_ID = 10000
FREED_ID = 15

known_classes: list[Any] = []
dynamic_classes: "list[Type]" = []


@builtin("type", attributes=True, cyclic=True)
class Type:
    """In place of a metaclass, a class may have class methods called `__pygml_*__`."""

    id: int
    name: str
    qualified_name: str
    module: Any
    bases: tuple[Any, ...]
    is_primitive: bool
    is_complete: bool
    layout: "Type"  # the primitive class whose fields the instances have
    order: "list[Type] | None"  # the method resolution order, once asked for
    members: Table[Any] | None
    member_names: list[str]  # set together with `members`
    left_out: str  # the members that were not compiled, each after a space
    cache: Table[Cell[Any]] | None
    subclasses: "list[Type] | None"  # the dynamic ones
    has_identity_keys: bool | None  # once asked for
    has_dict: bool
    is_abstract: bool

    def __init__(self, id: int, name: str, module: Any, bases: tuple[Any, ...]) -> None:
        self.id = id
        self.name = name
        self.qualified_name = name
        self.module = module
        self.bases = bases
        self.is_primitive = False
        self.is_complete = True
        self.layout = self
        self.order = None
        self.members = None
        self.left_out = ""
        self.cache = None
        self.subclasses = None
        self.has_identity_keys = None
        self.has_dict = False
        self.is_abstract = False

    @staticmethod
    def _create(value: Any, bases: Any = MISSING, members: Any = MISSING, /, **options: Any) -> Any:
        if bases is MISSING:
            expose_classes(object)
            return class_of_id(apparent_class_id(value))
        if members is MISSING:
            raise_type_error("type() takes 1 or 3 arguments")
        return create_class(value, bases, members, options)

    @property
    def __name__(self) -> str:
        return self.name

    @__name__.setter
    def __name__(self, name: str) -> None:
        check_mutable_class(self, "__name__")
        self.name = name

    @property
    def __qualname__(self) -> str:
        return qualified_class_name(self.id)

    @__qualname__.setter
    def __qualname__(self, name: str) -> None:
        check_mutable_class(self, "__qualname__")
        self.qualified_name = name

    @property
    def __module__(self) -> Any:
        return self.module

    @__module__.setter
    def __module__(self, module: Any) -> None:
        check_mutable_class(self, "__module__")
        self.module = module
        store_member(self, "__module__", module)

    @property
    def __doc__(self) -> Any:
        if self.id < FIRST_DYNAMIC_ID:
            give_up("the docstring of class '" + self.name + "' is not kept")
        doc = own_member(self, "__doc__")
        return None if doc is MISSING else doc

    @__doc__.setter
    def __doc__(self, doc: Any) -> None:
        check_mutable_class(self, "__doc__")
        store_member(self, "__doc__", doc)

    @property
    def __bases__(self) -> tuple[Any, ...]:
        return bases_of(self)

    @__bases__.setter
    def __bases__(self, bases: Any) -> None:
        give_up("the bases of a class cannot be changed")

    @property
    def __base__(self) -> Any:
        bases = bases_of(self)
        for base in bases:
            if cast(Type, base).layout is self.layout:
                return base
        return bases[0] if bases else None

    @property
    def __mro__(self) -> tuple[Any, ...]:
        return list_to_tuple(method_order(self))

    @property
    def __dict__(self) -> Any:
        return MappingProxy(self)

    def mro(self) -> list[Any]:
        return [cls for cls in method_order(self)]

    def __subclasses__(self) -> list[Any]:
        if self.id < FIRST_DYNAMIC_ID:
            give_up("the subclasses of class '" + self.name + "' are not kept")
        subclasses = self.subclasses
        return [] if subclasses is None else [cls for cls in subclasses]

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return call_class(self, args, keywords)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        hook = class_hook(self, "__pygml_repr__")
        return "<class '" + full_class_name(self.id) + "'>" if hook is MISSING else hook()

    def __iter__(self) -> Any:
        return required_hook(self, "__pygml_iter__", "'type' object is not iterable")()

    def __reversed__(self) -> Any:
        return required_hook(self, "__pygml_reversed__", "'type' object is not reversible")()

    def __len__(self) -> int:
        return required_hook(self, "__pygml_len__", "object of type 'type' has no len()")()

    def __contains__(self, item: Any) -> bool:
        complaint = "argument of type 'type' is not iterable"
        return bool(required_hook(self, "__pygml_contains__", complaint)(item))

    def __getitem__(self, key: Any) -> Any:
        if self.id < FIRST_DYNAMIC_ID and takes_type_arguments(self):
            return GenericAlias(self, key)
        hook = class_hook(self, "__class_getitem__")
        if hook is not MISSING:
            return hook(key)
        if not takes_type_arguments(self.layout):
            raise_type_error("type '" + self.name + "' is not subscriptable")
        return GenericAlias(self, key)

    def __or__(self, other: Any) -> Any:
        return make_union(self, other)

    def __ror__(self, other: Any) -> Any:
        return make_union(other, self)


def takes_type_arguments(cls: Type) -> bool:
    names = " list tuple dict set frozenset type enumerate deque defaultdict OrderedDict Counter "
    return cls.is_primitive and " " + cls.name + " " in names


def required_hook(cls: Type, name: str, complaint: str) -> Any:
    hook = class_hook(cls, name)
    if hook is MISSING:
        raise_type_error(complaint)
    return hook


def check_mutable_class(cls: Type, name: str) -> None:
    if cls.id >= FIRST_DYNAMIC_ID:
        return
    if not cls.is_primitive:
        give_up("class '" + cls.name + "' was compiled as static, so '" + name + "' cannot be set")
    raise_type_error("cannot set '" + name + "' attribute of immutable type '" + cls.name + "'")


def class_name(id: int) -> str:
    if has_dynamic_classes() and id >= FIRST_DYNAMIC_ID:
        return class_of_id(id).name
    return known_class_name(id)


def qualified_class_name(id: int) -> str:
    if has_dynamic_classes() and id >= FIRST_DYNAMIC_ID:
        return class_of_id(id).qualified_name
    return known_qualified_name(id)


def class_module_name(id: int) -> str:
    if has_dynamic_classes() and id >= FIRST_DYNAMIC_ID:
        module = class_of_id(id).module
        return cast(str, module) if is_exact(module, str) else "builtins"
    return known_class_module(id)


def full_class_name(id: int) -> str:
    module = class_module_name(id)
    name = qualified_class_name(id)
    return name if module == "builtins" else module + "." + name


def new_class(id: int, name: str, module: Any, bases: tuple[Any, ...]) -> Type:
    cls = allocate(Type, class_id(Type))
    Type.__init__(cls, id, name, module, bases)
    return cls


def declare_class(
    id: int, name: str, module: str, bases: tuple[Any, ...], is_primitive: bool, is_complete: bool
) -> Type:
    cls = new_class(id, name, module, bases)
    cls.is_primitive = is_primitive
    cls.is_complete = is_complete
    while len(known_classes) <= id:
        known_classes.append(None)
    known_classes[id] = cls
    return cls


def class_of_id(id: int) -> Type:
    if has_dynamic_classes() and id >= FIRST_DYNAMIC_ID:
        return dynamic_classes[id - FIRST_DYNAMIC_ID]
    if id < len(known_classes):
        cls = known_classes[id]
        if cls is not None:
            return cast(Type, cls)
    if is_classic() and id == FREED_ID:
        complain_of_freed_value()
    return cast(Type, define_class(id))


def complain_of_freed_value() -> None:
    give_up("py_collect freed this value, as only GML held it; give it to py_keep first")


def type_of(value: object) -> Type:
    return class_of_id(type_id(value))


def layout_id(id: int) -> int:
    return id if id < FIRST_DYNAMIC_ID else class_of_id(id).layout.id


def id_of_class(cls: Type) -> int:
    return cls.id


def object_class() -> Type:
    return class_of_id(class_id(object))


def bases_of(cls: Type) -> tuple[Any, ...]:
    if len(cls.bases) == 0 and cls.id != class_id(object):
        return (object_class(),)
    return cls.bases


def is_subclass_id(id: int, base_id: int) -> bool:
    if id == base_id or base_id == class_id(object):
        return True
    if has_dynamic_classes() and id >= FIRST_DYNAMIC_ID:
        return inherits(class_of_id(id), base_id)
    return known_class_inherits(id, base_id)


def inherits(cls: Type, base_id: int) -> bool:
    for base in cls.bases:
        if cast(Type, base).id == base_id or inherits(cast(Type, base), base_id):
            return True
    return False
