"""The classes int and bool. Their operator methods serve tagged values and subclasses only."""

# mypy: disable-error-code="misc, override"

from typing import Any, cast

from .arithmetic import (
    exact_int,
    finite_int,
    float_pow,
    float_to_int,
    int_floordiv,
    int_mod,
    int_pow,
    int_truediv,
)
from .bit_operations import int_and, int_bit_length, int_lshift, int_or, int_rshift, int_xor
from .byte_data import bytes_of_iterable
from .byte_strings import Bytes, new_bytes
from .conversions import as_index, is_index, truth, type_name, unwrap
from .exceptions import raise_type_error
from .format_specs import FormatSpec, format_int
from .intrinsics import MISSING, builtin, is_exact, special
from .modular_arithmetic import pow_mod
from .natives import bare_number, is_bare_number, is_bare_string, type_id, unbox_bool, unbox_number
from .number_natives import (
    int_abs,
    int_min,
    int_quotient,
    int_remainder,
    int_to_float,
    is_odd,
    whole_to_int,
)
from .number_parsing import is_text_or_bytes, parse_int, text_to_int
from .number_text import int_text
from .singletons import NOT_IMPLEMENTED


def is_integer_value(value: object) -> bool:
    """What an int's operators take. Unlike `is_index`, having `__index__` is not enough."""
    id = type_id(unwrap(value))
    return id == 1 or id == 2


def integer_value(value: object) -> int:
    return whole_to_int(unbox_number(unwrap(value)))


def int_divmod(a: int, b: int) -> tuple[int, int]:
    return int_floordiv(a, b), int_mod(a, b)


def int_power(base: int, exponent: int, modulus: object) -> Any:
    if modulus is None:
        if exponent < 0:
            return float_pow(int_to_float(base), int_to_float(exponent))
        return int_pow(base, exponent)
    if not is_integer_value(modulus):
        return NOT_IMPLEMENTED
    return modular_power(base, exponent, integer_value(modulus))


def modular_power(base: int, exponent: int, modulus: int) -> int:
    if modulus == 0:
        raise ValueError("pow() 3rd argument cannot be 0")
    return pow_mod(base, exponent, modulus)


def round_int(number: int, places: int) -> int:
    if places >= 0:
        return number
    unit = int_pow(10, int_min(-places, 17))
    quotient = int_floordiv(int_abs(number), unit)
    twice_rest = 2 * (int_abs(number) - quotient * unit)
    if twice_rest > unit or (twice_rest == unit and is_odd(quotient)):
        quotient += 1
    return -quotient * unit if number < 0 else quotient * unit


def is_little_endian(byte_order: str) -> bool:
    if byte_order != "little" and byte_order != "big":
        raise ValueError("byteorder must be either 'little' or 'big'")
    return byte_order == "little"


def int_to_bytes(number: int, length: int, is_little: bool, signed: bool) -> list[int]:
    if number < 0 and not signed:
        raise OverflowError("can't convert negative int to unsigned")
    rest = exact_int(number)
    data: list[int] = []
    byte = 255 if number == -1 else 0
    for _ in range(length):
        byte = int_mod(rest, 256)
        data.append(byte)
        rest = int_quotient(rest, 256)
    if rest != (-1 if signed and byte >= 128 else 0):
        raise OverflowError("int too big to convert")
    if not is_little:
        data.reverse()
    return data


def int_from_bytes(data: list[int], is_little: bool, signed: bool) -> int:
    length = len(data)
    number = 0
    for index in range(length):
        byte = data[length - 1 - index if is_little else index]
        if index == 0 and signed and byte >= 128:
            byte -= 256
        number = exact_int(number * 256 + byte)
    return number


def convert_to_int(value: object) -> int:
    result = special(value, "__int__")
    if result is not MISSING:
        if not is_integer_value(result):
            raise_type_error("__int__ returned non-int (type " + type_name(result) + ")")
        return integer_value(result)
    if is_index(value):
        return as_index(value)
    result = special(value, "__trunc__")
    if result is not MISSING:
        return as_index(result)
    if not is_text_or_bytes(value):
        raise_type_error(
            "int() argument must be a string, a bytes-like object or a real number, not '"
            + type_name(value)
            + "'"
        )
    return parse_int(value, 10)


@builtin("int", id=2)
class Int:
    @staticmethod
    def _create(value: object = MISSING, /, base: object = MISSING) -> int:
        if base is MISSING:
            if is_bare_number(value):
                return float_to_int(bare_number(value))
            if is_bare_string(value):
                return text_to_int(cast(str, value))
            return 0 if value is MISSING else convert_to_int(value)
        if value is MISSING:
            raise_type_error("int() missing string argument")
        radix = as_index(base)
        if radix < 0 or radix == 1 or radix > 36:
            raise ValueError("int() base must be >= 2 and <= 36, or 0")
        if not is_text_or_bytes(value):
            raise_type_error("int() can't convert non-string with explicit base")
        return parse_int(value, radix)

    @staticmethod
    def from_bytes(bytes: object, byteorder: str = "big", *, signed: bool = False) -> int:
        is_little = is_little_endian(byteorder)
        return int_from_bytes(bytes_of_iterable(bytes, "bytes"), is_little, signed)

    def to_bytes(
        self: int, length: int = 1, byteorder: str = "big", *, signed: bool = False
    ) -> "Bytes":
        is_little = is_little_endian(byteorder)
        if length < 0:
            raise ValueError("length argument must be non-negative")
        return new_bytes(int_to_bytes(self, length, is_little, signed))

    def bit_length(self: int) -> int:
        return int_bit_length(self)

    def bit_count(self: int) -> int:
        rest = int_abs(exact_int(self))
        count = 0
        while rest > 0:
            count += int_remainder(rest, 2)
            rest = int_quotient(rest, 2)
        return count

    def as_integer_ratio(self: int) -> tuple[int, int]:
        return self, 1

    @property
    def real(self: int) -> int:
        return self

    @property
    def imag(self: int) -> int:
        return 0

    @property
    def numerator(self: int) -> int:
        return self

    @property
    def denominator(self: int) -> int:
        return 1

    def __int__(self: int) -> int:
        return self

    __index__ = __int__
    __pos__ = __int__
    __trunc__ = __int__
    __floor__ = __int__
    __ceil__ = __int__
    conjugate = __int__

    def __float__(self: int) -> float:
        return int_to_float(self)

    def __bool__(self: int) -> bool:
        return self != 0

    def __neg__(self: int) -> int:
        return -self

    def __abs__(self: int) -> int:
        return int_abs(self)

    def __invert__(self: int) -> int:
        return -1 - exact_int(self)

    def __round__(self: int, ndigits: int = 0, /) -> int:
        return round_int(self, ndigits)

    def __hash__(self: int) -> int:
        return -2 if self == -1 else exact_int(self)

    def __repr__(self: int) -> str:
        return int_text(self)

    def __format__(self: int, spec: str, /) -> str:
        return int_text(self) if spec == "" else format_int(self, FormatSpec(spec, "int"))

    def __pow__(self: int, other: object, modulus: object = None, /) -> Any:
        if not is_integer_value(other):
            return NOT_IMPLEMENTED
        return int_power(self, integer_value(other), modulus)

    def __rpow__(self: int, other: object, modulus: object = None, /) -> Any:
        if not is_integer_value(other):
            return NOT_IMPLEMENTED
        return int_power(integer_value(other), self, modulus)

    def __add__(self: int, other: object, /) -> Any:
        return self + integer_value(other) if is_integer_value(other) else NOT_IMPLEMENTED

    __radd__ = __add__

    def __sub__(self: int, other: object, /) -> Any:
        return self - integer_value(other) if is_integer_value(other) else NOT_IMPLEMENTED

    def __rsub__(self: int, other: object, /) -> Any:
        return integer_value(other) - self if is_integer_value(other) else NOT_IMPLEMENTED

    def __mul__(self: int, other: object, /) -> Any:
        return (
            finite_int(self * integer_value(other)) if is_integer_value(other) else NOT_IMPLEMENTED
        )

    __rmul__ = __mul__

    def __truediv__(self: int, other: object, /) -> Any:
        return (
            int_truediv(self, integer_value(other)) if is_integer_value(other) else NOT_IMPLEMENTED
        )

    def __rtruediv__(self: int, other: object, /) -> Any:
        return (
            int_truediv(integer_value(other), self) if is_integer_value(other) else NOT_IMPLEMENTED
        )

    def __floordiv__(self: int, other: object, /) -> Any:
        return (
            int_floordiv(self, integer_value(other)) if is_integer_value(other) else NOT_IMPLEMENTED
        )

    def __rfloordiv__(self: int, other: object, /) -> Any:
        return (
            int_floordiv(integer_value(other), self) if is_integer_value(other) else NOT_IMPLEMENTED
        )

    def __mod__(self: int, other: object, /) -> Any:
        return int_mod(self, integer_value(other)) if is_integer_value(other) else NOT_IMPLEMENTED

    def __rmod__(self: int, other: object, /) -> Any:
        return int_mod(integer_value(other), self) if is_integer_value(other) else NOT_IMPLEMENTED

    def __divmod__(self: int, other: object, /) -> Any:
        return (
            int_divmod(self, integer_value(other)) if is_integer_value(other) else NOT_IMPLEMENTED
        )

    def __rdivmod__(self: int, other: object, /) -> Any:
        return (
            int_divmod(integer_value(other), self) if is_integer_value(other) else NOT_IMPLEMENTED
        )

    def __lshift__(self: int, other: object, /) -> Any:
        return (
            int_lshift(self, integer_value(other)) if is_integer_value(other) else NOT_IMPLEMENTED
        )

    def __rlshift__(self: int, other: object, /) -> Any:
        return (
            int_lshift(integer_value(other), self) if is_integer_value(other) else NOT_IMPLEMENTED
        )

    def __rshift__(self: int, other: object, /) -> Any:
        return (
            int_rshift(self, integer_value(other)) if is_integer_value(other) else NOT_IMPLEMENTED
        )

    def __rrshift__(self: int, other: object, /) -> Any:
        return (
            int_rshift(integer_value(other), self) if is_integer_value(other) else NOT_IMPLEMENTED
        )

    def __and__(self: int, other: object, /) -> Any:
        return int_and(self, integer_value(other)) if is_integer_value(other) else NOT_IMPLEMENTED

    __rand__ = __and__

    def __or__(self: int, other: object, /) -> Any:
        return int_or(self, integer_value(other)) if is_integer_value(other) else NOT_IMPLEMENTED

    __ror__ = __or__

    def __xor__(self: int, other: object, /) -> Any:
        return int_xor(self, integer_value(other)) if is_integer_value(other) else NOT_IMPLEMENTED

    __rxor__ = __xor__

    def __eq__(self: int, other: object, /) -> Any:
        return self == integer_value(other) if is_integer_value(other) else NOT_IMPLEMENTED

    def __ne__(self: int, other: object, /) -> Any:
        return self != integer_value(other) if is_integer_value(other) else NOT_IMPLEMENTED

    def __lt__(self: int, other: object, /) -> Any:
        return self < integer_value(other) if is_integer_value(other) else NOT_IMPLEMENTED

    def __le__(self: int, other: object, /) -> Any:
        return self <= integer_value(other) if is_integer_value(other) else NOT_IMPLEMENTED

    def __gt__(self: int, other: object, /) -> Any:
        return self > integer_value(other) if is_integer_value(other) else NOT_IMPLEMENTED

    def __ge__(self: int, other: object, /) -> Any:
        return self >= integer_value(other) if is_integer_value(other) else NOT_IMPLEMENTED


@builtin("bool", id=1)
class Bool(Int):
    @staticmethod
    def _create(value: object = False, /) -> bool:
        return truth(value)

    @staticmethod
    def from_bytes(bytes: object, byteorder: str = "big", *, signed: bool = False) -> bool:
        return Int.from_bytes(bytes, byteorder, signed=signed) != 0

    def __repr__(self: bool) -> str:
        return "True" if self else "False"

    def __format__(self: bool, spec: str, /) -> str:
        if spec == "":
            return "True" if self else "False"
        return format_int(1 if self else 0, FormatSpec(spec, "bool"))

    def __and__(self: bool, other: object, /) -> Any:
        if is_exact(other, bool):
            return self and unbox_bool(other)
        if not is_integer_value(other):
            return NOT_IMPLEMENTED
        return int_and(1 if self else 0, integer_value(other))

    __rand__ = __and__

    def __or__(self: bool, other: object, /) -> Any:
        if is_exact(other, bool):
            return self or unbox_bool(other)
        if not is_integer_value(other):
            return NOT_IMPLEMENTED
        return int_or(1 if self else 0, integer_value(other))

    __ror__ = __or__

    def __xor__(self: bool, other: object, /) -> Any:
        if is_exact(other, bool):
            return self != unbox_bool(other)
        if not is_integer_value(other):
            return NOT_IMPLEMENTED
        return int_xor(1 if self else 0, integer_value(other))

    __rxor__ = __xor__
