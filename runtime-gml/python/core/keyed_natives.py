"""The table of a dict or a set, by the codes of its keys, which are used as they are."""

from typing import Any

from .dicts import Dict
from .intrinsics import K, V, is_classic, native, opaque
from .keyed import Keyed
from .natives import Table, is_bare_string

# See key_codes.py. A number that is a code may have a fraction, and is never boxed.
Code = str | int


@native(classic="$0", modern='("_" + $0)', effect="none")
def text_key_code(key: str) -> str:
    """A struct treats the names "" and "toString" specially."""


@opaque
@native(classic="ds_map_find_value($0[1], $1)", modern="$0[$$ $1]", effect="reads")
def coded_get(table: Table[V], code: Code) -> V | None:
    """None if the code is absent. A table that these three use goes by codes as they are."""


@opaque
@native(classic="ds_map_replace($0[1], $1, $2)", modern="$0[$$ $1] = $2")
def coded_set(table: Table[V], code: Code, value: V) -> None: ...


@native(classic="ds_map_delete($0[1], $1)", modern="variable_struct_remove($0, $1)")
def coded_delete(table: Table[Any], code: Code) -> None: ...


@native("$0 == $1", effect="none")
def equal_codes(left: Code, right: Code) -> bool:
    """On classic, both are strings or both are numbers."""


def same_code(left: Code, right: Code) -> bool:
    if is_classic() and is_bare_string(left) != is_bare_string(right):
        return False
    return equal_codes(left, right)


@native(classic="_py_keyed($0)", effect="none")
def classic_keyed(id: int) -> Any:
    """What `allocate` makes of a dict or a set. src/ranges/survey.c knows its fields."""


@native(classic="ds_map_copy($0[1], $1[1])")
def classic_table_assign(target: Table[Any], source: Table[Any]) -> None: ...


@native(classic="ds_map_clear($0[1])")
def classic_table_clear(table: Table[Any]) -> None: ...


@native(classic="ds_map_find_value($0[1], $1)", modern="$0.table[$$ $1]", effect="reads")
def keyed_get(owner: "Dict[K, V]", code: Code) -> V:
    """None if the code is absent."""


@native(
    classic="ds_map_exists($0[1], $1)",
    modern="variable_struct_exists($0.table, $1)",
    effect="reads",
)
def keyed_has(owner: "Keyed[K]", code: Code) -> bool: ...


@native("(2 == 2)", effect="none")
def keyed_holds(owner: "Keyed[K]", code: Code) -> bool:
    """Does nothing, but tells src/ranges that the code is present."""


@native(classic="ds_map_replace($0[1], $1, $2)", modern="$0.table[$$ $1] = $2")
def keyed_set(owner: "Dict[K, V]", code: Code, value: V) -> None: ...


@native(classic="ds_map_delete($0[1], $1)", modern="variable_struct_remove($0.table, $1)")
def keyed_delete(owner: "Keyed[K]", code: Code) -> None: ...
