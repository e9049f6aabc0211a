"""The engine's own values inside Python: instances, structs, methods and pointers."""

from typing import Any, cast

from .boundary import from_gml, to_gml, to_gml_variable
from .intrinsics import MISSING, builtin, is_classic, is_exact, native
from .memory import leave_python, remember_field, return_to_python


@native("_py_foreign($0, $1)", effect="none")
def wrap_foreign(id: int, value: Any) -> Any: ...


@native(classic="$0[1]", modern="$0._py_data", effect="none")
def foreign_value(wrapper: object) -> Any: ...


@native("real($0)", effect="none")
def foreign_number(value: Any) -> int: ...


@native("string($0)", effect="reads")
def foreign_text(value: Any) -> str: ...


@native("noone", effect="none")
def no_instance() -> Any: ...


@native("instance_exists($0)", effect="reads")
def instance_is_active(instance: Any) -> bool: ...


@native("variable_instance_exists($0, $1)", effect="reads")
def has_gml_variable(owner: Any, name: str) -> bool: ...


@native("variable_instance_get($0, $1)", effect="reads")
def get_gml_variable(owner: Any, name: str) -> Any: ...


@native("variable_instance_set($0, $1, $2)")
def set_gml_variable(owner: Any, name: str, value: Any) -> None: ...


@native(classic="$0", modern="variable_struct_exists($0, $1)", effect="reads")
def has_struct_field(owner: Any, name: str) -> bool: ...


@native(classic="$0", modern="variable_struct_get($0, $1)", effect="reads")
def get_struct_field(owner: Any, name: str) -> Any: ...


@native(classic="$0", modern="variable_struct_set($0, $1, $2)")
def set_struct_field(owner: Any, name: str, value: Any) -> None: ...


@native(classic="$0", modern="(is_method($0) && is_undefined(method_get_self($0)))", effect="none")
def is_unbound_method(value: Any) -> bool: ...


@native(classic="$0", modern="method($0, $1)", effect="none")
def bind_gml_method(owner: Any, method: Any) -> Any: ...


@native(classic="$0", modern="_py_call_method($0, $1)", effect="calls")
def call_gml_method(method: Any, values: list[Any]) -> Any: ...


@builtin("Instance", hidden=True, attributes=True, id=10)
class GmlInstance:
    def _checked_id(self) -> Any:
        if not instance_is_active(foreign_value(self)):
            raise ReferenceError("the instance has been destroyed or deactivated")
        return foreign_value(self)

    def _attribute(self, name: str) -> Any:
        instance = self._checked_id()
        if not has_gml_variable(instance, name):
            return MISSING
        return from_gml(get_gml_variable(instance, name))

    def _set_attribute(self, name: str, value: Any) -> None:
        instance = self._checked_id()
        set_gml_variable(instance, name, to_gml_variable(value))
        if is_classic():
            remember_field(instance, name)

    def __hash__(self) -> int:
        return foreign_number(foreign_value(self))

    def __repr__(self) -> str:
        return "<instance " + str(foreign_number(foreign_value(self))) + ">"


@builtin("Struct", hidden=True, attributes=True, id=11)
class GmlStruct:
    """Its fields are attributes, and items too."""

    def _attribute(self, name: str) -> Any:
        struct = foreign_value(self)
        if not has_struct_field(struct, name):
            return MISSING
        value = get_struct_field(struct, name)
        # A static method takes its `self` from the call, which Python makes later.
        return from_gml(bind_gml_method(struct, value) if is_unbound_method(value) else value)

    def _set_attribute(self, name: str, value: Any) -> None:
        set_struct_field(foreign_value(self), name, to_gml_variable(value))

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


@builtin("GmlMethod", hidden=True, id=12)
class GmlMethod:
    def __call__(self, /, *args: Any) -> Any:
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


def instance_from_gml(id: Any) -> GmlInstance | None:
    if id is None or foreign_number(id) == foreign_number(no_instance()):
        return None
    return cast(GmlInstance, wrap_foreign(10, id))


def instance_to_gml(value: Any) -> Any:
    if is_exact(value, GmlInstance):
        return foreign_value(value)
    return no_instance() if value is None else to_gml(value)


def is_game_object(value: object) -> bool:
    """Whether it is an instance of an object, or an object's class that may be used by name."""
    return False


def object_attribute(value: Any, name: str) -> Any:
    return MISSING


def set_object_attribute(target: Any, name: str, value: Any) -> None:
    pass


def create_object(cls: Any, args: tuple[Any, ...], keywords: dict[str, Any] | None) -> Any:
    return None
