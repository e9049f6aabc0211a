"""The heap operations. Items end up in the places where CPython puts them.

Path finding spends most of its time here, so the loops are written out where they are needed.
"""

from typing import NoReturn

from core.intrinsics import T, may_define, opaque, specialised
from core.list_natives import list_delete, list_insert
from core.natives import list_get, list_set
from core.number_natives import int_quotient

__pygml_typed__ = True


def _raise_empty() -> NoReturn:
    raise IndexError("index out of range")


def _raise_resized() -> NoReturn:
    raise RuntimeError("list changed size during iteration")


@specialised
@opaque
def heappush(heap: list[T], item: T, /) -> None:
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
    if len(heap) == 0:
        _raise_empty()
    least = list_get(heap, 0)
    sink(heap, item, 0)
    return least


# For a heap that src/lowering/builtins/heaps.c keeps sorted: least last, unless it rises.


@specialised
@opaque
def push_sorted(heap: list[T], item: T, rises: bool, /) -> None:
    low = 0
    high = len(heap)
    while low < high:
        middle = int_quotient(low + high, 2)
        other = list_get(heap, middle)
        if other < item if rises else item < other:  # type: ignore[operator]
            low = middle + 1
        else:
            high = middle
    if low < len(heap):
        list_insert(heap, low, item)
    else:
        heap.append(item)


@specialised
@opaque
def pop_sorted(heap: list[T], rises: bool, /) -> T:
    last = len(heap) - 1
    if last < 0:
        _raise_empty()
    place = 0 if rises else last
    least = list_get(heap, place)
    list_delete(heap, place)
    return least
