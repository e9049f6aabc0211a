"""Building blocks for iterators.

A public function checks its arguments and starts its inputs at once, as CPython's do, and leaves
the rest to a generator.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from _stand_ins import stand_in  # type: ignore

__all__ = [
    "accumulate",
    "chain",
    "combinations",
    "combinations_with_replacement",
    "compress",
    "count",
    "cycle",
    "dropwhile",
    "filterfalse",
    "groupby",
    "islice",
    "pairwise",
    "permutations",
    "product",
    "repeat",
    "starmap",
    "takewhile",
    "tee",
    "zip_longest",
]

_ALLOWED_BOUNDS = "must be None or an integer: 0 <= x <= sys.maxsize."

# Endless


class count:
    def __init__(self, start: Any = 0, step: Any = 1) -> None:
        if isinstance(start, str) or isinstance(step, str) or start is None or step is None:
            raise TypeError("a number is required")
        self._upcoming = start
        self._step = step

    def __iter__(self) -> "count":
        return self

    def __next__(self) -> Any:
        value = self._upcoming
        self._upcoming = value + self._step
        return value

    def __repr__(self) -> str:
        step = repr(self._step)
        return f"count({self._upcoming!r})" if step == "1" else f"count({self._upcoming!r}, {step})"


class repeat:
    def __init__(self, object: Any, times: int | None = None) -> None:
        self._value = object
        self._remaining = -1 if times is None else len(range(times))

    def __iter__(self) -> "repeat":
        return self

    def __next__(self) -> Any:
        if self._remaining == 0:
            raise StopIteration
        if self._remaining > 0:
            self._remaining -= 1
        return self._value

    def __repr__(self) -> str:
        times = "" if self._remaining < 0 else f", {self._remaining}"
        return f"repeat({self._value!r}{times})"


def cycle(iterable: Iterable, /) -> Iterator:
    return _cycle(iter(iterable))


def _cycle(source: Iterator) -> Iterator:
    seen = []
    for item in source:
        seen.append(item)
        yield item
    while seen:
        for item in seen:  # noqa: UP028
            yield item


# Joining and splitting


class chain:
    def __init__(self, *iterables: Iterable) -> None:
        self._items = _flatten(iterables)

    @staticmethod
    def from_iterable(iterables: Iterable[Iterable], /) -> Iterator:
        return _flatten(iter(iterables))

    def __iter__(self) -> Iterator:
        return self._items

    def __next__(self) -> Any:
        return next(self._items)


def _flatten(iterables: Iterable[Iterable]) -> Iterator:
    for iterable in iterables:
        for item in iterable:  # noqa: UP028
            yield item


def zip_longest(*iterables: Iterable, fillvalue: Any = None) -> Iterator:
    if len(iterables) == 2:
        return _longest_pairs(iter(iterables[0]), iter(iterables[1]), fillvalue)
    return _zip_longest([iter(iterable) for iterable in iterables], fillvalue)


def _longest_pairs(firsts: Iterator, seconds: Iterator, fillvalue: Any) -> Iterator:
    has_seconds = True
    for first in firsts:
        if has_seconds:
            for second in seconds:
                yield first, second
                break
            else:
                has_seconds = False
        if not has_seconds:
            yield first, fillvalue
    if has_seconds:
        for second in seconds:
            yield fillvalue, second


def _zip_longest(sources: list, fillvalue: Any) -> Iterator:
    is_running = [True] * len(sources)
    running = len(sources)
    while running > 0:
        row = []
        for number, source in enumerate(sources):
            if is_running[number]:
                for item in source:
                    row.append(item)
                    break
                else:
                    is_running[number] = False
                    running -= 1
                    if running == 0:
                        return
            if len(row) == number:
                row.append(fillvalue)
        yield tuple(row)


def tee(iterable: Iterable, n: int = 2, /) -> tuple:
    if n < 0:
        raise ValueError("n must be >= 0")
    source = iter(iterable)
    start = _Link()
    return tuple([_follow(start, source) for _ in range(n)])


class _Link:
    """A value that one of `tee`'s iterators has read, kept for as long as another needs it."""

    value: Any

    def __init__(self) -> None:
        self.later: _Link | None = None


def _follow(link: _Link, source: Iterator) -> Iterator:
    while True:
        later = link.later
        if later is None:
            for item in source:
                link.value = item
                break
            else:
                return
            later = _Link()
            link.later = later
        yield link.value
        link = later


class _Runs:
    """The place that `groupby` has reached, which its groups share."""

    def __init__(self, source: Iterator, key: Callable | None) -> None:
        self.source = source
        self.key = key
        self.is_loaded = False
        self.groups = 0

    def load(self) -> bool:
        """Makes `item` and `label` those of the first item that has not been given out."""
        if not self.is_loaded:
            for item in self.source:
                self.item = item
                self.label = item if self.key is None else self.key(item)
                self.is_loaded = True
                break
        return self.is_loaded

    def continues(self, label: Any) -> bool:
        return self.load() and self.label in (label,)


def groupby(iterable: Iterable, key: Callable | None = None) -> Iterator:
    return stand_in(_groups(_Runs(iter(iterable), key)))


def _groups(runs: _Runs) -> Iterator:
    while runs.load():
        label = runs.label
        yield label, stand_in(_group(runs, label, runs.groups))
        runs.groups += 1
        while runs.continues(label):
            runs.is_loaded = False


def _group(runs: _Runs, label: Any, number: int) -> Iterator:
    while runs.groups == number and runs.continues(label):
        runs.is_loaded = False
        yield runs.item


# Selecting


def compress(data: Iterable, selectors: Iterable) -> Iterator:
    return stand_in(item for item, is_selected in zip(data, selectors) if is_selected)  # noqa: B905


def filterfalse(function: Callable | None, iterable: Iterable, /) -> Iterator:
    return stand_in(item for item in iterable if not (item if function is None else function(item)))


def takewhile(predicate: Callable, iterable: Iterable, /) -> Iterator:
    return stand_in(_takewhile(predicate, iter(iterable)))


def _takewhile(predicate: Callable, source: Iterator) -> Iterator:
    for item in source:
        if not predicate(item):
            return
        yield item


def dropwhile(predicate: Callable, iterable: Iterable, /) -> Iterator:
    return stand_in(_dropwhile(predicate, iter(iterable)))


def _dropwhile(predicate: Callable, source: Iterator) -> Iterator:
    has_begun = False
    for item in source:
        if has_begun or not predicate(item):
            has_begun = True
            yield item


def islice(iterable: Iterable, /, *bounds: Any) -> Iterator:
    if not 1 <= len(bounds) <= 3:
        raise TypeError("islice expected from 2 to 4 arguments")
    start = bounds[0] if len(bounds) > 1 else None
    stop = bounds[1] if len(bounds) > 1 else bounds[0]
    step = bounds[2] if len(bounds) > 2 else None
    start, stop, step = _as_bound(start), _checked_stop(stop), _as_bound(step)
    if not _is_bound(start, 0):
        raise ValueError("Indices for islice() " + _ALLOWED_BOUNDS)
    if not _is_bound(step, 1):
        raise ValueError("Step for islice() must be a positive integer or None.")
    return _islice(iter(iterable), start or 0, -1 if stop is None else stop, step or 1)


def _as_bound(bound: Any) -> Any:
    if isinstance(bound, int) or not hasattr(bound, "__index__"):
        return bound
    index = bound.__index__()
    return index if isinstance(index, int) else bound


def _checked_stop(stop: Any) -> Any:
    bound = _as_bound(stop)
    if not _is_bound(bound, 0):
        raise ValueError("Stop argument for islice() " + _ALLOWED_BOUNDS)
    return bound


def _is_bound(bound: Any, least: int) -> bool:
    return bound is None or (isinstance(bound, int) and bound >= least)


def _islice(source: Iterator, wanted: int, stop: int, step: int) -> Iterator:
    # It reads up to the later of its start and its stop, and never one item more.
    end = -1 if stop < 0 else max(wanted, stop)
    if end == 0:
        return
    position = 0
    for item in source:
        if position == wanted:
            yield item
            wanted += step
        position += 1
        if position == end:
            return


# Transforming


def accumulate(
    iterable: Iterable, func: Callable | None = None, *, initial: Any = None
) -> Iterator:
    return stand_in(_accumulate(iter(iterable), func, initial))


def _accumulate(source: Iterator, func: Callable | None, initial: Any) -> Iterator:
    if initial is not None:
        total = initial
    else:
        for total in source:  # noqa: B007
            break
        else:
            return
    yield total
    for item in source:
        total = total + item if func is None else func(total, item)
        yield total


def starmap(function: Callable, iterable: Iterable, /) -> Iterator:
    return stand_in(function(*arguments) for arguments in iterable)


def pairwise(iterable: Iterable, /) -> Iterator:
    return _pairwise(iter(iterable))


def _pairwise(source: Iterator) -> Iterator:
    for previous in source:
        for item in source:
            yield previous, item
            previous = item
        return


# Combinatorics. Each counts through lists of positions, like an odometer.


def product(*iterables: Iterable, repeat: int = 1) -> Iterator:
    if repeat < 0:
        raise ValueError("repeat argument cannot be negative")
    return _product([list(iterable) for iterable in iterables] * repeat)


def _product(pools: list[list]) -> Iterator:
    for pool in pools:
        if len(pool) == 0:
            return
    positions = [0] * len(pools)
    chosen = [pool[0] for pool in pools]
    while True:
        yield tuple(chosen)
        wheel = len(pools) - 1
        while wheel >= 0 and positions[wheel] == len(pools[wheel]) - 1:
            positions[wheel] = 0
            chosen[wheel] = pools[wheel][0]
            wheel -= 1
        if wheel < 0:
            return
        positions[wheel] += 1
        chosen[wheel] = pools[wheel][positions[wheel]]


def _checked_length(r: int) -> int:
    if r < 0:
        raise ValueError("r must be non-negative")
    return len(range(r))


def permutations(iterable: Iterable, r: int | None = None) -> Iterator:
    pool = list(iterable)
    return _permutations(pool, len(pool) if r is None else _checked_length(r))


def _permutations(pool: list, length: int) -> Iterator:
    """The pool holds the items chosen, and after them the others in their first order."""
    if length > len(pool):
        return
    ranks = [0] * length  # of each chosen item, among those that it was chosen from
    while True:
        yield tuple(pool[:length])
        wheel = length - 1
        while wheel >= 0 and wheel + ranks[wheel] == len(pool) - 1:
            ranks[wheel] = 0
            pool.append(pool.pop(wheel))
            wheel -= 1
        if wheel < 0:
            return
        ranks[wheel] += 1
        other = wheel + ranks[wheel]
        pool[wheel], pool[other] = pool[other], pool[wheel]


def combinations(iterable: Iterable, r: int) -> Iterator:
    return _combinations(list(iterable), _checked_length(r), 1)


def combinations_with_replacement(iterable: Iterable, r: int) -> Iterator:
    return _combinations(list(iterable), _checked_length(r), 0)


def _combinations(pool: list, length: int, gap: int) -> Iterator:
    """Each position is at least `gap` beyond the one before it."""
    room = len(pool) - 1 - (length - 1) * gap  # how far a position can move
    if length > 0 and room < 0:
        return
    positions = [wheel * gap for wheel in range(length)]
    chosen = [pool[position] for position in positions]
    while True:
        yield tuple(chosen)
        wheel = length - 1
        while wheel >= 0 and positions[wheel] == wheel * gap + room:
            wheel -= 1
        if wheel < 0:
            return
        position = positions[wheel] + 1
        for later in range(wheel, length):
            positions[later] = position
            chosen[later] = pool[position]
            position += gap


# The compiler calls these for the commonest cases, since inference knows a pair's two types.


def _pairs(firsts: Iterable, seconds: Iterable) -> Iterator:
    """`product(firsts, seconds)`"""
    return _each_with_each(list(firsts), list(seconds))


def _each_with_each(firsts: list, seconds: list) -> Iterator:
    for first in firsts:
        for second in seconds:
            yield first, second


def _couples(iterable: Iterable) -> Iterator:
    """`combinations(iterable, 2)`"""
    return _each_with_later(list(iterable))


def _each_with_later(pool: list) -> Iterator:
    for position, first in enumerate(pool):
        for later in range(position + 1, len(pool)):
            yield first, pool[later]


# It calls these where a loop takes the items at once, and writes their code into that loop.


def _running_totals(iterable: Iterable) -> Iterator:
    """`accumulate(iterable)`"""
    is_first = True
    for item in iterable:
        total = item if is_first else total + item  # type: ignore[has-type]  # noqa: F821
        is_first = False
        yield total


def _each_with_next(iterable: Iterable) -> Iterator:
    """`pairwise(iterable)`"""
    is_first = True
    for item in iterable:
        if not is_first:
            yield previous, item  # type: ignore[has-type]  # noqa: F821
        is_first = False
        previous = item  # noqa: F841


def _first_items(iterable: Iterable, stop: Any) -> Iterator:
    """`islice(iterable, stop)`"""
    bound = _checked_stop(stop)
    remaining = -1 if bound is None else bound
    if remaining == 0:
        iter(iterable)
        return
    for item in iterable:
        yield item
        remaining -= 1
        if remaining == 0:
            return


def _each_with_others(iterable: Iterable) -> Iterator:
    """`permutations(iterable, 2)`"""
    pool = list(iterable)
    for position, first in enumerate(pool):
        for other, second in enumerate(pool):
            if other != position:
                yield first, second


def _threesomes(iterable: Iterable) -> Iterator:
    """`combinations(iterable, 3)`"""
    pool = list(iterable)
    for position, first in enumerate(pool):
        for middle in range(position + 1, len(pool)):
            second = pool[middle]
            for last in range(middle + 1, len(pool)):
                yield first, second, pool[last]


def _all_combinations(iterable: Iterable, r: int) -> Iterator:
    yield from _combinations(list(iterable), _checked_length(r), 1)


def _all_permutations(iterable: Iterable) -> Iterator:
    pool = list(iterable)
    yield from _permutations(pool, len(pool))


def _filled_pairs(firsts: Any, seconds: Any, fillvalue: Any = None) -> Iterator:
    """`zip_longest(firsts, seconds)`"""
    # A str is slow to index, and cannot change.
    left = list(firsts) if type(firsts) is str else firsts
    right = list(seconds) if type(seconds) is str else seconds
    if (type(left) is list or type(left) is tuple) and (
        type(right) is list or type(right) is tuple
    ):
        has_left = has_right = True
        position = 0
        while True:
            has_left = has_left and position < len(left)
            has_right = has_right and position < len(right)
            if not has_left and not has_right:
                return
            yield (
                left[position] if has_left else fillvalue,
                right[position] if has_right else fillvalue,
            )
            position += 1
    else:
        yield from _longest_pairs(iter(left), iter(right), fillvalue)


def _whole_groups(
    iterable: Iterable, key: Callable | None = None, show: Callable | None = None
) -> Iterator:
    """`groupby(iterable, key)`. As there, the item that ends a group is compared once more."""
    run: list = []
    text = ""
    is_first = True
    for item in iterable:
        found = item if key is None else key(item)
        if run:
            if found in (label,):  # type: ignore[has-type]  # noqa: F821
                run.append(item)
                continue
            yield (label, iter(run)) if show is None else (label, iter(run), text)  # type: ignore[has-type]  # noqa: F821
            run = []
        if is_first or found not in (label,):  # type: ignore[has-type]  # noqa: F821
            is_first = False
            label = found
            if show is not None:
                text = show(found)
            run.append(item)
    if run:
        yield (label, iter(run)) if show is None else (label, iter(run), text)


def _triples(firsts: Iterable, seconds: Iterable, thirds: Iterable) -> Iterator:
    """`product(firsts, seconds, thirds)`"""
    outer, middle, inner = list(firsts), list(seconds), list(thirds)
    for first in outer:
        for second in middle:
            for third in inner:
                yield first, second, third
