"""The values that `deepcopy` has met, kept out of sight of inference.

A copy only ever comes back in place of its original, so the two can share one type.
"""

from typing import Any, cast

from core.dicts import Dict
from core.exceptions import give_up
from core.intrinsics import K, T, V, has_custom_keys, is_classic, is_exact, opaque
from core.introspection import given_id
from core.keyed_natives import keyed_get, keyed_set
from core.natives import same_record

__pygml_typed__ = True

# The memo's key for lists and their copies in turn, on modern, where a list has no cheap `id`.
LISTS = "lists"


@opaque
def recall(memo: dict[Any, Any], original: T) -> T | None:
    if is_classic() or not is_exact(original, list):
        if has_custom_keys():
            return cast(T, memo.get(id(original)))
        return cast(T, keyed_get(cast(Any, memo), id(original)))
    known = cast(list[Any], memo.setdefault(LISTS, []))
    for position in range(0, len(known), 2):
        if same_record(known[position], original):
            return cast(T, known[position + 1])
    # The program may have entered it, to share it between the original and the copy.
    return None if given_id(original) == 0 else cast(T, memo.get(given_id(original)))


@opaque
def refuse_dropped(memo: dict[Any, Any], original: T) -> None:
    """For an original that `recall` did not find."""
    is_list = not is_classic() and is_exact(original, list)
    if memo.get(given_id(original) if is_list else id(original), 0) is None:
        give_up("a copy cannot be None: leave the value out in `__deepcopy__`, not by the memo")


@opaque
def forget(memo: dict[Any, Any], original: T) -> None:
    memo.pop(id(original), None)


@opaque
def remember(memo: dict[Any, Any], original: T, copy: T) -> None:
    if is_classic() or not is_exact(original, list):
        memo[id(original)] = copy
    else:
        known = cast(list[Any], memo[LISTS])
        known.append(original)
        known.append(copy)


def replace_value(target: dict[K, V], key: object, original: object, copy: object) -> None:
    """Leaves the type under that key as it is. Passing both makes them hold their items alike."""
    keyed_set(cast(Any, target), cast(Dict[K, V], target)._code(key), copy)
