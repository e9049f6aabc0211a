"""A stable sort: binary insertion within blocks, then merges. It orders positions, not items.

Where no comparison can raise or be seen, GML's own sort does most of the work.
"""

from collections.abc import Callable, Iterable
from typing import Any

from .intrinsics import (
    T,
    U,
    builtin,
    by_shape,
    catches,
    coarse_rank,
    has_coarse_ranks,
    has_int_columns,
    holds_only,
    holds_raw_floats,
    is_exact,
    leads_with_floats,
    may_define,
    native,
    opaque,
    specialised,
)
from .list_natives import (
    list_assign,
    list_clear,
    list_delete,
    list_insert,
    list_push_range,
    release,
)
from .lists import list_of
from .number_natives import has_minus_sign, int_quotient, int_remainder
from .text_natives import code_at

SORT_BLOCK = 64

# Each insertion shifts the rest of the list, so more ties than this are left to the merges.
MOST_TIES = 256

# Floats are told apart as finely as their size allows.
FINEST_SCALE = 1024.0

# GML's own sorts are unstable and compare loosely, which small ints do not notice.
NATIVE_SORT_LIMIT = 1073741824


@opaque
@native(classic="ds_list_sort($0[1], true)", modern="array_sort($0, true)")
def sort_natively(items: list[T]) -> None: ...


@opaque
@native(classic="ds_list_sort($0[1], false)", modern="array_sort($0, false)")
def sort_natively_down(items: list[T]) -> None: ...


@builtin("sorted")
@specialised
def sorted_list(
    items: Iterable[T], /, *, key: Callable[[T], object] | None = None, reverse: Any = False
) -> list[T]:
    result = list_of(items)
    sort_list(result, key, reverse if is_exact(reverse, bool) else as_flag(reverse))
    return result


def as_flag(number: int) -> bool:
    return number != 0


@specialised
def sorted_items(table: dict[T, U], reverse: bool) -> list[tuple[T, U]]:
    """`sorted(table.items())`, for keys that are ints or strs: no two are tied."""
    keys = list_of(table)
    sort_list(keys, None, reverse)
    result = [(key, table[key]) for key in keys]
    release(keys)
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
    if key is not None:
        sort_or_stop(items, [key(item) for item in items], reverse, is_shared)
    elif holds_raw_floats(items):
        original = items.copy()
        if not sorts_floats_natively(items, reverse):
            list_assign(items, original)
            sort_by_ranks(items, original, reverse)
        release(original)
    elif not holds_only(items, int) and not holds_only(items, str):
        sort_or_stop(items, items.copy(), reverse, is_shared)
    elif not sorts_natively(items, reverse):
        arrange(items, items.copy(), sorted_order(items.copy(), reverse), reverse)


@specialised
def sorts_natively(items: list[Any], reverse: bool) -> bool:
    """For items whose equals are all alike. GML's order may not be Python's, so it is checked."""
    if len(items) < 2:
        return True
    if reverse:
        sort_natively_down(items)
    else:
        sort_natively(items)
    previous = items[0]
    for item in items:
        if previous < item if reverse else item < previous:
            return False
        previous = item
    return True


@specialised
def sorts_floats_natively(items: list[Any], reverse: bool) -> bool:
    """False where the first order matters: with a NaN, or zeros of both signs."""
    if reverse:
        sort_natively_down(items)
    else:
        sort_natively(items)
    for position in range(1, len(items)):
        previous = items[position - 1]
        item = items[position]
        if item < previous if reverse else previous < item:
            continue
        if item != previous or (item == 0 and has_minus_sign(item) != has_minus_sign(previous)):
            return False
    return True


def sort_texts(texts: list[str]) -> None:
    """For built-ins, which cannot have a copy of `sort_list` for their types."""
    sort_natively(texts)
    for position in range(1, len(texts)):
        text = texts[position]
        place = position
        while place > 0 and text < texts[place - 1]:
            texts[place] = texts[place - 1]
            place -= 1
            texts[place] = text


@specialised
def sort_or_stop(items: list[T], ranks: list[U], reverse: bool, is_shared: bool) -> None:
    """If a comparison raises, a short list is left as far sorted as CPython leaves it."""
    if not (is_shared and catches()) or has_coarse_ranks(ranks) or not 1 < len(ranks) < SORT_BLOCK:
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
    original = items.copy()
    if has_int_columns(ranks, 2) or has_int_columns(ranks, 3) or has_int_columns(ranks, 4):
        if len(ranks) < 2 or sorts_packed(items, original, ranks, reverse):
            release(original)
            return
    scale = FINEST_SCALE
    is_sorted = has_coarse_ranks(ranks) and sorts_coarsely(items, original, ranks, reverse, scale)
    if has_coarse_ranks(ranks) and leads_with_floats(ranks):
        while not is_sorted and scale >= 1:
            scale /= 128
            is_sorted = sorts_coarsely(items, original, ranks, reverse, scale)
    if is_sorted:
        release(original)
    else:
        list_assign(items, original)
        arrange(items, original, sorted_order(ranks, reverse), reverse)


@specialised
def sorts_packed(items: list[T], original: list[T], ranks: list[Any], reverse: bool) -> bool:
    """GML sorts numbers whose digits are a rank's ints and a position. False if they do not fit."""
    second = third = fourth = 0
    for rank in ranks:
        second = max(second, abs(rank[1]))
        if not has_int_columns(ranks, 2):
            third = max(third, abs(rank[2]))
        if has_int_columns(ranks, 4):
            fourth = max(fourth, abs(rank[3]))
    second, third, fourth = 2 * second + 1, 2 * third + 1, 2 * fourth + 1
    count = len(ranks)
    limit = int_quotient(NATIVE_SORT_LIMIT // 2, count)
    step = -count if reverse else count
    order: list[int] = []
    offset = limit * count
    for rank in ranks:
        packed = rank[0] * second + rank[1]
        if not has_int_columns(ranks, 2):
            packed = packed * third + rank[2]
        if has_int_columns(ranks, 4):
            packed = packed * fourth + rank[3]
        if not is_below(packed, limit):
            return False
        order.append(offset + packed * step)
        offset += 1
    sort_natively(order)
    list_clear(items)
    for number in order:
        items.append(original[int_remainder(number, count)])
    return True


@specialised
def sorts_coarsely(
    items: list[T], original: list[T], ranks: list[Any], reverse: bool, scale: float
) -> bool:
    """GML sorts numbers that each hold a coarse rank and, in their low digits, a position.

    Only ranks that this leaves tied are compared. False if the ranks do not suit.
    """
    count = len(ranks)
    if count < 2:
        return True
    limit = int_quotient(NATIVE_SORT_LIMIT // 2, count)
    order: list[int] = []
    offset = limit * count
    for rank in ranks:
        coarse = coarse_rank(rank, scale)
        if not is_below(coarse, limit):
            return False
        order.append(offset - coarse * count if reverse else offset + coarse * count)
        offset += 1
    sort_natively(order)
    list_clear(items)
    if holds_only(ranks, int):
        for number in order:
            items.append(original[int_remainder(number, count)])
        return True
    ties_start = 0
    ties_end = 0
    for place in range(count):
        number = order[place]
        position = int_remainder(number, count)
        if number >= ties_end:
            ties_start = place
            ties_end = number - position + count
            items.append(original[position])
            continue
        if place - ties_start > MOST_TIES:
            return False
        rank = ranks[position]
        low = ties_start
        high = place
        middle = place - 1
        while low < high:
            other = ranks[int_remainder(order[middle], count)]
            if other < rank if reverse else rank < other:
                high = middle
            else:
                low = middle + 1
            middle = int_quotient(low + high, 2)
        if low < place:
            list_delete(order, place)
            list_insert(order, low, number)
            list_insert(items, low, original[position])
        else:
            items.append(original[position])
    return True


def text_rank(text: str) -> int:
    """The coarse rank of a string: its first two characters."""
    padded = text + "\x01\x01"
    return code_at(padded, 0) * 128 + min(code_at(padded, 1), 127)


@native("(abs($0) < $1)", effect="none")
def is_below(number: int, limit: int) -> bool:
    """In size. False for what is left of a NaN."""
    return abs(number) < limit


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
