"""The class bytes, and all that bytearray shares with it."""

# mypy: disable-error-code="override, misc"

from collections.abc import Iterable
from typing import Any, cast

from .byte_data import (
    byte_data,
    byte_text,
    bytes_of_source,
    compare_data,
    fill_byte_text,
    hex_data,
    hex_text,
    is_byte_string,
    optional_byte_text,
    quote_bytes,
    sought_text,
    stand_in_character,
    stand_in_data,
    stand_in_text,
)
from .class_objects import id_of_class
from .conversions import as_index, as_tuple, is_index, plain_tuple, type_name
from .encodings import decode_bytes
from .exceptions import raise_type_error
from .intrinsics import MISSING, allocate, builtin, class_id, is_exact, special
from .iteration import ListStepper, Stepper
from .number_text import int_text
from .percent_formatting import percent_format
from .slices import Slice
from .strings import text_hash
from .text_natives import position_of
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
)


def new_bytes(data: list[int]) -> "Bytes":
    """Takes the list for its own."""
    result = allocate(Bytes, class_id(Bytes))
    result.data = data
    return result


def bytes_from_hex(text: str) -> "Bytes":
    return new_bytes(hex_data(text))


def has_any_byte_affix(
    text: str, affixes: object, start: object, end: object, at_end: bool
) -> bool:
    if is_exact(plain_tuple(affixes), tuple):
        for affix in as_tuple(affixes):
            if has_any_affix(text, byte_text(affix), start, end, at_end):
                return True
        return False
    if not is_byte_string(affixes):
        wanted = " first arg must be bytes or a tuple of bytes, not " + type_name(affixes)
        raise_type_error(("endswith" if at_end else "startswith") + wanted)
    return has_any_affix(text, byte_text(affixes), start, end, at_end)


class ByteString:
    """A method that makes a new one gives `Any`, as it is of the class that `_like` picks."""

    data: list[int]

    def _like(self, data: list[int]) -> Any:
        return new_bytes(data)

    def _position(self, index: int) -> int:
        position = index + len(self.data) if index < 0 else index
        if position < 0 or position >= len(self.data):
            raise IndexError("index out of range")
        return position

    def _text(self) -> str:
        return stand_in_text(self.data)

    def _from_text(self, text: str) -> Any:
        return self._like(stand_in_data(text))

    def _from_texts(self, texts: list[str]) -> list[Any]:
        return [self._from_text(text) for text in texts]

    def __len__(self) -> int:
        return len(self.data)

    def _item(self, index: int) -> int:
        return self.data[self._position(index)]

    def _slice(self, start: int | None, stop: int | None, step: int | None) -> Any:
        return self._like(self.data[start:stop:step])

    def __getitem__(self, key: object, /) -> Any:
        if is_exact(key, Slice):
            bounds = cast(Slice, key)
            return self._slice(bounds._start(), bounds._stop(), bounds._step())
        if not is_index(key):
            raise_type_error("byte indices must be integers or slices, not " + type_name(key))
        return self._item(as_index(key))

    def __iter__(self) -> Stepper[int]:
        return ListStepper(self.data)

    def __contains__(self, part: object, /) -> bool:
        return (sought_text(part) if is_index(part) else byte_text(part)) in self._text()

    def __add__(self, other: "ByteString", /) -> Any:
        return self._like(self.data + other.data)

    def __mul__(self, count: int, /) -> Any:
        if count == 1 and is_exact(self, Bytes):
            return self
        return self._like(self.data * count)

    __rmul__ = __mul__

    def __mod__(self, values: Any, /) -> Any:
        return self._from_text(percent_format(self._text(), values, True))

    def decode(self, encoding: str = "utf-8", errors: str = "strict") -> str:
        return decode_bytes(self.data, encoding, errors)

    def hex(self, sep: object = MISSING, bytes_per_sep: int = 1) -> str:
        return hex_text(self.data, sep, bytes_per_sep)

    def join(self, items: Iterable[object], /) -> Any:
        data: list[int] = []
        count = 0
        for item in items:
            if not is_byte_string(item):
                wanted = ": expected a bytes-like object, " + type_name(item) + " found"
                raise_type_error("sequence item " + int_text(count) + wanted)
            if count > 0:
                data.extend(self.data)
            data.extend(byte_data(item))
            count += 1
        return self._like(data)

    def translate(self, table: object, /, delete: object = MISSING) -> Any:
        if table is not None and len(byte_data(table)) != 256:
            raise ValueError("translation table must be 256 characters long")
        deleted = "" if delete is MISSING else byte_text(delete)
        data: list[int] = []
        for byte in self.data:
            if position_of(deleted, stand_in_character(byte)) < 0:
                data.append(byte if table is None else byte_data(table)[byte])
        return self._like(data)

    @staticmethod
    def maketrans(source: object, target: object, /) -> "Bytes":
        if len(byte_data(source)) != len(byte_data(target)):
            raise ValueError("maketrans arguments must have same length")
        table = [byte for byte in range(256)]
        for index in range(len(byte_data(source))):
            table[byte_data(source)[index]] = byte_data(target)[index]
        return new_bytes(table)

    def isascii(self) -> bool:
        for byte in self.data:
            if byte >= 128:
                return False
        return True

    def __eq__(self, other: "ByteString", /) -> bool:
        return compare_data(self.data, other.data) == 0

    def __ne__(self, other: "ByteString", /) -> bool:
        return compare_data(self.data, other.data) != 0

    def __lt__(self, other: "ByteString", /) -> bool:
        return compare_data(self.data, other.data) < 0

    def __le__(self, other: "ByteString", /) -> bool:
        return compare_data(self.data, other.data) <= 0

    def __gt__(self, other: "ByteString", /) -> bool:
        return compare_data(self.data, other.data) > 0

    def __ge__(self, other: "ByteString", /) -> bool:
        return compare_data(self.data, other.data) >= 0

    def find(self, part: object, start: object = None, end: object = None, /) -> int:
        return find_text(self._text(), sought_text(part), start, end, False)

    def rfind(self, part: object, start: object = None, end: object = None, /) -> int:
        return find_text(self._text(), sought_text(part), start, end, True)

    def index(self, part: object, start: object = None, end: object = None, /) -> int:
        return found_index(self.find(part, start, end), "subsection")

    def rindex(self, part: object, start: object = None, end: object = None, /) -> int:
        return found_index(self.rfind(part, start, end), "subsection")

    def count(self, part: object, start: object = None, end: object = None, /) -> int:
        return count_text(self._text(), sought_text(part), start, end)

    def startswith(self, prefix: object, start: object = None, end: object = None, /) -> bool:
        return has_any_byte_affix(self._text(), prefix, start, end, False)

    def endswith(self, suffix: object, start: object = None, end: object = None, /) -> bool:
        return has_any_byte_affix(self._text(), suffix, start, end, True)

    def split(self, sep: object = None, maxsplit: int = -1) -> list[Any]:
        return self._from_texts(split_text(self._text(), optional_byte_text(sep), maxsplit))

    def rsplit(self, sep: object = None, maxsplit: int = -1) -> list[Any]:
        return self._from_texts(
            split_text_from_right(self._text(), optional_byte_text(sep), maxsplit)
        )

    def splitlines(self, keepends: int = 0) -> list[Any]:
        return self._from_texts(split_lines(self._text(), keepends != 0, True))

    def partition(self, separator: object, /) -> tuple[Any, Any, Any]:
        before, middle, after = partition_text(self._text(), byte_text(separator), False)
        return self._from_text(before), self._from_text(middle), self._from_text(after)

    def rpartition(self, separator: object, /) -> tuple[Any, Any, Any]:
        before, middle, after = partition_text(self._text(), byte_text(separator), True)
        return self._from_text(before), self._from_text(middle), self._from_text(after)

    def replace(self, old: object, new: object, count: int = -1, /) -> Any:
        return self._from_text(replace_text(self._text(), byte_text(old), byte_text(new), count))

    def strip(self, characters: object = None, /) -> Any:
        return self._from_text(self._text().strip(optional_byte_text(characters)))

    def lstrip(self, characters: object = None, /) -> Any:
        return self._from_text(self._text().lstrip(optional_byte_text(characters)))

    def rstrip(self, characters: object = None, /) -> Any:
        return self._from_text(self._text().rstrip(optional_byte_text(characters)))

    def removeprefix(self, prefix: object, /) -> Any:
        return self._from_text(self._text().removeprefix(byte_text(prefix)))

    def removesuffix(self, suffix: object, /) -> Any:
        return self._from_text(self._text().removesuffix(byte_text(suffix)))

    def ljust(self, width: int, fill: object = MISSING, /) -> Any:
        return self._from_text(self._text().ljust(width, fill_byte_text(fill)))

    def rjust(self, width: int, fill: object = MISSING, /) -> Any:
        return self._from_text(self._text().rjust(width, fill_byte_text(fill)))

    def center(self, width: int, fill: object = MISSING, /) -> Any:
        return self._from_text(self._text().center(width, fill_byte_text(fill)))

    def zfill(self, width: int, /) -> Any:
        return self._from_text(self._text().zfill(width))

    def expandtabs(self, tabsize: int = 8) -> Any:
        return self._from_text(self._text().expandtabs(tabsize))

    def upper(self) -> Any:
        return self._from_text(self._text().upper())

    def lower(self) -> Any:
        return self._from_text(self._text().lower())

    def swapcase(self) -> Any:
        return self._from_text(self._text().swapcase())

    def capitalize(self) -> Any:
        return self._from_text(self._text().capitalize())

    def title(self) -> Any:
        return self._from_text(self._text().title())

    def isupper(self) -> bool:
        return self._text().isupper()

    def islower(self) -> bool:
        return self._text().islower()

    def istitle(self) -> bool:
        return self._text().istitle()

    def isalpha(self) -> bool:
        return self._text().isalpha()

    def isalnum(self) -> bool:
        return self._text().isalnum()

    def isdigit(self) -> bool:
        return self._text().isdigit()

    def isspace(self) -> bool:
        return self._text().isspace()


@builtin("bytes")
class Bytes(ByteString):
    @staticmethod
    def _create(
        source: object = MISSING, encoding: str | None = None, errors: str | None = None
    ) -> "Bytes":
        if source is not MISSING and encoding is None and errors is None:
            result = special(source, "__bytes__")
            if result is not MISSING:
                if not isinstance(result, Bytes):
                    raise_type_error(
                        "__bytes__ returned non-bytes (type " + type_name(result) + ")"
                    )
                return result
        return new_bytes(bytes_of_source(source, encoding, errors, "bytes"))

    def __new__(
        cls: Any, source: object = MISSING, encoding: str | None = None, errors: str | None = None
    ) -> Any:
        result = allocate(Bytes, id_of_class(cls))
        result.data = Bytes._create(source, encoding, errors).data
        return result

    @staticmethod
    def fromhex(text: str, /) -> "Bytes":
        return bytes_from_hex(text)

    def __bytes__(self) -> "Bytes":
        return self if is_exact(self, Bytes) else new_bytes(self.data)

    def __hash__(self) -> int:
        return text_hash(self._text())

    def __repr__(self) -> str:
        return quote_bytes(self.data)
