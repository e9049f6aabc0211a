"""Ints and floats from text. A float is the one nearest to the digits, as in CPython."""

from .arithmetic import exact_int, power_of_ten, scale_by_two
from .byte_data import byte_data, is_byte_string, quote_bytes, stand_in_text
from .characters import decimal_value
from .conversions import as_str, unwrap
from .decimal_digits import (
    decimal_expansion,
    expansion_places,
    float_mantissa,
    last_bit_exponent,
    pad_with_zeros,
    without_leading_zeros,
    without_trailing_zeros,
)
from .natives import is_bare_string
from .number_natives import (
    INFINITY,
    LARGEST_FLOAT,
    int_abs,
    int_min,
    int_quotient,
    int_to_float,
    is_finite,
    is_odd,
    native_power,
    not_a_number,
    with_sign,
)
from .number_text import int_text, radix_text
from .representation import quote_text
from .text_natives import (
    ascii_lower,
    character_at,
    code_of,
    digits_in,
    is_ascii_text,
    position_of,
    replace_all,
    small_int_text,
    text_before,
    text_from,
    text_length,
    text_precedes,
    value_of_digits,
)
from .text_search import strip_text


def is_text_or_bytes(value: object) -> bool:
    return is_bare_string(unwrap(value)) or is_byte_string(value)


def numeral_of(value: object) -> str:
    """A str or bytes without the space around it, in lower case and with ASCII digits."""
    text = stand_in_text(byte_data(value)) if is_byte_string(value) else as_str(value)
    text = strip_text(text, None, True, True)
    if is_ascii_text(text):
        return ascii_lower(text)
    numeral = ""
    for character in text:
        digit = decimal_value(code_of(character))
        numeral += small_int_text(digit) if digit >= 0 else lower_ascii_only(character)
    return numeral


def lower_ascii_only(character: str) -> str:
    return ascii_lower(character) if code_of(character) < 128 else character


def without_sign(numeral: str) -> str:
    first = character_at(numeral, 0)
    return text_from(numeral, 1) if first == "-" or first == "+" else numeral


def digit_value(code: int) -> int:
    """36 for what is no digit in any base."""
    if code >= 48 and code <= 57:
        return code - 48
    if code >= 97 and code <= 122:
        return code - 87
    return code - 55 if code >= 65 and code <= 90 else 36


def plain_digits(text: str, radix: int) -> str:
    """The digits without the underscores between them; "" if the text is anything else."""
    follows_digit = False
    for character in text:
        if digit_value(code_of(character)) < radix:
            follows_digit = True
        elif character == "_" and follows_digit:
            follows_digit = False
        else:
            return ""
    return replace_all(text, "_", "") if follows_digit else ""


def digits_value(digits: str, radix: int) -> int:
    number = 0
    for character in digits:
        number = number * radix + digit_value(code_of(character))
    return number


def parse_int(value: object, base: int) -> int:
    numeral = numeral_of(value)
    body = without_sign(numeral)
    prefix = text_before(body, 2)
    named = 16 if prefix == "0x" else 8 if prefix == "0o" else 2 if prefix == "0b" else 0
    radix = base
    if named != 0 and (base == 0 or base == named):
        radix = named
        body = text_from(body, 3 if character_at(body, 2) == "_" else 2)
    elif base == 0:
        # A leading zero is allowed only where all digits are zero.
        radix = 1 if character_at(body, 0) == "0" else 10
    digits = plain_digits(body, radix)
    if digits == "":
        shown = quote_numeral(value)
        raise ValueError("invalid literal for int() with base " + int_text(base) + ": " + shown)
    number = exact_int(digits_value(digits, radix))
    return -number if character_at(numeral, 0) == "-" else number


def text_to_int(text: str) -> int:
    if text != "" and text_length(text) <= 9 and digits_in(text) == text:
        return value_of_digits(text)
    return parse_int(text, 10)


def quote_numeral(value: object) -> str:
    return quote_bytes(byte_data(value)) if is_byte_string(value) else quote_text(as_str(value))


def split_numeral(body: str, marker: str, radix: int) -> tuple[str, int, int]:
    """The digits, how many stand after the point, and the exponent. No digits if it is invalid."""
    exponent = 0
    split = position_of(body, marker)
    if split >= 0:
        power = plain_digits(without_sign(text_from(body, split + 1)), 10)
        if power == "":
            return "", 0, 0
        exponent = int_min(digits_value(power, 10), 1000000000)
        if character_at(body, split + 1) == "-":
            exponent = -exponent
        body = text_before(body, split)
    split = position_of(body, ".")
    if split < 0:
        return plain_digits(body, radix), 0, exponent
    whole = plain_digits(text_before(body, split), radix)
    fraction = plain_digits(text_from(body, split + 1), radix)
    if (whole == "" and split > 0) or (fraction == "" and split + 1 < len(body)):
        return "", 0, 0
    return whole + fraction, len(fraction), exponent


def parse_float(value: object) -> float:
    numeral = numeral_of(value)
    body = without_sign(numeral)
    if body == "nan":
        return not_a_number()
    size = INFINITY
    if body != "inf" and body != "infinity":
        digits, places, exponent = split_numeral(body, "e", 10)
        if digits == "":
            raise ValueError("could not convert string to float: " + quote_numeral(value))
        size = decimal_to_float(digits, exponent - places)
    return with_sign(size, character_at(numeral, 0) == "-")


def text_to_float(text: str) -> float:
    digits = digits_in(text)
    count = text_length(digits)
    if count > 0 and count <= 9 and text_length(text) <= count + 1:
        point = position_of(text, ".")
        if point >= 0 or digits == text:
            return value_of_digits(digits) / power_of_ten(count - point if point >= 0 else 0)
    return parse_float(text)


def decimal_to_float(digits: str, exponent: int) -> float:
    """The float nearest to `int(digits) * 10**exponent`."""
    digits = without_leading_zeros(digits)
    count = len(digits)
    if count <= 15 and int_abs(exponent) <= 22:
        number = int_to_float(digits_value(digits, 10))
        scale = power_of_ten(int_abs(exponent))
        return number / scale if exponent < 0 else number * scale
    point = count + exponent
    if count == 0 or point < -330:
        return 0.0
    if point > 310:
        return INFINITY
    power = point - int_min(count, 17)
    half = int_quotient(power, 2)
    estimate = digits_value(text_before(digits, 17), 10) * native_power(10, half)
    estimate *= native_power(10, power - half)
    # The estimate is off by a few floats at most.
    if not is_finite(estimate):
        estimate = LARGEST_FLOAT
    while estimate > 0 and not rounds_above(digits, point, float_below(estimate)):
        estimate = float_below(estimate)
    while is_finite(estimate) and rounds_above(digits, point, estimate):
        estimate += native_power(2, last_bit_exponent(estimate))
    return estimate


def float_below(number: float) -> float:
    """The next float towards zero from a finite number above it."""
    exponent = last_bit_exponent(number)
    if float_mantissa(number, exponent) == 4503599627370496 and exponent > -1074:
        exponent -= 1
    return number - native_power(2, exponent)


def rounds_above(digits: str, point: int, number: float) -> bool:
    """Whether `0.digits * 10**point` is read as a greater float than this one."""
    exponent = last_bit_exponent(number)
    mantissa = float_mantissa(number, exponent)
    halfway = decimal_expansion(mantissa, 2, exponent)
    halfway_point = len(halfway) - expansion_places(exponent)
    if point != halfway_point:
        return point > halfway_point
    halfway = without_trailing_zeros(halfway)
    digits = without_trailing_zeros(digits)
    return is_odd(mantissa) if digits == halfway else text_precedes(halfway, digits)


def parse_hex_float(text: str) -> float:
    numeral = numeral_of(text)
    body = without_sign(numeral)
    if body == "nan" or body == "inf" or body == "infinity":
        return parse_float(numeral)
    if text_before(body, 2) == "0x":
        body = text_from(body, 2)
    digits, places, exponent = split_numeral(body, "p", 16)
    if digits == "" or position_of(body, "_") >= 0:
        raise ValueError("invalid hexadecimal floating-point string")
    bits = ""
    for character in digits:
        bits += pad_with_zeros(radix_text(digit_value(code_of(character)), 2), 4)
    size = bits_to_float(without_leading_zeros(bits), exponent - 4 * places)
    if not is_finite(size):
        raise OverflowError("hexadecimal value too large to represent as a float")
    return with_sign(size, character_at(numeral, 0) == "-")


def bits_to_float(bits: str, exponent: int) -> float:
    """The float nearest to `int(bits, 2) * 2**exponent`. The first bit is set."""
    count = int_min(len(bits), int_min(53, len(bits) + exponent + 1074))
    if bits == "" or count < 0:
        return 0.0
    mantissa = digits_value(text_before(bits, count), 2)
    dropped = without_trailing_zeros(text_from(bits, count))
    if character_at(dropped, 0) == "1" and (dropped != "1" or is_odd(mantissa)):
        mantissa += 1
    return scale_by_two(int_to_float(mantissa), exponent + len(bits) - count)
