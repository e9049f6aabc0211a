"""Hashes, and the strings that stand for keys in a table.

A key's *code* is a string that equal keys share and other keys do not. On classic a string is
its own code, and every other code starts with a Unicode noncharacter, which text does not contain.
A key with its own `__eq__` has no code; `HashIndex` finds the entry that it equals.
"""

from typing import Any, NoReturn, cast

from .class_objects import Type, id_of_class
from .conversions import type_name, unwrap
from .frozen_sets import FrozenSet
from .intrinsics import (
    Number,
    builtin,
    has_custom_keys,
    has_own_equality,
    has_special,
    is_classic,
    is_exact,
    is_tagged,
    native,
    seldom,
    special,
)
from .keyed_natives import marked_code, text_key_code
from .natives import (
    bare_number,
    is_bare_number,
    is_bare_string,
    is_int,
    serial_of,
    tuple_field,
    type_id,
    unbox_number,
)
from .number_natives import (
    INT_LIMIT,
    float_abs,
    int_remainder,
    is_finite,
    is_not_a_number,
    is_whole,
    round_down,
    whole_to_int,
)
from .number_text import int_text

DIGIT_BASE = 1073741824

# Two ints whose sizes add up to less have a short code. src/ranges/rewrite.c knows this number.
PAIR_LIMIT = 16384

# Kept in a variable, as classic can spell the mark only with `chr`.
PAIR_MARK: str = marked_code(",")


@native("(((ceil($0) - floor($0)) == 0) && (abs($0) < 1000000000))", effect="none")
def is_small_whole(number: Number) -> bool:
    return is_whole(number) and abs(number) < 1000000000


@native("string($0)", effect="none")
def small_code(number: Number) -> str:
    """For a number that passed `is_small_whole`."""
    return str(int(number))


def raise_unhashable(value: object) -> NoReturn:
    raise TypeError("unhashable type: '" + type_name(value) + "'")


@builtin("hash")
def hash_of(value: object, /) -> int:
    result = value
    if not is_int(value):
        if not has_special(value, "__hash__"):
            raise_unhashable(value)
        result = unwrap(special(value, "__hash__"))
        if type_id(result) != 1 and type_id(result) != 2:
            raise TypeError("__hash__ method should return an integer")
    return int_hash(whole_to_int(unbox_number(result)))


def int_hash(number: int) -> int:
    return -2 if number == -1 else number


def combine_hashes(first: int, second: int) -> int:
    """`first` has 31 bits at most, as the result does, so nothing is rounded."""
    return int_remainder(first * 1000003 + int_remainder(second, 2147483647), 2147483647)


def key_code(key: object) -> str | None:
    if is_bare_string(key):
        return text_key_code(cast(str, key))
    if is_bare_number(key) and is_small_whole(bare_number(key)):
        return marked_code(small_code(bare_number(key)))
    if is_exact(key, tuple):
        items = cast(tuple[Any, ...], key)
        if len(items) == 2:
            x = coordinate_of(tuple_field(items, 0))
            y = coordinate_of(tuple_field(items, 1))
            if abs(x) + abs(y) < PAIR_LIMIT:
                return narrow_pair_key_code(x, y)
        part = tuple_code(items)
    elif has_special(key, "__pygml_key__"):
        return key_code(special(key, "__pygml_key__"))
    else:
        part = part_code(key)
    return None if part is None else marked_code(part)


def int_key_code(key: int) -> str:
    return narrow_int_key_code(key) if abs(key) < 1000000000 else wide_int_key_code(key)


def narrow_int_key_code(key: int) -> str:
    return marked_code(small_code(key))


@seldom
def wide_int_key_code(key: int) -> str:
    return marked_code(int_text(key))


def pair_key_code(x: int, y: int) -> str:
    if abs(x) + abs(y) < PAIR_LIMIT:
        return narrow_pair_key_code(x, y)
    return wide_pair_key_code(x, y)


def narrow_pair_key_code(x: int, y: int) -> str:
    """A position takes one number, as turning numbers into text is what costs."""
    return (PAIR_MARK if is_classic() else ",") + small_code(x * (2 * PAIR_LIMIT) + y)


def coordinate_of(item: object) -> int:
    """The int that the item equals, or else PAIR_LIMIT."""
    if is_bare_number(item):
        number = bare_number(item)
    elif 1 <= type_id(item) <= 3:
        number = unbox_number(item)
    elif has_special(item, "__pygml_key__"):
        return coordinate_of(special(item, "__pygml_key__"))
    else:
        return PAIR_LIMIT
    return whole_to_int(number) if is_whole(number) else PAIR_LIMIT


@seldom
def wide_pair_key_code(x: int, y: int) -> str:
    return marked_code("(") + int_text(x) + "," + int_text(y)


@native(modern='($0[$$ "_py_code"] ?? _py_identity_code($0))', effect="none")
def kept_identity_code(record: object) -> str:
    return "@" + small_code(serial_of(record))


@native(classic="$0[2]", effect="reads")
def serial_or_zero(record: object) -> int:
    return serial_of(record)


def identity_code(key: object) -> str:
    if not is_classic():
        return kept_identity_code(key)
    serial = serial_or_zero(key)
    if serial == 0:
        serial = serial_of(key)
    return "@" + small_code(serial)


def class_code(id: int) -> str:
    return "c" + small_code(id)


def tuple_code(items: tuple[Any, ...]) -> str | None:
    """Without its closing bracket, which a whole key can do without."""
    code = "("
    separator = ""
    for item in items:
        if is_bare_number(item) and is_small_whole(bare_number(item)):
            code += separator + small_code(bare_number(item))
        else:
            part = part_code(item)
            if part is None:
                return None
            code += separator + part
        separator = ","
    return code


def text_code(text: str) -> str:
    return "s" + small_code(len(text)) + ":" + text


def part_code(key: object) -> str | None:
    """A code without its mark, whose end can be told when more text follows it."""
    id = type_id(key)
    if id == 4:
        return text_code(cast(str, key))
    if id == 0:
        return "n"
    if id <= 2:
        return int_text(whole_to_int(unbox_number(key)))
    if is_tagged(float) and id == 3:
        return number_code(unbox_number(key))
    if is_exact(key, tuple):
        code = tuple_code(cast(tuple[Any, ...], key))
        return None if code is None else code + ")"
    if is_exact(key, Type):
        return class_code(id_of_class(cast(Type, key)))
    if is_exact(key, FrozenSet):
        return cast(FrozenSet[Any], key)._key_code()
    if has_special(key, "__pygml_key__"):
        return part_code(special(key, "__pygml_key__"))
    if not has_special(key, "__hash__"):
        raise_unhashable(key)
    if has_custom_keys() and has_own_equality(key):
        return None
    return identity_code(key)


def number_code(number: Number) -> str:
    """Exact for every double, and the same as an int's where an int can be equal to it."""
    rest = float_abs(number)
    if is_whole(number) and rest < INT_LIMIT:
        return int_text(whole_to_int(number))
    if is_not_a_number(number):
        return "nan"
    code = "-" if number < 0 else "+"
    if not is_finite(number):
        return code + "inf"
    while rest >= DIGIT_BASE:
        rest /= DIGIT_BASE
        code += "*"
    while rest > 0:
        digit = round_down(rest)
        code += small_code(digit) + "."
        rest = (rest - digit) * DIGIT_BASE
    return code
