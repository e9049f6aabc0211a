"""Values on their way to and from GML."""

from typing import Any, cast

from .calls import call
from .class_objects import FREED_ID, Type, complain_of_freed_value
from .conversions import unwrap
from .foreign import (
    GmlMethod,
    GmlPointer,
    GmlStruct,
    foreign_number,
    foreign_value,
    set_struct_field,
    wrap_foreign,
)
from .functions import Function, Method
from .game_objects import (
    instance_from_gml,
    is_game_object,
    is_object_class,
    is_reference,
    note_bare_ids,
    object_of_class_id,
    tag_reference,
)
from .intrinsics import has_special, is_classic, is_exact, native, special
from .natives import (
    is_bare_number,
    is_bare_string,
    record_id,
    type_id,
    unbox_number,
    untagged_number,
)
from .representation import str_of

# What `_py_gml_kind` answers. From 11 on, it is the id of the class that wraps the value.
GML_SCALAR = 0
GML_PYTHON_VALUE = 1
GML_INTEGER = 2  # int32, int64 or a handle
GML_ARRAY = 3
GML_CALLBACK = 4
GML_SELF = 5  # an instance as `self` gives it
GML_INSTANCE = 10

# Deeper data is taken to contain itself.
GML_DEPTH_LIMIT = 64


@native("_py_gml_kind($0)", effect="none")
def gml_kind(value: Any) -> int: ...


@native("!(is_array($0) || is_string($0) || is_undefined($0) || is_ptr($0))", effect="none")
def is_classic_number(value: Any) -> bool:
    """No source says what `is_real` makes of a comparison's or a bit operation's result."""


@native(classic="_py_array_items($0)", modern="$0", effect="reads")
def array_items(array: Any) -> list[Any]: ...


@native(classic="_py_plain_array($0)", modern="$0", effect="reads")
def plain_array(items: list[Any]) -> Any: ...


@native(classic="0", modern="{}", effect="none")
def new_struct() -> Any: ...


@native("_py_callback($0, $1)")
def new_callback(callee: Any, runner: Any) -> Any: ...


@native(classic="$0", modern='variable_struct_get(method_get_self($0), "_py_callable")')
def callback_callee(callback: Any) -> Any: ...


def to_gml_variable(value: Any) -> Any:
    """For a variable that Python may read back: a container stays itself, with its identity."""
    id = type_id(value)
    if id == 3 or (is_classic() and id == 1):
        return untagged_number(unbox_number(value))
    if (id >= 11 and id <= 13) or is_reference(value):
        return foreign_value(value)
    if is_object_class(value):
        return object_of_class_id(cast(Type, value).id)
    if is_exact(value, Function) or is_exact(value, Method):
        runner: Any = run_callback
        return new_callback(value, cast(Function, runner).script)
    return value


def to_gml(value: Any) -> Any:
    return converted_for_gml(value, 0)


def shown_for_gml(value: Any) -> Any:
    id = type_id(value)
    is_the_engines = id <= 4 or (id >= 11 and id <= 13) or is_game_object(value)
    return to_gml_variable(value) if is_the_engines else str_of(value)


def converted_for_gml(value: Any, depth: int) -> Any:
    if is_bare_number(value) or is_bare_string(value):
        return value
    if depth > GML_DEPTH_LIMIT:
        raise RecursionError("a value that contains itself cannot be given to GML")
    if type_id(unwrap(value)) <= 4:
        value = unwrap(value)
    if has_special(value, "__pygml_number__"):
        return special(value, "__pygml_number__")
    if is_exact(value, list):
        return value if is_plain_list(value, depth) else items_for_gml(value, depth)
    if is_exact(value, tuple):
        size = len(cast(tuple[Any, ...], value))
        if not is_classic() or (size > 0 and size <= 32000):
            return plain_array(items_for_gml(list(cast(tuple[Any, ...], value)), depth))
    if not is_classic() and is_exact(value, dict):
        return struct_for_gml(cast(dict[Any, Any], value), depth)
    return to_gml_variable(value)


def is_plain_list(items: list[Any], depth: int) -> bool:
    """Whether GML can have the list itself, and so share its changes."""
    for item in items:
        if not is_bare_number(item):
            id = type_id(item)
            if id == 5:
                if depth > GML_DEPTH_LIMIT or not is_plain_list(item, depth + 1):
                    return False
            elif id == 3 or id == 6 or (id >= 11 and id <= 13) or is_game_object(item):
                return False
            elif is_exact(item, Function) or is_exact(item, Method):
                return False
            elif has_special(item, "__pygml_number__") or has_special(item, "__pygml_str__"):
                return False
            elif id == 1 if is_classic() else is_exact(item, dict):
                return False
    return True


def items_for_gml(items: list[Any], depth: int) -> list[Any]:
    return [converted_for_gml(item, depth + 1) for item in items]


def struct_for_gml(mapping: dict[Any, Any], depth: int) -> Any:
    for key in mapping:
        if not is_bare_string(key) or cast(str, key) == "":
            return mapping
    struct = new_struct()
    for key in mapping:
        set_struct_field(struct, key, converted_for_gml(mapping[key], depth + 1))
    return struct


def from_gml(value: Any) -> Any:
    note_bare_ids()
    if is_classic():
        if is_classic_number(value):
            return foreign_number(value)
    elif is_bare_number(value):
        return value
    return converted_from_gml(value, 0)


def converted_from_gml(value: Any, depth: int) -> Any:
    kind = GML_INTEGER if is_classic() and is_classic_number(value) else gml_kind(value)
    if kind == GML_SCALAR:
        return value
    if kind == GML_PYTHON_VALUE:
        if is_classic() and record_id(value) == FREED_ID:
            complain_of_freed_value()
        return value
    if kind == GML_INTEGER:
        return foreign_number(value)
    if kind == GML_ARRAY:
        return list_from_gml(array_items(value), depth)
    if not is_classic():
        if kind == GML_CALLBACK:
            return callback_callee(value)
        if kind == GML_SELF or kind == GML_INSTANCE:
            return tag_reference(instance_from_gml(value))
        if kind == 11:
            return cast(GmlStruct, wrap_foreign(11, value))
        if kind == 12:
            return cast(GmlMethod, wrap_foreign(12, value))
    return cast(GmlPointer, wrap_foreign(13, value))


def needs_conversion(items: list[Any], depth: int) -> bool:
    for item in items:
        if not is_bare_number(item):
            kind = gml_kind(item)
            if kind == GML_ARRAY and not is_classic():
                if depth < GML_DEPTH_LIMIT and needs_conversion(cast(list[Any], item), depth + 1):
                    return True
            elif kind > GML_PYTHON_VALUE:
                return True
    return False


def list_from_gml(items: list[Any], depth: int) -> list[Any]:
    """On modern, the array itself if Python can read all of it as it is."""
    if depth > GML_DEPTH_LIMIT:
        raise RecursionError("an array that contains itself cannot be taken from GML")
    if not is_classic() and not needs_conversion(items, depth):
        return items
    return [converted_from_gml(item, depth + 1) for item in items]


def run_callback(callee: Any, values: Any) -> Any:
    """The kernel calls this when GML calls a Python function value."""
    args = [from_gml(value) for value in cast(list[Any], values)]
    return to_gml(call(from_gml(callee), tuple(args), None))
