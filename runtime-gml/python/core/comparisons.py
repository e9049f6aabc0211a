"""Comparisons of tagged values. `op_*` gives any result, and `is_*` its truth."""

from typing import Any, NoReturn, cast

from .conversions import declined, truth, type_name, unwrap
from .exceptions import raise_type_error
from .intrinsics import MISSING, special
from .natives import bare_number, is_bare_number, is_bare_string, same, type_id, unbox_number
from .reflected import is_subclass_operand


def are_numbers(a: object, b: object) -> bool:
    left = type_id(a)
    right = type_id(b)
    return left >= 1 and left <= 3 and right >= 1 and right <= 3


def raise_unordered(symbol: str, a: object, b: object) -> NoReturn:
    names = "'" + type_name(a) + "' and '" + type_name(b) + "'"
    raise_type_error("'" + symbol + "' not supported between instances of " + names)


def are_equal_scalars(a: object, b: object) -> bool:
    if are_numbers(a, b):
        return unbox_number(a) == unbox_number(b)
    return same(a, b)


def is_equal(a: Any, b: Any) -> bool:
    if is_bare_number(a):
        if is_bare_number(b):
            return bare_number(a) == bare_number(b)
    elif is_bare_string(a) and is_bare_string(b):
        return cast(str, a) == cast(str, b)
    if type_id(a) <= 4 and type_id(b) <= 4:
        return are_equal_scalars(a, b)
    return truth(op_eq(a, b))


def is_unequal(a: Any, b: Any) -> bool:
    if type_id(a) <= 4 and type_id(b) <= 4:
        return not is_equal(a, b)
    return truth(op_ne(a, b))


def op_eq(a: Any, b: Any) -> Any:
    if type_id(a) <= 4 and type_id(b) <= 4:
        return are_equal_scalars(a, b)
    if is_subclass_operand(a, b):
        result = special(b, "__eq__", a)
        if declined(result):
            result = special(a, "__eq__", b)
    else:
        result = special(a, "__eq__", b)
        if declined(result):
            result = special(b, "__eq__", a)
    return are_equal_scalars(unwrap(a), unwrap(b)) if declined(result) else result


def op_ne(a: Any, b: Any) -> Any:
    if type_id(a) <= 4 and type_id(b) <= 4:
        return not are_equal_scalars(a, b)
    if is_subclass_operand(a, b):
        result = special(b, "__ne__", a)
        if declined(result):
            result = special(a, "__ne__", b)
    else:
        result = special(a, "__ne__", b)
        if declined(result):
            result = special(b, "__ne__", a)
    return not are_equal_scalars(unwrap(a), unwrap(b)) if declined(result) else result


def is_less(a: Any, b: Any) -> bool:
    if is_bare_number(a) and is_bare_number(b):
        return bare_number(a) < bare_number(b)
    if is_bare_string(a) and is_bare_string(b):
        return cast(str, a) < cast(str, b)
    return truth(op_lt(a, b))


def op_lt(a: Any, b: Any) -> Any:
    if are_numbers(a, b):
        return unbox_number(a) < unbox_number(b)
    is_reflected_first = is_subclass_operand(a, b)
    result = special(b, "__gt__", a) if is_reflected_first else MISSING
    if declined(result):
        result = special(a, "__lt__", b)
    if declined(result) and not is_reflected_first:
        result = special(b, "__gt__", a)
    if declined(result):
        raise_unordered("<", a, b)
    return result


def is_less_equal(a: Any, b: Any) -> bool:
    if is_bare_number(a) and is_bare_number(b):
        return bare_number(a) <= bare_number(b)
    if is_bare_string(a) and is_bare_string(b):
        return cast(str, a) <= cast(str, b)
    return truth(op_le(a, b))


def op_le(a: Any, b: Any) -> Any:
    if are_numbers(a, b):
        return unbox_number(a) <= unbox_number(b)
    is_reflected_first = is_subclass_operand(a, b)
    result = special(b, "__ge__", a) if is_reflected_first else MISSING
    if declined(result):
        result = special(a, "__le__", b)
    if declined(result) and not is_reflected_first:
        result = special(b, "__ge__", a)
    if declined(result):
        raise_unordered("<=", a, b)
    return result


def is_greater(a: Any, b: Any) -> bool:
    if is_bare_number(a) and is_bare_number(b):
        return bare_number(a) > bare_number(b)
    if is_bare_string(a) and is_bare_string(b):
        return cast(str, a) > cast(str, b)
    return truth(op_gt(a, b))


def op_gt(a: Any, b: Any) -> Any:
    if are_numbers(a, b):
        return unbox_number(a) > unbox_number(b)
    is_reflected_first = is_subclass_operand(a, b)
    result = special(b, "__lt__", a) if is_reflected_first else MISSING
    if declined(result):
        result = special(a, "__gt__", b)
    if declined(result) and not is_reflected_first:
        result = special(b, "__lt__", a)
    if declined(result):
        raise_unordered(">", a, b)
    return result


def is_greater_equal(a: Any, b: Any) -> bool:
    if is_bare_number(a) and is_bare_number(b):
        return bare_number(a) >= bare_number(b)
    if is_bare_string(a) and is_bare_string(b):
        return cast(str, a) >= cast(str, b)
    return truth(op_ge(a, b))


def op_ge(a: Any, b: Any) -> Any:
    if are_numbers(a, b):
        return unbox_number(a) >= unbox_number(b)
    is_reflected_first = is_subclass_operand(a, b)
    result = special(b, "__le__", a) if is_reflected_first else MISSING
    if declined(result):
        result = special(a, "__ge__", b)
    if declined(result) and not is_reflected_first:
        result = special(b, "__le__", a)
    if declined(result):
        raise_unordered(">=", a, b)
    return result
