"""The values that `deepcopy` has met, kept out of sight of inference.

A copy only ever comes back in place of its original, so the two can share one type.
"""

from typing import Any, cast

from core.intrinsics import T, is_classic, is_exact, opaque
from core.natives import same_record

__pygml_typed__ = True

# The memo's key for lists and their copies in turn, on modern, where a list has no cheap `id`.
LISTS = "lists"


@opaque
def recall(memo: dict[Any, Any], original: T) -> T | None:
    if is_classic() or not is_exact(original, list):
        return cast(T, memo.get(id(original)))
    known = cast(list[Any], memo.setdefault(LISTS, []))
    for position in range(0, len(known), 2):
        if same_record(known[position], original):
            return cast(T, known[position + 1])
    return None


@opaque
def remember(memo: dict[Any, Any], original: T, copy: T) -> None:
    if is_classic() or not is_exact(original, list):
        memo[id(original)] = copy
    else:
        known = cast(list[Any], memo[LISTS])
        known.append(original)
        known.append(copy)
