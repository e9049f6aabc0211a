"""Slicing, joining, padding and translating text."""

from collections.abc import Iterable
from typing import Any, cast

from .conversions import as_str, type_name, unwrap
from .decimal_digits import pad_with_zeros
from .exceptions import raise_type_error
from .integers import integer_value, is_integer_value
from .intrinsics import holds_only, is_classic, is_exact, only_reads, seldom, specialised
from .natives import is_bare_string
from .number_natives import int_max, int_quotient, int_remainder, is_odd
from .number_parsing import without_sign
from .number_text import int_text
from .representation import checked_character
from .sequences import is_iterable
from .slices import slice_start, slice_step, slice_stop
from .text_natives import (
    character_at,
    code_at,
    code_of,
    is_empty_text,
    modern_join,
    repeat_text,
    substring,
    text_before,
    text_from,
    text_length,
)

# GML takes positions as ints of 32 bits.
LONGEST_TEXT = 1073741824


@specialised
def slice_text(text: str, start: int | None, stop: int | None, step: int | None) -> str:
    if step is not None:
        return stepped_text(text, start, stop, step)
    first = 0 if start is None else start
    return text_after(text, first) if stop is None else text_between(text, first, stop)


def text_bound(text: str, index: int) -> int:
    return max(0, index + text_length(text)) if index < 0 else min(index, LONGEST_TEXT)


def text_after(text: str, start: int) -> str:
    return text_from(text, text_bound(text, start))


def text_between(text: str, start: int, stop: int) -> str:
    first = text_bound(text, start)
    return substring(text, first, max(0, text_bound(text, stop) - first))


def stepped_text(text: str, start: int | None, stop: int | None, step: int) -> str:
    length = text_length(text)
    first = slice_start(start, slice_step(step), length)
    last = slice_stop(stop, step, length)
    result = ""
    while (last - first) * step > 0:
        result += character_at(text, first)
        first += step
    return result


def join_pieces(separator: str, pieces: list[str]) -> str:
    if not is_classic():
        return "" if len(pieces) == 0 else modern_join(separator, pieces)
    count = len(pieces)
    if count == 0:
        return ""
    if count > 64:
        return join_in_runs(separator, pieces)
    result = pieces[0]
    if is_empty_text(separator):
        for position in range(1, count):
            result += pieces[position]
    else:
        for position in range(1, count):
            result += separator + pieces[position]
    return result


def join_in_runs(separator: str, pieces: list[str]) -> str:
    """Each sum copies its text, so the pieces first gather in a short run."""
    result = pieces[0]
    for start in range(1, len(pieces), 64):
        run = ""
        for position in range(start, min(start + 64, len(pieces))):
            run += separator + pieces[position]
        result += run
    return result


@specialised
@only_reads
def join_text(separator: str, items: Iterable[object]) -> str:
    if not is_iterable(items):
        raise_type_error("can only join an iterable")
    if holds_only(items, str):
        return join_pieces(separator, cast(list[str], items))
    pieces: list[str] = []
    for item in items:
        pieces.append(cast(str, item) if is_bare_string(item) else joined_piece(item, len(pieces)))
    return join_pieces(separator, pieces)


def joined_piece(item: object, position: int) -> str:
    if not is_bare_string(unwrap(item)):
        place = "sequence item " + int_text(position)
        raise_type_error(place + ": expected str instance, " + type_name(item) + " found")
    return cast(str, unwrap(item))


def fill_of(fill: str, count: int) -> str:
    if text_length(fill) != 1:
        raise_type_error("The fill character must be exactly one character long")
    return repeat_text(fill, count)


def centered_text(text: str, width: int, fill: str) -> str:
    margin = int_max(0, width - text_length(text))
    left = int_quotient(margin + 1 if is_odd(width) else margin, 2)
    return fill_of(fill, left) + text + repeat_text(fill, margin - left)


def zero_filled_text(text: str, width: int) -> str:
    """Both signs come before the full stop."""
    return zero_filled_numeral(text, width) if text < "." else pad_with_zeros(text, width)


@seldom
def zero_filled_numeral(text: str, width: int) -> str:
    digits = without_sign(text)
    sign = text_before(text, text_length(text) - text_length(digits))
    return sign + pad_with_zeros(digits, width - text_length(sign))


def expanded_text(text: str, tab_size: int) -> str:
    result = ""
    column = 0
    for character in text:
        if character != "\t":
            result += character
            column = 0 if character == "\n" or character == "\r" else column + 1
        elif tab_size > 0:
            result += repeat_text(" ", tab_size - int_remainder(column, tab_size))
            column = 0
    return result


def translated_text(text: str, table: Any) -> str:
    result = ""
    for character in text:
        code = code_of(character)
        if is_exact(table, dict):
            image = cast(dict[Any, Any], table).get(code, character)
        else:
            image = image_in_table(table, code)
        if is_bare_string(unwrap(image)):
            result += as_str(image)
        elif is_integer_value(image):
            if integer_value(image) < 0 or integer_value(image) > 0x10FFFF:
                raise ValueError("character mapping must be in range(0x110000)")
            result += checked_character(integer_value(image))
        elif image is not None:
            raise_type_error("character mapping must return integer, None or str")
    return result


def image_in_table(table: Any, code: int) -> Any:
    try:
        return table[code]
    except LookupError:
        return code


def translation_table(source: Any, target: str | None, deleted: str) -> dict[Any, Any]:
    table: dict[Any, Any] = {}
    if target is None:
        if not is_exact(source, dict):
            raise_type_error("if you give only one argument to maketrans it must be a dict")
        for key, image in cast(dict[Any, Any], source).items():
            if is_bare_string(unwrap(key)):
                if text_length(as_str(key)) != 1:
                    raise ValueError("string keys in translate table must be of length 1")
                table[code_of(as_str(key))] = image
            elif is_integer_value(key):
                table[key] = image
            else:
                raise_type_error("keys in translate table must be strings or integers")
        return table
    characters = as_str(source)
    if text_length(characters) != text_length(target):
        raise ValueError("the first two maketrans arguments must have equal length")
    for index in range(text_length(characters)):
        table[code_at(characters, index)] = code_at(target, index)
    for character in deleted:
        table[code_of(character)] = None
    return table
