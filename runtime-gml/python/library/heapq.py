"""Binary min-heaps kept in plain lists. Items end up in the places where CPython puts them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

__all__ = [
    "heappush",
    "heappop",
    "heapify",
    "heapreplace",
    "merge",
    "nlargest",
    "nsmallest",
    "heappushpop",
]


def _rise(heap: list, item: Any, place: int, top: int) -> None:
    """Stores `item` at `place`, or as far above it as it belongs, but not above `top`."""
    while place > top:
        above = (place - 1) // 2
        parent = heap[above]
        if not item < parent:
            break
        heap[place] = parent
        place = above
    heap[place] = item


def _sink(heap: list, item: Any, top: int) -> None:
    """Fills the hole at `top`. The item most likely belongs near a leaf, so it starts from one."""
    last = len(heap) - 1
    place = top
    child = 2 * place + 1
    while child <= last:
        lesser = heap[child]
        if child < last:
            sibling = heap[child + 1]
            if not lesser < sibling:
                lesser = sibling
                child += 1
        heap[place] = lesser
        place = child
        child = 2 * place + 1
    _rise(heap, item, place, top)


def heappush(heap: list, item: Any, /) -> None:
    heap.append(item)
    _rise(heap, item, len(heap) - 1, 0)


def heappop(heap: list, /) -> Any:
    if len(heap) == 0:
        raise IndexError("index out of range")
    least = heap[0]
    item = heap.pop()
    if len(heap) > 0:
        _sink(heap, item, 0)
    return least


def heapreplace(heap: list, item: Any, /) -> Any:
    if len(heap) == 0:
        raise IndexError("index out of range")
    least = heap[0]
    _sink(heap, item, 0)
    return least


def heappushpop(heap: list, item: Any, /) -> Any:
    if len(heap) > 0 and heap[0] < item:
        return heapreplace(heap, item)
    return item


def heapify(heap: list, /) -> None:
    for top in range(len(heap) // 2 - 1, -1, -1):
        _sink(heap, heap[top], top)


def nsmallest(n: int, iterable: Iterable, key: Callable | None = None) -> list:
    return sorted(iterable, key=key)[:n] if n > 0 else []


def nlargest(n: int, iterable: Iterable, key: Callable | None = None) -> list:
    return sorted(iterable, key=key, reverse=True)[:n] if n > 0 else []


class _Stream:
    """One input of `merge`. Of two with equal heads, the earlier input comes first."""

    def __init__(self, number: int, iterable: Iterable, key: Callable | None, reverse: bool):
        self.number = number
        self.rest = iter(iterable)
        self.key = key
        self.reverse = reverse

    def advance(self) -> bool:
        for item in self.rest:
            self.head = item
            self.rank = item if self.key is None else self.key(item)
            return True
        return False

    def __lt__(self, other: "_Stream") -> bool:
        if self.rank == other.rank:
            return self.number < other.number
        return other.rank < self.rank if self.reverse else self.rank < other.rank


def merge(*iterables: Iterable, key: Callable | None = None, reverse: bool = False) -> Iterator:
    streams = []
    for number, iterable in enumerate(iterables):
        stream = _Stream(number, iterable, key, bool(reverse))
        if stream.advance():
            streams.append(stream)
    heapify(streams)
    while streams:
        stream = streams[0]
        yield stream.head
        if stream.advance():
            heapreplace(streams, stream)
        else:
            heappop(streams)
