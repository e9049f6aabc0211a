"""The class str."""

# mypy: disable-error-code="misc, override"

from collections.abc import Iterable
from typing import Any, cast

from .byte_data import byte_data, is_byte_string
from .byte_strings import Bytes, new_bytes
from .character_kinds import (
    all_decimals,
    all_digits,
    all_letters,
    all_letters_or_numerals,
    all_numerals,
    all_spaces,
    is_all_of,
)
from .characters import is_name_part, is_name_start, is_printable
from .conversions import as_index, is_index, type_name, unwrap
from .encodings import decode_bytes, encode_text
from .exceptions import raise_type_error
from .format_fields import FieldFormatter
from .format_specs import FormatSpec, format_text
from .intrinsics import MISSING, builtin, is_exact, only_reads, specialised
from .iteration import Stepper
from .letter_case import (
    capitalized_text,
    folded_text,
    has_one_case,
    is_title_text,
    lower_text,
    swapped_text,
    titled_text,
    upper_text,
)
from .natives import is_bare_string
from .number_natives import int_remainder
from .percent_formatting import percent_format
from .representation import quote_text, str_of
from .slices import Slice
from .text_editing import (
    centered_text,
    expanded_text,
    fill_of,
    join_text,
    slice_text,
    translated_text,
    translation_table,
    zero_filled_text,
)
from .text_natives import (
    character_at,
    code_at,
    code_of,
    digits_in,
    is_ascii_text,
    is_empty_text,
    letters_and_digits_in,
    letters_in,
    position_of,
    repeat_text,
    text_before,
    text_from,
    text_length,
    text_precedes,
)
from .text_search import (
    count_text,
    find_text,
    found_index,
    has_any_affix,
    partition_text,
    replace_text,
    split_lines,
    split_text,
    split_text_from_right,
    strip_text,
)


@builtin("str_iterator", hidden=True)
class TextStepper(Stepper[str]):
    """Cuts short runs off the text, so that no step scans all of it."""

    run: str
    rest: str

    def __init__(self, text: str) -> None:
        self.run = ""
        self.rest = text

    def _advance(self) -> str:
        run = self.run
        if run == "":
            run = text_before(self.rest, 64)
            if run == "":
                return MISSING
            self.rest = text_from(self.rest, 64)
        self.run = text_from(run, 1)
        return character_at(run, 0)


def text_hash(text: str) -> int:
    result = 0
    for character in text:
        result = int_remainder(result * 65599 + code_of(character), 2147483647)
    return result


def decoded_object(value: object, encoding: str | None, errors: str | None) -> str:
    if not is_byte_string(value):
        if is_bare_string(unwrap(value)):
            raise_type_error("decoding str is not supported")
        raise_type_error(
            "decoding to str: need a bytes-like object, " + type_name(value) + " found"
        )
    encoding = "utf-8" if encoding is None else encoding
    return decode_bytes(byte_data(value), encoding, "strict" if errors is None else errors)


@builtin("str", id=4)
class Str:
    @staticmethod
    def _create(
        object: object = MISSING, encoding: str | None = None, errors: str | None = None
    ) -> str:
        if object is MISSING:
            return ""
        if encoding is None and errors is None:
            return str_of(object)
        return decoded_object(object, encoding, errors)

    def __len__(self: str) -> int:
        return text_length(self)

    def _item(self: str, index: int) -> str:
        if index < 0:
            index += text_length(self)
        character = "" if index < 0 else character_at(self, index)
        if character == "":
            raise IndexError("string index out of range")
        return character

    @specialised
    def _slice(self: str, start: int | None, stop: int | None, step: int | None) -> str:
        return slice_text(self, start, stop, step)

    def __getitem__(self: str, key: object, /) -> str:
        if is_exact(key, Slice):
            bounds = cast(Slice, key)
            return slice_text(self, bounds._start(), bounds._stop(), bounds._step())
        if not is_index(key):
            raise_type_error("string indices must be integers, not '" + type_name(key) + "'")
        return cast(Str, self)._item(as_index(key))

    def __iter__(self: str) -> Stepper[str]:
        return TextStepper(self)

    @specialised
    def __contains__(self: str, part: object, /) -> bool:
        plain = unwrap(part)
        if not is_bare_string(plain):
            raise_type_error(
                "'in <string>' requires string as left operand, not " + type_name(part)
            )
        return cast(str, plain) == "" or position_of(self, cast(str, plain)) >= 0

    def __add__(self: str, other: str, /) -> str:
        return self + other

    def __mul__(self: str, count: int, /) -> str:
        if count * text_length(self) > 2147483647:
            raise MemoryError()
        return "" if self == "" else repeat_text(self, count)

    __rmul__ = __mul__

    def __mod__(self: str, values: object, /) -> str:
        return percent_format(self, values, False)

    def __eq__(self: str, other: str, /) -> bool:
        return self == other

    def __ne__(self: str, other: str, /) -> bool:
        return self != other

    def __lt__(self: str, other: str, /) -> bool:
        return text_precedes(self, other)

    def __le__(self: str, other: str, /) -> bool:
        return not text_precedes(other, self)

    def __gt__(self: str, other: str, /) -> bool:
        return text_precedes(other, self)

    def __ge__(self: str, other: str, /) -> bool:
        return not text_precedes(self, other)

    def __hash__(self: str) -> int:
        return text_hash(self)

    def __str__(self: str) -> str:
        return self

    def __repr__(self: str) -> str:
        return quote_text(self)

    def __format__(self: str, spec: str, /) -> str:
        return self if spec == "" else format_text(self, FormatSpec(spec, "str"))

    def format(self: str, /, *args: object, **kwargs: object) -> str:
        return FieldFormatter(args, kwargs)._expand(self, 2)

    def _format_fields(self: str, /, *args: object, **kwargs: object) -> str:
        """`format`, where the compiler's short cut has failed."""
        return FieldFormatter(args, kwargs)._expand(self, 2)

    def format_map(self: str, mapping: object, /) -> str:
        return FieldFormatter(None, mapping)._expand(self, 2)

    def encode(self: str, encoding: str = "utf-8", errors: str = "strict") -> "Bytes":
        return new_bytes(encode_text(self, encoding, errors))

    # Searching

    @specialised
    def find(self: str, part: str, start: object = None, end: object = None, /) -> int:
        return find_text(self, part, start, end, False)

    @specialised
    def rfind(self: str, part: str, start: object = None, end: object = None, /) -> int:
        return find_text(self, part, start, end, True)

    @specialised
    def index(self: str, part: str, start: object = None, end: object = None, /) -> int:
        return found_index(find_text(self, part, start, end, False), "substring")

    @specialised
    def rindex(self: str, part: str, start: object = None, end: object = None, /) -> int:
        return found_index(find_text(self, part, start, end, True), "substring")

    @specialised
    def count(self: str, part: str, start: object = None, end: object = None, /) -> int:
        return count_text(self, part, start, end)

    @specialised
    def startswith(self: str, prefix: object, start: object = None, end: object = None, /) -> bool:
        if is_bare_string(prefix) and start is None and end is None:
            return text_before(self, text_length(cast(str, prefix))) == cast(str, prefix)
        return has_any_affix(self, prefix, start, end, False)

    @specialised
    def endswith(self: str, suffix: object, start: object = None, end: object = None, /) -> bool:
        if is_bare_string(suffix) and start is None and end is None:
            before = text_length(self) - text_length(cast(str, suffix))
            return text_from(self, max(before, 0)) == cast(str, suffix)
        return has_any_affix(self, suffix, start, end, True)

    # Taking apart and putting together

    @specialised
    def split(self: str, sep: str | None = None, maxsplit: int = -1) -> list[str]:
        return split_text(self, sep, maxsplit)

    def rsplit(self: str, sep: str | None = None, maxsplit: int = -1) -> list[str]:
        return split_text_from_right(self, sep, maxsplit)

    def splitlines(self: str, keepends: int = 0) -> list[str]:
        return split_lines(self, keepends != 0, False)

    def partition(self: str, separator: str, /) -> tuple[str, str, str]:
        return partition_text(self, separator, False)

    def rpartition(self: str, separator: str, /) -> tuple[str, str, str]:
        return partition_text(self, separator, True)

    @specialised
    @only_reads
    def join(self: str, items: Iterable[object], /) -> str:
        return join_text(self, items)

    def replace(self: str, old: str, new: str, count: int = -1, /) -> str:
        return replace_text(self, old, new, count)

    def translate(self: str, table: Any, /) -> str:
        return translated_text(self, table)

    @staticmethod
    def maketrans(source: Any, target: str | None = None, deleted: str = "", /) -> dict[Any, Any]:
        return translation_table(source, target, deleted)

    # Trimming and padding

    @specialised
    def strip(self: str, characters: str | None = None, /) -> str:
        return strip_text(self, characters, True, True)

    @specialised
    def lstrip(self: str, characters: str | None = None, /) -> str:
        return strip_text(self, characters, True, False)

    @specialised
    def rstrip(self: str, characters: str | None = None, /) -> str:
        return strip_text(self, characters, False, True)

    def removeprefix(self: str, prefix: str, /) -> str:
        length = text_length(prefix)
        return text_from(self, length) if text_before(self, length) == prefix else self

    def removesuffix(self: str, suffix: str, /) -> str:
        end = text_length(self) - text_length(suffix)
        return text_before(self, end) if end >= 0 and text_from(self, end) == suffix else self

    def ljust(self: str, width: int, fill: str = " ", /) -> str:
        return self + fill_of(fill, width - text_length(self))

    def rjust(self: str, width: int, fill: str = " ", /) -> str:
        return fill_of(fill, width - text_length(self)) + self

    def center(self: str, width: int, fill: str = " ", /) -> str:
        return centered_text(self, width, fill)

    def zfill(self: str, width: int, /) -> str:
        return zero_filled_text(self, width)

    def expandtabs(self: str, tabsize: int = 8) -> str:
        return expanded_text(self, tabsize)

    # Case

    def upper(self: str) -> str:
        return upper_text(self)

    def lower(self: str) -> str:
        return lower_text(self)

    def casefold(self: str) -> str:
        return folded_text(self)

    def swapcase(self: str) -> str:
        return swapped_text(self)

    def capitalize(self: str) -> str:
        return capitalized_text(self)

    def title(self: str) -> str:
        return titled_text(self)

    def isupper(self: str) -> bool:
        return has_one_case(self, True)

    def islower(self: str) -> bool:
        return has_one_case(self, False)

    def istitle(self: str) -> bool:
        return is_title_text(self)

    # Kinds of characters

    def isascii(self: str) -> bool:
        return is_ascii_text(self)

    def isalpha(self: str) -> bool:
        return is_all_of(self, letters_in(self)) if is_ascii_text(self) else all_letters(self)

    def isalnum(self: str) -> bool:
        if is_ascii_text(self):
            return is_all_of(self, letters_and_digits_in(self))
        return all_letters_or_numerals(self)

    def isdecimal(self: str) -> bool:
        return is_all_of(self, digits_in(self)) if is_ascii_text(self) else all_decimals(self)

    def isdigit(self: str) -> bool:
        return is_all_of(self, digits_in(self)) if is_ascii_text(self) else all_digits(self)

    def isnumeric(self: str) -> bool:
        return is_all_of(self, digits_in(self)) if is_ascii_text(self) else all_numerals(self)

    def isspace(self: str) -> bool:
        if is_empty_text(self) or 32 < code_of(self) < 133:
            return False
        return self == " " or all_spaces(self)

    def isprintable(self: str) -> bool:
        for character in self:
            if not is_printable(code_of(character)):
                return False
        return True

    def isidentifier(self: str) -> bool:
        for character in self:
            if not is_name_part(code_of(character)):
                return False
        return self != "" and is_name_start(code_at(self, 0))
