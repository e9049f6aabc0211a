"""Sums, products and powers under a modulus, exact although the value before `%` is not."""

from .arithmetic import exact_int, int_mod, raise_int_overflow, raise_zero_division
from .intrinsics import native
from .number_natives import INT_LIMIT, int_abs, int_quotient, int_remainder, is_odd, round_even


@native("((-4503599627370496 < $0) && ($0 < 9007199254740992))", effect="none")
def is_exact_int(number: int) -> bool:
    """Chooses a quick way, so the compiler may make it false for any number."""
    return -INT_LIMIT // 2 < number < INT_LIMIT


def add_mod(a: int, b: int, modulus: int) -> int:
    if int_abs(a) + int_abs(b) < INT_LIMIT:
        return int_mod(a + b, modulus)
    return wide_add_mod(exact_int(a), exact_int(b), modulus)


def wide_add_mod(a: int, b: int, modulus: int) -> int:
    """Takes `a` and `b` as exact whatever their size, as GML's `mod` does."""
    if modulus == 0:
        raise_zero_division("integer modulo by zero")
    if int_abs(modulus) > INT_LIMIT:
        raise_int_overflow()
    a = int_remainder(a, modulus)
    b = int_remainder(b, modulus)
    if a * modulus < 0:
        a += modulus
    if b * modulus > 0:
        b -= modulus
    # The two now have opposite signs, so their sum is exact.
    return a + b + modulus if (a + b) * modulus < 0 else a + b


def mul_mod(a: int, b: int, modulus: int) -> int:
    product = a * b
    if int_abs(product) < INT_LIMIT:
        return int_mod(product, modulus)
    # The product and what rounding took from it are two floats that add up to the true value.
    a_high = round_even(exact_int(a) / 134217728) * 134217728
    b_high = round_even(exact_int(b) / 134217728) * 134217728
    a_low = a - a_high
    b_low = b - b_high
    lost = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low
    return wide_add_mod(product, lost, modulus)


def pow_mod(base: int, exponent: int, modulus: int) -> int:
    result = int_mod(1, modulus)
    factor = int_mod(base, modulus)
    if exponent < 0:
        factor = modular_inverse(factor, int_abs(modulus))
    rest = int_abs(exact_int(exponent))
    while rest > 0:
        if is_odd(rest):
            result = mul_mod(result, factor, modulus)
        rest = int_quotient(rest, 2)
        if rest > 0:
            factor = mul_mod(factor, factor, modulus)
    return result


def modular_inverse(number: int, modulus: int) -> int:
    a = int_mod(number, exact_int(modulus))
    b = modulus
    a_factor = 1
    b_factor = 0
    while b != 0:
        quotient = int_quotient(a, b)
        a, b = b, a - quotient * b
        a_factor, b_factor = b_factor, a_factor - quotient * b_factor
    if a != 1:
        raise ValueError("base is not invertible for the given modulus")
    return a_factor


def greatest_common_divisor(a: int, b: int) -> int:
    a = int_abs(exact_int(a))
    b = int_abs(exact_int(b))
    while b != 0:
        a, b = b, int_remainder(a, b)
    return a
