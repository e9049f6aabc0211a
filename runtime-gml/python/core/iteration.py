"""The iteration protocol. Built-in code steps with `_advance`, which ends without an exception."""

from collections.abc import Iterable
from typing import Any, Generic, NoReturn, cast

from .conversions import type_name
from .intrinsics import (
    MISSING,
    T,
    builtin,
    has_special,
    is_exact,
    is_primitive,
    may_define,
    may_meet,
    native,
    opaque,
    special,
)

NO_ITEMS: list[Any] = []


def no_items() -> list[Any]:
    """An empty list, for a loop alone to look at."""
    return NO_ITEMS


@builtin("iterator", hidden=True, cyclic=True)
class Stepper(Generic[T]):
    """The base of every built-in iterator."""

    @opaque
    def _advance(self) -> T:
        """The next value, or MISSING from the end on."""
        return MISSING

    @opaque
    def __iter__(self) -> "Stepper[T]":
        return self

    @opaque
    def __next__(self) -> T:
        value = self._advance()
        if value is MISSING:
            raise StopIteration()
        return value


@builtin("list_iterator", hidden=True)
class ListStepper(Stepper[T]):
    items: list[T]
    position: int  # -1 once exhausted, so that a later append does not revive it

    def __init__(self, items: list[T]) -> None:
        self.items = items
        self.position = 0

    def _advance(self) -> T:
        position = self.position
        if position < 0 or position >= len(self.items):
            self.position = -1
            return MISSING
        self.position = position + 1
        return self.items[position]


@builtin("list_reverseiterator", hidden=True)
class ReversedListStepper(Stepper[T]):
    items: list[T]
    position: int

    def __init__(self, items: list[T]) -> None:
        self.items = items
        self.position = len(items) - 1

    def _advance(self) -> T:
        position = self.position
        if position < 0 or position >= len(self.items):
            self.position = -1
            return MISSING
        self.position = position - 1
        return self.items[position]


@builtin("tuple_iterator", hidden=True)
class TupleStepper(Stepper[T]):
    items: tuple[T, ...]
    position: int

    def __init__(self, items: tuple[T, ...]) -> None:
        self.items = items
        self.position = 0

    def _advance(self) -> T:
        position = self.position
        if position >= len(self.items):
            return MISSING
        self.position = position + 1
        return self.items[position]


class UserStepper(Stepper[T]):
    """Steps an object that has its own `__next__`."""

    iterator: Any

    def __init__(self, iterator: Any) -> None:
        self.iterator = iterator

    def _advance(self) -> T:
        try:
            return special(self.iterator, "__next__")
        except StopIteration:
            return MISSING


@builtin("iterator", hidden=True)
class IndexStepper(Stepper[T]):
    """Steps an object that has only `__getitem__`."""

    sequence: Any
    position: int

    def __init__(self, sequence: Any) -> None:
        self.sequence = sequence
        self.position = 0

    def _advance(self) -> T:
        position = self.position
        if position < 0:
            return MISSING
        try:
            value = special(self.sequence, "__getitem__", position)
        except (IndexError, StopIteration):
            self.position = -1
            return MISSING
        self.position = position + 1
        return value


@opaque
def iterate(value: Iterable[T]) -> Stepper[T]:
    if is_exact(value, list):
        return ListStepper(cast(list[T], value))
    if is_exact(value, tuple):
        return TupleStepper(cast(tuple[T, ...], value))
    return stepper_of(iterator_of(value))


def iterator_of(value: Any) -> Any:
    """What `iter(value)` gives: a Stepper, or an object with its own `__next__`."""
    iterator = special(value, "__iter__")
    if iterator is MISSING:
        if may_define("__getitem__") and has_special(value, "__getitem__"):
            return IndexStepper(value)
        raise TypeError("'" + type_name(value) + "' object is not iterable")
    return iterator


def stepper_of(iterator: Any) -> Stepper[Any]:
    if is_primitive(iterator, Stepper):
        return cast(Stepper[Any], iterator)
    if may_meet("__next__") and has_special(iterator, "__next__"):
        return UserStepper(iterator)
    raise TypeError("iter() returned non-iterator of type '" + type_name(iterator) + "'")


def raise_dict_changed(growth: int) -> NoReturn:
    if growth != 0:
        raise RuntimeError("dictionary changed size during iteration")
    raise RuntimeError("dictionary keys changed during iteration")


@native("((($1 - $0) * $2) > 0)", effect="none")
def is_before(position: int, stop: int, step: int) -> bool:
    """Whether a range goes on, whichever way it runs."""
    return (stop - position) * step > 0


@native("(1 == 1)", effect="none")
def dict_may_change(owner: object, counts_new_keys: bool, first_size: int) -> bool:
    """The compiler makes it false for a dict that never loses keys, or never gains any either.

    With `counts_new_keys`, it does so too if no key has come or gone since the size was read.
    """
    return True


@native("($0)", effect="none")
def code_for_key(code: Any, key: Any) -> Any:
    """Shows the compiler a key's code, so that a look-up of the key need not make it again."""
    return code
