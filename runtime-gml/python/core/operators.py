"""Arithmetic on anything but plain numbers: the special methods, in CPython's order.

`special` needs a literal name, so each operator spells the same steps out. `try_*` gives MISSING
or NotImplemented where neither operand answers.
"""

from typing import Any

from .class_intrinsics import program_defines
from .conversions import declined, type_name
from .exceptions import raise_type_error
from .intrinsics import MISSING, bound_special, has_special, special
from .natives import type_id
from .reflected import is_overridden, is_subclass_operand, raise_unsupported


def binary_result(result: Any, symbol: str, a: object, b: object) -> Any:
    if declined(result):
        raise_unsupported(symbol, a, b)
    return result


def unary_result(result: Any, symbol: str, operand: object) -> Any:
    if result is MISSING:
        raise_type_error("bad operand type for " + symbol + ": '" + type_name(operand) + "'")
    return result


def fallback_neg(a: Any) -> Any:
    return unary_result(special(a, "__neg__"), "unary -", a)


def fallback_pos(a: Any) -> Any:
    return unary_result(special(a, "__pos__"), "unary +", a)


def fallback_invert(a: Any) -> Any:
    return unary_result(special(a, "__invert__"), "unary ~", a)


def fallback_abs(a: Any) -> Any:
    return unary_result(special(a, "__abs__"), "abs()", a)


def try_add(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__radd__") and type_id(a) != type_id(b)
    if program_defines("__radd__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__radd__"), bound_special(b, "__radd__")):
            result = special(b, "__radd__", a)
            return special(a, "__add__", b) if declined(result) else result
    result = special(a, "__add__", b)
    return special(b, "__radd__", a) if reflects and declined(result) else result


def fallback_add(a: Any, b: Any) -> Any:
    return binary_result(try_add(a, b), "+", a, b)


def fallback_iadd(a: Any, b: Any) -> Any:
    result = special(a, "__iadd__", b)
    return binary_result(try_add(a, b), "+=", a, b) if declined(result) else result


def try_sub(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__rsub__") and type_id(a) != type_id(b)
    if program_defines("__rsub__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__rsub__"), bound_special(b, "__rsub__")):
            result = special(b, "__rsub__", a)
            return special(a, "__sub__", b) if declined(result) else result
    result = special(a, "__sub__", b)
    return special(b, "__rsub__", a) if reflects and declined(result) else result


def fallback_sub(a: Any, b: Any) -> Any:
    return binary_result(try_sub(a, b), "-", a, b)


def fallback_isub(a: Any, b: Any) -> Any:
    result = special(a, "__isub__", b)
    return binary_result(try_sub(a, b), "-=", a, b) if declined(result) else result


def try_mul(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__rmul__") and type_id(a) != type_id(b)
    if program_defines("__rmul__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__rmul__"), bound_special(b, "__rmul__")):
            result = special(b, "__rmul__", a)
            return special(a, "__mul__", b) if declined(result) else result
    result = special(a, "__mul__", b)
    return special(b, "__rmul__", a) if reflects and declined(result) else result


def fallback_mul(a: Any, b: Any) -> Any:
    return binary_result(try_mul(a, b), "*", a, b)


def fallback_imul(a: Any, b: Any) -> Any:
    result = special(a, "__imul__", b)
    return binary_result(try_mul(a, b), "*=", a, b) if declined(result) else result


def try_matmul(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__rmatmul__") and type_id(a) != type_id(b)
    if program_defines("__rmatmul__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__rmatmul__"), bound_special(b, "__rmatmul__")):
            result = special(b, "__rmatmul__", a)
            return special(a, "__matmul__", b) if declined(result) else result
    result = special(a, "__matmul__", b)
    return special(b, "__rmatmul__", a) if reflects and declined(result) else result


def fallback_matmul(a: Any, b: Any) -> Any:
    return binary_result(try_matmul(a, b), "@", a, b)


def fallback_imatmul(a: Any, b: Any) -> Any:
    result = special(a, "__imatmul__", b)
    return binary_result(try_matmul(a, b), "@=", a, b) if declined(result) else result


def try_truediv(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__rtruediv__") and type_id(a) != type_id(b)
    if program_defines("__rtruediv__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__rtruediv__"), bound_special(b, "__rtruediv__")):
            result = special(b, "__rtruediv__", a)
            return special(a, "__truediv__", b) if declined(result) else result
    result = special(a, "__truediv__", b)
    return special(b, "__rtruediv__", a) if reflects and declined(result) else result


def fallback_truediv(a: Any, b: Any) -> Any:
    return binary_result(try_truediv(a, b), "/", a, b)


def fallback_itruediv(a: Any, b: Any) -> Any:
    result = special(a, "__itruediv__", b)
    return binary_result(try_truediv(a, b), "/=", a, b) if declined(result) else result


def try_floordiv(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__rfloordiv__") and type_id(a) != type_id(b)
    if program_defines("__rfloordiv__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__rfloordiv__"), bound_special(b, "__rfloordiv__")):
            result = special(b, "__rfloordiv__", a)
            return special(a, "__floordiv__", b) if declined(result) else result
    result = special(a, "__floordiv__", b)
    return special(b, "__rfloordiv__", a) if reflects and declined(result) else result


def fallback_floordiv(a: Any, b: Any) -> Any:
    return binary_result(try_floordiv(a, b), "//", a, b)


def fallback_ifloordiv(a: Any, b: Any) -> Any:
    result = special(a, "__ifloordiv__", b)
    return binary_result(try_floordiv(a, b), "//=", a, b) if declined(result) else result


def try_mod(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__rmod__") and type_id(a) != type_id(b)
    if program_defines("__rmod__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__rmod__"), bound_special(b, "__rmod__")):
            result = special(b, "__rmod__", a)
            return special(a, "__mod__", b) if declined(result) else result
    result = special(a, "__mod__", b)
    return special(b, "__rmod__", a) if reflects and declined(result) else result


def fallback_mod(a: Any, b: Any) -> Any:
    return binary_result(try_mod(a, b), "%", a, b)


def fallback_imod(a: Any, b: Any) -> Any:
    result = special(a, "__imod__", b)
    return binary_result(try_mod(a, b), "%=", a, b) if declined(result) else result


def try_pow(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__rpow__") and type_id(a) != type_id(b)
    if program_defines("__rpow__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__rpow__"), bound_special(b, "__rpow__")):
            result = special(b, "__rpow__", a)
            return special(a, "__pow__", b) if declined(result) else result
    result = special(a, "__pow__", b)
    return special(b, "__rpow__", a) if reflects and declined(result) else result


def fallback_pow(a: Any, b: Any) -> Any:
    return binary_result(try_pow(a, b), "** or pow()", a, b)


def fallback_ipow(a: Any, b: Any) -> Any:
    result = special(a, "__ipow__", b)
    return binary_result(try_pow(a, b), "**=", a, b) if declined(result) else result


def try_lshift(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__rlshift__") and type_id(a) != type_id(b)
    if program_defines("__rlshift__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__rlshift__"), bound_special(b, "__rlshift__")):
            result = special(b, "__rlshift__", a)
            return special(a, "__lshift__", b) if declined(result) else result
    result = special(a, "__lshift__", b)
    return special(b, "__rlshift__", a) if reflects and declined(result) else result


def fallback_lshift(a: Any, b: Any) -> Any:
    return binary_result(try_lshift(a, b), "<<", a, b)


def fallback_ilshift(a: Any, b: Any) -> Any:
    result = special(a, "__ilshift__", b)
    return binary_result(try_lshift(a, b), "<<=", a, b) if declined(result) else result


def try_rshift(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__rrshift__") and type_id(a) != type_id(b)
    if program_defines("__rrshift__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__rrshift__"), bound_special(b, "__rrshift__")):
            result = special(b, "__rrshift__", a)
            return special(a, "__rshift__", b) if declined(result) else result
    result = special(a, "__rshift__", b)
    return special(b, "__rrshift__", a) if reflects and declined(result) else result


def fallback_rshift(a: Any, b: Any) -> Any:
    return binary_result(try_rshift(a, b), ">>", a, b)


def fallback_irshift(a: Any, b: Any) -> Any:
    result = special(a, "__irshift__", b)
    return binary_result(try_rshift(a, b), ">>=", a, b) if declined(result) else result


def try_and(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__rand__") and type_id(a) != type_id(b)
    if program_defines("__rand__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__rand__"), bound_special(b, "__rand__")):
            result = special(b, "__rand__", a)
            return special(a, "__and__", b) if declined(result) else result
    result = special(a, "__and__", b)
    return special(b, "__rand__", a) if reflects and declined(result) else result


def fallback_and(a: Any, b: Any) -> Any:
    return binary_result(try_and(a, b), "&", a, b)


def fallback_iand(a: Any, b: Any) -> Any:
    result = special(a, "__iand__", b)
    return binary_result(try_and(a, b), "&=", a, b) if declined(result) else result


def try_or(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__ror__") and type_id(a) != type_id(b)
    if program_defines("__ror__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__ror__"), bound_special(b, "__ror__")):
            result = special(b, "__ror__", a)
            return special(a, "__or__", b) if declined(result) else result
    result = special(a, "__or__", b)
    return special(b, "__ror__", a) if reflects and declined(result) else result


def fallback_or(a: Any, b: Any) -> Any:
    return binary_result(try_or(a, b), "|", a, b)


def fallback_ior(a: Any, b: Any) -> Any:
    result = special(a, "__ior__", b)
    return binary_result(try_or(a, b), "|=", a, b) if declined(result) else result


def try_xor(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__rxor__") and type_id(a) != type_id(b)
    if program_defines("__rxor__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__rxor__"), bound_special(b, "__rxor__")):
            result = special(b, "__rxor__", a)
            return special(a, "__xor__", b) if declined(result) else result
    result = special(a, "__xor__", b)
    return special(b, "__rxor__", a) if reflects and declined(result) else result


def fallback_xor(a: Any, b: Any) -> Any:
    return binary_result(try_xor(a, b), "^", a, b)


def fallback_ixor(a: Any, b: Any) -> Any:
    result = special(a, "__ixor__", b)
    return binary_result(try_xor(a, b), "^=", a, b) if declined(result) else result


def try_divmod(a: Any, b: Any) -> Any:
    reflects = has_special(b, "__rdivmod__") and type_id(a) != type_id(b)
    if program_defines("__rdivmod__") and reflects and is_subclass_operand(a, b):
        if is_overridden(bound_special(a, "__rdivmod__"), bound_special(b, "__rdivmod__")):
            result = special(b, "__rdivmod__", a)
            return special(a, "__divmod__", b) if declined(result) else result
    result = special(a, "__divmod__", b)
    return special(b, "__rdivmod__", a) if reflects and declined(result) else result


def fallback_divmod(a: Any, b: Any) -> Any:
    return binary_result(try_divmod(a, b), "divmod()", a, b)
