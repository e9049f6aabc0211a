"""The lists that `deepcopy` has met, kept out of sight of inference.

A copy only ever comes back in place of its original, so the two can share one type.
"""

from typing import Any, cast

from core.intrinsics import T, opaque
from core.natives import same_record

__pygml_typed__ = True

# The memo's key for originals and copies in turn. `id` is slow to tell lists apart.
LISTS = "lists"


@opaque
def recall_list(memo: dict[Any, Any], original: list[T]) -> list[T] | None:
    known = cast(list[Any], memo.setdefault(LISTS, []))
    for position in range(0, len(known), 2):
        if same_record(known[position], original):
            return cast(list[T], known[position + 1])
    return None


@opaque
def remember_list(memo: dict[Any, Any], original: list[T], copy: list[T]) -> None:
    known = cast(list[Any], memo[LISTS])
    known.append(original)
    known.append(copy)
