"""Division, remainders, powers and rounding of raw numbers, with Python's signs and errors."""

from typing import NoReturn

from .conversions import is_nonzero
from .exceptions import give_up
from .intrinsics import Number, seldom
from .number_natives import (
    INFINITY,
    INT_LIMIT,
    float_abs,
    float_remainder,
    has_minus_sign,
    int_abs,
    int_min,
    int_quotient,
    int_remainder,
    int_to_float,
    is_finite,
    is_moderate,
    is_not_a_number,
    is_odd,
    is_whole,
    native_log2,
    native_power,
    not_a_number,
    round_down,
    round_even,
    round_up,
    unsigned_zero,
    whole_to_int,
    with_sign,
)


def raise_zero_division(message: str) -> NoReturn:
    raise ZeroDivisionError(message)


def raise_int_overflow() -> NoReturn:
    raise OverflowError("int too large: pygml's ints are exact only below 2**53")


def exact_int(number: int) -> int:
    """The number, whose digits are about to matter."""
    if int_abs(number) < INT_LIMIT:
        return number
    raise_int_overflow()


def finite_int(number: int) -> int:
    """The number, which would pass for a float if it had grown to infinity."""
    if is_finite(number):
        return number
    raise_int_overflow()


def int_floordiv(a: int, b: int) -> int:
    if b == 0:
        raise_zero_division("integer division or modulo by zero")
    if int_abs(a) < INT_LIMIT:
        return unsigned_zero(int_quotient(a, b))
    raise_int_overflow()


def int_mod(a: int, b: int) -> int:
    if b == 0:
        raise_zero_division("integer modulo by zero")
    if int_abs(a) < INT_LIMIT:
        rest = int_remainder(a, b)
        return rest + b if rest * b < 0 else unsigned_zero(rest)
    raise_int_overflow()


def int_truediv(a: int, b: int) -> float:
    if b == 0:
        raise_zero_division("division by zero")
    return int_to_float(a) / b


def float_truediv(a: float, b: float) -> float:
    if not is_nonzero(b):
        raise_zero_division("float division by zero")
    return a / b


def float_mod(a: float, b: float) -> float:
    if is_moderate(b) and is_finite(a):
        rest = float_remainder(a, b)
        return rest + b if rest < 0 else rest + 0.0
    return unusual_mod(a, b)


@seldom
def unusual_mod(a: float, b: float) -> float:
    if not is_nonzero(b):
        raise_zero_division("float modulo")
    if not is_finite(a) or is_not_a_number(b):
        return not_a_number()
    rest = float_remainder(a, b) if is_finite(b) else a
    if not is_nonzero(rest):
        return with_sign(0.0, b < 0)
    return rest if (rest < 0) == (b < 0) else rest + b


def float_floordiv(a: float, b: float) -> float:
    """Not `floor(a / b)`: that quotient is rounded, so 1 // 0.1 would be 10 and not 9."""
    if is_moderate(a) and is_moderate(b):
        return int_to_float(round_even((a - float_remainder(a, b)) / b))
    return unusual_floordiv(a, b)


@seldom
def unusual_floordiv(a: float, b: float) -> float:
    if not is_nonzero(b):
        raise_zero_division("float floor division by zero")
    if not is_finite(a) or is_not_a_number(b):
        return not_a_number()
    rest = float_remainder(a, b) if is_finite(b) else a
    quotient = (a - rest) / b
    if is_nonzero(rest) and (rest < 0) != (b < 0):
        quotient -= 1
    if not is_nonzero(quotient):
        return with_sign(0.0, has_minus_sign(a / b))
    if not is_finite(quotient):
        return quotient
    whole = int_to_float(round_down(quotient))
    return whole + 1 if quotient - whole > 0.5 else whole


def number_floordiv(a: Number, b: Number) -> Number:
    if is_whole(a) and is_whole(b):
        return int_floordiv(whole_to_int(a), whole_to_int(b))
    return float_floordiv(a, b)


def number_mod(a: Number, b: Number) -> Number:
    if is_whole(a) and is_whole(b):
        return int_mod(whole_to_int(a), whole_to_int(b))
    return float_mod(a, b)


def int_pow(base: int, exponent: int) -> int:
    """The exponent is not negative. GML does not promise an exact `power`, but a near one."""
    if base > 0:
        estimate = native_power(base, exponent)
        if is_moderate(estimate):
            return round_even(estimate)
    return multiplied_out(base, exponent)


def power_of_ints(base: int, exponent: int) -> Number:
    return int_pow(base, exponent) if exponent >= 0 else float_pow(base, exponent)


@seldom
def multiplied_out(base: int, exponent: int) -> int:
    result = 1
    factor = base
    rest = exponent
    while rest > 0:
        if is_odd(rest):
            result *= factor
        rest = int_quotient(rest, 2)
        factor *= factor
    if int_abs(result) < INT_LIMIT:
        return result
    # Each of those products was rounded, and `power` rounds only once.
    magnitude = native_power(int_abs(base), exponent)
    if not is_finite(magnitude):
        raise_int_overflow()
    return whole_to_int(with_sign(magnitude, result < 0))


def float_pow(base: float, exponent: float) -> float:
    if base > 0 and is_finite(base + exponent):
        result = native_power(base, exponent)
        if is_finite(result):
            return result
    return unusual_pow(base, exponent)


@seldom
def unusual_pow(base: float, exponent: float) -> float:
    """All that GML's `power` leaves open: zero, negative and infinite bases, NaN, overflow."""
    if exponent == 0 or base == 1:
        return 1.0
    if is_not_a_number(base) or is_not_a_number(exponent):
        return not_a_number()
    size = float_abs(base)
    if not is_finite(exponent):
        if size == 1:
            return 1.0
        return INFINITY if (size > 1) == (exponent > 0) else 0.0
    is_negative = has_minus_sign(base) and is_whole(exponent) and is_odd(whole_to_int(exponent))
    if not is_finite(base):
        return with_sign(INFINITY if exponent > 0 else 0.0, is_negative)
    if base == 0:
        if exponent < 0:
            raise_zero_division("0.0 cannot be raised to a negative power")
        return with_sign(0.0, is_negative)
    if base < 0 and not is_whole(exponent):
        give_up("this power is a complex number, and pygml has none")
    result = native_power(size, exponent)
    if not is_finite(result):
        raise OverflowError("(34, 'Numerical result out of range')")
    return with_sign(result, is_negative)


def number_pow(a: Number, b: Number) -> Number:
    if is_whole(a) and is_whole(b) and b >= 0:
        return int_pow(whole_to_int(a), whole_to_int(b))
    return float_pow(a, b)


def raise_not_finite(number: float) -> NoReturn:
    if is_not_a_number(number):
        raise ValueError("cannot convert float NaN to integer")
    raise OverflowError("cannot convert float infinity to integer")


def float_to_int(number: Number) -> int:
    if not is_finite(number):
        raise_not_finite(number)
    return unsigned_zero(round_up(number)) if number < 0 else round_down(number)


@seldom
def int_of_wide_quotient(a: float, b: float) -> int:
    return float_to_int(float_floordiv(a, b))


def float_round(number: Number) -> int:
    if not is_finite(number):
        raise_not_finite(number)
    return unsigned_zero(round_even(number))


def float_floor(number: Number) -> int:
    if not is_finite(number):
        raise_not_finite(number)
    return round_down(number)


def float_ceil(number: Number) -> int:
    if not is_finite(number):
        raise_not_finite(number)
    return unsigned_zero(round_up(number))


def power_of_ten(exponent: int) -> float:
    """Exact for an exponent from 0 to 22."""
    result = 1.0
    for _ in range(exponent):
        result *= 10
    return result


def binary_magnitude(number: float) -> int:
    """The `e` with 2**(e - 1) <= number < 2**e. The number is finite and above zero."""
    exponent = int_min(round_down(native_log2(number)), 1023)
    if native_power(2, exponent) > number:
        return exponent
    return exponent + 2 if native_power(2, exponent + 1) <= number else exponent + 1


def scale_by_two(number: float, exponent: int) -> float:
    """`number * 2**exponent` in two steps, as that power alone may be out of range."""
    half = int_quotient(exponent, 2)
    return number * native_power(2, half) * native_power(2, exponent - half)
