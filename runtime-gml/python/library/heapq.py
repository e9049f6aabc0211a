"""Binary min-heaps kept in plain lists."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from _heap import heappop, heappush, heapreplace, sink  # type: ignore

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


def heappushpop(heap: list, item: Any, /) -> Any:
    if len(heap) > 0 and heap[0] < item:
        return heapreplace(heap, item)
    return item


def heapify(heap: list, /) -> None:
    for top in range(len(heap) // 2 - 1, -1, -1):
        sink(heap, heap[top], top)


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
