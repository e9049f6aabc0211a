"""Mathematical functions, with CPython's errors."""

from collections.abc import Iterable
from typing import Any

from core.arithmetic import (
    binary_magnitude,
    exact_int,
    finite_int,
    float_ceil,
    float_floor,
    float_to_int,
    float_truediv,
    scale_by_two,
    unusual_pow,
)
from core.calculus_natives import (
    native_arccos,
    native_arcsin,
    native_arctan,
    native_arctan2,
    native_cos,
    native_exp,
    native_ln,
    native_log10,
    native_sin,
    native_sqrt,
    native_tan,
)
from core.conversions import as_float, is_nonzero, type_name
from core.decimal_digits import last_bit_exponent
from core.distances import plane_length, vector_length
from core.exceptions import give_up, raise_type_error
from core.float_pairs import (
    FloatPair,
    erfc_tail,
    exact_sum,
    precise_erf,
    precise_expm1,
    rounded_product,
)
from core.gamma_function import gamma_of, log_gamma_of
from core.integers import integer_value, is_integer_value
from core.intrinsics import MISSING, may_define, special, specialised
from core.modular_arithmetic import greatest_common_divisor
from core.number_natives import (
    INT_LIMIT,
    LARGEST_FLOAT,
    float_abs,
    float_remainder,
    has_minus_sign,
    int_abs,
    int_max,
    int_min,
    int_quotient,
    int_to_float,
    is_finite,
    is_infinite,
    is_not_a_number,
    is_odd,
    is_whole,
    native_log2,
    native_power,
    not_a_number,
    round_down,
    round_even,
    whole_to_int,
    with_sign,
)
from core.number_parsing import float_below

__pygml_typed__ = True

__all__ = [
    "acos",
    "acosh",
    "asin",
    "asinh",
    "atan",
    "atan2",
    "atanh",
    "cbrt",
    "ceil",
    "comb",
    "copysign",
    "cos",
    "cosh",
    "degrees",
    "dist",
    "e",
    "erf",
    "erfc",
    "exp",
    "exp2",
    "expm1",
    "fabs",
    "factorial",
    "floor",
    "fmod",
    "frexp",
    "fsum",
    "gamma",
    "gcd",
    "hypot",
    "inf",
    "isclose",
    "isfinite",
    "isinf",
    "isnan",
    "isqrt",
    "lcm",
    "ldexp",
    "lgamma",
    "log",
    "log10",
    "log1p",
    "log2",
    "modf",
    "nan",
    "nextafter",
    "perm",
    "pi",
    "pow",
    "prod",
    "radians",
    "remainder",
    "sin",
    "sinh",
    "sqrt",
    "tan",
    "tanh",
    "tau",
    "trunc",
    "ulp",
]

pi = 3.141592653589793
e = 2.718281828459045
tau = 6.283185307179586
inf = 1e999
nan = not_a_number()


def _outside_domain(x: float) -> float:
    """NaN passes through every function. Anything else that comes here is an error."""
    if is_not_a_number(x):
        return x
    raise ValueError("math domain error")


def _in_range(result: float) -> float:
    if is_finite(result):
        return result
    raise OverflowError("math range error")


# Rounding


def _rounded_by_method(result: object) -> int:
    if not is_integer_value(result):
        give_up("__floor__, __ceil__ and __trunc__ must return an int in pygml")
    return integer_value(result)


@specialised
def floor(x: object, /) -> int:
    if not may_define("__floor__") and isinstance(x, (int, float)):
        return float_floor(x)
    result = special(x, "__floor__")
    return float_floor(as_float(x)) if result is MISSING else _rounded_by_method(result)


@specialised
def ceil(x: object, /) -> int:
    if not may_define("__ceil__") and isinstance(x, (int, float)):
        return float_ceil(x)
    result = special(x, "__ceil__")
    return float_ceil(as_float(x)) if result is MISSING else _rounded_by_method(result)


@specialised
def trunc(x: object, /) -> int:
    if not may_define("__trunc__") and isinstance(x, (int, float)):
        return float_to_int(x)
    result = special(x, "__trunc__")
    if result is MISSING and isinstance(x, (int, float)):
        return float_to_int(x)
    if result is MISSING:
        raise_type_error("type " + type_name(x) + " doesn't define __trunc__ method")
    return _rounded_by_method(result)


# The parts of a float


def isfinite(x: float, /) -> bool:
    return is_finite(x)


def isinf(x: float, /) -> bool:
    return is_infinite(x)


def isnan(x: float, /) -> bool:
    return is_not_a_number(x)


def isclose(a: float, b: float, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("tolerances must be non-negative")
    if not is_finite(a) or not is_finite(b):
        return a == b
    gap = float_abs(b - a)
    return gap <= float_abs(rel_tol * a) or gap <= float_abs(rel_tol * b) or gap <= abs_tol


def fabs(x: float, /) -> float:
    return float_abs(x)


def copysign(x: float, y: float, /) -> float:
    return with_sign(float_abs(x), not is_not_a_number(y) and has_minus_sign(y))


def fmod(x: float, y: float, /) -> float:
    if is_not_a_number(y):
        return y
    if not is_finite(x) or y == 0:
        return _outside_domain(x)
    return float_remainder(x, y) if is_finite(y) else x


def remainder(x: float, y: float, /) -> float:
    rest = float_abs(fmod(x, y))
    if not is_finite(rest) or not is_finite(y):
        return fmod(x, y)
    beyond = rest - float_abs(y)
    if rest > -beyond:
        rest = beyond
    elif rest == -beyond and is_nonzero(float_remainder((float_abs(x) - rest) / 2, y)):
        rest = beyond  # a tie goes to the even multiple
    return with_sign(rest, has_minus_sign(x))


def modf(x: float, /) -> tuple[float, float]:
    if not is_finite(x):
        return (x if is_not_a_number(x) else copysign(0.0, x)), x
    whole = int_to_float(float_to_int(x))
    return copysign(x - whole, x), copysign(whole, x)


def frexp(x: float, /) -> tuple[float, int]:
    if not is_finite(x) or x == 0:
        return x, 0
    exponent = binary_magnitude(float_abs(x))
    return scale_by_two(x, -exponent), exponent


def ldexp(x: float, i: int, /) -> float:
    if not is_finite(x) or x == 0:
        return x
    fraction, exponent = frexp(x)
    return _in_range(scale_by_two(fraction, int_max(-1100, int_min(exponent + i, 1100))))


def ulp(x: float, /) -> float:
    size = float_abs(x)
    return native_power(2, last_bit_exponent(size)) if is_finite(size) else size


def nextafter(x: float, y: float, /) -> float:
    if is_not_a_number(x) or is_not_a_number(y):
        return x + y
    if x == y:
        return y
    if x == 0:
        return with_sign(ulp(x), y < 0)
    size = float_abs(x)
    if (y > x) == (x > 0):
        return copysign(size + ulp(x), x)
    return copysign(float_below(size) if is_finite(size) else LARGEST_FLOAT, x)


# Whole numbers


def gcd(*integers: int) -> int:
    result = 0
    for integer in integers:
        result = greatest_common_divisor(result, integer)
    return result


def lcm(*integers: int) -> int:
    result = 1
    for integer in integers:
        if result == 0 or integer == 0:
            result = 0
        else:
            result *= int_quotient(int_abs(integer), greatest_common_divisor(result, integer))
    return result


def isqrt(n: int, /) -> int:
    if n < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    root = round_down(native_sqrt(exact_int(n)))
    return root - 1 if root * root > n else root


def factorial(n: int, /) -> int:
    if n < 0:
        raise ValueError("factorial() not defined for negative values")
    return rounded_product(2, n)


def _check_counts(n: int, k: int) -> None:
    if n < 0 or k < 0:
        raise ValueError(("n" if n < 0 else "k") + " must be a non-negative integer")


def perm(n: int, k: int | None = None, /) -> int:
    if k is None:
        return factorial(n)
    _check_counts(n, k)
    return 0 if k > n else rounded_product(exact_int(n) - k + 1, n)


def comb(n: int, k: int, /) -> int:
    _check_counts(n, k)
    if k > n:
        return 0
    steps = int_min(k, exact_int(n) - k)
    exact = 1
    done = 0
    while done < steps and exact * n < INT_LIMIT:
        exact = int_quotient(exact * (n - done), done + 1)
        done += 1
    if done == steps:
        return exact
    result = FloatPair(exact)
    for count in range(done + 1, steps + 1):
        result = result._times(FloatPair(n - count + 1))._over(FloatPair(count))
        finite_int(whole_to_int(result.high))
    return round_even(result.high)


# Sums and products


def fsum(values: Iterable[object], /) -> float:
    numbers: list[float] = []
    not_finite = 0.0
    infinite = 0.0
    for value in values:
        number = as_float(value)
        if is_finite(number):
            numbers.append(number)
        else:
            not_finite += number
            infinite += number if is_infinite(number) else 0.0
    if is_not_a_number(infinite):
        raise ValueError("-inf + inf in fsum")
    total = exact_sum(numbers)
    if not is_finite(total):
        raise OverflowError("intermediate overflow in fsum")
    return total if is_finite(not_finite) else not_finite


@specialised
def prod(values: Iterable[Any], /, *, start: Any = 1) -> Any:
    result = start
    for value in values:
        result = result * value
    return result


def hypot(x: float = 0.0, y: float = 0.0, /, *others: object) -> float:
    if len(others) == 0:
        return plane_length(x, y)
    coordinates = [x, y]
    for other in others:
        coordinates.append(as_float(other))
    return vector_length(coordinates)


@specialised
def dist(p: Any, q: Any, /) -> float:
    if isinstance(p, tuple) and isinstance(q, tuple) and len(p) == 2 and len(q) == 2:
        return plane_length(as_float(p[0]) - as_float(q[0]), as_float(p[1]) - as_float(q[1]))
    return _distance(p, q)


def _distance(p: Iterable[object], q: Iterable[object]) -> float:
    gaps = [as_float(coordinate) for coordinate in p]
    others = [as_float(coordinate) for coordinate in q]
    if len(gaps) != len(others):
        raise ValueError("both points must have the same number of dimensions")
    for index in range(len(gaps)):
        gaps[index] -= others[index]
    return vector_length(gaps)


# Powers and logarithms


def sqrt(x: float, /) -> float:
    return native_sqrt(x) if x >= 0 else _outside_domain(x)


def cbrt(x: float, /) -> float:
    if not is_finite(x) or x == 0:
        return x
    thirds = int_quotient(binary_magnitude(float_abs(x)), 3)
    size = scale_by_two(float_abs(x), -3 * thirds)
    root = FloatPair(native_power(size, 1 / 3))
    excess = root._times(root)._times(root)._minus(FloatPair(size)).high
    return copysign(scale_by_two(root.high - excess / (3 * root.high * root.high), thirds), x)


def pow(x: float, y: float, /) -> float:
    if not is_finite(x) or not is_finite(y):
        return unusual_pow(x, y)
    if x > 0:
        return _in_range(native_power(x, y))
    if (x == 0 and y < 0) or (x < 0 and not is_whole(y)):
        return _outside_domain(x)
    if x < 0:
        return with_sign(_in_range(native_power(-x, y)), is_odd(whole_to_int(y)))
    return unusual_pow(x, y)


def exp(x: float, /) -> float:
    return _in_range(native_exp(x)) if is_finite(x) else unusual_pow(2, x)


def exp2(x: float, /) -> float:
    return pow(2, x)


def expm1(x: float, /) -> float:
    if x == 0:
        return x
    return precise_expm1(x).high if float_abs(x) < 100 else exp(x) - 1


def log(x: float, base: object = MISSING, /) -> float:
    result = native_ln(x) if x > 0 else _outside_domain(x)
    if base is MISSING:
        return result
    radix = as_float(base)
    return float_truediv(result, native_ln(radix) if radix > 0 else _outside_domain(radix))


def _whole_if_exact(logarithm: float, base: int, x: float) -> float:
    """HTML5 divides two logarithms, which leaves log10(1000) just below 3."""
    whole = round_even(logarithm)
    # A browser's power of ten may be inexact for a negative exponent, where the reciprocal is not.
    exact = 1 / native_power(base, -whole) if -23 < whole < 0 else native_power(base, whole)
    return int_to_float(whole) if exact == x else logarithm


def log2(x: float, /) -> float:
    return _whole_if_exact(native_log2(x), 2, x) if x > 0 else _outside_domain(x)


def log10(x: float, /) -> float:
    return _whole_if_exact(native_log10(x), 10, x) if x > 0 else _outside_domain(x)


def log1p(x: float, /) -> float:
    if not x > -1:
        return _outside_domain(x)
    if float_abs(x) < 1e-17:
        return x
    estimate = native_ln(1 + x)
    if x > 1e100:
        return estimate
    if float_abs(x) < 1e-7:
        return x - x * x * (0.5 - x / 3)
    return estimate + FloatPair(x)._minus(precise_expm1(estimate)).high / (1 + x)


# Angles


def degrees(x: float, /) -> float:
    return x * 57.29577951308232


def radians(x: float, /) -> float:
    return x * 0.017453292519943295


def sin(x: float, /) -> float:
    return native_sin(x) if is_finite(x) else _outside_domain(x)


def cos(x: float, /) -> float:
    return native_cos(x) if is_finite(x) else _outside_domain(x)


def tan(x: float, /) -> float:
    return native_tan(x) if is_finite(x) else _outside_domain(x)


def asin(x: float, /) -> float:
    return native_arcsin(x) if float_abs(x) <= 1 else _outside_domain(x)


def acos(x: float, /) -> float:
    return native_arccos(x) if float_abs(x) <= 1 else _outside_domain(x)


def atan(x: float, /) -> float:
    return native_arctan(x)


def atan2(y: float, x: float, /) -> float:
    return native_arctan2(y, x)


# Hyperbolic functions, in forms that lose no digits near zero and do not overflow early


def _half_exp(size: float) -> float:
    if size < 709.782712893384:
        return 0.5 * native_exp(size)
    root = exp(0.5 * size)
    return _in_range(0.5 * root * root)


def sinh(x: float, /) -> float:
    size = float_abs(x)
    if not is_finite(x):
        return x
    if size >= 22:
        return copysign(_half_exp(size), x)
    grown = expm1(size)
    if size < 1:
        return copysign(0.5 * (2 * grown - grown * grown / (grown + 1)), x)
    return copysign(0.5 * (grown + grown / (grown + 1)), x)


def cosh(x: float, /) -> float:
    size = float_abs(x)
    if not is_finite(x):
        return size
    if size >= 22:
        return _half_exp(size)
    if size > 0.34657359027997264:
        return 0.5 * native_exp(size) + 0.5 / native_exp(size)
    grown = expm1(size)
    return 1 + grown * grown / (2 * (1 + grown))


def tanh(x: float, /) -> float:
    size = float_abs(x)
    if size >= 22:
        return copysign(1, x)
    if size >= 1:
        return copysign(1 - 2 / (expm1(2 * size) + 2), x)
    shrunk = expm1(-2 * size)
    return copysign(shrunk / (shrunk + 2), x)


def asinh(x: float, /) -> float:
    size = float_abs(x)
    if not is_finite(x):
        return x
    if size > 268435456:
        return copysign(native_ln(size) + 0.6931471805599453, x)
    root = native_sqrt(x * x + 1)
    if size > 2:
        return copysign(native_ln(2 * size + 1 / (root + size)), x)
    return copysign(log1p(size + x * x / (1 + root)), x)


def acosh(x: float, /) -> float:
    if not x >= 1:
        return _outside_domain(x)
    if x > 268435456:
        return native_ln(x) + 0.6931471805599453
    if x > 2:
        return native_ln(2 * x - 1 / (x + native_sqrt(x * x - 1)))
    excess = x - 1
    return log1p(excess + native_sqrt(2 * excess + excess * excess))


def atanh(x: float, /) -> float:
    size = float_abs(x)
    if not size < 1:
        return _outside_domain(x)
    if size < 0.5:
        return copysign(0.5 * log1p(2 * size + 2 * size * size / (1 - size)), x)
    return copysign(0.5 * log1p(2 * size / (1 - size)), x)


# Special functions


def erf(x: float, /) -> float:
    if is_not_a_number(x) or x == 0:
        return x
    return precise_erf(x).high if float_abs(x) < 3 else copysign(1 - erfc_tail(float_abs(x)), x)


def erfc(x: float, /) -> float:
    if is_not_a_number(x):
        return x
    if float_abs(x) < 3:
        return FloatPair(1)._minus(precise_erf(x)).high
    return erfc_tail(x) if x > 0 else 2 - erfc_tail(-x)


def gamma(x: float, /) -> float:
    if not is_finite(x):
        return x if x > 0 else _outside_domain(x)
    return _outside_domain(x) if x <= 0 and is_whole(x) else _in_range(gamma_of(x))


def lgamma(x: float, /) -> float:
    if not is_finite(x):
        return float_abs(x)
    return _outside_domain(x) if x <= 0 and is_whole(x) else _in_range(log_gamma_of(x))
