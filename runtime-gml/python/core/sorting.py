"""A stable sort: binary insertion within blocks, then merges.

It orders positions rather than items, so a comparison that raises leaves the list as it was.
"""

from collections.abc import Callable, Iterable
from typing import Any, cast

from .comparisons import is_less
from .intrinsics import T, builtin, opaque
from .list_natives import list_insert, list_push_range, release
from .natives import bare_number, is_bare_number, is_bare_string

SORT_BLOCK = 64

NUMBER_KEYS = 0
STRING_KEYS = 1
OTHER_KEYS = 2


@builtin("sorted")
def sorted_list(
    items: Iterable[T], /, *, key: Callable[[T], object] | None = None, reverse: bool = False
) -> list[T]:
    result = list(items)
    if key is None:
        sort_list(result, reverse)
    else:
        sort_by_key(result, key, reverse)
    return result


@opaque
def sort_list(items: list[T], reverse: bool) -> None:
    original = items.copy()
    arrange(items, original, original, reverse)
    release(original)


def sort_by_key(items: list[T], key: Callable[[T], object], reverse: bool) -> None:
    original = items.copy()
    keys: list[Any] = []
    for item in original:
        keys.append(key(item))
    arrange(items, original, keys, reverse)
    release(keys)
    release(original)


def arrange(items: list[Any], original: list[Any], keys: list[Any], reverse: bool) -> None:
    """Fills `items` from `original`, in the order of `keys`."""
    # Turning the list round before and after the sort keeps equal items in their order.
    last = len(keys) - 1
    sorted_keys = keys
    if reverse:
        sorted_keys = keys.copy()
        sorted_keys.reverse()
    order = sorted_order(sorted_keys)
    if len(items) != last + 1:
        raise ValueError("list modified during sort")
    if reverse:
        for position in range(last + 1):
            items[last - position] = original[last - order[position]]
        release(sorted_keys)
    else:
        for position in range(last + 1):
            items[position] = original[order[position]]
    release(order)


def kind_of_keys(keys: list[Any]) -> int:
    numbers = 0
    strings = 0
    for key in keys:
        if is_bare_number(key):
            numbers += 1
        elif is_bare_string(key):
            strings += 1
        else:
            return OTHER_KEYS
    if strings == 0:
        return NUMBER_KEYS
    return STRING_KEYS if numbers == 0 else OTHER_KEYS


def sorted_order(keys: list[Any]) -> list[int]:
    count = len(keys)
    kind = kind_of_keys(keys)
    order: list[int] = []
    for start in range(0, count, SORT_BLOCK):
        insert_block(order, keys, min(start + SORT_BLOCK, count), kind)
    width = SORT_BLOCK
    while width < count:
        merged: list[int] = []
        for start in range(0, count, 2 * width):
            middle = min(start + width, count)
            merge_blocks(merged, order, keys, middle, min(middle + width, count), kind)
        release(order)
        order = merged
        width *= 2
    return order


def key_precedes(left: Any, right: Any, kind: int) -> bool:
    if kind == NUMBER_KEYS:
        return bare_number(left) < bare_number(right)
    if kind == STRING_KEYS:
        return cast(str, left) < cast(str, right)
    return is_less(left, right)


def append_run(order: list[int], keys: list[Any], stop: int, kind: int) -> None:
    """Appends the next positions for as long as their keys only rise, or only fall."""
    start = len(order)
    end = start + 1
    falls = False
    if end < stop:
        falls = key_precedes(keys[end], keys[start], kind)
        end += 1
        while end < stop and key_precedes(keys[end], keys[end - 1], kind) == falls:
            end += 1
    for position in range(start, end):
        order.append(start + end - 1 - position if falls else position)


def insert_block(order: list[int], keys: list[Any], stop: int, kind: int) -> None:
    """Appends the positions up to `stop`, sorted among themselves."""
    start = len(order)
    append_run(order, keys, stop, kind)
    for position in range(len(order), stop):
        key = keys[position]
        low = start
        high = position
        while low < high:
            middle = (low + high) // 2
            if kind == NUMBER_KEYS:
                precedes = bare_number(key) < bare_number(keys[order[middle]])
            else:
                precedes = key_precedes(key, keys[order[middle]], kind)
            if precedes:
                high = middle
            else:
                low = middle + 1
        if low < position:
            list_insert(order, low, position)
        else:
            order.append(position)


def merge_blocks(
    merged: list[int], order: list[int], keys: list[Any], middle: int, stop: int, kind: int
) -> None:
    """Appends the next two sorted blocks of `order`, which meet at `middle`, as one."""
    left = len(merged)
    right = middle
    if middle < stop and key_precedes(keys[order[middle]], keys[order[middle - 1]], kind):
        while left < middle and right < stop:
            if kind == NUMBER_KEYS:
                precedes = bare_number(keys[order[right]]) < bare_number(keys[order[left]])
            else:
                precedes = key_precedes(keys[order[right]], keys[order[left]], kind)
            if precedes:
                merged.append(order[right])
                right += 1
            else:
                merged.append(order[left])
                left += 1
    list_push_range(merged, order, left, middle)
    list_push_range(merged, order, right, stop)
