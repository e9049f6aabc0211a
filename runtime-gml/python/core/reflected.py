"""What the binary operators share: whose method goes first, and the complaint if none answers."""

from typing import NoReturn, cast

from .class_objects import FIRST_DYNAMIC_ID, is_subclass_id
from .conversions import type_name, unwrap
from .exceptions import raise_type_error
from .functions import Function, Method, is_same_function
from .intrinsics import MISSING, is_exact, seldom
from .natives import type_id


@seldom
def is_subclass_operand(a: object, b: object) -> bool:
    """Whether the class of `b` is a proper subclass of that of `a`."""
    left = type_id(a)
    right = type_id(b)
    if left == right or right <= 6 or (left <= 6 and right < FIRST_DYNAMIC_ID):
        return False
    return is_subclass_id(right, left)


def is_overridden(inherited: object, own: object) -> bool:
    if inherited is MISSING or not is_exact(inherited, Method) or not is_exact(own, Method):
        return True
    first = cast(Method, inherited).callee
    second = cast(Method, own).callee
    if is_exact(first, Function) and is_exact(second, Function):
        return not is_same_function(cast(Function, first), cast(Function, second))
    return True


def is_builtin_sequence(value: object) -> bool:
    id = type_id(unwrap(value))
    return id >= 4 and id <= 6


def raise_unsupported(symbol: str, a: object, b: object) -> NoReturn:
    left = type_name(a)
    right = type_name(b)
    if symbol == "+" or symbol == "+=":
        if is_builtin_sequence(a):
            left = type_name(unwrap(a))
            raise_type_error("can only concatenate " + left + ' (not "' + right + '") to ' + left)
        if left == "bytes" or left == "bytearray":
            raise_type_error("can't concat " + right + " to " + left)
    if symbol == "*" or symbol == "*=":
        if is_builtin_sequence(a) or is_builtin_sequence(b):
            count = right if is_builtin_sequence(a) else left
            raise_type_error("can't multiply sequence by non-int of type '" + count + "'")
    names = "'" + left + "' and '" + right + "'"
    raise_type_error("unsupported operand type(s) for " + symbol + ": " + names)
