"""Any value as text: str, repr, ascii and format, and characters to and from their codes."""

from typing import cast

from .byte_data import byte_data, is_byte_string
from .characters import is_printable
from .class_members import method_order, own_member
from .class_objects import FIRST_DYNAMIC_ID, Type, type_of
from .conversions import type_name, unwrap
from .decimal_digits import pad_with_zeros
from .exceptions import give_up, raise_type_error
from .intrinsics import MISSING, builtin, has_dynamic_classes, special, specialised
from .natives import is_bare_string, is_int, type_id
from .number_text import float_text, int_text, radix_text
from .tagged_arithmetic import bare_int
from .text_natives import (
    character_of,
    code_of,
    is_ascii_text,
    position_of,
    replace_all,
    text_length,
)


def returned_text(result: object, method: str) -> str:
    if not is_bare_string(unwrap(result)):
        raise_type_error(method + " returned non-string (type " + type_name(result) + ")")
    return cast(str, unwrap(result))


def str_of(value: object) -> str:
    if is_bare_string(value):
        return cast(str, value)
    if is_int(value):
        return int_text(bare_int(value))
    result = special(value, "__str__")
    return repr_of(value) if result is MISSING else returned_text(result, "__str__")


def repr_of(value: object) -> str:
    if is_int(value):
        return int_text(bare_int(value))
    return returned_text(special(value, "__repr__"), "__repr__")


def ascii_of(value: object) -> str:
    text = repr_of(value)
    if is_ascii_text(text):
        return text
    result = ""
    for character in text:
        code = code_of(character)
        result += character if code < 128 else escape_code(code)
    return result


def inherits_format(cls: Type) -> bool:
    """Whether its `__format__` is a built-in class's."""
    for base in method_order(cls):
        if not base.is_primitive and own_member(base, "__format__") is not MISSING:
            return False
    return True


def format_value(value: object, spec: str) -> str:
    # The methods of int, float and str get only the value inside an instance of a subclass.
    if has_dynamic_classes() and spec == "" and type_id(value) >= FIRST_DYNAMIC_ID:
        if type_id(value) != type_id(unwrap(value)) and inherits_format(type_of(value)):
            return str_of(value)
    return formatted_text(special(value, "__format__", spec))


def formatted_text(result: object) -> str:
    if not is_bare_string(unwrap(result)):
        raise_type_error("__format__ must return a str, not " + type_name(result))
    return cast(str, unwrap(result))


def escape_code(code: int) -> str:
    digits = radix_text(code, 16)
    if code < 256:
        return "\\x" + pad_with_zeros(digits, 2)
    if code < 65536:
        return "\\u" + pad_with_zeros(digits, 4)
    return "\\U" + pad_with_zeros(digits, 8)


def escape_unprintable(code: int) -> str:
    return (
        "\\n" if code == 10 else "\\t" if code == 9 else "\\r" if code == 13 else escape_code(code)
    )


def quote_text(text: str) -> str:
    quote = '"' if position_of(text, "'") >= 0 and position_of(text, '"') < 0 else "'"
    result = quote
    for character in replace_all(replace_all(text, "\\", "\\\\"), quote, "\\" + quote):
        code = code_of(character)
        if (code >= 32 and code < 127) or is_printable(code):
            result += character
        else:
            result += escape_unprintable(code)
    return result + quote


def checked_character(code: int) -> str:
    """The code is from 0 to 0x10FFFF."""
    if code == 0:
        give_up("GML strings cannot hold the character U+0000; keep such data in bytes")
    if code >= 0xD800 and code <= 0xDFFF:
        give_up("GML strings cannot hold a surrogate (U+D800 to U+DFFF)")
    return character_of(code)


@builtin("repr")
def builtin_repr(value: object, /) -> str:
    return repr_of(value)


@builtin("ascii")
def builtin_ascii(value: object, /) -> str:
    return ascii_of(value)


@builtin("format")
def builtin_format(value: object, spec: str = "", /) -> str:
    return format_value(value, spec)


@builtin("chr")
def builtin_chr(code: int, /) -> str:
    if code < 0 or code > 0x10FFFF:
        raise ValueError("chr() arg not in range(0x110000)")
    return checked_character(code)


@builtin("ord")
@specialised
def builtin_ord(character: object, /) -> int:
    text = unwrap(character)
    if is_bare_string(text):
        length = text_length(cast(str, text))
        if length == 1:
            return code_of(cast(str, text))
    elif is_byte_string(character):
        length = len(byte_data(character))
        if length == 1:
            return byte_data(character)[0]
    else:
        raise_type_error("ord() expected string of length 1, but " + type_name(text) + " found")
    raise_type_error(
        "ord() expected a character, but string of length " + int_text(length) + " found"
    )


def tagged_number_text(number: object) -> str:
    return int_text(bare_int(number)) if is_int(number) else float_text(cast(float, number))
