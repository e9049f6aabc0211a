"""Binary min-heaps kept in plain lists."""

from collections.abc import Callable, Iterable
from typing import Any

from _heap import heappop, heappush, heapreplace, sink  # type: ignore
from _merging import merge  # type: ignore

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
