"""GML's own arithmetic. The Python bodies say what each native means; the compiler ignores them."""

import math

from .intrinsics import Number, native

# Every int below this is exact. One that has reached it may have been rounded.
INT_LIMIT = 9007199254740992
INFINITY = 1e999
LARGEST_FLOAT = 1.7976931348623157e308


@native("floor($0)", effect="none")
def round_down(number: Number) -> int:
    return math.floor(number)


@native("ceil($0)", effect="none")
def round_up(number: Number) -> int:
    return math.ceil(number)


@native("round($0)", effect="none")
def round_even(number: Number) -> int:
    return round(number)


@native("abs($0)", effect="none")
def int_abs(number: int) -> int:
    return abs(number)


@native("abs($0)", effect="none")
def float_abs(number: Number) -> float:
    return math.fabs(number)


@native("min($0, $1)", effect="none")
def int_min(a: int, b: int) -> int:
    return min(a, b)


@native("max($0, $1)", effect="none")
def int_max(a: int, b: int) -> int:
    return max(a, b)


@native("($0 + 0)", effect="none")
def int_to_float(number: int) -> float:
    """The sum turns an int's -0 into 0."""
    return float(number)


@native("$0", effect="none")
def whole_to_int(number: Number) -> int:
    return int(number)


@native("($0 + 0)", effect="none")
def unsigned_zero(number: int) -> int:
    """Turns -0, which would show once the int became a float, into 0."""
    return number


@native("($0 mod $1)", effect="none")
def int_remainder(a: int, b: int) -> int:
    """Has the sign of `a`. `b` is not zero."""
    return int(math.fmod(a, b))


@native("($0 mod $1)", effect="none")
def float_remainder(a: Number, b: Number) -> float:
    """Has the sign of `a`. Both are finite, and `b` is not zero."""
    return math.fmod(a, b)


@native("floor($0 / $1)", effect="none")
def int_quotient(a: int, b: int) -> int:
    """Rounds down, and is exact for an `a` below the limit. `b` is not zero."""
    return a // b


@native("(($0 mod 2) != 0)", effect="none")
def is_odd(number: int) -> bool:
    return number % 2 == 1


@native("power($0, $1)", effect="none")
def native_power(base: Number, exponent: Number) -> float:
    """The base is positive."""
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return math.inf


@native("power(2, $0)", effect="none")
def power_of_two(exponent: int) -> int:
    return 2**exponent


@native("log2($0)", effect="none")
def native_log2(number: Number) -> float:
    return math.log2(number)


@native("(($0 * 0) == 0)", effect="none")
def is_finite(number: Number) -> bool:
    return math.isfinite(number)


@native("(abs($0) < 4503599627370496)", effect="none")
def is_exact_float(number: Number) -> bool:
    """Small enough for the ints around it to be exact."""
    return abs(number) < 2**52


@native("((ceil($0) - floor($0)) == 0)", effect="none")
def is_whole(number: Number) -> bool:
    """That difference is 0 or 1, which no epsilon confuses, or NaN for what is not finite."""
    return math.isfinite(number) and number == math.floor(number)


@native("((0.001 < $0) && ($0 < 1000000000000))", effect="none")
def is_moderate(number: float) -> bool:
    """Positive, and far from both ends of the floats. The bounds are not exact."""
    return 0.001 < number < 1e12


@native("((abs($0 - $1) < 0.499) && ($1 != 0) && (abs($1) < 1000000000))", effect="none")
def rounds_plainly(number: float, rounded: int) -> bool:
    """Not near a half, and to nine digits at most, but not to zero, whose sign would count."""
    return abs(number - rounded) < 0.499 and 0 < abs(rounded) < 1e9


@native("(arctan2($0, -1) < 0)", effect="none")
def has_minus_sign(number: float) -> bool:
    """True for -0.0 as well, which no comparison tells from 0.0. The number is not NaN."""
    return math.copysign(1, number) < 0


@native("($0 * -1)", effect="none")
def flip_sign(number: float) -> float:
    """Turns 0.0 into -0.0, which a runner that negates by subtracting would not."""
    return -number


@native(classic="(($0 & $1) + 0)", modern="real($0 & $1)", effect="none")
def narrow_and(a: int, b: int) -> int:
    """Both are from 0 to 2**31 - 1, as for the next two. The result is made a real."""
    return a & b


@native(classic="(($0 | $1) + 0)", modern="real($0 | $1)", effect="none")
def narrow_or(a: int, b: int) -> int:
    return a | b


@native(classic="(($0 ^ $1) + 0)", modern="real($0 ^ $1)", effect="none")
def narrow_xor(a: int, b: int) -> int:
    return a ^ b


@native("((min($0, $1) >= 0) && (max($0, $1) < 2147483648))", effect="none")
def are_narrow(a: int, b: int) -> bool:
    return min(a, b) >= 0 and max(a, b) < 2**31


def has_few_digits(number: float) -> bool:
    """So few that its product with a million is exact, and has nine at most. Not negative."""
    return is_whole(number * 1024) and number < 1000 and not has_minus_sign(number)


def is_not_a_number(number: float) -> bool:
    """Classic has no `is_nan`. Of what is not finite, only infinity has a reciprocal of zero."""
    return not is_finite(number) and not is_finite(1 / number)


def is_infinite(number: float) -> bool:
    return not is_finite(number) and is_finite(1 / number)


def not_a_number() -> float:
    infinity = INFINITY
    return float_abs(infinity - infinity)


def with_sign(magnitude: float, is_negative: bool) -> float:
    return flip_sign(magnitude) if is_negative else magnitude
