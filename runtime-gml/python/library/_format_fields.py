"""The parser of `str.format`, for `string.Formatter`."""

from typing import Any

from core.format_fields import first_of, follow_field_path, is_digit_run, split_field
from core.number_parsing import digits_value
from core.text_natives import character_at, text_before, text_from

__pygml_typed__ = True


def parse_template(template: str) -> list[Any]:
    """Tuples of literal text and the name, spec and conversion of the field after it."""
    pieces: list[Any] = []
    while template != "":
        split = first_of(template, "{", "}")
        literal = text_before(template, split)
        brace = character_at(template, split)
        template = text_from(template, split + 1)
        if character_at(template, 0) == brace:
            pieces.append((literal + brace, None, None, None))
            template = text_from(template, 1)
        elif brace == "}" or template == "":
            raise ValueError("Single '" + brace + "' encountered in format string")
        else:
            name, conversion, spec, template = split_field(template)
            pieces.append((literal, name, spec, None if conversion == "" else conversion))
    return pieces


def split_field_name(name: str) -> tuple[Any, str]:
    """The argument's number or name, and the path after it."""
    split = first_of(name, ".", "[")
    first = text_before(name, split)
    if is_digit_run(first):
        return digits_value(first, 10), text_from(name, split)
    return first, text_from(name, split)


def follow_path(value: Any, path: str) -> Any:
    return follow_field_path(value, path)
