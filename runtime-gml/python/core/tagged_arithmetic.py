"""Arithmetic on values of unknown type: numbers at once, all else by its special methods.

The float branches vanish from a program that never tags a float.
"""

from typing import Any, cast

from .arithmetic import (
    exact_int,
    finite_int,
    float_floordiv,
    float_mod,
    float_pow,
    int_floordiv,
    int_mod,
    int_pow,
    raise_int_overflow,
)
from .bit_operations import int_and, int_lshift, int_or, int_rshift, int_xor
from .conversions import is_nonzero, type_name
from .intrinsics import is_exact, is_tagged, native
from .natives import (
    bare_float,
    bare_number,
    is_bare_number,
    is_bare_string,
    is_int,
    type_id,
    unbox_number,
    untagged_number,
)
from .number_natives import INT_LIMIT, int_abs, int_max, is_finite
from .operators import (
    fallback_add,
    fallback_and,
    fallback_floordiv,
    fallback_iadd,
    fallback_iand,
    fallback_ifloordiv,
    fallback_ilshift,
    fallback_imatmul,
    fallback_imod,
    fallback_imul,
    fallback_invert,
    fallback_ior,
    fallback_ipow,
    fallback_irshift,
    fallback_isub,
    fallback_itruediv,
    fallback_ixor,
    fallback_lshift,
    fallback_matmul,
    fallback_mod,
    fallback_mul,
    fallback_neg,
    fallback_or,
    fallback_pos,
    fallback_pow,
    fallback_rshift,
    fallback_sub,
    fallback_truediv,
    fallback_xor,
)


@native("(is_real($0) && is_real($1))", effect="none")
def are_bare_numbers(a: object, b: object) -> bool:
    return isinstance(a, int | float) and isinstance(b, int | float)


@native("(((ceil($0) - floor($0)) + (ceil($1) - floor($1))) == 0)", effect="none")
def are_whole(a: object, b: object) -> bool:
    """Whether two bare numbers are both ints."""
    return isinstance(a, int) and isinstance(b, int)


@native("$0", effect="none")
def bare_int(value: object) -> int:
    return cast(int, value)


@native("_py_unbox_number($0)", effect="none")
def boxed_float(value: object) -> float:
    return cast(float, value)


def are_plain_numbers(a: object, b: object) -> bool:
    """Whether each is an int or a float, bare or boxed."""
    return (is_bare_number(a) or is_exact(a, float)) and (is_bare_number(b) or is_exact(b, float))


def plain_float(value: object) -> float:
    return bare_float(value) if is_bare_number(value) else boxed_float(value)


def operand_of_float(value: object, symbol: str, is_left: bool) -> float:
    """The other operand of a float, in a program that overloads no such operator."""
    return bare_float(value) if is_bare_number(value) else boxed_operand(value, symbol, is_left)


def boxed_operand(value: object, symbol: str, is_left: bool) -> float:
    id = type_id(value)
    if id >= 1 and id <= 3:
        return unbox_number(value)
    name = type_name(value)
    if id >= 4 and id <= 6:
        if symbol == "*" or symbol == "*=":
            raise TypeError("can't multiply sequence by non-int of type 'float'")
        if is_left and id == 5 and symbol == "+=":
            raise TypeError("'float' object is not iterable")
        if is_left and (symbol == "+" or symbol == "+="):
            raise TypeError("can only concatenate " + name + ' (not "float") to ' + name)
    operands = "'" + name + "' and 'float'" if is_left else "'float' and '" + name + "'"
    raise TypeError("unsupported operand type(s) for " + symbol + ": " + operands)


@native("((ceil($0) - floor($0)) == 1)", effect="none")
def has_fraction(number: float) -> bool:
    return is_finite(number) and number != int(number)


def wide_sum(a: int, b: int) -> int:
    """A sum that comes back below the limit would pass off rounded digits as exact ones."""
    if int_abs(a + b) < INT_LIMIT and int_max(int_abs(a), int_abs(b)) > INT_LIMIT:
        raise_int_overflow()
    return finite_int(a + b)


def op_add(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b):
        if is_tagged(float) and has_fraction(bare_number(a) + bare_number(b)):
            return untagged_number(bare_number(a) + bare_number(b))
        if not is_tagged(float) or are_whole(a, b):
            if int_abs(bare_int(a)) + int_abs(bare_int(b)) < INT_LIMIT:
                return bare_int(a) + bare_int(b)
            return wide_sum(bare_int(a), bare_int(b))
        return bare_float(a) + bare_float(b)
    if is_bare_string(a) and is_bare_string(b):
        return cast(str, a) + cast(str, b)
    if is_tagged(float) and are_plain_numbers(a, b):
        return plain_float(a) + plain_float(b)
    return fallback_add(a, b)


def op_iadd(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b):
        if is_tagged(float) and has_fraction(bare_number(a) + bare_number(b)):
            return untagged_number(bare_number(a) + bare_number(b))
        if not is_tagged(float) or are_whole(a, b):
            if int_abs(bare_int(a)) + int_abs(bare_int(b)) < INT_LIMIT:
                return bare_int(a) + bare_int(b)
            return wide_sum(bare_int(a), bare_int(b))
        return bare_float(a) + bare_float(b)
    if is_bare_string(a) and is_bare_string(b):
        return cast(str, a) + cast(str, b)
    if is_tagged(float) and are_plain_numbers(a, b):
        return plain_float(a) + plain_float(b)
    return fallback_iadd(a, b)


def op_sub(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b):
        if is_tagged(float) and has_fraction(bare_number(a) - bare_number(b)):
            return untagged_number(bare_number(a) - bare_number(b))
        if not is_tagged(float) or are_whole(a, b):
            if int_abs(bare_int(a)) + int_abs(bare_int(b)) < INT_LIMIT:
                return bare_int(a) - bare_int(b)
            return wide_sum(bare_int(a), -bare_int(b))
        return bare_float(a) - bare_float(b)
    if is_tagged(float) and are_plain_numbers(a, b):
        return plain_float(a) - plain_float(b)
    return fallback_sub(a, b)


def op_isub(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b):
        if is_tagged(float) and has_fraction(bare_number(a) - bare_number(b)):
            return untagged_number(bare_number(a) - bare_number(b))
        if not is_tagged(float) or are_whole(a, b):
            if int_abs(bare_int(a)) + int_abs(bare_int(b)) < INT_LIMIT:
                return bare_int(a) - bare_int(b)
            return wide_sum(bare_int(a), -bare_int(b))
        return bare_float(a) - bare_float(b)
    if is_tagged(float) and are_plain_numbers(a, b):
        return plain_float(a) - plain_float(b)
    return fallback_isub(a, b)


def op_mul(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b):
        if is_tagged(float) and has_fraction(bare_number(a) * bare_number(b)):
            return untagged_number(bare_number(a) * bare_number(b))
        if not is_tagged(float) or are_whole(a, b):
            product = bare_int(a) * bare_int(b)
            if is_finite(product):
                return product + 0
            raise_int_overflow()
        return bare_float(a) * bare_float(b)
    if is_tagged(float) and are_plain_numbers(a, b):
        return plain_float(a) * plain_float(b)
    return fallback_mul(a, b)


def op_imul(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b):
        if is_tagged(float) and has_fraction(bare_number(a) * bare_number(b)):
            return untagged_number(bare_number(a) * bare_number(b))
        if not is_tagged(float) or are_whole(a, b):
            product = bare_int(a) * bare_int(b)
            if is_finite(product):
                return product + 0
            raise_int_overflow()
        return bare_float(a) * bare_float(b)
    if is_tagged(float) and are_plain_numbers(a, b):
        return plain_float(a) * plain_float(b)
    return fallback_imul(a, b)


def op_truediv(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b) and is_nonzero(bare_number(b)):
        return bare_float(a) / bare_number(b)
    return fallback_truediv(a, b)


def op_itruediv(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b) and is_nonzero(bare_number(b)):
        return bare_float(a) / bare_number(b)
    return fallback_itruediv(a, b)


def op_floordiv(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b):
        if not is_tagged(float) or are_whole(a, b):
            return int_floordiv(bare_int(a), bare_int(b))
        return float_floordiv(bare_float(a), bare_float(b))
    return fallback_floordiv(a, b)


def op_ifloordiv(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b):
        if not is_tagged(float) or are_whole(a, b):
            return int_floordiv(bare_int(a), bare_int(b))
        return float_floordiv(bare_float(a), bare_float(b))
    return fallback_ifloordiv(a, b)


def op_mod(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b):
        if not is_tagged(float) or are_whole(a, b):
            return int_mod(bare_int(a), bare_int(b))
        return float_mod(bare_float(a), bare_float(b))
    return fallback_mod(a, b)


def op_imod(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b):
        if not is_tagged(float) or are_whole(a, b):
            return int_mod(bare_int(a), bare_int(b))
        return float_mod(bare_float(a), bare_float(b))
    return fallback_imod(a, b)


def op_pow(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b):
        if are_whole(a, b) and bare_int(b) >= 0:
            return int_pow(bare_int(a), bare_int(b))
        return float_pow(bare_float(a), bare_float(b))
    return fallback_pow(a, b)


def op_ipow(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b):
        if are_whole(a, b) and bare_int(b) >= 0:
            return int_pow(bare_int(a), bare_int(b))
        return float_pow(bare_float(a), bare_float(b))
    return fallback_ipow(a, b)


def op_lshift(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b) and (not is_tagged(float) or are_whole(a, b)):
        return int_lshift(bare_int(a), bare_int(b))
    return fallback_lshift(a, b)


def op_ilshift(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b) and (not is_tagged(float) or are_whole(a, b)):
        return int_lshift(bare_int(a), bare_int(b))
    return fallback_ilshift(a, b)


def op_rshift(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b) and (not is_tagged(float) or are_whole(a, b)):
        return int_rshift(bare_int(a), bare_int(b))
    return fallback_rshift(a, b)


def op_irshift(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b) and (not is_tagged(float) or are_whole(a, b)):
        return int_rshift(bare_int(a), bare_int(b))
    return fallback_irshift(a, b)


def op_and(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b) and (not is_tagged(float) or are_whole(a, b)):
        return int_and(bare_int(a), bare_int(b))
    return fallback_and(a, b)


def op_iand(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b) and (not is_tagged(float) or are_whole(a, b)):
        return int_and(bare_int(a), bare_int(b))
    return fallback_iand(a, b)


def op_or(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b) and (not is_tagged(float) or are_whole(a, b)):
        return int_or(bare_int(a), bare_int(b))
    return fallback_or(a, b)


def op_ior(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b) and (not is_tagged(float) or are_whole(a, b)):
        return int_or(bare_int(a), bare_int(b))
    return fallback_ior(a, b)


def op_xor(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b) and (not is_tagged(float) or are_whole(a, b)):
        return int_xor(bare_int(a), bare_int(b))
    return fallback_xor(a, b)


def op_ixor(a: Any, b: Any) -> Any:
    if are_bare_numbers(a, b) and (not is_tagged(float) or are_whole(a, b)):
        return int_xor(bare_int(a), bare_int(b))
    return fallback_ixor(a, b)


def op_matmul(a: Any, b: Any) -> Any:
    return fallback_matmul(a, b)


def op_imatmul(a: Any, b: Any) -> Any:
    return fallback_imatmul(a, b)


def op_neg(a: Any) -> Any:
    # A bare number stays bare, whether it is an int or a float. A bare zero has no sign.
    return 0 - bare_int(a) if is_bare_number(a) else fallback_neg(a)


def op_pos(a: Any) -> Any:
    return a if is_bare_number(a) else fallback_pos(a)


def op_invert(a: Any) -> Any:
    return -1 - exact_int(bare_int(a)) if is_int(a) else fallback_invert(a)
