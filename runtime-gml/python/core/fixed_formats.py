"""The common formats, for a specification that the compiler has read already."""

from .decimal_digits import fixed_digits
from .intrinsics import seldom
from .number_builtins import prefixed_text
from .number_natives import (
    float_abs,
    has_few_digits,
    has_minus_sign,
    int_max,
    int_quotient,
    is_finite,
    is_not_a_number,
    round_even,
    rounds_plainly,
)
from .number_text import int_text, with_point
from .text_editing import zero_filled_text
from .text_natives import (
    character_at,
    position_of,
    repeat_text,
    short_decimal_text,
    small_int_text,
    text_before,
    text_from,
    text_length,
)


@seldom
def fixed_point_text(number: float, places: int) -> str:
    if is_not_a_number(number):
        return "nan"
    sign = "-" if has_minus_sign(number) else ""
    if not is_finite(number):
        return sign + "inf"
    return sign + with_point(fixed_digits(float_abs(number), places), places)


def short_fixed_point_text(number: float, places: int, scale: float) -> str:
    """The scale is `10**places`."""
    product = number * scale
    whole = round_even(product)
    if rounds_plainly(product, whole) or has_few_digits(number):
        return short_decimal_text(whole / scale, places)
    return fixed_point_text(number, places)


def zero_filled_int(number: int, width: int) -> str:
    if 0 <= number < 1000000000:
        return aligned_right(small_int_text(number), width, "0")
    return zero_filled_text(int_text(number), width)


def with_commas(numeral: str) -> str:
    start = 1 if character_at(numeral, 0) == "-" else 0
    end = position_of(numeral + ".", ".")
    while end - start > 3:
        end -= 3
        numeral = text_before(numeral, end) + "," + text_from(numeral, end)
    return numeral


def signed_radix_text(number: int, radix: int) -> str:
    return prefixed_text(number, "", radix)


def with_plus_sign(numeral: str) -> str:
    return numeral if character_at(numeral, 0) == "-" else "+" + numeral


def aligned_left(text: str, width: int, fill: str) -> str:
    return text + repeat_text(fill, width - text_length(text))


def aligned_right(text: str, width: int, fill: str) -> str:
    return repeat_text(fill, width - text_length(text)) + text


def aligned_centrally(text: str, width: int, fill: str) -> str:
    margin = int_max(0, width - text_length(text))
    left = int_quotient(margin, 2)
    return repeat_text(fill, left) + text + repeat_text(fill, margin - left)
