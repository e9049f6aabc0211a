"""The table of a dict or a set, by the codes of its keys, which are used as they are."""

from .dicts import Dict
from .intrinsics import K, V, is_classic, native
from .keyed import Keyed

KEY_MARK = "\ufdd0"


@native(classic="$0", modern='("_" + $0)', effect="none")
def text_key_code(key: str) -> str:
    """A struct treats the names "" and "toString" specially."""


def marked_code(part: str) -> str:
    """The code of a key that is no string. On modern it is the strings that are marked."""
    return KEY_MARK + part if is_classic() else part


@native(classic="ds_map_find_value($0[1], $1)", modern="$0.table[$$ $1]", effect="reads")
def keyed_get(owner: "Dict[K, V]", code: str) -> V:
    """None if the code is absent."""


@native(
    classic="ds_map_exists($0[1], $1)",
    modern="variable_struct_exists($0.table, $1)",
    effect="reads",
)
def keyed_has(owner: "Keyed[K]", code: str) -> bool: ...


@native(classic="ds_map_replace($0[1], $1, $2)", modern="$0.table[$$ $1] = $2")
def keyed_set(owner: "Dict[K, V]", code: str, value: V) -> None: ...


@native(classic="ds_map_delete($0[1], $1)", modern="variable_struct_remove($0.table, $1)")
def keyed_delete(owner: "Keyed[K]", code: str) -> None: ...
