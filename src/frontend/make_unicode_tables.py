"""Writes the tables that unicode.c includes, from this Python's Unicode database."""

import os
import sys
import unicodedata
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path

# Planes 4 to 13 are empty, and those after 14 are for private use.
CHARACTERS = [chr(code) for code in (*range(0x40000), *range(0xE0000, 0xE1000))]

# unicodedata looks aliases up but does not list them, and control characters have no other name.
ALIASES = (
    "NULL,NUL,ALERT,BEL,BACKSPACE,BS,CHARACTER TABULATION,HORIZONTAL TABULATION,TAB,HT,"
    "LINE FEED,NEW LINE,END OF LINE,LF,NL,EOL,LINE TABULATION,VERTICAL TABULATION,VT,FORM FEED,FF,"
    "CARRIAGE RETURN,CR,ESCAPE,ESC,SP,DELETE,DEL,NEXT LINE,NEL,NBSP,NNBSP,SHY,ZWSP,ZWNJ,ZWJ,"
    "LRM,RLM,WJ,BYTE ORDER MARK,BOM,ZWNBSP,VS15,VS16"
)


def c_string(data: bytes) -> str:
    plain = (chr(byte) if chr(byte).isalpha() and byte < 128 else f"\\{byte:03o}" for byte in data)
    return '"' + "".join(plain) + '"'


def table(declaration: str, rows: Iterable[tuple[object, ...]]) -> str:
    body = "".join("{" + ", ".join(map(str, row)) + "},\n" for row in rows)
    return f"static const {declaration}[] = {{\n{body}}};\n"


def ranges(value_of: Callable[[str], int]) -> Iterable[tuple[int, int, int]]:
    for value, group in groupby(CHARACTERS, value_of):
        if value:
            run = list(group)
            yield ord(run[0]), ord(run[-1]), value


def name_role(character: str) -> int:
    return character.isidentifier() + ("a" + character).isidentifier()


def decompositions() -> Iterable[tuple[int, str]]:
    for character in filter(unicodedata.decomposition, CHARACTERS):
        if name_role(character):
            yield ord(character), c_string(unicodedata.normalize("NFKD", character).encode())


def compositions() -> Iterable[tuple[int, int, int]]:
    for character in filter(unicodedata.decomposition, CHARACTERS):
        parts = unicodedata.decomposition(character).split()
        if not parts[0].startswith("<") and unicodedata.is_normalized("NFC", character):
            yield int(parts[0], 16), int(parts[1], 16), ord(character)


def character_names() -> str:
    names = {unicodedata.name(character, ""): character for character in CHARACTERS}
    names.update((alias, unicodedata.lookup(alias)) for alias in ALIASES.split(","))
    rows = []
    previous = ""
    for name in sorted(name for name in names if name and not name.startswith("CJK UNIFIED")):
        shared = len(os.path.commonprefix([previous, name]))
        rows.append(c_string(f"{chr(shared)}{name[shared:]}\0{names[name]}".encode()))
        previous = name
    return "static const char character_names[] =\n" + "\n".join(rows) + ";\n"


def main() -> None:
    Path(sys.argv[1]).write_text(
        table("Range name_ranges", ranges(name_role))
        + table("Range combining_classes", ranges(unicodedata.combining))
        + table("Decomposition decompositions", decompositions())
        + table("Composition compositions", sorted(compositions()))
        + character_names(),
        encoding="ascii",
    )


if __name__ == "__main__":
    main()
