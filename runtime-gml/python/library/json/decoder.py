"""JSON text to values."""

from typing import Any, NoReturn


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg = msg
        self.doc = doc
        self.pos = pos
        self.lineno = doc.count("\n", 0, pos) + 1
        self.colno = pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


class JSONDecoder:
    def __init__(
        self,
        *,
        object_hook: Any = None,
        parse_float: Any = None,
        parse_int: Any = None,
        parse_constant: Any = None,
        strict: bool = True,
        object_pairs_hook: Any = None,
    ) -> None:
        self.object_hook = object_hook
        self.parse_float = parse_float
        self.parse_int = parse_int
        self.parse_constant = parse_constant
        self.strict = strict
        self.object_pairs_hook = object_pairs_hook

    def decode(self, s: str) -> Any:
        value, end = self.raw_decode(s, len(s) - len(s.lstrip(" \t\n\r")))
        rest = s[end:].lstrip(" \t\n\r")
        if rest:
            raise JSONDecodeError("Extra data", s, len(s) - len(rest))
        return value

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        reader = _Reader(self, s, idx)
        value = reader.read_value()
        return value, reader.position


class _Reader:
    def __init__(self, decoder: JSONDecoder, text: str, position: int) -> None:
        self.decoder = decoder
        self.text = text
        # Indexing a string scans it in GML. The empty item marks the end.
        self.characters = [character for character in text]
        self.characters.append("")
        self.position = min(position, len(self.characters) - 1)

    def fail(self, message: str, position: int) -> NoReturn:
        raise JSONDecodeError(message, self.text, position)

    def skip_space(self) -> None:
        character = self.characters[self.position]
        while character == " " or character == "\n" or character == "\t" or character == "\r":
            self.position += 1
            character = self.characters[self.position]

    def accept(self, word: str) -> bool:
        end = self.position
        for character in word:
            if self.characters[end] != character:
                return False
            end += 1
        self.position = end
        return True

    def expect(self, mark: str) -> None:
        self.skip_space()
        if not self.accept(mark):
            self.fail("Expecting '" + mark + "' delimiter", self.position)
        self.skip_space()

    def closes(self, bracket: str) -> bool:
        self.skip_space()
        return self.accept(bracket)

    def read_value(self) -> Any:
        first = self.characters[self.position]
        if first == '"':
            return self.read_string()
        if first == "[":
            return self.read_array()
        if first == "{":
            return self.read_object()
        digits = self.position + 1 if first == "-" else self.position
        if self.digits_end(digits) > digits:
            return self.read_number(digits)
        if self.accept("true") or self.accept("false"):
            return first == "t"
        if self.accept("null"):
            return None
        for name in ("NaN", "Infinity", "-Infinity"):
            if self.accept(name):
                hook = self.decoder.parse_constant
                return float(name) if hook is None else hook(name)
        self.fail("Expecting value", self.position)

    def read_array(self) -> list[Any]:
        self.position += 1
        items: list[Any] = []
        while not self.closes("]"):
            if items:
                self.expect(",")
            items.append(self.read_value())
        return items

    def read_object(self) -> Any:
        self.position += 1
        pairs: list[tuple[str, Any]] = []
        while not self.closes("}"):
            if pairs:
                self.expect(",")
            if self.characters[self.position] != '"':
                self.fail("Expecting property name enclosed in double quotes", self.position)
            key = self.read_string()
            self.expect(":")
            pairs.append((key, self.read_value()))
        if self.decoder.object_pairs_hook is not None:
            return self.decoder.object_pairs_hook(pairs)
        members = {key: value for key, value in pairs}
        return members if self.decoder.object_hook is None else self.decoder.object_hook(members)

    def digits_end(self, start: int) -> int:
        end = start
        while self.characters[end] != "" and self.characters[end] in "0123456789":
            end += 1
        return end

    def read_number(self, digits: int) -> Any:
        characters = self.characters
        whole_end = digits + 1 if characters[digits] == "0" else self.digits_end(digits)
        end = whole_end
        if characters[end] == "." and self.digits_end(end + 1) > end + 1:
            end = self.digits_end(end + 1)
        if characters[end] == "e" or characters[end] == "E":
            power = end + 2 if characters[end + 1] == "+" or characters[end + 1] == "-" else end + 1
            if self.digits_end(power) > power:
                end = self.digits_end(power)
        numeral = ""
        for index in range(self.position, end):
            numeral += characters[index]
        self.position = end
        hook = self.decoder.parse_int if end == whole_end else self.decoder.parse_float
        if hook is not None:
            return hook(numeral)
        if end == whole_end:
            return int(numeral)
        return float(numeral)

    def read_string(self) -> str:
        start = self.position
        self.position += 1
        result = ""
        while True:
            character = self.characters[self.position]
            if character == "" or (character == "\\" and self.characters[self.position + 1] == ""):
                self.fail("Unterminated string starting at", start)
            self.position += 1
            if character == '"':
                return result
            if character == "\\":
                character = self.read_escape()
            elif ord(character) < 32 and self.decoder.strict:
                self.fail("Invalid control character at", self.position - 1)
            result += character

    def read_escape(self) -> str:
        if self.accept("u"):
            code = self.read_code()
            if 0xD800 <= code < 0xDC00 and self.accept("\\u"):
                second = self.read_code()
                if 0xDC00 <= second <= 0xDFFF:
                    code = (code - 0xD7C0) * 1024 + second - 0xDC00
            return chr(code)
        named = '"\\/bfnrt'.find(self.characters[self.position])
        if named < 0:
            self.fail("Invalid \\escape", self.position - 1)
        self.position += 1
        return '"\\/\b\f\n\r\t'[named]

    def read_code(self) -> int:
        end = self.position + 4
        digits = "".join(self.characters[self.position : end])
        if end >= len(self.characters) - 1 or digits.strip("0123456789abcdefABCDEF"):
            self.fail("Invalid \\uXXXX escape", self.position - 1)
        self.position = end
        return int(digits, 16)
