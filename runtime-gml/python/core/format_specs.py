"""The format specification: what follows the colon in an f-string, applied to text and numbers."""

from typing import NoReturn

from .decimal_digits import (
    fixed_digits,
    pad_with_zeros,
    significant_digits,
    without_leading_zeros,
    without_trailing_zeros,
)
from .number_natives import (
    float_abs,
    has_minus_sign,
    int_abs,
    int_max,
    int_quotient,
    int_to_float,
    is_finite,
    is_not_a_number,
)
from .number_parsing import digit_value, digits_value
from .number_text import exponent_text, float_text, int_text, radix_text, with_point
from .representation import checked_character
from .text_natives import (
    ascii_lower,
    ascii_upper,
    character_at,
    code_at,
    position_of,
    repeat_text,
    replace_all,
    substring,
    text_before,
    text_from,
    text_length,
)


def digit_run_end(text: str, start: int) -> int:
    end = start
    while digit_value(code_at(text + " ", end)) < 10:
        end += 1
    return end


def is_one_of(character: str, choices: str) -> bool:
    return character != "" and position_of(choices, character) >= 0


class FormatSpec:
    """`[[fill]align][sign][z][#][0][width][grouping][.precision][kind]`; what is absent is ""."""

    owner: str  # the name of the class that is being formatted
    fill: str
    align: str
    sign: str
    drops_minus_zero: bool
    is_alternate: bool
    width: int
    grouping: str
    precision: int  # -1 if absent
    kind: str

    def __init__(self, spec: str, owner: str) -> None:
        self.owner = owner
        index = 0
        if is_one_of(character_at(spec, 1), "<>=^"):
            index = 2
        elif is_one_of(character_at(spec, 0), "<>=^"):
            index = 1
        self.fill = character_at(spec, 0) if index == 2 else ""
        self.align = character_at(spec, index - 1) if index > 0 else ""
        self.sign = ""
        if is_one_of(character_at(spec, index), "+- "):
            self.sign = character_at(spec, index)
            index += 1
        self.drops_minus_zero = character_at(spec, index) == "z"
        if self.drops_minus_zero:
            index += 1
        self.is_alternate = character_at(spec, index) == "#"
        if self.is_alternate:
            index += 1
        if self.fill == "":
            self.fill = "0" if character_at(spec, index) == "0" else " "
            if self.fill == "0" and self.align == "" and owner != "str":
                self.align = "="
        end = digit_run_end(spec, index)
        self.width = digits_value(substring(spec, index, end - index), 10) if end > index else 0
        self.grouping = ""
        if is_one_of(character_at(spec, end), ",_"):
            self.grouping = character_at(spec, end)
            end += 1
        self.precision = -1
        if character_at(spec, end) == ".":
            index = end + 1
            end = digit_run_end(spec, index)
            if end == index:
                raise ValueError("Format specifier missing precision")
            self.precision = digits_value(substring(spec, index, end - index), 10)
        self.kind = text_from(spec, end)
        if self.grouping != "" or text_length(self.kind) > 1:
            self._check_kind(spec)

    def _check_kind(self, spec: str) -> None:
        kind = "s" if self.kind == "" and self.owner == "str" else self.kind
        if self.grouping != "" and character_at(kind, 0) == ("_" if self.grouping == "," else ","):
            raise ValueError("Cannot specify both ',' and '_'.")
        if text_length(kind) > 1:
            owner = "' for object of type '" + self.owner + "'"
            raise ValueError("Invalid format specifier '" + spec + owner)
        if kind != "" and not is_one_of(
            kind, "deEfFgG%" if self.grouping == "," else "deEfFgG%boxX"
        ):
            raise ValueError("Cannot specify '" + self.grouping + "' with '" + kind + "'.")

    def _refuse_kind(self) -> NoReturn:
        owner = "' for object of type '" + self.owner + "'"
        raise ValueError("Unknown format code '" + self.kind + owner)

    def _pad(self, prefix: str, body: str, default_align: str) -> str:
        margin = self.width - text_length(prefix) - text_length(body)
        if margin <= 0:
            return prefix + body
        align = default_align if self.align == "" else self.align
        if align == "=":
            return prefix + repeat_text(self.fill, margin) + body
        left = margin if align == ">" else 0 if align == "<" else int_quotient(margin, 2)
        return repeat_text(self.fill, left) + prefix + body + repeat_text(self.fill, margin - left)

    def _pad_number(self, is_negative: bool, prefix: str, digits: str, rest: str) -> str:
        prefix = ("-" if is_negative else "" if self.sign == "-" else self.sign) + prefix
        if self.grouping != "" and digits != "":
            is_zero_padded = self.fill == "0" and self.align == "="
            width = self.width - text_length(prefix + rest) if is_zero_padded else 0
            size = 4 if is_one_of(self.kind, "boxX") else 3
            digits = grouped_digits(digits, self.grouping, size, width)
        return self._pad(prefix, digits + rest, ">")


def grouped_digits(digits: str, separator: str, size: int, width: int) -> str:
    """Zeros that bring it to `width` are grouped too."""
    if width > 0:
        digits = pad_with_zeros(digits, width - int_quotient(width - 1, size + 1))
    end = text_length(digits)
    result = ""
    while end > size:
        end -= size
        result = separator + substring(digits, end, size) + result
    return text_before(digits, end) + result


def format_text(text: str, spec: FormatSpec) -> str:
    if spec.kind != "" and spec.kind != "s":
        spec._refuse_kind()
    if spec.sign != "":
        refuse_in_text_spec("Space" if spec.sign == " " else "Sign")
    if spec.drops_minus_zero:
        refuse_in_text_spec("Negative zero coercion (z)")
    if spec.is_alternate:
        refuse_in_text_spec("Alternate form (#)")
    if spec.align == "=":
        refuse_in_text_spec("'=' alignment")
    return spec._pad("", text if spec.precision < 0 else text_before(text, spec.precision), "<")


def refuse_in_text_spec(option: str) -> NoReturn:
    raise ValueError(option + " not allowed in string format specifier")


def format_int(number: int, spec: FormatSpec) -> str:
    kind = spec.kind
    if kind != "" and not is_one_of(kind, "dnboxXc"):
        return format_float(int_to_float(number), spec)
    if spec.precision >= 0:
        raise ValueError("Precision not allowed in integer format specifier")
    if spec.drops_minus_zero:
        raise ValueError("Negative zero coercion (z) not allowed in integer format specifier")
    if kind == "c":
        if spec.sign != "" or spec.is_alternate:
            option = "Sign" if spec.sign != "" else "Alternate form (#)"
            raise ValueError(option + " not allowed with integer format specifier 'c'")
        return spec._pad("", formatted_character(number), ">")
    prefix = "0" + kind if spec.is_alternate and is_one_of(kind, "boxX") else ""
    return spec._pad_number(number < 0, prefix, int_digits(int_abs(number), kind), "")


def formatted_character(code: int) -> str:
    if code < 0 or code > 0x10FFFF:
        raise OverflowError("%c arg not in range(0x110000)")
    return checked_character(code)


def int_digits(number: int, kind: str) -> str:
    if not is_one_of(kind, "boxX"):
        return int_text(number)
    digits = radix_text(number, 2 if kind == "b" else 8 if kind == "o" else 16)
    return ascii_upper(digits) if kind == "X" else digits


def format_float(number: float, spec: FormatSpec) -> str:
    kind = spec.kind
    if kind != "" and not is_one_of(kind, "fFeEgGn%"):
        spec._refuse_kind()
    size = float_abs(number * 100 if kind == "%" else number)
    body = float_digits(size, "f" if kind == "%" else kind, spec.precision, spec.is_alternate)
    is_negative = not is_not_a_number(number) and has_minus_sign(number)
    if spec.drops_minus_zero and not is_nonzero_numeral(body):
        is_negative = False
    if kind == "%":
        body += "%"
    split = digit_run_end(body, 0)
    return spec._pad_number(is_negative, "", text_before(body, split), text_from(body, split))


def is_nonzero_numeral(body: str) -> bool:
    first = character_at(without_leading_zeros(replace_all(body, ".", "")), 0)
    return first != "" and first != "e" and first != "E"


def float_digits(size: float, kind: str, precision: int, is_alternate: bool) -> str:
    """A float that is not negative, in the style of a format code."""
    style = ascii_lower(kind)
    if not is_finite(size):
        text = "nan" if is_not_a_number(size) else "inf"
    elif style == "f":
        places = 6 if precision < 0 else precision
        text = with_point(fixed_digits(size, places), places)
    elif style == "e":
        digits, point = significant_digits(size, 7 if precision < 0 else precision + 1)
        text = with_point(digits, text_length(digits) - 1) + exponent_text(point - 1)
    elif style == "" and precision < 0:
        text = float_text(size)
    else:
        text = general_digits(size, 6 if precision < 0 else precision, style == "", is_alternate)
    if is_alternate and is_finite(size) and position_of(text, ".") < 0:
        split = digit_run_end(text, 0)
        text = text_before(text, split) + "." + text_from(text, split)
    return text if style == kind else ascii_upper(text)


def general_digits(size: float, precision: int, needs_fraction: bool, keeps_zeros: bool) -> str:
    count = int_max(precision, 1)
    digits, point = significant_digits(size, count)
    if not keeps_zeros and size != 0:
        digits = without_trailing_zeros(digits)
    elif not keeps_zeros:
        digits = "0"
    length = text_length(digits)
    if point < -3 or point > (count - 1 if needs_fraction else count):
        return with_point(digits, length - 1) + exponent_text(point - 1)
    if length > point:
        return with_point(digits, length - point)
    return digits + repeat_text("0", point - length) + (".0" if needs_fraction else "")
