"""`heapq.merge`. It stands apart, since any `__lt__` that is loaded costs other comparisons."""

from collections.abc import Callable, Iterable, Iterator

from _heap import heappop, heappush, heapreplace  # type: ignore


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
    streams: list[_Stream] = []
    for number, iterable in enumerate(iterables):
        stream = _Stream(number, iterable, key, bool(reverse))
        if stream.advance():
            heappush(streams, stream)
    while streams:
        stream = streams[0]
        yield stream.head
        if stream.advance():
            heapreplace(streams, stream)
        else:
            heappop(streams)
