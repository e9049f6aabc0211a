"""Text to and from bytes: UTF-8, UTF-16, UTF-32, Latin-1 and ASCII."""

# mypy: disable-error-code="call-arg, arg-type"

from typing import NoReturn

from .byte_data import hex_byte, stand_in_data
from .byte_strings import Bytes, ByteString, new_bytes
from .exceptions import give_up
from .integers import int_from_bytes, int_to_bytes
from .number_natives import int_quotient, int_remainder
from .number_text import int_text
from .representation import checked_character, escape_code
from .text_natives import (
    ascii_lower,
    character_of,
    code_at,
    code_of,
    replace_all,
    substring,
    text_before,
    text_from,
    text_length,
)


def canonical_encoding(encoding: str) -> str:
    name = replace_all(replace_all(replace_all(ascii_lower(encoding), "_", ""), "-", ""), " ", "")
    if name == "utf8" or name == "u8" or name == "utf":
        return "utf-8"
    if name == "ascii" or name == "usascii":
        return "ascii"
    if name == "latin1" or name == "latin" or name == "iso88591" or name == "l1":
        return "latin-1"
    order = text_from(name, 5)
    if text_before(name, 5) == "utf16" or text_before(name, 5) == "utf32":
        if order == "" or order == "le" or order == "be":
            return "utf-" + substring(name, 3, 2) + ("" if order == "" else "-" + order)
    raise LookupError("unknown encoding: " + encoding)


def raise_unknown_handler(errors: str) -> NoReturn:
    if errors == "namereplace" or text_before(errors, 9) == "surrogate":
        give_up("pygml does not have the error handler '" + errors + "'")
    raise LookupError("unknown error handler name '" + errors + "'")


def codec_failure(name: str, action: str, start: int, end: int, reason: str) -> str:
    place = int_text(start) + ("-" + int_text(end - 1) if end > start + 1 else "")
    return "'" + name + "' codec can't " + action + " in position " + place + ": " + reason


def encode_text(text: str, encoding: str, errors: str) -> list[int]:
    name = canonical_encoding(encoding)
    if name == "ascii" or name == "latin-1":
        return encode_single_bytes(text, name, errors)
    if name != "utf-8":
        return encode_units(text, name)
    return encode_utf8(text)


def utf8_bytes(text: str) -> Bytes:
    return new_bytes(encode_utf8(text))


def utf8_text(source: ByteString) -> str:
    return decode_utf8(source.data, "strict")


def encode_utf8(text: str) -> list[int]:
    data: list[int] = []
    for character in text:
        code = code_of(character)
        if code < 128:
            data.append(code)
            continue
        unit = 64 if code < 0x800 else 4096 if code < 0x10000 else 262144
        lead = 0xC0 if code < 0x800 else 0xE0 if code < 0x10000 else 0xF0
        data.append(lead + int_quotient(code, unit))
        while unit > 1:
            unit = int_quotient(unit, 64)
            data.append(128 + int_remainder(int_quotient(code, unit), 64))
    return data


def encode_single_bytes(text: str, name: str, errors: str) -> list[int]:
    limit = 128 if name == "ascii" else 256
    data: list[int] = []
    index = 0
    for character in text:
        code = code_of(character)
        if code < limit:
            data.append(code)
        elif errors == "strict":
            end = index + 1
            while end < len(text) and code_at(text, end) >= limit:
                end += 1
            subject = "characters" if end > index + 1 else "character '" + escape_code(code) + "'"
            reason = "ordinal not in range(" + int_text(limit) + ")"
            raise UnicodeEncodeError(codec_failure(name, "encode " + subject, index, end, reason))
        elif errors == "replace":
            data.append(63)
        elif errors == "backslashreplace":
            data.extend(stand_in_data(escape_code(code)))
        elif errors == "xmlcharrefreplace":
            data.extend(stand_in_data("&#" + int_text(code) + ";"))
        elif errors != "ignore":
            raise_unknown_handler(errors)
        index += 1
    return data


def encode_units(text: str, name: str) -> list[int]:
    size = 2 if text_before(name, 6) == "utf-16" else 4
    is_little = text_from(name, 7) != "be"
    data: list[int] = []
    if text_length(name) == 6:
        data.extend(int_to_bytes(0xFEFF, size, True, False))
    for character in text:
        code = code_of(character)
        if size == 2 and code >= 0x10000:
            data.extend(int_to_bytes(0xD7C0 + int_quotient(code, 1024), 2, is_little, False))
            code = 0xDC00 + int_remainder(code, 1024)
        data.extend(int_to_bytes(code, size, is_little, False))
    return data


def undecodable(data: list[int], name: str, start: int, end: int, reason: str, errors: str) -> str:
    """What the error handler puts in place of these bytes."""
    if errors == "strict":
        subject = "bytes" if end > start + 1 else "byte 0x" + hex_byte(data[start])
        raise UnicodeDecodeError(codec_failure(name, "decode " + subject, start, end, reason))
    if errors == "replace":
        return character_of(0xFFFD)
    text = ""
    if errors == "backslashreplace":
        for index in range(start, end):
            text += escape_code(data[index])
    elif errors != "ignore":
        raise_unknown_handler(errors)
    return text


def decode_bytes(data: list[int], encoding: str, errors: str) -> str:
    name = canonical_encoding(encoding)
    if name == "utf-8":
        return decode_utf8(data, errors)
    if name != "ascii" and name != "latin-1":
        return decode_units(data, name, errors)
    text = ""
    for index in range(len(data)):
        if data[index] < 128 or name != "ascii":
            text += checked_character(data[index])
        else:
            text += undecodable(data, name, index, index + 1, "ordinal not in range(128)", errors)
    return text


def decode_utf8(data: list[int], errors: str) -> str:
    text = ""
    index = 0
    while index < len(data):
        start = index
        code = data[index]
        index += 1
        if code < 128:
            text += checked_character(code)
            continue
        if code < 0xC2 or code > 0xF4:
            text += undecodable(data, "utf-8", start, index, "invalid start byte", errors)
            continue
        end = start + (2 if code < 0xE0 else 3 if code < 0xF0 else 4)
        # The second byte rules out overlong forms, surrogates and codes past U+10FFFF.
        low = 0xA0 if code == 0xE0 else 0x90 if code == 0xF0 else 0x80
        high = 0x9F if code == 0xED else 0x8F if code == 0xF4 else 0xBF
        code = int_remainder(code, 32 if code < 0xE0 else 16)
        while index < end and index < len(data) and data[index] >= low and data[index] <= high:
            code = code * 64 + data[index] - 128
            low = 0x80
            high = 0xBF
            index += 1
        if index == end:
            text += character_of(code)
        else:
            reason = "unexpected end of data" if index == len(data) else "invalid continuation byte"
            text += undecodable(data, "utf-8", start, index, reason, errors)
    return text


def decode_units(data: list[int], name: str, errors: str) -> str:
    size = 2 if text_before(name, 6) == "utf-16" else 4
    is_little = text_from(name, 7) != "be"
    index = 0
    if text_length(name) == 6 and len(data) >= size:
        is_little = int_from_bytes(data[:size], False, False) != 0xFEFF
        if int_from_bytes(data[:size], is_little, False) == 0xFEFF:
            index = size
    name = text_before(name, 6) + ("-le" if is_little else "-be")
    text = ""
    while index + size <= len(data):
        start = index
        index += size
        code = int_from_bytes(data[start:index], is_little, False)
        if size == 2 and code >= 0xD800 and code < 0xDC00 and index + 2 <= len(data):
            second = int_from_bytes(data[index : index + 2], is_little, False)
            if second >= 0xDC00 and second <= 0xDFFF:
                code = (code - 0xD7C0) * 1024 + second - 0xDC00
                index += 2
        if code > 0x10FFFF or (code >= 0xD800 and code <= 0xDFFF):
            text += undecodable(data, name, start, index, "illegal encoding", errors)
        else:
            text += checked_character(code)
    if index < len(data):
        text += undecodable(data, name, index, len(data), "truncated data", errors)
    return text
