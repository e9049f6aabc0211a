"""iter, next, and the built-ins that make one iterator out of others."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from .class_intrinsics import need_feature, needs_feature
from .class_objects import id_of_class
from .conversions import truth, type_name
from .delegation import note_stop
from .intrinsics import (
    MISSING,
    T,
    U,
    V,
    allocate,
    builtin,
    catches,
    class_id,
    exact,
    has_special,
    holds_only,
    is_exact,
    is_primitive,
    is_tagged,
    opaque,
    special,
    specialised,
)
from .iteration import Stepper, iterate, iterator_of, stepper_of
from .natives import blank_tuple, tuple_fill, tuple_to_list
from .sequences import is_same_or_equal, raise_unpack_count
from .subscripts import length_of, op_getitem


@builtin("iter")
def builtin_iter(source: Any, sentinel: Any = MISSING, /) -> Any:
    if sentinel is MISSING:
        return checked_iterator(source)
    if not callable(source):
        raise TypeError("iter(v, w): v must be callable")
    return CallStepper(source, sentinel)


def checked_iterator(source: Any) -> Any:
    iterator = iterator_of(source)
    if not has_special(iterator, "__next__"):
        stepper_of(iterator)  # raises
    return iterator


@builtin("callable_iterator", hidden=True)
class CallStepper(Stepper[T]):
    function: Any  # None once exhausted
    sentinel: Any

    def __init__(self, function: Any, sentinel: Any) -> None:
        self.function = function
        self.sentinel = sentinel

    def _advance(self) -> T:
        function = self.function
        if function is None:
            return MISSING
        try:
            value = function()
            if not is_same_or_equal(self.sentinel, value):
                return value
        except StopIteration:
            pass
        self.function = None
        return MISSING


@builtin("next")
@opaque
def builtin_next(iterator: Iterable[T], default: U = MISSING, /) -> T | U:
    if default is MISSING:
        return next_of(iterator)
    value: T
    if is_primitive(iterator, Stepper):
        value = cast(Stepper[T], iterator)._advance()
    else:
        check_iterator(iterator)
        value = stepper_of(iterator)._advance()
    return default if value is MISSING else value


@opaque
def next_or(stepper: Stepper[T], default: U) -> T | U:
    value = stepper._advance()
    return default if value is MISSING else value


def check_iterator(value: object) -> None:
    if not has_special(value, "__next__"):
        raise TypeError("'" + type_name(value) + "' object is not an iterator")


@opaque
def next_of(items: Iterable[T]) -> T:
    value = special(items, "__next__")
    if value is MISSING:
        check_iterator(items)
    return value


def iterate_each(iterables: tuple[Any, ...]) -> tuple[Stepper[Any], ...]:
    steppers = blank_tuple(len(iterables))
    for position in range(len(iterables)):
        tuple_fill(steppers, position, iterate(iterables[position]))
    return steppers


@builtin("enumerate")
class Enumerate(Stepper[T]):
    source: Stepper[Any]
    number: int

    @staticmethod
    @opaque
    def _create(iterable: Iterable[U], start: int = 0) -> "Enumerate[tuple[int, U]]":
        return new_enumerate(class_id(Enumerate), iterable, start)

    @staticmethod
    def __new__(cls: Any, iterable: Any, start: int = 0) -> Any:
        return new_enumerate(id_of_class(cls), iterable, start)

    def _advance(self) -> T:
        value = self.source._advance()
        if value is MISSING:
            return MISSING
        number = self.number
        self.number = number + 1
        return cast(T, (number, value))


def new_enumerate(id: int, iterable: Any, start: int) -> Enumerate[Any]:
    source = iterate(iterable)
    result: Enumerate[Any] = allocate(Enumerate, id)
    result.source = source
    result.number = start
    return result


@builtin("zip")
class Zip(Stepper[T]):
    sources: tuple[Stepper[Any], ...]
    is_strict: bool
    rows: list[list[Any]] | None  # in place of sources, until one of them ends
    column: int

    @staticmethod
    @opaque
    def _create(*iterables: Iterable[U], strict: bool = False) -> "Zip[tuple[U, ...]]":
        return new_zip(class_id(Zip), iterables, strict)

    @staticmethod
    def __new__(cls: Any, *iterables: Any, strict: bool = False) -> Any:
        return new_zip(id_of_class(cls), iterables, strict)

    def _advance(self) -> T:
        sources = self.sources
        if len(sources) == 0:
            return self._next_column() if needs_feature("zip of rows") else MISSING
        values = blank_tuple(len(sources))
        for position in range(len(sources)):
            value = sources[position]._advance()
            if value is MISSING:
                if self.is_strict:
                    self._check_ends(position)
                return MISSING
            tuple_fill(values, position, value)
        return cast(T, values)

    def _next_column(self) -> T:
        rows = self.rows
        if rows is None:
            return MISSING
        column = self.column
        values = blank_tuple(len(rows))
        for position, row in enumerate(rows):
            if column >= len(row):
                self.rows = None
                return MISSING
            tuple_fill(values, position, row[column])
        self.column = column + 1
        return cast(T, values)

    def _check_ends(self, ended: int) -> None:
        if ended > 0:
            raise ValueError(zip_mismatch(ended, "shorter"))
        for position in range(1, len(self.sources)):
            if self.sources[position]._advance() is not MISSING:
                raise ValueError(zip_mismatch(position, "longer"))


def zip_mismatch(position: int, relation: str) -> str:
    others = "argument 1" if position == 1 else "arguments 1-" + str(position)
    return "zip() argument " + str(position + 1) + " is " + relation + " than " + others


def new_zip(id: int, iterables: tuple[Any, ...], is_strict: bool) -> Zip[Any]:
    sources = iterate_each(iterables)
    result: Zip[Any] = allocate(Zip, id)
    result.sources = sources
    result.is_strict = is_strict
    if needs_feature("zip of rows"):
        result.rows = None
    return result


@opaque
def zip2(a: Iterable[T], b: Iterable[U]) -> Stepper[tuple[T, U]]:
    return new_zip(class_id(Zip), (a, b), False)


@opaque
def zip3(a: Iterable[T], b: Iterable[U], c: Iterable[V]) -> Stepper[tuple[T, U, V]]:
    return new_zip(class_id(Zip), (a, b, c), False)


@exact
@opaque
def zip_all(iterables: Iterable[Iterable[T]]) -> Zip[tuple[T, ...]]:
    """Lists, as the rows of a board that is turned, need no iterators of their own."""
    rows: list[Any] = list(iterables)
    for position, row in enumerate(rows):
        if is_exact(row, list):
            continue
        if not is_exact(row, tuple):
            return new_zip(class_id(Zip), tuple(rows), False)
        rows[position] = tuple_to_list(row)
    need_feature("zip of rows")
    result = new_zip(class_id(Zip), (), False)
    result.rows = rows if len(rows) > 0 else None
    result.column = 0
    return result


@opaque
def column_of(rows: list[list[T]], position: int) -> tuple[T, ...] | None:
    """One item of `zip(*rows)`, or None if there is no more."""
    if len(rows) == 0:
        return None
    column = blank_tuple(len(rows))
    for index in range(len(rows)):
        row = rows[index]
        if position >= len(row):
            return None
        tuple_fill(column, index, row[position])
    return column


@specialised
def transposed(rows: Iterable[Iterable[T]]) -> list[list[T]]:
    """`[list(column) for column in zip(*rows)]`"""
    if not holds_only(rows, list):
        return [list(column) for column in zip_all(rows)]
    board = cast(list[list[T]], rows)
    width = min((len(row) for row in board), default=0)
    return [[row[position] for row in board] for position in range(width)]


@specialised
def unzipped_pairs(rows: list[Any]) -> tuple[Any, Any]:
    if len(rows) == 0:
        raise_unpack_count(2, 0)
    return tuple([row[0] for row in rows]), tuple([row[1] for row in rows])


@specialised
def unzipped_triples(rows: list[Any]) -> tuple[Any, Any, Any]:
    if len(rows) == 0:
        raise_unpack_count(3, 0)
    firsts, seconds = tuple([row[0] for row in rows]), tuple([row[1] for row in rows])
    return firsts, seconds, tuple([row[2] for row in rows])


@builtin("map")
class Map(Stepper[T]):
    function: Any
    source: Stepper[Any]
    is_spread: bool  # the source gives tuples of arguments

    @staticmethod
    def _create(function: Any, /, *iterables: Any) -> "Map[Any]":
        return map_many(class_id(Map), function, iterables)

    @staticmethod
    def __new__(cls: Any, function: Any, /, *iterables: Any) -> Any:
        return map_many(id_of_class(cls), function, iterables)

    def _advance(self) -> T:
        value = self.source._advance()
        if value is MISSING:
            return MISSING
        if catches() and is_tagged(StopIteration):
            try:
                return self._apply(value)
            except StopIteration as stop:
                note_stop(stop)
                return MISSING
        return self._apply(value)

    def _apply(self, value: Any) -> Any:
        function = self.function
        return function(*cast(tuple[Any, ...], value)) if self.is_spread else function(value)


def new_map(id: int, function: Any, source: Stepper[Any], is_spread: bool) -> Map[Any]:
    result: Map[Any] = allocate(Map, id)
    result.function = function
    result.source = source
    result.is_spread = is_spread
    return result


def map_many(id: int, function: Any, iterables: tuple[Any, ...]) -> Map[Any]:
    if len(iterables) == 0:
        raise TypeError("map() must have at least two arguments.")
    if len(iterables) == 1:
        return new_map(id, function, iterate(iterables[0]), False)
    return new_map(id, function, new_zip(class_id(Zip), iterables, False), True)


def map1(f: Callable[[T], U], items: Iterable[T]) -> Stepper[U]:
    return new_map(class_id(Map), f, iterate(items), False)


# In place of a class as the function of `map`, where it would need its class object.


def int_of(value: object) -> int:
    return int(value)  # type: ignore[call-overload]


def float_of(value: object) -> float:
    return float(value)  # type: ignore[arg-type]


@builtin("filter")
class Filter(Stepper[T]):
    function: Any
    source: Stepper[T]

    @staticmethod
    def _create(function: Callable[[T], object] | None, items: Iterable[T], /) -> "Filter[T]":
        return new_filter(class_id(Filter), function, items)

    @staticmethod
    def __new__(cls: Any, function: Any, items: Any, /) -> Any:
        return new_filter(id_of_class(cls), function, items)

    def _advance(self) -> T:
        if catches() and is_tagged(StopIteration):
            try:
                return self._search()
            except StopIteration as stop:
                note_stop(stop)
                return MISSING
        return self._search()

    def _search(self) -> Any:
        function = self.function
        while True:
            value = self.source._advance()
            if value is MISSING or truth(value if function is None else function(value)):
                return value


def new_filter(id: int, function: Any, items: Any) -> Filter[Any]:
    source = iterate(items)
    result: Filter[Any] = allocate(Filter, id)
    result.function = function
    result.source = source
    return result


@builtin("reversed")
class Reversed(Stepper[T]):
    sequence: Any
    position: int

    @staticmethod
    @opaque
    def _create(sequence: Iterable[T], /) -> Stepper[T]:
        result = special(sequence, "__reversed__")
        if result is MISSING:
            return new_reversed(class_id(Reversed), sequence)
        return stepper_of(result) if has_special(result, "__next__") else iterate(result)

    @staticmethod
    def __new__(cls: Any, sequence: Any, /) -> Any:
        result = special(sequence, "__reversed__")
        return new_reversed(id_of_class(cls), sequence) if result is MISSING else result

    def _advance(self) -> T:
        position = self.position
        if position < 0:
            return MISSING
        self.position = position - 1
        return op_getitem(self.sequence, position)


def new_reversed(id: int, sequence: Any) -> Reversed[Any]:
    # A mapping has `__getitem__` too, but not by position.
    if not has_special(sequence, "__getitem__") or has_special(sequence, "keys"):
        raise TypeError("'" + type_name(sequence) + "' object is not reversible")
    length = length_of(sequence)
    result: Reversed[Any] = allocate(Reversed, id)
    result.sequence = sequence
    result.position = length - 1
    return result
