"""Numbers as `repr` shows them. GML's `string` is trusted with ints of nine digits only."""

from .arithmetic import exact_int
from .decimal_digits import long_digits, pad_with_zeros, shortest_digits
from .intrinsics import Number, seldom
from .number_natives import (
    float_abs,
    has_minus_sign,
    int_abs,
    int_quotient,
    int_remainder,
    is_finite,
    is_not_a_number,
    is_whole,
    round_even,
    whole_to_int,
)
from .text_natives import character_at, repeat_text, small_int_text, text_before, text_from


def int_text(number: int) -> str:
    return small_int_text(number) if int_abs(number) < 1000000000 else long_int_text(number)


@seldom
def long_int_text(number: int) -> str:
    size = int_abs(number)
    high = small_int_text(int_quotient(exact_int(size), 1000000000))
    low = text_from(small_int_text(int_remainder(size, 1000000000) + 1000000000), 1)
    return ("-" if number < 0 else "") + high + low


def radix_text(number: int, radix: int) -> str:
    """The number is not negative."""
    rest = exact_int(number)
    digits = ""
    while True:
        digits = character_at("0123456789abcdef", int_remainder(rest, radix)) + digits
        rest = int_quotient(rest, radix)
        if rest == 0:
            return digits


def number_text(number: Number) -> str:
    return int_text(whole_to_int(number)) if is_whole(number) else float_text(number)


def float_text(number: float) -> str:
    if is_not_a_number(number):
        return "nan"
    sign = "-" if has_minus_sign(number) else ""
    size = float_abs(number)
    if not is_finite(size):
        return sign + "inf"
    if size < 1e15 and is_whole(size):
        return sign + int_text(whole_to_int(size)) + ".0"
    if size >= 0.0001:
        # Dividing two exact numbers rounds as reading the digits would.
        scale = 10.0
        places = 1
        while size * scale < 1e15:
            scaled = round_even(size * scale)
            if scaled / scale == size:
                return sign + with_point(int_text(scaled), places)
            scale *= 10
            places += 1
        digits = long_digits(size, scale) if size < 1e15 else ""
        if digits != "":
            return sign + with_point(digits, places + len(digits) - 16)
    digits, point = shortest_digits(size)
    if point < -3 or point > 16:
        return sign + with_point(digits, len(digits) - 1) + exponent_text(point - 1)
    if point >= len(digits):
        return sign + digits + repeat_text("0", point - len(digits)) + ".0"
    return sign + with_point(digits, len(digits) - point)


def with_point(digits: str, places: int) -> str:
    """Puts a point before the last `places` digits, if there are to be any."""
    padded = pad_with_zeros(digits, places + 1)
    if places == 0:
        return padded
    split = len(padded) - places
    return text_before(padded, split) + "." + text_from(padded, split)


def exponent_text(exponent: int) -> str:
    return ("e-" if exponent < 0 else "e+") + pad_with_zeros(small_int_text(int_abs(exponent)), 2)
