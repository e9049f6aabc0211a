"""GML's string functions, counted from 0. The Python bodies say what each native means.

Finding the character at an index takes GML a scan from the start, so a loop over a text that may
be long iterates it and does not index it.
"""

from .intrinsics import native


@native("string_char_at($0, $1 + 1)", effect="none")
def character_at(text: str, index: int) -> str:
    """Empty past the end. The index is not negative, here or below."""
    return text[index : index + 1]


@native("string_ord_at($0, $1 + 1)", effect="none")
def code_at(text: str, index: int) -> int:
    """The index is inside the text: past the end, each target has its own answer."""
    return ord(text[index])


@native("ord($0)", effect="none")
def code_of(character: str) -> int:
    """The text is not empty."""
    return ord(character)


@native("chr($0)", effect="none")
def character_of(code: int) -> str:
    """For a code that GML can hold; `checked_character` takes any."""
    return chr(code)


@native("string_length($0)", effect="none")
def text_length(text: str) -> int:
    return len(text)


@native("string_byte_length($0)", effect="none")
def byte_length(text: str) -> int:
    return len(text.encode())


@native("string_copy($0, $1 + 1, $2)", effect="none")
def substring(text: str, start: int, count: int) -> str:
    return text[start : start + count]


@native("string_copy($0, 1, $1)", effect="none")
def text_before(text: str, end: int) -> str:
    return text[:end]


@native("string_delete($0, 1, $1)", effect="none")
def text_from(text: str, start: int) -> str:
    return text[start:]


@native("(string_pos($1, $0) - 1)", effect="none")
def position_of(text: str, part: str) -> int:
    """-1 if it is not there. The part is not empty."""
    return text.find(part)


@native("string_replace_all($0, $1, $2)", effect="none")
def replace_all(text: str, old: str, new: str) -> str:
    """The old text is not empty."""
    return text.replace(old, new)


@native("string_count($1, $0)", effect="none")
def count_of(text: str, character: str) -> int:
    """For one character only, as GML may count matches that overlap."""
    return text.count(character)


@native("string_repeat($0, max(0, $1))", effect="none")
def repeat_text(text: str, count: int) -> str:
    return text * count


@native(modern="string_join_ext($0, $1)", effect="reads")
def modern_join(separator: str, pieces: list[str]) -> str:
    return separator.join(pieces)


@native(modern="string_split($0, $1)", effect="none")
def modern_split(text: str, separator: str) -> list[str]:
    """Neither is empty."""
    return text.split(separator)


@native(modern="string_split_ext($0, $1, true)", effect="reads")
def modern_words(text: str, spaces: list[str]) -> list[str]:
    """For ASCII only, and all of its white space."""
    return text.split()


@native("string_digits($0)", effect="none")
def digits_in(text: str) -> str:
    return "".join(character for character in text if character in "0123456789")


@native("string_letters($0)", effect="none")
def letters_in(text: str) -> str:
    """For ASCII only."""
    return "".join(character for character in text if character.isalpha())


@native("string_lettersdigits($0)", effect="none")
def letters_and_digits_in(text: str) -> str:
    """For ASCII only."""
    return "".join(character for character in text if character.isalnum())


@native("real($0)", effect="none")
def value_of_digits(digits: str) -> int:
    """There are from one to nine."""
    return int(digits)


@native('($0 == "")', effect="none")
def is_empty_text(text: str) -> bool:
    return text == ""


@native("($0 < $1)", effect="none")
def text_precedes(a: str, b: str) -> bool:
    return a < b


@native("(string_byte_length($0) == string_length($0))", effect="none")
def is_ascii_text(text: str) -> bool:
    return text.isascii()


@native("string_upper($0)", effect="none")
def ascii_upper(text: str) -> str:
    """For ASCII only, since the runners disagree on the rest."""
    return text.upper()


@native("string_lower($0)", effect="none")
def ascii_lower(text: str) -> str:
    return text.lower()


@native("string($0 + 0)", effect="none")
def small_int_text(number: int) -> str:
    """For an int of 31 bits and a sign. The sum turns -0 into 0."""
    return str(number)


@native("string_format($0, 1, $1)", effect="none")
def short_decimal_text(number: float, places: int) -> str:
    """For a number of nine digits at most, that has been rounded to those places."""
    return f"{number:.{places}f}"


@native("show_debug_message($0)")
def show_line(text: str) -> None:
    print(text)
