"""Finding, replacing, splitting and stripping text."""

from typing import Any, cast

from .characters import is_line_break, is_space
from .conversions import as_str, plain_tuple, type_name, unwrap
from .exceptions import raise_type_error
from .intrinsics import is_classic, is_exact, seldom, specialised
from .natives import is_bare_string, is_int
from .number_natives import int_max, int_min, int_quotient
from .slices import slice_part
from .text_natives import (
    byte_length,
    character_at,
    code_at,
    code_of,
    count_of,
    is_ascii_text,
    is_empty_text,
    letters_and_digits_in,
    modern_split,
    modern_words,
    position_of,
    replace_all,
    substring,
    text_before,
    text_from,
    text_length,
)


def last_position_of(text: str, part: str) -> int:
    """-1 if it is not there. The part is not empty."""
    last = -1
    found = position_of(text, part)
    while found >= 0:
        last += found + 1
        text = text_from(text, found + 1)
        found = position_of(text, part)
    return last


@specialised
def search_start(text: str, start: object) -> int:
    """Unlike a slice's start it may lie past the end, where not even "" is found."""
    if start is None:
        return 0
    index = cast(int, start) if is_int(start) else cast(int, slice_part(start))
    return int_max(0, index + text_length(text)) if index < 0 else index


@specialised
def search_end(text: str, end: object) -> int:
    length = text_length(text)
    return length if end is None else int_min(search_start(text, end), length)


@specialised
def find_text(text: str, part: str, start: object, end: object, from_right: bool) -> int:
    if start is None and end is None and not from_right:
        return 0 if is_empty_text(part) else position_of(text, part)
    first = search_start(text, start)
    last = search_end(text, end)
    if first > last:
        return -1
    if part == "":
        return last if from_right else first
    window = substring(text, first, last - first)
    found = last_position_of(window, part) if from_right else position_of(window, part)
    return -1 if found < 0 else first + found


def found_index(index: int, kind: str) -> int:
    if index < 0:
        raise ValueError(kind + " not found")
    return index


@specialised
def count_text(text: str, part: str, start: object, end: object) -> int:
    if start is None and end is None:
        return count_of(text, part) if text_length(part) == 1 else count_in(text, part, 0, None)
    return count_in(text, part, start, end)


@specialised
def count_in(text: str, part: str, start: object, end: object) -> int:
    first = search_start(text, start)
    length = search_end(text, end) - first
    if length < 0:
        return 0
    if part == "":
        return length + 1
    rest = replace_all(substring(text, first, length), part, "")
    return int_quotient(length - text_length(rest), text_length(part))


def has_affix(text: str, affix: str, first: int, last: int, at_end: bool) -> bool:
    length = text_length(affix)
    if last - first < length:
        return False
    return substring(text, last - length if at_end else first, length) == affix


@specialised
def has_any_affix(text: str, affixes: object, start: object, end: object, at_end: bool) -> bool:
    first = search_start(text, start)
    last = search_end(text, end)
    if is_bare_string(unwrap(affixes)):
        return has_affix(text, cast(str, unwrap(affixes)), first, last, at_end)
    name = "endswith" if at_end else "startswith"
    plain = plain_tuple(affixes)
    if not is_exact(plain, tuple):
        raise_type_error(name + " first arg must be str or a tuple of str, not " + type_name(plain))
    for affix in cast(tuple[Any, ...], plain):
        if not is_bare_string(unwrap(affix)):
            raise_type_error(
                "tuple for " + name + " must only contain str, not " + type_name(affix)
            )
        if has_affix(text, as_str(affix), first, last, at_end):
            return True
    return False


def replace_text(text: str, old: str, new: str, count: int) -> str:
    is_plain = count < 0 and old != ""
    return replace_all(text, old, new) if is_plain else replace_in_turn(text, old, new, count)


@seldom
def replace_in_turn(text: str, old: str, new: str, count: int) -> str:
    result = ""
    while count != 0:
        if old == "":
            result += new + character_at(text, 0)
            if text == "":
                break
            text = text_from(text, 1)
        else:
            found = position_of(text, old)
            if found < 0:
                break
            result += text_before(text, found) + new
            text = text_from(text, found + text_length(old))
        count -= 1
    return result + text


@specialised
def is_stripped(character: str, characters: str | None) -> bool:
    if characters is None:
        code = code_of(character)
        return (code <= 32 or code >= 133) and is_space(code)
    return position_of(characters, character) >= 0


@specialised
def strip_text(text: str, characters: str | None, left: bool, right: bool) -> str:
    start = 0
    end = text_length(text)
    # Most texts have no white space at either end.
    if characters is None and end > 0:
        if not left or 32 < code_of(text) < 133:
            if not right or 32 < code_at(text, end - 1) < 133:
                return text
    if left:
        while start < end:
            if not is_stripped(character_at(text, start), characters):
                break
            start += 1
    if right:
        while start < end:
            if not is_stripped(character_at(text, end - 1), characters):
                break
            end -= 1
    return substring(text, start, end - start)


def reversed_text(text: str) -> str:
    result = ""
    for character in text:
        result = character + result
    return result


@specialised
def split_text(text: str, separator: str | None, limit: int) -> list[str]:
    if separator is None:
        return split_words(text, limit) if limit >= 0 else all_words(text)
    return split_at(text, separator, limit)


def split_at(text: str, separator: str, limit: int) -> list[str]:
    if not is_classic() and limit < 0 and separator != "" and text != "":
        return modern_split(text, separator)
    return split_in_turn(text, separator, limit)


def split_in_turn(text: str, separator: str, limit: int) -> list[str]:
    require_separator(separator)
    pieces: list[str] = []
    length = text_length(separator)
    found = position_of(text, separator)
    while found >= 0 and limit != 0:
        pieces.append(text_before(text, found))
        text = text_from(text, found + length)
        found = position_of(text, separator)
        limit -= 1
    pieces.append(text)
    return pieces


def require_separator(separator: str) -> None:
    if separator == "":
        raise ValueError("empty separator")


def split_words(text: str, limit: int) -> list[str]:
    words: list[str] = []
    word = ""
    index = 0
    for character in text:
        code = code_of(character)
        if (code <= 32 or code >= 133) and is_space(code):
            if word != "":
                words.append(word)
                word = ""
                limit -= 1
        elif limit == 0:
            word = text_from(text, index)
            break
        else:
            word += character
        index += 1
    if word != "":
        words.append(word)
    return words


def is_plain_words(text: str) -> bool:
    """Only ASCII's letters, digits and spaces."""
    return text_length(letters_and_digits_in(text)) + count_of(text, " ") == byte_length(text)


def with_plain_spaces(text: str) -> str:
    """For ASCII only."""
    text = replace_all(replace_all(replace_all(text, "\n", " "), "\t", " "), "\r", " ")
    text = replace_all(replace_all(replace_all(text, "\v", " "), "\f", " "), "\x1c", " ")
    return replace_all(replace_all(replace_all(text, "\x1d", " "), "\x1e", " "), "\x1f", " ")


def all_words(text: str) -> list[str]:
    if not is_classic() or not is_plain_words(text):
        if not is_ascii_text(text):
            return split_words(text, -1)
        if not is_classic():
            spaces = [" ", "\n", "\t", "\r", "\v", "\f", "\x1c", "\x1d", "\x1e", "\x1f"]
            return modern_words(text, spaces) if text != "" else []
        text = with_plain_spaces(text)
    words: list[str] = []
    for _ in range(count_of(text, " ")):
        end = position_of(text, " ")
        if end > 0:
            words.append(text_before(text, end))
        text = text_from(text, end + 1)
    if text != "":
        words.append(text)
    return words


def split_text_from_right(text: str, separator: str | None, limit: int) -> list[str]:
    mirrored = None if separator is None else reversed_text(separator)
    pieces = split_text(reversed_text(text), mirrored, limit)
    pieces.reverse()
    for index in range(len(pieces)):
        pieces[index] = reversed_text(pieces[index])
    return pieces


def split_lines(text: str, keeps_ends: bool, is_bytes: bool) -> list[str]:
    if keeps_ends or not is_ascii_text(text):
        return split_lines_in_turn(text, keeps_ends, is_bytes)
    text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n")
    if not is_bytes:
        text = replace_all(replace_all(replace_all(text, "\v", "\n"), "\f", "\n"), "\x1c", "\n")
        text = replace_all(replace_all(text, "\x1d", "\n"), "\x1e", "\n")
    lines = split_at(text, "\n", -1)
    if lines[len(lines) - 1] == "":
        lines.pop()
    return lines


def split_lines_in_turn(text: str, keeps_ends: bool, is_bytes: bool) -> list[str]:
    lines: list[str] = []
    line = ""
    previous = 0
    for character in text:
        code = code_of(character)
        if code == 10 and previous == 13:
            if keeps_ends:
                lines[len(lines) - 1] += character
        elif code == 10 or code == 13 or (not is_bytes and is_line_break(code)):
            lines.append(line + character if keeps_ends else line)
            line = ""
        else:
            line += character
        previous = code
    if line != "":
        lines.append(line)
    return lines


def partition_text(text: str, separator: str, from_right: bool) -> tuple[str, str, str]:
    require_separator(separator)
    found = last_position_of(text, separator) if from_right else position_of(text, separator)
    if found < 0:
        return ("", "", text) if from_right else (text, "", "")
    return text_before(text, found), separator, text_from(text, found + text_length(separator))
