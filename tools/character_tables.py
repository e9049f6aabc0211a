#!/usr/bin/env python3
"""Prints runtime-gml/python/core/character_tables.py from this Python's Unicode database."""

import sys
import unicodedata
from collections.abc import Callable

HEADER = f'''"""Classes of the characters past ASCII, from Unicode {unicodedata.unidata_version}.

Written by tools/character_tables.py. A table lists, in five hex digits each, the codes at which its
class starts and stops. An unassigned code counts as the one before it, which halves the tables.
"""'''

CLASSES: dict[str, Callable[[str], bool]] = {
    "UNPRINTABLE_CODES": lambda character: not character.isprintable(),
    "LETTER_CODES": str.isalpha,
    "DECIMAL_CODES": str.isdecimal,
    "OTHER_DIGIT_CODES": lambda character: character.isdigit() and not character.isdecimal(),
    "OTHER_NUMERIC_CODES": lambda character: character.isnumeric() and not character.isdigit(),
    "MARK_CODES": lambda character: unicodedata.category(character) in ("Mn", "Mc", "Pc"),
}
LINE_LENGTH = 90


def boundaries(belongs: Callable[[str], bool], skips_unassigned: bool) -> str:
    table = ""
    is_inside = False
    for code in range(128, 0x100000):
        character = chr(code)
        if skips_unassigned and unicodedata.category(character) == "Cn":
            continue
        if belongs(character) != is_inside:
            is_inside = not is_inside
            table += f"{code:05x}"
    return table


def main() -> None:
    lines = [HEADER, ""]
    for name, belongs in CLASSES.items():
        # A digit's value is its distance from the start of its run, so those runs are exact.
        table = boundaries(belongs, name != "DECIMAL_CODES")
        lines.append(f"{name} = (")
        for start in range(0, len(table), LINE_LENGTH):
            lines.append(f'    "{table[start : start + LINE_LENGTH]}"')
        lines.append(")")
    sys.stdout.write("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
