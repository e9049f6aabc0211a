"""Values to JSON text."""

from collections.abc import Iterator
from math import isfinite, isnan
from typing import Any

from _classes import bare_number, is_int_enum, is_named_tuple  # type: ignore


def _unicode_escape(code: int) -> str:
    return "\\u" + hex(0x10000 + code)[3:]


def _quote(text: str, ensure_ascii: bool) -> str:
    result = '"'
    for character in text:
        code = ord(character)
        if code < 32:
            named = "\b\f\n\r\t".find(character)
            result += _unicode_escape(code) if named < 0 else "\\" + "bfnrt"[named]
        elif code == 34 or code == 92:
            result += "\\" + character
        elif code < 127 or not ensure_ascii:
            result += character
        elif code < 0x10000:
            result += _unicode_escape(code)
        else:
            result += _unicode_escape(0xD7C0 + code // 1024) + _unicode_escape(0xDC00 + code % 1024)
    return result + '"'


class JSONEncoder:
    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: Any = None,
        separators: Any = None,
        default: Any = None,
    ) -> None:
        self.skipkeys = skipkeys
        self.ensure_ascii = ensure_ascii
        self.check_circular = check_circular
        self.allow_nan = allow_nan
        self.sort_keys = sort_keys
        self.indent = indent
        self.item_separator = ", " if indent is None else ","
        self.key_separator = ": "
        if separators is not None:
            self.item_separator, self.key_separator = separators
        self._given_default = default

    def default(self, o: Any) -> Any:
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o: Any) -> str:
        return "".join(self.iterencode(o))

    def iterencode(self, o: Any, _one_shot: bool = False) -> Iterator[str]:
        """Gives the text in one piece, so a value that fails leaves no half of it in a file."""
        return iter([self._text_of(o, "" if self.indent is None else "\n", [])])

    def _scalar_text(self, value: Any) -> str | None:
        if value is None:
            return "null"
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, int) or is_int_enum(value):
            return str(int(bare_number(value)))
        if not isinstance(value, float):
            return None
        number = float(bare_number(value))
        if isfinite(number):
            return repr(number)
        if not self.allow_nan:
            raise ValueError("Out of range float values are not JSON compliant")
        return "NaN" if isnan(number) else "Infinity" if number > 0 else "-Infinity"

    def _text_of(self, value: Any, margin: str, enclosing: list[Any]) -> str:
        """The margin is what starts a line at this depth."""
        if isinstance(value, str):
            return _quote(value, self.ensure_ascii)
        scalar = self._scalar_text(value)
        if scalar is not None:
            return scalar
        if self.check_circular:
            for outer in enclosing:
                if outer is value:
                    raise ValueError("Circular reference detected")
        enclosing.append(value)
        inner = margin
        if self.indent is not None:
            inner += self.indent if isinstance(self.indent, str) else " " * self.indent
        if isinstance(value, (list, tuple)) or is_named_tuple(value):
            items = [self._text_of(item, inner, enclosing) for item in value]
            text = "[" + self._joined(items, inner, margin) + "]"
        elif isinstance(value, dict):
            text = "{" + self._joined(self._members(value, inner, enclosing), inner, margin) + "}"
        elif self._given_default is None:
            text = self._text_of(self.default(value), margin, enclosing)
        else:
            text = self._text_of(self._given_default(value), margin, enclosing)
        enclosing.pop()
        return text

    def _joined(self, items: list[str], inner: str, margin: str) -> str:
        return inner + (self.item_separator + inner).join(items) + margin if items else ""

    def _members(self, mapping: Any, margin: str, enclosing: list[Any]) -> list[str]:
        members = []
        for key, value in sorted(mapping.items()) if self.sort_keys else mapping.items():
            name = key if isinstance(key, str) else self._scalar_text(key)
            if name is not None:
                text = self._text_of(value, margin, enclosing)
                members.append(_quote(name, self.ensure_ascii) + self.key_separator + text)
            elif not self.skipkeys:
                raise TypeError(
                    "keys must be str, int, float, bool or None, not " + type(key).__name__
                )
        return members
