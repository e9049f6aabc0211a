"""The kernel as the built-ins see it: tags, records, lists, tuples, cells and tables.

Class ids 7 to 15 are the kernel's.
"""

from typing import Any, Generic

from .intrinsics import Number, T, V, builtin, native, opaque

# Tags


@native("_py_type_id($0)", effect="none")
def type_id(value: object) -> int: ...


@native(classic="$0[0]", modern="$0._py_type", effect="none")
def record_id(record: object) -> int:
    """`type_id` of what is known to be a record."""


@native(modern="(is_struct($0) ? $0._py_type : 0)", effect="none")
def record_id_or_zero(value: object) -> int: ...


@native("_py_box_float($0)", effect="none")
def box_float(number: float) -> object: ...


@native("_py_unbox_number($0)", effect="none")
def unbox_number(value: object) -> Number:
    """The value must be an int, a float or a bool."""


@native(classic="_py_box_bool($0)", modern="bool($0)", effect="none")
def box_bool(flag: bool) -> object: ...


@native(classic="($0[1] == 1)", modern="$0", effect="none")
def unbox_bool(value: object) -> bool: ...


@native(modern="is_bool($0)", effect="none")
def is_bare_bool(value: object) -> bool: ...


@native("_py_is_int($0)", effect="none")
def is_int(value: object) -> bool:
    """An exact int: no bool, and no instance of a subclass."""


@native("is_real($0)", effect="none")
def is_bare_number(value: object) -> bool:
    """An int, or a float that needs no box. The cheapest test there is."""


@native("$0", effect="none")
def bare_number(value: object) -> Number:
    """The number in a value that passed `is_bare_number`."""


@native("($0 + 0)", effect="none")
def bare_float(value: object) -> float:
    """A bare zero is an int, whose sign must not show."""


@native("$0", effect="none")
def untagged_number(number: Number) -> Any:
    """The number as it is, with no box even if it is a whole float."""


@native("is_string($0)", effect="none")
def is_bare_string(value: object) -> bool: ...


@native("_py_same($0, $1)", effect="none")
def same(left: object, right: object) -> bool: ...


@native(
    classic="(($0[2] == $1[2]) && (($0[2] != 0) || (_py_serial($0) == _py_serial($1))))",
    modern="($0 == $1)",
    effect="none",
)
def same_record(left: object, right: object) -> bool:
    """Both are lists or records. Classic has to give serials only if neither has one yet."""


@native(classic="($0[2] == $1[2])", effect="none")
def same_serial(left: object, right: object) -> bool:
    """`same_record`, where one of them has been through `give_serial`."""


@native("_py_serial($0)")
def give_serial(record: object) -> None: ...


# Records


@native(classic="_py_record($0, $1)", modern="{ _py_type: $0 }", effect="none")
def new_record(id: int, field_count: int) -> Any: ...


@native(classic="_py_tracked_record($0, $1)", modern="{ _py_type: $0 }", effect="none")
def new_tracked_record(id: int, field_count: int) -> Any: ...


@native("_py_serial($0)", effect="none")
def serial_of(record: object) -> int:
    """A number from 1 that no other record ever has. On modern a list or a tuple has none."""


@native(classic="$0[@ 0] = $1", modern="$0._py_type = $1")
def set_record_id(record: object, id: int) -> None: ...


@native(classic="$0[4]", modern='($0[$$ "_py_attributes"] ?? pointer_null)', effect="reads")
def record_attributes(record: object) -> Any:
    """The record's `__dict__`, or MISSING if it has none yet."""


@native(classic="$0[@ 4] = $1", modern="$0._py_attributes = $1")
def set_record_attributes(record: object, attributes: Any) -> None: ...


@native(classic="$0[1]", modern="$0._py_data", effect="reads")
def record_handle(record: object) -> int:
    """The ds index of a classic list, table or grid store, or what `expose_handle` stored."""


@native(classic="$0[@ 1] = $1", modern="$0._py_data = $1")
def expose_handle(record: object, handle: int) -> None:
    """Stores a ds index where `ds_handle` reads it. The record's class must be `cyclic`."""


# Lists


@opaque
@native(classic="ds_list_find_value($0[1], $1)", modern="$0[$1]", effect="reads")
def list_get(items: list[T], index: int) -> T: ...


@opaque
@native(classic="ds_list_replace($0[1], $1, $2)", modern="$0[@ $1] = $2")
def list_set(items: list[T], index: int, value: T) -> None: ...


@native(classic="ds_list_size($0[1])", modern="array_length($0)", effect="reads")
def list_size(items: list[T]) -> int: ...


@opaque
@native(classic="ds_list_add($0[1], $1)", modern="array_push($0, $1)")
def list_push(items: list[T], value: T) -> None: ...


@opaque
@native(classic="ds_list_add($0[1], $*)", modern="array_push($0, $*)")
def list_fill(items: list[T], value: T) -> None:
    """Adds an item that the length of a new list has allowed for. Its spelling tells src/ranges."""


@native(classic="_py_list($0)", modern="$0", effect="none")
def list_wrap(handle: int) -> list[Any]:
    """Classic: a list that owns this ds_list from now on."""


@native(classic="_py_list_free($0)", modern="$0")
def list_free(items: list[T]) -> None:
    """Classic: frees a temporary that nothing else holds. Call it under `is_classic()`."""


# Tuples. On modern, `$01` is the same as `$1`, but tells the optimiser that the array is no list.


@native(classic="_py_tuple($*)", modern="[$*, pointer_null]", effect="none")
def tuple_of(*items: T) -> tuple[T, ...]:
    """15 items at most."""


@opaque
@native(
    classic="$0[floor(($1 + 5) / 32000), ($1 + 5) mod 32000]",
    modern="$0[$01]",
    effect="none",
)
def tuple_get(items: tuple[T, ...], index: int) -> T: ...


@opaque
@native(classic="$0[$1 + 5]", modern="$0[$01]", effect="none")
def tuple_field(items: tuple[T, ...], index: int) -> T:
    """The index is below 31995."""


@native(classic="$0[1]", modern="(array_length($0) - 1)", effect="none")
def tuple_size(items: tuple[T, ...]) -> int: ...


@opaque
@native("_py_list_to_tuple($0)", effect="reads")
def list_to_tuple(items: list[T]) -> tuple[T, ...]:
    """A copy."""


@opaque
@native("_py_tuple_to_list($0)", effect="none")
def tuple_to_list(items: tuple[T, ...]) -> list[T]:
    """A copy."""


@native("_py_blank_tuple($0)", effect="none")
def blank_tuple(size: int) -> tuple[Any, ...]:
    """To be filled by `tuple_fill`; cheaper on classic than going through a list."""


@native(
    classic="$0[@ floor(($1 + 5) / 32000), ($1 + 5) mod 32000] = $2",
    modern="$0[@ $1] = $2",
)
def tuple_fill(items: tuple[Any, ...], index: int, value: Any) -> None: ...


@native(classic="$0[floor(($1 + 5) / 32000), ($1 + 5) mod 32000]", modern="$0[$1]")
def tuple_peek(items: tuple[Any, ...], index: int) -> Any:
    """`tuple_get` for a tuple that is still being filled, so it is never moved past a store."""


# Cells


@builtin("cell", hidden=True, id=9)
class Cell(Generic[T]):
    """A variable that closures share."""


@opaque
@native(classic="_py_cell($0)", modern="{ _py_type: 9, _py_value: $0 }", effect="none")
def new_cell(value: T) -> Cell[T]: ...


@opaque
@native(classic="$0[5]", modern="$0._py_value", effect="reads")
def cell_get(cell: Cell[T]) -> T: ...


@opaque
@native(classic="$0[@ 5] = $1", modern="$0._py_value = $1")
def cell_set(cell: Cell[T], value: T) -> None: ...


# Tables. A key on modern gets a prefix, since a struct treats "" and "toString" specially.


@builtin("table", hidden=True, id=7)
class Table(Generic[V]):
    """An unordered map from strings. Keep it in a field or a local: it has no tag on modern."""


@native(classic="_py_table()", modern="{}", effect="none")
def table_new() -> Table[Any]: ...


@opaque
@native(classic="ds_map_find_value($0[1], $1)", modern='$0[$$ "_" + $1]', effect="reads")
def table_get(table: Table[V], key: str) -> V | None:
    """None if the key is absent."""


@native(
    classic="ds_map_exists($0[1], $1)",
    modern='variable_struct_exists($0, "_" + $1)',
    effect="reads",
)
def table_has(table: Table[V], key: str) -> bool: ...


@opaque
@native(classic="ds_map_replace($0[1], $1, $2)", modern='$0[$$ "_" + $1] = $2')
def table_set(table: Table[V], key: str, value: V) -> None: ...


@native(classic="ds_map_delete($0[1], $1)", modern='variable_struct_remove($0, "_" + $1)')
def table_delete(table: Table[V], key: str) -> None: ...


@native(classic="ds_map_size($0[1])", modern="variable_struct_names_count($0)", effect="reads")
def table_size(table: Table[V]) -> int: ...


@native(modern="_py_table_copy($0)", effect="reads")
def table_copy(table: Table[V]) -> Table[V]: ...


# Grids


@builtin("grid_store", hidden=True, id=8)
class GridStore:
    """Owns a ds_grid, which is destroyed once the store is out of reach."""


@native("_py_grid_store($0, $1)")
def grid_store_new(width: int, height: int) -> GridStore:
    """`record_handle` gives its ds_grid."""


# Scripts


@native("script_execute($0, $*)", effect="calls")
def invoke(script: Any, *args: Any) -> Any:
    """From 1 to 15 arguments."""
