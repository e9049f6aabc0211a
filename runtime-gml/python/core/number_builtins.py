"""The built-in functions on numbers."""

from typing import Any

from .arithmetic import float_round
from .conversions import declined, is_real_number, type_name
from .exceptions import raise_type_error
from .integers import int_divmod
from .intrinsics import MISSING, builtin, is_exact, special
from .natives import bare_number, is_bare_number, is_int
from .number_natives import int_abs
from .number_text import radix_text
from .operators import fallback_abs, fallback_divmod
from .tagged_arithmetic import bare_int, op_pow


@builtin("abs")
def builtin_abs(value: Any, /) -> Any:
    # A bare number stays bare, whether it is an int or a float.
    return int_abs(bare_int(value)) if is_bare_number(value) else fallback_abs(value)


@builtin("round")
def builtin_round(number: Any, ndigits: Any = None) -> Any:
    if ndigits is None:
        if is_bare_number(number):
            return float_round(bare_number(number))
        result = special(number, "__round__")
    else:
        result = special(number, "__round__", ndigits)
    if result is MISSING:
        raise_type_error("type " + type_name(number) + " doesn't define __round__ method")
    return result


@builtin("divmod")
def builtin_divmod(a: Any, b: Any, /) -> Any:
    if is_int(a) and is_int(b):
        return int_divmod(bare_int(a), bare_int(b))
    return fallback_divmod(a, b)


@builtin("pow")
def builtin_pow(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return op_pow(base, exp)
    if is_exact(base, float) or is_exact(exp, float) or is_exact(mod, float):
        if is_real_number(base):
            raise_type_error("pow() 3rd argument not allowed unless all arguments are integers")
    result = special(base, "__pow__", exp, mod)
    if declined(result):
        kinds = type_name(base) + "', '" + type_name(exp) + "', '" + type_name(mod)
        raise_type_error("unsupported operand type(s) for ** or pow(): '" + kinds + "'")
    return result


def prefixed_text(number: int, prefix: str, radix: int) -> str:
    return ("-" if number < 0 else "") + prefix + radix_text(int_abs(number), radix)


@builtin("bin")
def builtin_bin(number: int, /) -> str:
    return prefixed_text(number, "0b", 2)


@builtin("oct")
def builtin_oct(number: int, /) -> str:
    return prefixed_text(number, "0o", 8)


@builtin("hex")
def builtin_hex(number: int, /) -> str:
    return prefixed_text(number, "0x", 16)
