"""Functions and bound methods as values."""

from typing import Any, cast

from .calls import call
from .class_intrinsics import need_feature, needs_feature
from .descriptors import slot_values
from .exceptions import give_up
from .instances import address_text
from .intrinsics import MISSING, builtin, class_id, is_exact
from .natives import Cell, new_record, new_tracked_record, same, serial_of, tuple_get, type_id
from .signatures import signature_of


@builtin("function", hidden=True, attributes=True, cyclic=True)
class Function:
    cells: Any  # `make_closure` has room for only these two
    defaults: Any
    script: Any
    arity: int
    signature: str
    name: str
    qualified_name: str
    doc: Any  # MISSING in a built-in function, which does not bind as a method

    def __init__(
        self,
        script: Any,
        name: str,
        qualified_name: str,
        doc: Any,
        signature: str,
        arity: int,
        defaults: Any,
        cells: Any,
    ) -> None:
        self.script = script
        self.arity = arity
        self.cells = cells
        self.defaults = defaults
        self.signature = signature
        self.name = name
        self.qualified_name = qualified_name
        self.doc = doc

    @property
    def __name__(self) -> str:
        return self.name

    @__name__.setter
    def __name__(self, name: str) -> None:
        self.name = name

    @property
    def __qualname__(self) -> str:
        return self.qualified_name

    @__qualname__.setter
    def __qualname__(self, name: str) -> None:
        self.qualified_name = name

    @property
    def __doc__(self) -> Any:
        if self.doc is MISSING:
            return None
        return self.doc

    @__doc__.setter
    def __doc__(self, doc: Any) -> None:
        self.doc = doc

    @property
    def __module__(self) -> Any:
        if "__module__" not in slot_values(self):
            give_up("'__module__' of a function is kept only if the program spells it out")
        return slot_values(self)["__module__"]

    @__module__.setter
    def __module__(self, module: Any) -> None:
        set_function_module(self, module)

    @property
    def __defaults__(self) -> Any:
        values: list[Any] = []
        for index in range(signature_of(self).positional_count):
            if default_of(self, index) is not MISSING:
                values.append(default_of(self, index))
        return tuple(values) if values else None

    @__defaults__.setter
    def __defaults__(self, values: Any) -> None:
        give_up("the defaults of a function cannot be changed")

    @property
    def __kwdefaults__(self) -> Any:
        signature = signature_of(self)
        values: dict[str, Any] = {}
        for index in range(signature.positional_count, len(signature.names)):
            if default_of(self, index) is not MISSING:
                values[signature.names[index]] = default_of(self, index)
        return values if values else None

    @__kwdefaults__.setter
    def __kwdefaults__(self, values: Any) -> None:
        give_up("the defaults of a function cannot be changed")

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        return self if instance is None else Method(self, instance)

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return call(self, args, keywords)

    def __repr__(self) -> str:
        if self.doc is MISSING:
            return "<built-in function " + self.name + ">"
        return "<function " + self.qualified_name + address_text(self)


@builtin("builtin_function_or_method", hidden=True)
class BuiltinFunction:
    """What `type` says of a built-in function. It has no instances: calls stay on one path."""


def apparent_class_id(value: object) -> int:
    if needs_feature("built-in functions") and is_exact(value, Function):
        if cast(Function, value).doc is MISSING:
            return class_id(BuiltinFunction)
    return type_id(value)


def make_function(
    script: Any,
    name: str,
    qualified_name: str,
    doc: str | None,
    signature: str,
    arity: int,
    defaults: Any,
    cells: Any,
) -> Function:
    return Function(script, name, qualified_name, doc, signature, arity, defaults, cells)


def make_closure(cells: Any, defaults: Any) -> Function:
    """For a function that only compiled code handles, and calls directly."""
    closure = cast(Function, new_tracked_record(class_id(Function), 2))
    closure.cells = cells
    closure.defaults = defaults
    return closure


def make_bare_function() -> Function:
    """The same for one that has neither."""
    return cast(Function, new_record(class_id(Function), 0))


def set_function_module(function: Function, module: Any) -> None:
    slot_values(function)["__module__"] = module


def function_cell(function: Function, index: int) -> Cell[Any]:
    return cast(Cell[Any], tuple_get(cast(tuple[Any, ...], function.cells), index))


def function_default(function: Function, index: int) -> Any:
    return tuple_get(cast(tuple[Any, ...], function.defaults), index)


def default_of(function: Function, index: int) -> Any:
    return MISSING if function.defaults is None else function_default(function, index)


@builtin("method", hidden=True, attributes=True)
class Method:
    """It never changes, so a cycle through it also runs through something that is tracked."""

    callee: Any
    receiver: Any

    def __init__(self, callee: Any, receiver: Any) -> None:
        self.callee = callee
        self.receiver = receiver

    @property
    def __func__(self) -> Any:
        need_feature("method parts")
        return self.callee

    @property
    def __self__(self) -> Any:
        need_feature("method parts")
        return self.receiver

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return call(self, args, keywords)

    def _has_same_callee(self, other: "Method") -> bool:
        # A static class's method gets a new function each time that it is bound.
        if is_exact(self.callee, Function) and is_exact(other.callee, Function):
            return is_same_function(cast(Function, self.callee), cast(Function, other.callee))
        return same(self.callee, other.callee)

    def __eq__(self, other: "Method") -> bool:
        return same(self.receiver, other.receiver) and self._has_same_callee(other)

    def __hash__(self) -> int:
        receiver = self.receiver
        return hash(self._name()) + (serial_of(receiver) if type_id(receiver) > 6 else 0)

    def _name(self) -> str:
        if is_exact(self.callee, Function):
            return cast(Function, self.callee).qualified_name
        return "?"

    def __repr__(self) -> str:
        return "<bound method " + self._name() + " of " + repr(self.receiver) + ">"


def is_same_function(left: Function, right: Function) -> bool:
    if left.cells is None and right.cells is None:
        return same(left.script, right.script) and left.qualified_name == right.qualified_name
    return left is right


def make_method(function: Any, receiver: Any) -> Method:
    return Method(function, receiver)


def bind_function(member: Any, instance: Any) -> Any:
    """A class attribute that is no descriptor, or else a function, read through an instance."""
    if is_exact(member, Function) and cast(Function, member).doc is not MISSING:
        return Method(member, instance)
    return member
