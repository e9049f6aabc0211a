"""The gamma function by Lanczos's approximation, with the parameters that give CPython's digits."""

from .calculus_natives import native_cos, native_exp, native_ln, native_sin
from .float_pairs import rounded_product, sum_error
from .number_natives import (
    INFINITY,
    float_abs,
    float_remainder,
    int_to_float,
    is_odd,
    is_whole,
    native_power,
    round_down,
    whole_to_int,
    with_sign,
)

PI = 3.141592653589793
LANCZOS_G = 6.02468004077673


def lanczos_factor(x: float) -> float:
    """A ratio of two polynomials. The lower one is x (x + 1) ... (x + 11)."""
    upper = [
        2.5066282746310002,
        210.82427775157936,
        8071.672002365816,
        186056.26539522348,
        2876370.6289353725,
        31426415.585400194,
        248874557.86205417,
        1439720407.3117216,
        6039542586.352028,
        17921034426.03721,
        35711959237.35567,
        42919803642.6491,
        23531376880.41076,
    ]
    lower = [1, 66, 1925, 32670, 357423, 2637558, 13339535, 45995730, 105258076, 150917976]
    lower += [120543840, 39916800, 0]
    top = 0.0
    bottom = 0.0
    for index in range(13):
        if x < 5:
            top = top * x + upper[index]
            bottom = bottom * x + lower[index]
        else:
            # In powers of 1 / x, which cannot overflow.
            top = top / x + upper[12 - index]
            bottom = bottom / x + lower[12 - index]
    return top / bottom


def sine_of_half_turns(x: float) -> float:
    """`sin(pi * x)` for an x above zero, without the error of that product."""
    turn = float_remainder(x, 2)
    quarter = round_down(2 * turn + 0.5)
    angle = PI * (turn - quarter / 2)
    value = native_cos(angle) if is_odd(quarter) else native_sin(angle)
    return -value if quarter == 2 or quarter == 3 else value


def gamma_of(x: float) -> float:
    """x is finite and no pole. The result may be infinite."""
    size = float_abs(x)
    if is_whole(x) and x <= 23:
        return int_to_float(rounded_product(2, whole_to_int(x) - 1))
    if size < 1e-20:
        return 1 / x
    if size > 200:
        return INFINITY if x > 0 else with_sign(0.0, sine_of_half_turns(size) > 0)
    shift = LANCZOS_G - 0.5
    base = size + shift
    correction = -sum_error(size, shift) * LANCZOS_G / base
    # The power alone would overflow for a large x, so there it is applied in two halves.
    halves = 1 if size < 140 else 2
    power = native_power(base, (size - 0.5) / halves)
    if x > 0:
        result = lanczos_factor(size) / native_exp(base)
        result = (result + correction * result) * power
        return result * power if halves == 2 else result
    result = -PI / sine_of_half_turns(size) / size * native_exp(base) / lanczos_factor(size)
    result = (result - correction * result) / power
    return result / power if halves == 2 else result


def log_gamma_of(x: float) -> float:
    """x is finite and no pole. The result may be infinite."""
    size = float_abs(x)
    if x == 1 or x == 2:
        return 0.0
    if size < 1e-20:
        return -native_ln(size)
    result = native_ln(lanczos_factor(size)) - LANCZOS_G
    result += (size - 0.5) * (native_ln(size + LANCZOS_G - 0.5) - 1)
    if x > 0:
        return result
    return native_ln(PI) - native_ln(float_abs(sine_of_half_turns(size))) - native_ln(size) - result
