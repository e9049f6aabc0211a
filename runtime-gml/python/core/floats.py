"""The class float. Its operator methods serve tagged values and subclasses only."""

# mypy: disable-error-code="misc, override"

from typing import Any

from .arithmetic import (
    finite_int,
    float_ceil,
    float_floor,
    float_floordiv,
    float_mod,
    float_pow,
    float_round,
    float_to_int,
    float_truediv,
    power_of_ten,
    raise_zero_division,
)
from .conversions import as_index, is_index, is_nonzero, returned_float, type_name
from .decimal_digits import (
    fixed_digits,
    float_mantissa,
    last_bit_exponent,
    nearest_to_product,
    pad_with_zeros,
)
from .exceptions import raise_type_error
from .format_specs import FormatSpec, format_float
from .intrinsics import builtin, has_special, seldom, special
from .natives import bare_float, is_bare_number
from .number_natives import (
    INT_LIMIT,
    flip_sign,
    float_abs,
    has_few_digits,
    has_minus_sign,
    int_remainder,
    is_finite,
    is_not_a_number,
    is_whole,
    round_even,
    rounds_plainly,
    whole_to_int,
    with_sign,
)
from .number_parsing import decimal_to_float, is_text_or_bytes, parse_float, parse_hex_float
from .number_text import float_text, int_text, radix_text
from .text_natives import text_before, text_from


def float_divmod(a: float, b: float) -> tuple[float, float]:
    if not is_nonzero(b):
        raise_zero_division("float divmod()")
    return float_floordiv(a, b), float_mod(a, b)


def round_to_scale(number: float, places: int, scale: float) -> float:
    """The scale is `10**places`."""
    product = number * scale
    whole = round_even(product)
    if rounds_plainly(product, whole) or has_few_digits(number):
        return whole / scale
    return round_float(number, places)


@seldom
def round_float(number: float, places: int) -> float:
    if not is_finite(number) or places > 330:
        return number
    size = float_abs(number)
    if places >= 0 and places <= 22:
        scale = power_of_ten(places)
        if size * scale < 1e15:
            return with_sign(nearest_to_product(size, scale) / scale, has_minus_sign(number))
    result = decimal_to_float(fixed_digits(size, places), -places)
    if not is_finite(result):
        raise OverflowError("rounded value too large to represent")
    return with_sign(result, has_minus_sign(number))


def float_hash(number: float) -> int:
    """CPython's for a whole number. For a fraction its hash has 61 bits, more than an int here."""
    size = float_abs(number)
    if not is_finite(number):
        if is_not_a_number(number):
            return 0
        result = 314159
    elif is_whole(size) and size < INT_LIMIT:
        result = whole_to_int(size)
    else:
        exponent = last_bit_exponent(size)
        result = int_remainder(float_mantissa(size, exponent), 2147483647) + exponent + 1074
    if number < 0:
        return -2 if result == 1 else -result
    return result


def float_hex(number: float) -> str:
    if not is_finite(number):
        return float_text(number)
    sign = "-" if has_minus_sign(number) else ""
    if number == 0:
        return sign + "0x0.0p+0"
    exponent = last_bit_exponent(float_abs(number))
    digits = pad_with_zeros(radix_text(float_mantissa(float_abs(number), exponent), 16), 14)
    power = ("p+" if exponent >= -52 else "p") + int_text(exponent + 52)
    return sign + "0x" + text_before(digits, 1) + "." + text_from(digits, 1) + power


def convert_to_float(value: object) -> float:
    if has_special(value, "__float__"):
        return returned_float(value, special(value, "__float__"))
    if is_index(value):
        return as_index(value)
    if not is_text_or_bytes(value):
        raise_type_error(
            "float() argument must be a string or a real number, not '" + type_name(value) + "'"
        )
    return parse_float(value)


@builtin("float", id=3)
class Float:
    @staticmethod
    def _create(value: object = 0, /) -> float:
        return bare_float(value) if is_bare_number(value) else convert_to_float(value)

    @staticmethod
    def fromhex(text: str, /) -> float:
        return parse_hex_float(text)

    def hex(self: float) -> str:
        return float_hex(self)

    def is_integer(self: float) -> bool:
        return is_whole(self)

    def as_integer_ratio(self: float) -> tuple[int, int]:
        if is_not_a_number(self):
            raise ValueError("cannot convert NaN to integer ratio")
        if not is_finite(self):
            raise OverflowError("cannot convert Infinity to integer ratio")
        numerator = self
        denominator = 1
        while not is_whole(numerator):
            numerator *= 2
            denominator *= 2
        return whole_to_int(numerator), finite_int(denominator)

    @property
    def real(self: float) -> float:
        return self

    @property
    def imag(self: float) -> float:
        return 0.0

    def __float__(self: float) -> float:
        return self

    __pos__ = __float__
    conjugate = __float__

    def __int__(self: float) -> int:
        return float_to_int(self)

    __trunc__ = __int__

    def __floor__(self: float) -> int:
        return float_floor(self)

    def __ceil__(self: float) -> int:
        return float_ceil(self)

    def __round__(self: float, ndigits: object = None, /) -> Any:
        if ndigits is None:
            return float_round(self)
        return round_float(self, as_index(ndigits))

    def __bool__(self: float) -> bool:
        return is_nonzero(self)

    def __neg__(self: float) -> float:
        return flip_sign(self)

    def __abs__(self: float) -> float:
        return float_abs(self)

    def __hash__(self: float) -> int:
        return float_hash(self)

    def __repr__(self: float) -> str:
        return float_text(self)

    def __format__(self: float, spec: str, /) -> str:
        return float_text(self) if spec == "" else format_float(self, FormatSpec(spec, "float"))

    def __add__(self: float, other: float, /) -> float:
        return self + other

    __radd__ = __add__

    def __sub__(self: float, other: float, /) -> float:
        return self - other

    def __rsub__(self: float, other: float, /) -> float:
        return other - self

    def __mul__(self: float, other: float, /) -> float:
        return self * other

    __rmul__ = __mul__

    def __truediv__(self: float, other: float, /) -> float:
        return float_truediv(self, other)

    def __rtruediv__(self: float, other: float, /) -> float:
        return float_truediv(other, self)

    def __floordiv__(self: float, other: float, /) -> float:
        return float_floordiv(self, other)

    def __rfloordiv__(self: float, other: float, /) -> float:
        return float_floordiv(other, self)

    def __mod__(self: float, other: float, /) -> float:
        return float_mod(self, other)

    def __rmod__(self: float, other: float, /) -> float:
        return float_mod(other, self)

    def __divmod__(self: float, other: float, /) -> tuple[float, float]:
        return float_divmod(self, other)

    def __rdivmod__(self: float, other: float, /) -> tuple[float, float]:
        return float_divmod(other, self)

    def __pow__(self: float, other: float, /) -> float:
        return float_pow(self, other)

    def __rpow__(self: float, other: float, /) -> float:
        return float_pow(other, self)

    def __eq__(self: float, other: float, /) -> bool:
        return self == other

    def __ne__(self: float, other: float, /) -> bool:
        return self != other

    def __lt__(self: float, other: float, /) -> bool:
        return self < other

    def __le__(self: float, other: float, /) -> bool:
        return self <= other

    def __gt__(self: float, other: float, /) -> bool:
        return self > other

    def __ge__(self: float, other: float, /) -> bool:
        return self >= other
