"""A stable sort: binary insertion within blocks, then merges. It orders positions, not items."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from .intrinsics import (
    T,
    U,
    builtin,
    by_shape,
    catches,
    holds_only,
    may_define,
    native,
    opaque,
    specialised,
)
from .list_natives import list_assign, list_clear, list_insert, list_push_range, release
from .number_natives import int_quotient

SORT_BLOCK = 64

# GML's own sorts are unstable and compare loosely, which small ints do not notice.
NATIVE_SORT_LIMIT = 1073741824


@native(classic="ds_list_sort($0[1], true)", modern="array_sort($0, true)")
def sort_natively(numbers: list[T]) -> None: ...


@builtin("sorted")
@specialised
def sorted_list(
    items: Iterable[T], /, *, key: Callable[[T], object] | None = None, reverse: bool = False
) -> list[T]:
    result = [item for item in items]
    sort_list(result, key, reverse)
    return result


@specialised
def sort_in_place(items: list[T], key: Callable[[T], object] | None, reverse: bool) -> None:
    """As in CPython, the program's own code finds the list empty while it is being sorted."""
    if key is None and not may_define("__lt__") and not may_define("__gt__"):
        sort_list(items, None, reverse, True)
        return
    detached = items.copy()
    list_clear(items)
    if catches():
        try:
            sort_list(detached, key, reverse, True)
        except BaseException:
            list_assign(items, detached)
            raise
    else:
        sort_list(detached, key, reverse)
    was_changed = len(items) != 0
    list_assign(items, detached)
    release(detached)
    if was_changed:
        raise ValueError("list modified during sort")


@specialised
def sort_list(
    items: list[T], key: Callable[[T], object] | None, reverse: bool, is_shared: bool = False
) -> None:
    """A list that is shared can be seen after a comparison has raised."""
    if key is None and holds_only(items, int) and largest_size(items) < NATIVE_SORT_LIMIT:
        sort_natively(items)
        if reverse:
            items.reverse()
        return
    if key is None:
        sort_or_stop(items, items.copy(), reverse, is_shared)
        return
    sort_or_stop(items, [key(item) for item in items], reverse, is_shared)


@specialised
def sort_or_stop(items: list[T], ranks: list[U], reverse: bool, is_shared: bool) -> None:
    """If a comparison raises, a short list is left as far sorted as CPython leaves it."""
    if (
        not (is_shared and catches())
        or (holds_only(ranks, int) or holds_only(ranks, float) or holds_only(ranks, str))
        or not 1 < len(ranks) < SORT_BLOCK
    ):
        sort_by_ranks(items, ranks, reverse)
        return
    if reverse:
        ranks.reverse()
    order: list[int] = []
    try:
        insert_block(order, ranks, len(ranks))
    finally:
        for position in range(len(order), len(ranks)):
            order.append(position)
        arrange(items, items.copy(), order, reverse)


@specialised
def sort_by_ranks(items: list[T], ranks: list[U], reverse: bool) -> None:
    arrange(items, items.copy(), sorted_order(ranks, reverse), reverse)


@opaque
def largest_size(numbers: list[T]) -> int:
    """They are ints."""
    size = 0
    for number in numbers:
        size = max(size, abs(cast(int, number)))
    return size


@opaque
def arrange(items: list[T], original: list[T], order: list[int], reverse: bool) -> None:
    """Fills `items` from `original`, and releases that and the order."""
    last = len(order) - 1
    if reverse:
        for position in range(last + 1):
            items[last - position] = original[last - order[position]]
    else:
        for position in range(last + 1):
            items[position] = original[order[position]]
    release(original)
    release(order)


@specialised
@by_shape
def sorted_order(keys: list[T], reverse: bool) -> list[int]:
    # Turning the list round before and after the sort keeps equal items in their order.
    if reverse:
        keys.reverse()
    count = len(keys)
    if holds_only(keys, int) and (largest_size(keys) + 1) * count < NATIVE_SORT_LIMIT:
        return order_of_ints(keys)
    order: list[int] = []
    for start in range(0, count, SORT_BLOCK):
        insert_block(order, keys, min(start + SORT_BLOCK, count))
    width = SORT_BLOCK
    while width < count:
        merged: list[int] = []
        for start in range(0, count, 2 * width):
            middle = min(start + width, count)
            merge_blocks(merged, order, keys, middle, min(middle + width, count))
        release(order)
        order = merged
        width *= 2
    return order


@opaque
def order_of_ints(keys: list[T]) -> list[int]:
    """Each key takes its position with it, in its low digits, which also settles ties."""
    count = len(keys)
    order: list[int] = []
    for position in range(count):
        order.append(cast(int, keys[position]) * count + position)
    sort_natively(order)
    for position in range(count):
        order[position] -= int_quotient(order[position], count) * count
    return order


@specialised
def insert_block(order: list[int], keys: list[Any], stop: int) -> None:
    """Appends the positions up to `stop`, sorted among themselves."""
    start = len(order)
    # The block opens with the keys that only rise, or only fall.
    end = start + 1
    falls = False
    if end < stop:
        falls = bool(keys[end] < keys[start])
        end += 1
        while end < stop and bool(keys[end] < keys[end - 1]) == falls:
            end += 1
    for position in range(start, end):
        order.append(start + end - 1 - position if falls else position)
    for position in range(end, stop):
        key = keys[position]
        low = start
        high = position
        while low < high:
            middle = int_quotient(low + high, 2)
            if key < keys[order[middle]]:
                high = middle
            else:
                low = middle + 1
        if low < position:
            list_insert(order, low, position)
        else:
            order.append(position)


@specialised
def merge_blocks(
    merged: list[int], order: list[int], keys: list[Any], middle: int, stop: int
) -> None:
    """Appends the next two sorted blocks of `order`, which meet at `middle`, as one."""
    left = len(merged)
    right = middle
    if middle < stop and keys[order[middle]] < keys[order[middle - 1]]:
        while left < middle and right < stop:
            if keys[order[right]] < keys[order[left]]:
                merged.append(order[right])
                right += 1
            else:
                merged.append(order[left])
                left += 1
    list_push_range(merged, order, left, middle)
    list_push_range(merged, order, right, stop)
