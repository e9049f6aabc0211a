"""`str.format`: the replacement fields of a template, and the values that they name."""

from typing import Any, cast

from .attributes import get_attribute
from .dicts import Dict
from .exceptions import give_up
from .format_specs import digit_run_end
from .intrinsics import formats_attributes, has_custom_keys, is_exact, native, reflect
from .keyed_natives import keyed_get, text_key_code
from .number_natives import int_min
from .number_parsing import digits_value
from .number_text import int_text
from .representation import ascii_of, format_value, repr_of, str_of
from .subscripts import op_getitem
from .text_natives import character_at, position_of, text_before, text_from, text_length


def first_of(text: str, first: str, second: str) -> int:
    """Where either character first stands; the length if neither does."""
    return int_min(position_of(text + first, first), position_of(text + second, second))


def field_name_end(field: str) -> int:
    """Between square brackets every character belongs to the name."""
    index = 0
    while True:
        character = character_at(field, index)
        if character == "":
            raise ValueError("expected '}' before end of string")
        if character == "{":
            raise ValueError("unexpected '{' in field name")
        if character == "}" or character == ":" or character == "!":
            return index
        if character == "[":
            index += position_of(text_from(field, index) + "]", "]")
        index += 1


def closing_brace(text: str) -> int:
    depth = 0
    index = 0
    while True:
        character = character_at(text, index)
        if character == "":
            raise ValueError("unmatched '{' in format spec")
        if character == "{":
            depth += 1
        elif character == "}":
            if depth == 0:
                return index
            depth -= 1
        index += 1


def split_field(text: str) -> tuple[str, str, str, str]:
    """The name, conversion and spec of the field whose brace was before `text`, and the rest."""
    end = field_name_end(text)
    name = text_before(text, end)
    conversion = ""
    if character_at(text, end) == "!":
        conversion = character_at(text, end + 1)
        if conversion == "":
            raise ValueError("end of string while looking for conversion specifier")
        end += 2
        if position_of(":}", character_at(text + ":", end)) < 0:
            raise ValueError("expected ':' after conversion specifier")
    if character_at(text, end) == "}":
        return name, conversion, "", text_from(text, end + 1)
    text = text_from(text, end + 1)
    end = closing_brace(text)
    return name, conversion, text_before(text, end), text_from(text, end + 1)


def converted_text(value: object, conversion: str) -> str:
    if conversion == "s":
        return str_of(value)
    if conversion == "r":
        return repr_of(value)
    if conversion == "a":
        return ascii_of(value)
    raise ValueError("Unknown conversion specifier " + conversion)


def is_digit_run(text: str) -> bool:
    return text != "" and digit_run_end(text, 0) == text_length(text)


def follow_field_path(value: Any, path: str) -> Any:
    """Applies each `.name` and `[key]`."""
    while path != "":
        opening = character_at(path, 0)
        path = text_from(path, 1)
        if opening != "." and opening != "[":
            raise ValueError("Only '.' or '[' may follow ']' in format field specifier")
        end = first_of(path, ".", "[") if opening == "." else position_of(path, "]")
        if end < 0:
            raise ValueError("Missing ']' in format string")
        if end == 0:
            raise ValueError("Empty attribute in format string")
        key = text_before(path, end)
        path = text_from(path, end if opening == "." else end + 1)
        if opening == ".":
            value = field_attribute(value, key)
        elif is_digit_run(key):
            value = op_getitem(value, digits_value(key, 10))
        else:
            value = op_getitem(value, key)
    return value


def field_attribute(value: Any, name: str) -> Any:
    if formats_attributes():
        reflect()
        return get_attribute(value, name)
    give_up("a format field may name an attribute only in a string literal")


@native('(string_letters($0) == string_replace_all($0, "_", ""))', effect="none")
def is_plain_name(text: str) -> bool:
    """Only letters and underscores."""
    return text.replace("_", "").isalpha()


class FieldFormatter:
    """Fills in one template."""

    positional: Any  # a tuple, or None for `format_map`
    named: Any
    next_index: int  # -1 once a field has given its own number

    def __init__(self, positional: Any, named: Any) -> None:
        self.positional = positional
        self.named = named
        self.next_index = 0

    def _expand(self, template: str, depth: int) -> str:
        if depth == 0:
            raise ValueError("Max string recursion exceeded")
        result = ""
        while True:
            start = position_of(template, "{")
            end = position_of(template, "}")
            if start < 0 and end < 0:
                return result + template
            bare = self._bare_value(template, start, end)
            if bare is not None:
                result += text_before(template, start) + format_value(bare, "")
                template = text_from(template, end + 1)
                continue
            split = first_of(template, "{", "}")
            result += text_before(template, split)
            brace = character_at(template, split)
            if brace == "":
                return result
            template = text_from(template, split + 1)
            if character_at(template, 0) == brace:
                result += brace
                template = text_from(template, 1)
            elif brace == "}" or template == "":
                raise ValueError("Single '" + brace + "' encountered in format string")
            else:
                name, conversion, spec, template = split_field(template)
                value = self._value(name)
                if conversion != "":
                    value = converted_text(value, conversion)
                if position_of(spec, "{") >= 0:
                    spec = self._expand(spec, depth - 1)
                result += format_value(value, spec)

    def _bare_value(self, template: str, start: int, end: int) -> Any:
        """That of a field such as `{name}` between these positions; None leaves it to the rest."""
        if start < 0 or end <= start + 1 or not is_exact(self.named, Dict) or has_custom_keys():
            return None
        name = text_from(text_before(template, end), start + 1)
        if not is_plain_name(name):
            return None
        return keyed_get(cast(Dict[Any, Any], self.named), text_key_code(name))

    def _value(self, name: str) -> Any:
        split = first_of(name, ".", "[")
        first = text_before(name, split)
        if first != "" and not is_digit_run(first):
            return follow_field_path(op_getitem(self.named, first), text_from(name, split))
        index = self._index(first)
        if self.positional is None:
            raise ValueError("Format string contains positional fields")
        values = cast(tuple[Any, ...], self.positional)
        if index >= len(values):
            problem = " out of range for positional args tuple"
            raise IndexError("Replacement index " + int_text(index) + problem)
        return follow_field_path(values[index], text_from(name, split))

    def _index(self, digits: str) -> int:
        automatic = "automatic field numbering"
        manual = "manual field specification"
        if digits == "":
            if self.next_index < 0:
                raise ValueError("cannot switch from " + manual + " to " + automatic)
            self.next_index += 1
            return self.next_index - 1
        if self.next_index > 0:
            raise ValueError("cannot switch from " + automatic + " to " + manual)
        self.next_index = -1
        return digits_value(digits, 10)


def text_with_keywords(template: str, keywords: dict[str, Any]) -> str:
    """`template.format(**keywords)`, without a copy of them."""
    return FieldFormatter((), keywords)._expand(template, 2)
