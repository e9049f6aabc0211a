"""Numbers of twice a float's precision, for the results that GML has no function for."""

from .arithmetic import finite_int, raise_int_overflow, scale_by_two
from .conversions import is_nonzero
from .number_natives import (
    float_abs,
    is_finite,
    native_power,
    power_of_two,
    round_even,
    whole_to_int,
)


def product_error(a: float, b: float) -> float:
    """What rounding takes from `a * b`. Each is split in halves whose products are exact."""
    a_high = a * 134217729
    a_high -= a_high - a
    b_high = b * 134217729
    b_high -= b_high - b
    a_low = a - a_high
    b_low = b - b_high
    return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low


def sum_error(a: float, b: float) -> float:
    """What rounding takes from `a + b`."""
    b_part = a + b - a
    return (a - (a + b - b_part)) + (b - b_part)


class FloatPair:
    """The sum of a float and a correction below its last bit."""

    high: float
    low: float

    def __init__(self, high: float, low: float = 0.0) -> None:
        self.high = high + low
        self.low = sum_error(high, low)

    def _plus(self, other: "FloatPair") -> "FloatPair":
        lost = sum_error(self.high, other.high)
        return FloatPair(self.high + other.high, lost + self.low + other.low)

    def _minus(self, other: "FloatPair") -> "FloatPair":
        return self._plus(FloatPair(-other.high, -other.low))

    def _times(self, other: "FloatPair") -> "FloatPair":
        cross = self.high * other.low + self.low * other.high
        return FloatPair(self.high * other.high, product_error(self.high, other.high) + cross)

    def _over(self, other: "FloatPair") -> "FloatPair":
        quotient = self.high / other.high
        rest = self._minus(other._times(FloatPair(quotient)))
        return FloatPair(quotient, rest.high / other.high)


def reduced_expm1(x: FloatPair, doublings: int) -> FloatPair:
    """`e**x / 2**doublings - 1`, by its series, for an x near `doublings * ln 2`."""
    log_of_two = FloatPair(0.6931471805599453, 2.3190468138462996e-17)
    rest = x._minus(log_of_two._times(FloatPair(doublings)))
    term = rest
    total = rest
    count = 1
    while float_abs(term.high) > float_abs(total.high) * 1e-24:
        count += 1
        term = term._times(rest)._over(FloatPair(count))
        total = total._plus(term)
    return total


def precise_expm1(x: float) -> FloatPair:
    """For an x from -700 to 600."""
    doublings = round_even(x / 0.6931471805599453)
    scale = native_power(2, doublings)
    return (
        reduced_expm1(FloatPair(x), doublings)._times(FloatPair(scale))._plus(FloatPair(scale, -1))
    )


def precise_erf(x: float) -> FloatPair:
    """For an x from -3 to 3, by its series."""
    minus_square = FloatPair(x)._times(FloatPair(-x))
    term = FloatPair(x)
    total = term
    count = 0
    while float_abs(term.high) > float_abs(total.high) * 1e-26:
        count += 1
        term = term._times(minus_square)._over(FloatPair(count))
        total = total._plus(term._over(FloatPair(2 * count + 1)))
    return total._times(FloatPair(1.1283791670955126, 1.533545961316588e-17))


def erfc_tail(x: float) -> float:
    """For an x from 3 up, by its continued fraction."""
    if x > 28:
        return 0.0
    fraction = FloatPair(x)
    for step in range(60, 0, -1):
        fraction = FloatPair(x)._plus(FloatPair(step / 2)._over(fraction))
    doublings = round_even(-x * x / 0.6931471805599453)
    decay = reduced_expm1(FloatPair(x)._times(FloatPair(-x)), doublings)._plus(FloatPair(1))
    inverse_root_of_pi = FloatPair(0.5641895835477563, 7.66772980658294e-18)
    return scale_by_two(decay._times(inverse_root_of_pi)._over(fraction).high, doublings)


def rounded_product(first: int, last: int) -> int:
    """The product of the ints from `first` to `last`, rounded only once if it is past the limit."""
    # The pair is kept small, as splitting a float overflows before the float does.
    high = native_power(2, -100)
    low = 0.0
    for factor in range(first, last + 1):
        low = low * factor + product_error(high, factor)
        high *= factor
        if high > 1e290:
            raise_int_overflow()
    return finite_int(whole_to_int((high + low) * power_of_two(100)))


def exact_sum(numbers: list[float]) -> float:
    """The true sum of finite numbers, rounded once; not finite if a partial sum overflows."""
    # The parts add up to the sum so far without error. They grow in size and share no bit.
    parts: list[float] = []
    for number in numbers:
        kept = 0
        for index in range(len(parts)):
            part = parts[index]
            lost = sum_error(number, part)
            number += part
            if not is_finite(number):
                return number
            if is_nonzero(lost):
                parts[kept] = lost
                kept += 1
        del parts[kept:]
        if is_nonzero(number):
            parts.append(number)
    total = 0.0
    lost = 0.0
    while len(parts) > 0 and not is_nonzero(lost):
        part = parts.pop()
        lost = sum_error(total, part)
        total += part
    # What looked like a tie is none if the smaller parts lean the same way.
    if len(parts) > 0 and (lost < 0) == (parts[len(parts) - 1] < 0):
        if total + lost * 2 - total == lost * 2:
            total += lost * 2
    return total
