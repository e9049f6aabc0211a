"""The engine's own values inside Python: structs, methods and pointers."""

from typing import Any, cast

from .attributes import raise_no_attribute
from .boundary import from_gml, to_gml, to_gml_variable
from .intrinsics import MISSING, builtin, is_classic, native
from .memory import leave_python, remember_global, return_to_python


@native("_py_foreign($0, $1)", effect="none")
def wrap_foreign(id: int, value: Any) -> Any: ...


@native(classic="$0[1]", modern="$0._py_data", effect="none")
def foreign_value(wrapper: object) -> Any: ...


@native("real($0)", effect="none")
def foreign_number(value: Any) -> int: ...


@native("string($0)", effect="reads")
def foreign_text(value: Any) -> str: ...


@native(
    classic="variable_global_exists($1)", modern="variable_struct_exists($0, $1)", effect="reads"
)
def has_struct_field(owner: Any, name: str) -> bool: ...


@native(classic="variable_global_get($1)", modern="variable_struct_get($0, $1)", effect="reads")
def get_struct_field(owner: Any, name: str) -> Any: ...


@native(classic="variable_global_set($1, $2)", modern="variable_struct_set($0, $1, $2)")
def set_struct_field(owner: Any, name: str, value: Any) -> None: ...


@native(
    classic="$0",
    modern="(is_method($0) && is_undefined(method_get_self($0) ?? undefined))",
    effect="none",
)
def is_unbound_method(value: Any) -> bool:
    """2022 LTS may give `pointer_null` as its `self`."""


@native(classic="$0", modern="method($0, $1)", effect="none")
def bind_gml_method(owner: Any, method: Any) -> Any: ...


@native(classic="$0", modern="_py_call_method($0, $1)", effect="calls")
def call_gml_method(method: Any, values: list[Any]) -> Any: ...


@builtin("Struct", hidden=True, attributes=True, id=11)
class GmlStruct:
    """Its fields are attributes, and items too. Classic has only one: `gm.globals`."""

    def _attribute(self, name: str) -> Any:
        struct = foreign_value(self)
        if not has_struct_field(struct, name):
            return MISSING
        value = get_struct_field(struct, name)
        # A static method takes its `self` from the call, which Python makes later.
        if not is_classic() and is_unbound_method(value):
            value = bind_gml_method(struct, value)
        return from_gml(value)

    def _set_attribute(self, name: str, value: Any) -> None:
        set_struct_field(foreign_value(self), name, to_gml_variable(value))
        if is_classic():
            remember_global(name)

    def __getitem__(self, name: str) -> Any:
        value = self._attribute(name)
        if value is MISSING:
            raise KeyError(name)
        return value

    def __setitem__(self, name: str, value: Any) -> None:
        self._set_attribute(name, value)

    def __contains__(self, name: str) -> bool:
        return has_struct_field(foreign_value(self), name)

    def __hash__(self) -> int:
        return 11

    def __repr__(self) -> str:
        return "<struct " + foreign_text(foreign_value(self)) + ">"


def struct_attribute(struct: GmlStruct, name: str) -> Any:
    value = struct._attribute(name)
    if value is MISSING:
        raise_no_attribute(struct, name)
    return value


def set_struct_attribute(struct: GmlStruct, name: str, value: Any) -> None:
    struct._set_attribute(name, value)


@native("global", effect="none")
def global_scope() -> Any: ...


def globals_as_struct() -> GmlStruct:
    return cast(GmlStruct, wrap_foreign(11, global_scope()))


@builtin("GmlMethod", hidden=True, id=12)
class GmlMethod:
    def __call__(self, /, *args: Any) -> Any:
        return self._call(args)

    def _call(self, args: tuple[Any, ...]) -> Any:
        values = [to_gml(value) for value in args]
        saved = leave_python()
        result = call_gml_method(foreign_value(self), values)
        return_to_python(saved)
        return from_gml(result)

    def __hash__(self) -> int:
        return 12


@builtin("Pointer", hidden=True, id=13)
class GmlPointer:
    def __eq__(self, other: "GmlPointer") -> bool:
        return foreign_text(foreign_value(self)) == foreign_text(foreign_value(other))

    def __hash__(self) -> int:
        return 13
