"""The lists of ints inside bytes and bytearray: where they come from, and how they are shown.

Most methods of bytes are those of str, run on a stand-in text with one character for each byte.
"""

from collections.abc import Iterable
from typing import cast

from .byte_strings import ByteString
from .conversions import as_index, as_str, is_index, type_name, unwrap
from .decimal_digits import pad_with_zeros
from .encodings import encode_text
from .exceptions import raise_type_error
from .intrinsics import MISSING, has_special, is_exact, is_tagged
from .memory_views import MemoryView
from .natives import is_bare_string
from .number_natives import int_min, int_remainder
from .number_parsing import digit_value
from .number_text import int_text, radix_text
from .representation import escape_unprintable
from .text_natives import character_of, code_of, is_ascii_text, position_of, text_length

# A byte that GML cannot hold, or that str would take for a letter or a space when bytes does not,
# stands in as this plus its value: a character for private use, which is of no class.
STAND_IN_OFFSET = 0xE000


def stand_in_character(byte: int) -> str:
    is_itself = byte > 0 and byte < 128 and (byte < 28 or byte > 31)
    return character_of(byte if is_itself else byte + STAND_IN_OFFSET)


def stand_in_text(data: list[int]) -> str:
    text = ""
    for byte in data:
        text += stand_in_character(byte)
    return text


def stand_in_data(text: str) -> list[int]:
    data: list[int] = []
    for character in text:
        data.append(int_remainder(code_of(character), 256))
    return data


def is_byte_string(value: object) -> bool:
    """Whether it is bytes-like."""
    return is_tagged(ByteString) and isinstance(value, ByteString) or is_exact(value, MemoryView)


def byte_data(value: object) -> list[int]:
    """The list itself, not a copy, unless it is a view's."""
    if is_exact(value, MemoryView):
        return cast(MemoryView, value).tolist()
    if not is_byte_string(value):
        raise_type_error("a bytes-like object is required, not '" + type_name(value) + "'")
    return cast(ByteString, value).data


def byte_text(value: object) -> str:
    return stand_in_text(byte_data(value))


def optional_byte_text(value: object) -> str | None:
    return None if value is None else byte_text(value)


def checked_byte(value: object, subject: str) -> int:
    byte = as_index(value)
    if byte < 0 or byte > 255:
        raise ValueError(subject + " must be in range(0, 256)")
    return byte


def sought_text(value: object) -> str:
    """What `find` and its kin look for: bytes, or one byte as an int."""
    if is_byte_string(value):
        return byte_text(value)
    if not is_index(value):
        wanted = "argument should be integer or bytes-like object"
        raise_type_error(wanted + ", not '" + type_name(value) + "'")
    return stand_in_character(checked_byte(value, "byte"))


def fill_byte_text(value: object) -> str:
    if value is MISSING:
        return " "
    if not is_byte_string(value) or len(byte_data(value)) != 1:
        raise_type_error("argument 2 must be a byte string of length 1, not " + type_name(value))
    return byte_text(value)


def bytes_of_iterable(source: object, kind: str) -> list[int]:
    """A new list."""
    if is_byte_string(source):
        return byte_data(source).copy()
    is_iterable = has_special(source, "__iter__") or has_special(source, "__getitem__")
    if not is_iterable or is_bare_string(unwrap(source)):
        raise_type_error("cannot convert '" + type_name(source) + "' object to " + kind)
    data: list[int] = []
    for item in cast(Iterable[object], source):
        data.append(checked_byte(item, "bytes" if kind == "bytes" else "byte"))
    return data


def bytes_of_source(
    source: object, encoding: str | None, errors: str | None, kind: str
) -> list[int]:
    """The data for `bytes(...)` or `bytearray(...)`."""
    if source is not MISSING and is_bare_string(unwrap(source)):
        if encoding is None:
            raise_type_error("string argument without an encoding")
        return encode_text(as_str(source), encoding, "strict" if errors is None else errors)
    if encoding is not None or errors is not None:
        option = "errors" if encoding is None else "encoding"
        raise_type_error(option + " without a string argument")
    if source is not MISSING and not is_index(source):
        return bytes_of_iterable(source, kind)
    count = 0 if source is MISSING else as_index(source)
    if count < 0:
        raise ValueError("negative count")
    return [0] * count


def hex_data(text: str) -> list[int]:
    data: list[int] = []
    high = -1
    index = 0
    for character in text:
        code = code_of(character)
        digit = digit_value(code)
        if digit < 16:
            if high >= 0:
                data.append(high * 16 + digit)
            high = digit if high < 0 else -1
        elif high >= 0 or not (code == 32 or (code >= 9 and code <= 13)):
            break
        index += 1
    if high >= 0 or index < text_length(text):
        place = " at position " + int_text(index)
        raise ValueError("non-hexadecimal number found in fromhex() arg" + place)
    return data


def hex_byte(byte: int) -> str:
    return pad_with_zeros(radix_text(byte, 16), 2)


def hex_text(data: list[int], separator: object, group: int) -> str:
    """A positive group size counts from the right."""
    mark = ""
    if separator is not MISSING:
        mark = byte_text(separator) if is_byte_string(separator) else as_str(separator)
        if text_length(mark) != 1:
            raise ValueError("sep must be length 1.")
        if not is_ascii_text(mark):
            raise ValueError("sep must be ASCII.")
    text = ""
    for index in range(len(data)):
        if index > 0 and group != 0:
            if int_remainder(len(data) - index if group > 0 else index, group) == 0:
                text += mark
        text += hex_byte(data[index])
    return text


def quote_bytes(data: list[int]) -> str:
    text = stand_in_text(data)
    quote = '"' if position_of(text, "'") >= 0 and position_of(text, '"') < 0 else "'"
    result = "b" + quote
    for byte in data:
        if byte < 32 or byte >= 127:
            result += escape_unprintable(byte)
        elif byte == 92 or byte == code_of(quote):
            result += "\\" + character_of(byte)
        else:
            result += character_of(byte)
    return result + quote


def compare_data(a: list[int], b: list[int]) -> int:
    """Negative, zero or positive."""
    for index in range(int_min(len(a), len(b))):
        if a[index] != b[index]:
            return a[index] - b[index]
    return len(a) - len(b)
