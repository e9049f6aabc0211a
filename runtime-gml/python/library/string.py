"""Common sets of characters, templates with `$` and a `str.format` that can be overridden."""

from typing import Any

from _format_fields import follow_path, parse_template, split_field_name  # type: ignore

__all__ = [
    "Formatter",
    "Template",
    "ascii_letters",
    "ascii_lowercase",
    "ascii_uppercase",
    "capwords",
    "digits",
    "hexdigits",
    "octdigits",
    "printable",
    "punctuation",
    "whitespace",
]

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
hexdigits = "0123456789abcdefABCDEF"
octdigits = "01234567"
punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
whitespace = " \t\n\r\x0b\x0c"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])


def _leading_name(text: str) -> str:
    name = ""
    for character in text:
        if character != "_" and character not in ascii_letters:
            if name == "" or character not in digits:
                break
        name += character
    return name


class Template:
    """A subclass may change `delimiter`. The patterns need `re`, which pygml lacks."""

    delimiter = "$"
    idpattern: Any = None
    braceidpattern: Any = None
    pattern: Any = None

    def __init__(self, template: str) -> None:
        if self.idpattern or self.braceidpattern or self.pattern:
            raise NotImplementedError("pygml's Template has no patterns; only delimiter can change")
        self.template = template

    def _pieces(self) -> list[tuple[str, str | None]]:
        """Each piece of the template, with its name: None for plain text, "" if it is invalid."""
        mark = self.delimiter
        pieces: list[tuple[str, str | None]] = []
        rest = self.template
        while True:
            plain, found, rest = rest.partition(mark)
            pieces.append((plain, None))
            if not found:
                return pieces
            if rest.startswith(mark):
                pieces.append((mark, None))
                rest = rest[len(mark) :]
                continue
            name = spelling = _leading_name(rest)
            if rest.startswith("{"):
                name = _leading_name(rest[1:])
                spelling = "{" + name + "}"
                if name == "" or not rest.startswith(spelling):
                    name = spelling = ""
            rest = rest[len(spelling) :]
            pieces.append((mark + spelling, name))

    def _fill(self, mapping: Any, keywords: dict[str, Any], is_safe: bool) -> str:
        result = ""
        end = 0
        for text, name in self._pieces():
            end += len(text) * (2 if name is None and text == self.delimiter else 1)
            if name == "" and not is_safe:
                lines = self.template[:end].splitlines(True)
                place = f"line {len(lines)}, col {len(lines[-1])}"
                raise ValueError("Invalid placeholder in string: " + place)
            if name:
                try:
                    text = str(
                        keywords[name] if name in keywords or mapping is None else mapping[name]
                    )
                except KeyError:
                    if not is_safe:
                        raise
            result += text
        return result

    def substitute(self, mapping: Any = None, /, **keywords: Any) -> str:
        return self._fill(mapping, keywords, False)

    def safe_substitute(self, mapping: Any = None, /, **keywords: Any) -> str:
        return self._fill(mapping, keywords, True)

    def is_valid(self) -> bool:
        return all(name != "" for _, name in self._pieces())

    def get_identifiers(self) -> list[str]:
        names = []
        for _, name in self._pieces():
            if name and name not in names:
                names.append(name)
        return names


class Formatter:
    def format(self, format_string: str, /, *args: Any, **kwargs: Any) -> str:
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: Any, kwargs: Any) -> str:
        used: set[Any] = set()
        result = self._expand(format_string, args, kwargs, used, [0], 3)
        self.check_unused_args(used, args, kwargs)
        return result

    def _expand(
        self, template: str, args: Any, kwargs: Any, used: set[Any], counter: list[int], depth: int
    ) -> str:
        """The counter holds the next field's number, or -1 once a field has given its own."""
        if depth == 0:
            raise ValueError("Max string recursion exceeded")
        result = ""
        for literal, name, spec, conversion in self.parse(template):
            result += literal
            if name is None:
                continue
            if (name == "" and counter[0] < 0) or (name.isdigit() and counter[0] > 0):
                raise ValueError(
                    "cannot switch from manual field specification to automatic field numbering"
                )
            if name == "":
                name = str(counter[0])
                counter[0] += 1
            elif name.isdigit():
                counter[0] = -1
            value, key = self.get_field(name, args, kwargs)
            used.add(key)
            value = self.convert_field(value, conversion)
            spec = self._expand(spec, args, kwargs, used, counter, depth - 1)
            result += self.format_field(value, spec)
        return result

    def parse(self, format_string: str) -> Any:
        return iter(parse_template(format_string))

    def get_field(self, field_name: str, args: Any, kwargs: Any) -> Any:
        key, path = split_field_name(field_name)
        return follow_path(self.get_value(key, args, kwargs), path), key

    def get_value(self, key: Any, args: Any, kwargs: Any) -> Any:
        return args[key] if isinstance(key, int) else kwargs[key]

    def check_unused_args(self, used_args: Any, args: Any, kwargs: Any) -> None:
        """Accepts any; it is here to be overridden."""

    def format_field(self, value: Any, format_spec: str) -> Any:
        return format(value, format_spec)

    def convert_field(self, value: Any, conversion: Any) -> Any:
        if conversion is None:
            return value
        if conversion == "s" or conversion == "r":
            return str(value) if conversion == "s" else repr(value)
        if conversion == "a":
            return ascii(value)
        raise ValueError(f"Unknown conversion specifier {conversion}")
