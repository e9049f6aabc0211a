"""The exact decimal digits of a float, and their rounding.

A float is `mantissa * 2**exponent`. Its digits are those of a long int, since dividing by two is
multiplying by five and moving the point. Only that product is a long number; the rest is text.
Every float here is finite and not negative.
"""

from .arithmetic import binary_magnitude, power_of_ten, scale_by_two
from .float_pairs import product_error
from .intrinsics import is_classic
from .natives import list_free
from .number_natives import (
    float_abs,
    int_abs,
    int_max,
    int_min,
    int_quotient,
    int_remainder,
    is_odd,
    native_log2,
    native_power,
    power_of_two,
    round_down,
    round_even,
    round_up,
    whole_to_int,
)
from .number_text import int_text
from .text_natives import (
    character_at,
    character_of,
    code_at,
    repeat_text,
    small_int_text,
    text_before,
    text_from,
    text_precedes,
)


def last_bit_exponent(number: float) -> int:
    return -1074 if number == 0 else int_max(binary_magnitude(number) - 53, -1074)


def float_mantissa(number: float, exponent: int) -> int:
    return whole_to_int(scale_by_two(number, -exponent))


def expansion_places(exponent: int) -> int:
    """How many digits of a `decimal_expansion` stand after the point."""
    return int_max(0, 2 - exponent)


def decimal_expansion(mantissa: int, quarters: int, exponent: int) -> str:
    """All digits of `(mantissa + quarters / 4) * 2**exponent`, which is above zero."""
    # Seven digits to a limb, lowest first, so that a limb times 5**12 is still exact.
    limbs: list[int] = [int_remainder(mantissa, 10000000), int_quotient(mantissa, 10000000)]
    multiply_limbs(limbs, 4, quarters)
    steps = int_abs(exponent - 2)
    while steps > 0:
        count = int_min(steps, 12)
        factor = power_of_two(count) if exponent > 2 else round_even(native_power(5, count))
        multiply_limbs(limbs, factor, 0)
        steps -= count
    digits = ""
    for limb in limbs:
        digits = text_from(small_int_text(limb + 10000000), 1) + digits
    if is_classic():
        list_free(limbs)
    return without_leading_zeros(digits)


def multiply_limbs(limbs: list[int], factor: int, carry: int) -> None:
    for index in range(len(limbs)):
        product = limbs[index] * factor + carry
        carry = int_quotient(product, 10000000)
        limbs[index] = product - carry * 10000000
    while carry > 0:
        limbs.append(int_remainder(carry, 10000000))
        carry = int_quotient(carry, 10000000)


def without_leading_zeros(digits: str) -> str:
    start = 0
    while character_at(digits, start) == "0":
        start += 1
    return text_from(digits, start)


def without_trailing_zeros(digits: str) -> str:
    end = len(digits)
    while end > 0 and character_at(digits, end - 1) == "0":
        end -= 1
    return text_before(digits, end)


def pad_with_zeros(digits: str, width: int) -> str:
    return repeat_text("0", width - len(digits)) + digits


def next_digits(digits: str) -> str:
    """The digits of the number that is greater by one."""
    end = len(digits)
    while end > 0 and character_at(digits, end - 1) == "9":
        end -= 1
    zeros = repeat_text("0", len(digits) - end)
    if end == 0:
        return "1" + zeros
    return text_before(digits, end - 1) + character_of(code_at(digits, end - 1) + 1) + zeros


def round_digits(digits: str, count: int) -> str:
    """The first `count` digits, rounded half to even. A carry makes them one more."""
    if count >= len(digits):
        return digits + repeat_text("0", count - len(digits))
    if count < 0:
        return ""
    kept = text_before(digits, count)
    dropped = without_trailing_zeros(text_from(digits, count))
    if dropped == "5":
        return next_digits(kept) if count > 0 and is_odd(code_at(digits, count - 1)) else kept
    return next_digits(kept) if code_at(digits, count) >= 53 else kept


def nearest_to_product(number: float, scale: float) -> int:
    """For a product below 1e15. One that was rounded onto a half is decided by what it lost."""
    product = number * scale
    if product - round_down(product) != 0.5:
        return round_even(product)
    lost = product_error(number, scale)
    return (
        round_up(product) if lost > 0 else round_down(product) if lost < 0 else round_even(product)
    )


def fixed_digits(number: float, places: int) -> str:
    """The digits of the int nearest to `number * 10**places`; none for zero."""
    if places >= 0 and places <= 22:
        scale = power_of_ten(places)
        if number * scale < 1e15:
            nearest = nearest_to_product(number, scale)
            return int_text(nearest) if nearest > 0 else ""
    if number == 0:
        return ""
    exponent = last_bit_exponent(number)
    digits = decimal_expansion(float_mantissa(number, exponent), 0, exponent)
    return round_digits(digits, len(digits) - expansion_places(exponent) + places)


def significant_digits(number: float, count: int) -> tuple[str, int]:
    """That many digits, and how many digits the number has before its point (0.05 has -1)."""
    if number == 0:
        return repeat_text("0", count), 1
    point = round_down(native_log2(number) * 0.30103) + 1  # or one off, which shows below
    if count <= 14 and 0 <= count - point <= 22:
        scale = power_of_ten(count - point)
        limit = power_of_ten(count)
        if limit <= number * scale * 10 and number * scale + 1 < limit:
            return int_text(nearest_to_product(number, scale)), point
    exponent = last_bit_exponent(number)
    digits = decimal_expansion(float_mantissa(number, exponent), 0, exponent)
    rounded = round_digits(digits, count)
    point = len(digits) - expansion_places(exponent) + len(rounded) - count
    return text_before(rounded, count), point


def long_digits(number: float, scale: float) -> str:
    """`shortest_digits` of a number that needs 16 or 17, or "" where that is a close call.

    The scale is an exact power of ten that puts 16 digits before the point.
    """
    exponent = last_bit_exponent(number)
    product = number * scale
    high = round_down(product / 1e8)
    rest = product - high * 1e8 + product_error(number, scale)
    low = round_even(rest)
    # What is nearer than half of the number's last bit is read as the number.
    excess = float_abs(rest - low) - scale_by_two(scale, exponent - 1)
    unit = 100000000
    if excess > 0:
        rest *= 10
        low = round_even(rest)
        unit *= 10
    is_close = float_abs(excess) < 0.0001 or float_abs(rest - low) > 0.4999
    is_edge = float_mantissa(number, exponent) == 4503599627370496
    if is_close or is_edge or low <= 0 or low >= unit:
        return ""
    return small_int_text(high) + text_from(int_text(unit + low), 1)


def shortest_digits(number: float) -> tuple[str, int]:
    """The fewest digits that are read back as this number, and the point as above."""
    if number == 0:
        return "0", 1
    exponent = last_bit_exponent(number)
    mantissa = float_mantissa(number, exponent)
    # What lies between the halfway points to the two neighbours is read as this number. Below a
    # power of two the neighbour is twice as near.
    is_edge = mantissa == 4503599627370496 and exponent > -1074
    high = "0" + decimal_expansion(mantissa, 2, exponent)
    width = len(high)
    low = pad_with_zeros(decimal_expansion(mantissa, -1 if is_edge else -2, exponent), width)
    exact = pad_with_zeros(decimal_expansion(mantissa, 0, exponent), width)
    takes_ties = not is_odd(mantissa)
    # With all 53 bits, at most one number of 15 digits lies between them.
    count = 16 if mantissa >= 4503599627370496 else 2
    while count < width:
        zeros = repeat_text("0", width - count)
        below = text_before(exact, count) + zeros
        above = next_digits(text_before(exact, count)) + zeros
        below_fits = text_precedes(low, below) or (takes_ties and low == below)
        above_fits = text_precedes(above, high) or (takes_ties and above == high)
        if below_fits or above_fits:
            nearest = round_digits(exact, count) + zeros
            exact = nearest if below_fits and above_fits else below if below_fits else above
            break
        count += 1
    digits = without_leading_zeros(exact)
    return without_trailing_zeros(digits), len(digits) - expansion_places(exponent)
