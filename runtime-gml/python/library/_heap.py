"""The heap operations. Items end up in the places where CPython puts them.

Path finding spends most of its time here, so the loops are written out where they are needed.
"""

from typing import NoReturn

from core.intrinsics import (
    T,
    has_exact_order,
    is_classic,
    may_define,
    native,
    opaque,
    seldom,
    specialised,
)
from core.list_natives import list_delete, list_insert, modern_list_pop
from core.natives import list_get, list_set
from core.number_natives import int_quotient

__pygml_typed__ = True

MOST_SORTED = 1024


@native("(0 == 1)", effect="none")
def hides_layout(heap: list[T], can_be_sorted: bool) -> bool:
    """The compiler makes it true if the heap can be sorted, and nothing sees its layout."""
    return False


@native("is_undefined($0)", effect="none")
def is_undefined(item: T) -> bool:
    """`is None`, where inference knows that no item is."""
    return item is None


def _raise_empty() -> NoReturn:
    raise IndexError("index out of range")


def _raise_resized() -> NoReturn:
    raise RuntimeError("list changed size during iteration")


@specialised
@opaque
def heappush(heap: list[T], item: T, /) -> None:
    if hides_layout(heap, has_exact_order(heap)) and has_exact_order(heap):
        push_sorted(heap, item)
    else:
        sift_in(heap, item)


@specialised
@opaque
def sift_in(heap: list[T], item: T) -> None:
    heap.append(item)
    size = len(heap)
    place = size - 1
    while place > 0:
        above = int_quotient(place - 1, 2)
        parent = list_get(heap, above)
        if not item < parent:  # type: ignore[operator]
            break
        if may_define("__lt__") and len(heap) != size:
            _raise_resized()
        list_set(heap, place, parent)
        place = above
    if may_define("__lt__") and len(heap) != size:
        _raise_resized()
    list_set(heap, place, item)


@specialised
@opaque
def sink(heap: list[T], item: T, top: int) -> None:
    """Fills the hole at `top`. The item most likely belongs near a leaf, so it starts from one."""
    size = len(heap)
    last = size - 1
    place = top
    child = 2 * place + 1
    while child < last:
        lesser = list_get(heap, child)
        sibling = list_get(heap, child + 1)
        if lesser < sibling:  # type: ignore[operator]
            if may_define("__lt__") and len(heap) != size:
                _raise_resized()
            list_set(heap, place, lesser)
            place = child
        else:
            if may_define("__lt__") and len(heap) != size:
                _raise_resized()
            list_set(heap, place, sibling)
            place = child + 1
        child = 2 * place + 1
    if child == last:
        list_set(heap, place, list_get(heap, child))
        place = child
    while place > top:
        above = int_quotient(place - 1, 2)
        parent = list_get(heap, above)
        if not item < parent:  # type: ignore[operator]
            break
        if may_define("__lt__") and len(heap) != size:
            _raise_resized()
        list_set(heap, place, parent)
        place = above
    if may_define("__lt__") and len(heap) != size:
        _raise_resized()
    list_set(heap, place, item)


@specialised
@opaque
def heappop(heap: list[T], /) -> T:
    if hides_layout(heap, has_exact_order(heap)) and has_exact_order(heap):
        return pop_sorted(heap)
    last = len(heap) - 1
    if last < 0:
        _raise_empty()
    least = list_get(heap, 0)
    item = list_get(heap, last)
    list_delete(heap, last)
    if last > 0:
        sink(heap, item, 0)
    return least


@specialised
@opaque
def heapreplace(heap: list[T], item: T, /) -> T:
    if hides_layout(heap, has_exact_order(heap)) and has_exact_order(heap):
        least = pop_sorted(heap)
        push_sorted(heap, item)
        return least
    if len(heap) == 0:
        _raise_empty()
    least = list_get(heap, 0)
    sink(heap, item, 0)
    return least


# A heap whose layout nothing sees is kept sorted, least last; see src/ranges/heaps.c. So that no
# insertion shifts many items, only the last MOST_SORTED are. Those before them are no less, and are
# a heap of the usual kind.


@specialised
@opaque
def push_sorted(heap: list[T], item: T) -> None:
    size = len(heap)
    low = max(size - MOST_SORTED, 0)
    high = size
    while low < high:
        middle = int_quotient(low + high, 2)
        if item < list_get(heap, middle):  # type: ignore[operator]
            low = middle + 1
        else:
            high = middle
    if is_classic() and low == size:
        heap.append(item)
    else:
        list_insert(heap, low, item)
    if size >= MOST_SORTED:
        rise(heap, size - MOST_SORTED)


@seldom
@specialised
@opaque
def rise(heap: list[T], place: int) -> None:
    """Takes the greatest of the sorted items into the heap before them."""
    item = list_get(heap, place)
    while place > 0:
        above = int_quotient(place - 1, 2)
        parent = list_get(heap, above)
        if not item < parent:  # type: ignore[operator]
            break
        list_set(heap, place, parent)
        place = above
    list_set(heap, place, item)


@specialised
@opaque
def pop_sorted(heap: list[T]) -> T:
    if is_classic():
        last = len(heap) - 1
        if last < 0:
            _raise_empty()
        least = list_get(heap, last)
        list_delete(heap, last)
        if last >= MOST_SORTED:
            refill(heap)
        return least
    least = modern_list_pop(heap)
    if is_undefined(least):
        _raise_empty()
    if len(heap) >= MOST_SORTED:
        refill(heap)
    return least


@seldom
@specialised
@opaque
def refill(heap: list[T]) -> None:
    """The top of the heap goes to its last place, and so joins the sorted items."""
    end = len(heap) - MOST_SORTED
    item = list_get(heap, end)
    list_set(heap, end, list_get(heap, 0))
    place = 0
    while 2 * place + 1 < end:
        child = 2 * place + 1
        if child + 1 < end and list_get(heap, child + 1) < list_get(heap, child):  # type: ignore[operator]
            child += 1
        if not list_get(heap, child) < item:  # type: ignore[operator]
            break
        list_set(heap, place, list_get(heap, child))
        place = child
    if end > 0:
        list_set(heap, place, item)
