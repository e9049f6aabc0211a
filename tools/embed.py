"""Writes the C table that builds runtime-gml/ into the binary (src/base/embedded.h).

Usage: embed.py FOLDER OUTPUT.c DEPFILE
"""

import sys
from pathlib import Path

SUFFIXES = {".gml", ".py", ".pyi", ".tsv"}

# A question mark is escaped because two of them may start a trigraph.
ESCAPES = {byte: f"\\{byte:03o}" for byte in range(256) if not 32 <= byte < 127}
ESCAPES.update({ord(character): "\\" + character for character in '\\"?'})
ESCAPES.update({ord("\t"): "\\t", ord("\n"): '\\n"\n"'})


def c_string(data: bytes) -> str:
    """A string literal, which compiles many times faster than a list of numbers."""
    return '"' + data.decode("latin-1").translate(ESCAPES) + '"'


def table(root: Path, files: list[Path]) -> str:
    lines = ['#include "base/embedded.h"', "", "const EmbeddedFile embedded_files[] = {"]
    for name in sorted(file.relative_to(root).as_posix() for file in files):
        # A checkout on Windows may have CRLF; the output must not depend on that.
        text = (root / name).read_bytes().replace(b"\r\n", b"\n")
        lines.append(f"{{{c_string(name.encode())}, {{\n{c_string(text)}, {len(text)}}}}},")
    lines += ["};", f"const int embedded_file_count = {len(files)};", ""]
    return "\n".join(lines)


def make_word(path: Path) -> str:
    return path.as_posix().replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ")


def is_hidden(path: Path) -> bool:
    return any(part.startswith(".") or part == "__pycache__" for part in path.parts)


def main() -> None:
    root, output, depfile = map(Path, sys.argv[1:])
    found = [path for path in root.rglob("*") if not is_hidden(path.relative_to(root))]
    files = [path for path in found if path.is_file() and path.suffix in SUFFIXES]
    text = table(root, files).encode()
    if not output.exists() or output.read_bytes() != text:
        output.write_bytes(text)
    # A folder's time changes when it gains or loses a file, so the build notices new ones.
    inputs = [root, *(path for path in found if path.is_dir()), *files]
    rule = f"{make_word(output)}: {' '.join(map(make_word, inputs))}\n"
    depfile.write_text(rule, encoding="utf-8")


if __name__ == "__main__":
    main()
