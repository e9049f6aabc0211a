"""The str methods that change or test the case of a text."""

from .characters import capital_code, case_distance, is_capital, is_small_letter
from .intrinsics import seldom
from .text_natives import (
    ascii_lower,
    ascii_upper,
    byte_length,
    character_of,
    code_at,
    code_of,
    count_of,
    is_ascii_text,
    letters_in,
    position_of,
    text_before,
    text_from,
    text_length,
)


def upper_character(code: int) -> str:
    return "SS" if code == 0xDF else character_of(capital_code(code))


def lower_character(text: str, index: int, code: int) -> str:
    if code == 0x130:
        return "i" + character_of(0x307)
    if code == 0x3A3 and index > 0 and is_cased(code_at(text, index - 1)):
        # Sigma has a form of its own for the end of a word.
        if not is_cased(code_at(text + " ", index + 1)):
            return character_of(0x3C2)
    return character_of(code + case_distance(code))


def title_character(code: int) -> str:
    return "Ss" if code == 0xDF else character_of(capital_code(code))


def is_cased(code: int) -> bool:
    return is_capital(code) or is_small_letter(code)


def upper_text(text: str) -> str:
    return ascii_upper(text) if is_ascii_text(text) else upper_by_characters(text)


@seldom
def upper_by_characters(text: str) -> str:
    result = ""
    for character in text:
        result += upper_character(code_of(character))
    return result


def lower_text(text: str) -> str:
    return ascii_lower(text) if is_ascii_text(text) else lower_by_characters(text)


@seldom
def lower_by_characters(text: str) -> str:
    result = ""
    index = 0
    for character in text:
        result += lower_character(text, index, code_of(character))
        index += 1
    return result


def folded_text(text: str) -> str:
    result = ""
    for character in text:
        code = code_of(character)
        if code == 0xDF:
            result += "ss"
        else:
            result += character if code == 0x131 else lower_character("", 0, capital_code(code))
    return result


def swapped_text(text: str) -> str:
    result = ""
    index = 0
    for character in text:
        code = code_of(character)
        result += lower_character(text, index, code) if is_capital(code) else upper_character(code)
        index += 1
    return result


def ascii_capitalized(text: str) -> str:
    return ascii_upper(text_before(text, 1)) + ascii_lower(text_from(text, 1))


def capitalized_text(text: str) -> str:
    return ascii_capitalized(text) if is_ascii_text(text) else capitalized_by_characters(text)


@seldom
def capitalized_by_characters(text: str) -> str:
    first = code_at(text, 0)
    return title_character(first) + text_from(lower_text(text), 2 if first == 0x130 else 1)


def titled_text(text: str) -> str:
    if text_length(letters_in(text)) + count_of(text, " ") != byte_length(text):
        return titled_by_characters(text)
    result = ""
    for _ in range(count_of(text, " ")):
        end = position_of(text, " ") + 1
        result += ascii_capitalized(text_before(text, end))
        text = text_from(text, end)
    return result + ascii_capitalized(text)


@seldom
def titled_by_characters(text: str) -> str:
    result = ""
    index = 0
    is_in_word = False
    for character in text:
        code = code_of(character)
        if code < 128:
            result += ascii_lower(character) if is_in_word else ascii_upper(character)
            is_in_word = letters_in(character) != ""
        else:
            result += lower_character(text, index, code) if is_in_word else title_character(code)
            is_in_word = is_cased(code)
        index += 1
    return result


def is_title_text(text: str) -> bool:
    has_word = False
    is_in_word = False
    for character in text:
        code = code_of(character)
        if is_small_letter(code):
            if not is_in_word:
                return False
        elif is_capital(code):
            if is_in_word:
                return False
            has_word = True
            is_in_word = True
        else:
            is_in_word = False
    return has_word


def has_one_case(text: str, wants_capitals: bool) -> bool:
    if not is_ascii_text(text):
        return all_have_case(text, wants_capitals)
    if wants_capitals:
        return ascii_upper(text) == text and ascii_lower(text) != text
    return ascii_lower(text) == text and ascii_upper(text) != text


@seldom
def all_have_case(text: str, wants_capitals: bool) -> bool:
    has_letter = False
    for character in text:
        code = code_of(character)
        if is_cased(code):
            if is_capital(code) != wants_capitals:
                return False
            has_letter = True
    return has_letter
