"""What kind of character a code stands for, and its other case."""

from .character_tables import (
    DECIMAL_CODES,
    LETTER_CODES,
    MARK_CODES,
    OTHER_DIGIT_CODES,
    OTHER_NUMERIC_CODES,
    UNPRINTABLE_CODES,
)
from .decimal_digits import pad_with_zeros
from .number_natives import int_min, int_quotient, int_remainder, is_odd
from .number_parsing import digits_value
from .number_text import radix_text
from .text_natives import substring, text_length, text_precedes


def table_rank(table: str, code: int) -> int:
    """How many of the table's boundaries are at or below the code."""
    key = pad_with_zeros(radix_text(int_min(code, 0xFFFFF), 16), 5)
    low = 0
    high = int_quotient(text_length(table), 5)
    while low < high:
        middle = int_quotient(low + high, 2)
        if text_precedes(key, substring(table, middle * 5, 5)):
            high = middle
        else:
            low = middle + 1
    return low


def in_table(table: str, code: int) -> bool:
    return code >= 128 and is_odd(table_rank(table, code))


def is_printable(code: int) -> bool:
    return code >= 32 and code != 127 and not in_table(UNPRINTABLE_CODES, code)


def is_letter(code: int) -> bool:
    if code < 128:
        return (code >= 97 and code <= 122) or (code >= 65 and code <= 90)
    return in_table(LETTER_CODES, code)


def decimal_value(code: int) -> int:
    """-1 for what is no decimal digit of any script."""
    if code < 128:
        return code - 48 if code >= 48 and code <= 57 else -1
    rank = table_rank(DECIMAL_CODES, code)
    if not is_odd(rank):
        return -1
    return int_remainder(code - digits_value(substring(DECIMAL_CODES, rank * 5 - 5, 5), 16), 10)


def is_decimal(code: int) -> bool:
    return (code >= 48 and code <= 57) or in_table(DECIMAL_CODES, code)


def is_digit(code: int) -> bool:
    if code < 128:
        return code >= 48 and code <= 57
    return in_table(DECIMAL_CODES, code) or in_table(OTHER_DIGIT_CODES, code)


def is_numeric_code(code: int) -> bool:
    return is_digit(code) or in_table(OTHER_NUMERIC_CODES, code)


def is_space(code: int) -> bool:
    if code < 133:
        return code <= 32 and (code >= 28 or (code >= 9 and code <= 13))
    if code >= 0x2000 and code <= 0x205F:
        return code <= 0x200A or is_line_break(code) or code == 0x202F or code == 0x205F
    return code == 0x85 or code == 0xA0 or code == 0x1680 or code == 0x3000


def is_line_break(code: int) -> bool:
    if code < 32:
        return (code >= 10 and code <= 13) or (code >= 28 and code <= 30)
    return code == 0x85 or code == 0x2028 or code == 0x2029


def is_name_start(code: int) -> bool:
    return code == 95 or is_letter(code) or (code >= 0x2160 and code <= 0x2188)


def is_name_part(code: int) -> bool:
    return is_name_start(code) or is_decimal(code) or code == 0xB7 or in_table(MARK_CODES, code)


def case_distance(code: int) -> int:
    """How far a capital is from its small letter, in Latin, Greek, Cyrillic and Armenian; or 0."""
    if code < 0x100:
        is_capital = (code >= 65 and code <= 90) or (code >= 0xC0 and code <= 0xDE)
        return 32 if is_capital and code != 0xD7 else 0
    if code < 0x386:
        if code == 0x178:
            return -121
        if (code >= 0x139 and code <= 0x148) or (code >= 0x179 and code <= 0x17E):
            return 1 if is_odd(code) else 0
        if code >= 0x1CD and code <= 0x1DC:
            return 1 if is_odd(code) else 0
        if code == 0x1A0 or code == 0x1AF:
            return 1
        is_paired = (code < 0x178 and code != 0x130 and code != 0x138) or (
            code >= 0x1F8 and code <= 0x21F
        )
        return 1 if is_paired and not is_odd(code) else 0
    if code < 0x400:
        if code >= 0x391:
            return 32 if code <= 0x3AB and code != 0x3A2 else 0
        if code >= 0x388 and code <= 0x38A:
            return 37
        if code == 0x38E or code == 0x38F:
            return 63
        return 38 if code == 0x386 else 64 if code == 0x38C else 0
    if code < 0x430:
        return 80 if code < 0x410 else 32
    if code >= 0x4C0 and code <= 0x4CF:
        return 15 if code == 0x4C0 else 1 if is_odd(code) and code != 0x4CF else 0
    if code >= 0x531 and code <= 0x556:
        return 48
    if (code >= 0x460 and code <= 0x481) or (code >= 0x48A and code <= 0x52F):
        return 0 if is_odd(code) else 1
    if (code >= 0x1E00 and code <= 0x1E95) or (code >= 0x1EA0 and code <= 0x1EFF):
        return 0 if is_odd(code) else 1
    return 32 if code >= 0xFF21 and code <= 0xFF3A else 0


def capital_code(code: int) -> int:
    if code < 0xB5:
        return code - 32 if code >= 97 and code <= 122 else code
    distances: tuple[int, ...] = (32, 1, 80, 48, 37, 38, 63, 64, 15, -121)
    for distance in distances:
        if case_distance(code - distance) == distance:
            return code - distance
    # These share their capital with another small letter.
    if code == 0xB5 or code == 0x3C2:
        return 0x39C if code == 0xB5 else 0x3A3
    return 73 if code == 0x131 else 83 if code == 0x17F else code


def is_capital(code: int) -> bool:
    return case_distance(code) != 0 or code == 0x130


def is_small_letter(code: int) -> bool:
    return capital_code(code) != code or code == 0xDF or code == 0xAA or code == 0xBA
