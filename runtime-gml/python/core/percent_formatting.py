"""The `%` operator of str, and of bytes through their stand-in text."""

from typing import Any

from .byte_data import byte_data, is_byte_string, stand_in_character, stand_in_data, stand_in_text
from .byte_strings import ByteString, new_bytes
from .conversions import (
    as_float,
    as_index,
    as_str,
    as_tuple,
    is_index,
    plain_tuple,
    type_name,
    unwrap,
)
from .decimal_digits import pad_with_zeros
from .exceptions import raise_type_error
from .format_fields import converted_text
from .format_specs import digit_run_end, float_digits, formatted_character, int_digits, is_one_of
from .integers import integer_value, is_integer_value
from .intrinsics import MISSING, has_special, is_exact, is_tagged, special
from .natives import is_bare_string
from .number_natives import float_abs, has_minus_sign, int_abs, int_max, is_not_a_number
from .number_parsing import digits_value
from .number_text import int_text, radix_text
from .representation import ascii_of
from .subscripts import op_getitem
from .text_natives import (
    character_at,
    code_of,
    position_of,
    repeat_text,
    substring,
    text_before,
    text_from,
    text_length,
)


class PercentFormatter:
    """Reads one template from left to right."""

    template: str
    position: int
    is_bytes: bool
    mapping: Any  # or MISSING
    values: tuple[Any, ...]
    used: int
    flags: str  # of the conversion at hand, as are the next two
    width: int
    precision: int  # -1 if absent

    def __init__(self, template: str, values: Any, is_bytes: bool) -> None:
        self.template = template
        self.position = 0
        self.is_bytes = is_bytes
        self.mapping = MISSING
        self.used = 0
        if is_exact(plain_tuple(values), tuple):
            self.values = as_tuple(values)
        else:
            self.values = (values,)
            is_text = is_bare_string(unwrap(values)) or (is_bytes and is_byte_string(values))
            if not is_text and has_special(values, "__getitem__"):
                self.mapping = values

    def _peek(self) -> str:
        return character_at(self.template, self.position)

    def _next_value(self) -> Any:
        if self.used >= len(self.values):
            raise_type_error("not enough arguments for format string")
        self.used += 1
        return self.values[self.used - 1]

    def _read_key(self) -> None:
        if self.mapping is MISSING:
            raise_type_error("format requires a mapping")
        start = self.position + 1
        depth = 1
        while depth > 0:
            self.position += 1
            character = self._peek()
            if character == "":
                raise ValueError("incomplete format key")
            depth += 1 if character == "(" else -1 if character == ")" else 0
        key = substring(self.template, start, self.position - start)
        self.position += 1
        if is_tagged(ByteString) and self.is_bytes:
            self.values = (op_getitem(self.mapping, new_bytes(stand_in_data(key))),)
        else:
            self.values = (op_getitem(self.mapping, key),)
        self.used = 0

    def _read_number(self) -> int:
        start = self.position
        if self._peek() == "*":
            self.position += 1
            value = self._next_value()
            if not is_integer_value(value):
                raise_type_error("* wants int")
            return integer_value(value)
        self.position = digit_run_end(self.template, start)
        return digits_value(substring(self.template, start, self.position - start), 10)

    def _read_options(self) -> None:
        if self._peek() == "(":
            self._read_key()
        self.flags = ""
        while is_one_of(self._peek(), "-+ #0"):
            self.flags += self._peek()
            self.position += 1
        self.width = self._read_number()
        if self.width < 0:
            self.flags += "-"
            self.width = -self.width
        self.precision = -1
        if self._peek() == ".":
            self.position += 1
            self.precision = int_max(0, self._read_number())
        if is_one_of(self._peek(), "hlL"):
            self.position += 1

    def _has_flag(self, flag: str) -> bool:
        return position_of(self.flags, flag) >= 0

    def _pad(self, text: str) -> str:
        margin = repeat_text(" ", self.width - text_length(text))
        return text + margin if self._has_flag("-") else margin + text

    def _pad_number(self, is_negative: bool, prefix: str, digits: str) -> str:
        if is_negative or self._has_flag("+"):
            prefix = ("-" if is_negative else "+") + prefix
        elif self._has_flag(" "):
            prefix = " " + prefix
        if self._has_flag("0") and not self._has_flag("-"):
            return prefix + pad_with_zeros(digits, self.width - text_length(prefix))
        return self._pad(prefix + digits)

    def _convert(self) -> str:
        self._read_options()
        kind = self._peek()
        if kind == "":
            raise ValueError("incomplete format")
        self.position += 1
        value = self._next_value()
        if is_one_of(kind, "diuoxX"):
            number = percent_int(value, kind)
            prefix = "0" + kind if self._has_flag("#") and is_one_of(kind, "oxX") else ""
            digits = pad_with_zeros(int_digits(int_abs(number), kind), self.precision)
            return self._pad_number(number < 0, prefix, digits)
        if is_one_of(kind, "eEfFgG"):
            real = as_float(value)
            digits = float_digits(float_abs(real), kind, self.precision, self._has_flag("#"))
            return self._pad_number(not is_not_a_number(real) and has_minus_sign(real), "", digits)
        if not is_one_of(kind, "srabc" if self.is_bytes else "srac"):
            code = code_of(kind)
            shown = (
                "'" + (kind if code > 30 and code < 127 else "?") + "' (0x" + radix_text(code, 16)
            )
            place = ") at index " + int_text(self.position - 1)
            raise ValueError("unsupported format character " + shown + place)
        if is_tagged(ByteString) and self.is_bytes:
            text = percent_bytes(value, kind)
        else:
            text = percent_character(value) if kind == "c" else converted_text(value, kind)
        is_cut = self.precision >= 0 and kind != "c"
        return self._pad(text_before(text, self.precision) if is_cut else text)


def percent_int(value: object, kind: str) -> int:
    if is_index(value):
        return as_index(value)
    if is_one_of(kind, "oxX"):
        raise_type_error("%" + kind + " format: an integer is required, not " + type_name(value))
    result = special(value, "__int__")
    if result is MISSING:
        raise_type_error("%" + kind + " format: a real number is required, not " + type_name(value))
    return as_index(result)


def percent_character(value: object) -> str:
    if is_bare_string(unwrap(value)) and text_length(as_str(value)) == 1:
        return as_str(value)
    if not is_index(value):
        raise_type_error("%c requires int or char")
    return formatted_character(as_index(value))


def percent_bytes(value: object, kind: str) -> str:
    if kind == "r" or kind == "a":
        return ascii_of(value)
    if kind == "c":
        if is_byte_string(value) and len(byte_data(value)) == 1:
            return stand_in_text(byte_data(value))
        if not is_index(value):
            raise_type_error("%c requires an integer in range(256) or a single byte")
        if as_index(value) < 0 or as_index(value) > 255:
            raise OverflowError("%c arg not in range(256)")
        return stand_in_character(as_index(value))
    data = value if is_byte_string(value) else special(value, "__bytes__")
    if data is MISSING:
        wanted = "%b requires a bytes-like object, or an object that implements __bytes__"
        raise_type_error(wanted + ", not '" + type_name(value) + "'")
    return stand_in_text(byte_data(data))


def percent_format(template: str, values: Any, is_bytes: bool) -> str:
    formatter = PercentFormatter(template, values, is_bytes)
    result = ""
    while True:
        rest = text_from(template, formatter.position)
        found = position_of(rest, "%")
        if found < 0:
            break
        result += text_before(rest, found)
        formatter.position += found + 1
        if formatter._peek() == "%":
            formatter.position += 1
            result += "%"
        else:
            result += formatter._convert()
    if formatter.used < len(formatter.values) and formatter.mapping is MISSING:
        kind = "bytes" if is_bytes else "string"
        raise_type_error("not all arguments converted during " + kind + " formatting")
    return result + rest
