"""The `hash` built-in, which tables need only for keys that have no code."""

from typing import NoReturn, cast

from .conversions import type_name, unwrap
from .intrinsics import builtin, has_special, special, specialised
from .natives import is_int, type_id, unbox_number
from .number_natives import int_remainder, unsigned_zero, whole_to_int


def raise_unhashable(value: object) -> NoReturn:
    raise TypeError("unhashable type: '" + type_name(value) + "'")


@builtin("hash")
def hash_of(value: object, /) -> int:
    if is_int(value):
        return int_hash(whole_to_int(unbox_number(value)))
    if not has_special(value, "__hash__"):
        raise_unhashable(value)
    return as_hash(special(value, "__hash__"))


@specialised
def as_hash(result: object) -> int:
    """Of what a `__hash__` gave."""
    if is_int(result):
        return int_hash(unsigned_zero(cast(int, result)))
    number = unwrap(result)
    if type_id(number) != 1 and type_id(number) != 2:
        raise TypeError("__hash__ method should return an integer")
    return int_hash(whole_to_int(unbox_number(number)))


def int_hash(number: int) -> int:
    return -2 if number == -1 else number


def combine_hashes(first: int, second: int) -> int:
    """`first` has 31 bits at most, as the result does, so nothing is rounded."""
    return int_remainder(first * 1000003 + int_remainder(second, 2147483647), 2147483647)
