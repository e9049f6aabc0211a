"""Bit operations on ints of any sign and up to 53 bits. GML's are portable for 31 bits only."""

from .arithmetic import binary_magnitude, exact_int, finite_int, raise_int_overflow
from .number_natives import (
    INT_LIMIT,
    are_narrow,
    float_abs,
    int_abs,
    int_max,
    int_min,
    int_quotient,
    int_remainder,
    narrow_and,
    narrow_or,
    narrow_xor,
    power_of_two,
)


def int_and(a: int, b: int) -> int:
    if are_narrow(a, b):
        return narrow_and(a, b)
    if int_max(int_abs(a), int_abs(b)) >= INT_LIMIT:
        raise_int_overflow()
    a_high = int_quotient(a, 2147483648)
    b_high = int_quotient(b, 2147483648)
    low = narrow_and(a - a_high * 2147483648, b - b_high * 2147483648)
    # Adding 2**23 to a negative half gives its two's complement in 23 bits.
    high = narrow_and(a_high + 8388608 if a < 0 else a_high, b_high + 8388608 if b < 0 else b_high)
    return (high - 8388608 if a < 0 and b < 0 else high) * 2147483648 + low


def int_or(a: int, b: int) -> int:
    if are_narrow(a, b):
        return narrow_or(a, b)
    return a + (b - int_and(a, b))


def int_xor(a: int, b: int) -> int:
    if are_narrow(a, b):
        return narrow_xor(a, b)
    if int_min(a, b) >= 0 and int_max(a, b) < INT_LIMIT:
        high = narrow_xor(int_quotient(a, 2147483648), int_quotient(b, 2147483648))
        low = narrow_xor(int_remainder(a, 2147483648), int_remainder(b, 2147483648))
        return high * 2147483648 + low
    shared = int_and(a, b)
    return (a - shared) + (b - shared)


def int_lshift(number: int, count: int) -> int:
    if count < 0:
        raise ValueError("negative shift count")
    if number == 0:
        return 0
    return finite_int(number * power_of_two(count))


def int_rshift(number: int, count: int) -> int:
    if count < 0:
        raise ValueError("negative shift count")
    if int_abs(number) < INT_LIMIT:
        return int_quotient(number, power_of_two(int_min(count, 53)))
    raise_int_overflow()


def int_bit_length(number: int) -> int:
    return 0 if number == 0 else binary_magnitude(float_abs(exact_int(number)))
