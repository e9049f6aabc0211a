"""Whether a text is made of one kind of character, and is not empty."""

from .characters import is_decimal, is_digit, is_letter, is_numeric_code, is_space
from .intrinsics import seldom
from .text_natives import code_of, is_empty_text


def is_all_of(text: str, kept: str) -> bool:
    """`kept` is what a filter has left of the text."""
    return kept == text and not is_empty_text(text)


@seldom
def all_letters(text: str) -> bool:
    for character in text:
        if not is_letter(code_of(character)):
            return False
    return text != ""


@seldom
def all_letters_or_numerals(text: str) -> bool:
    for character in text:
        if not is_letter(code_of(character)) and not is_numeric_code(code_of(character)):
            return False
    return text != ""


@seldom
def all_decimals(text: str) -> bool:
    for character in text:
        if not is_decimal(code_of(character)):
            return False
    return text != ""


@seldom
def all_digits(text: str) -> bool:
    for character in text:
        if not is_digit(code_of(character)):
            return False
    return text != ""


@seldom
def all_numerals(text: str) -> bool:
    for character in text:
        if not is_numeric_code(code_of(character)):
            return False
    return text != ""


@seldom
def all_spaces(text: str) -> bool:
    for character in text:
        if not is_space(code_of(character)):
            return False
    return text != ""
