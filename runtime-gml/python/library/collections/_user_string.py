"""UserString: a string to inherit from, which keeps its text in `data`."""

from typing import Any

from ._sequences import Sequence


def _text_of(value: Any) -> Any:
    return value.data if isinstance(value, UserString) else value


def _texts_of(values: tuple) -> list:
    return [_text_of(value) for value in values]


class UserString(Sequence):
    def __init__(self, seq: Any) -> None:
        self.data = str(_text_of(seq))

    def _like(self, text: str) -> Any:
        return type(self)(text)

    def __str__(self) -> str:
        return str(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __hash__(self) -> int:
        return hash(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __eq__(self, other: Any) -> bool:
        return self.data == _text_of(other)

    def __lt__(self, other: Any) -> bool:
        return self.data < _text_of(other)

    def __le__(self, other: Any) -> bool:
        return self.data <= _text_of(other)

    def __gt__(self, other: Any) -> bool:
        return self.data > _text_of(other)

    def __ge__(self, other: Any) -> bool:
        return self.data >= _text_of(other)

    def __contains__(self, part: Any) -> bool:
        return _text_of(part) in self.data

    def __getitem__(self, index: Any) -> Any:
        return self._like(self.data[index])

    def __add__(self, other: Any) -> Any:
        return self._like(self.data + str(other))

    def __radd__(self, other: Any) -> Any:
        return self._like(str(other) + self.data)

    def __mul__(self, count: int) -> Any:
        return self._like(self.data * count)

    __rmul__ = __mul__

    def __mod__(self, values: Any) -> Any:
        return self._like(self.data % values)

    # These give a string of the same class.

    def capitalize(self) -> Any:
        return self._like(self.data.capitalize())

    def casefold(self) -> Any:
        return self._like(self.data.casefold())

    def lower(self) -> Any:
        return self._like(self.data.lower())

    def swapcase(self) -> Any:
        return self._like(self.data.swapcase())

    def title(self) -> Any:
        return self._like(self.data.title())

    def upper(self) -> Any:
        return self._like(self.data.upper())

    def center(self, *args: Any) -> Any:
        return self._like(self.data.center(*_texts_of(args)))

    def expandtabs(self, *args: Any) -> Any:
        return self._like(self.data.expandtabs(*_texts_of(args)))

    def ljust(self, *args: Any) -> Any:
        return self._like(self.data.ljust(*_texts_of(args)))

    def lstrip(self, *args: Any) -> Any:
        return self._like(self.data.lstrip(*_texts_of(args)))

    def removeprefix(self, *args: Any) -> Any:
        return self._like(self.data.removeprefix(*_texts_of(args)))

    def removesuffix(self, *args: Any) -> Any:
        return self._like(self.data.removesuffix(*_texts_of(args)))

    def replace(self, *args: Any) -> Any:
        return self._like(self.data.replace(*_texts_of(args)))

    def rjust(self, *args: Any) -> Any:
        return self._like(self.data.rjust(*_texts_of(args)))

    def rstrip(self, *args: Any) -> Any:
        return self._like(self.data.rstrip(*_texts_of(args)))

    def strip(self, *args: Any) -> Any:
        return self._like(self.data.strip(*_texts_of(args)))

    def translate(self, *args: Any) -> Any:
        return self._like(self.data.translate(*_texts_of(args)))

    def zfill(self, *args: Any) -> Any:
        return self._like(self.data.zfill(*_texts_of(args)))

    # These give what `str` gives.

    def isalnum(self) -> bool:
        return self.data.isalnum()

    def isalpha(self) -> bool:
        return self.data.isalpha()

    def isascii(self) -> bool:
        return self.data.isascii()

    def isdecimal(self) -> bool:
        return self.data.isdecimal()

    def isdigit(self) -> bool:
        return self.data.isdigit()

    def isidentifier(self) -> bool:
        return self.data.isidentifier()

    def islower(self) -> bool:
        return self.data.islower()

    def isnumeric(self) -> bool:
        return self.data.isnumeric()

    def isprintable(self) -> bool:
        return self.data.isprintable()

    def isspace(self) -> bool:
        return self.data.isspace()

    def istitle(self) -> bool:
        return self.data.istitle()

    def isupper(self) -> bool:
        return self.data.isupper()

    def count(self, *args: Any) -> Any:
        return self.data.count(*_texts_of(args))

    def endswith(self, *args: Any) -> Any:
        return self.data.endswith(*_texts_of(args))

    def find(self, *args: Any) -> Any:
        return self.data.find(*_texts_of(args))

    def index(self, *args: Any) -> Any:
        return self.data.index(*_texts_of(args))

    def join(self, *args: Any) -> Any:
        return self.data.join(*_texts_of(args))

    def partition(self, *args: Any) -> Any:
        return self.data.partition(*_texts_of(args))

    def rfind(self, *args: Any) -> Any:
        return self.data.rfind(*_texts_of(args))

    def rindex(self, *args: Any) -> Any:
        return self.data.rindex(*_texts_of(args))

    def rpartition(self, *args: Any) -> Any:
        return self.data.rpartition(*_texts_of(args))

    def startswith(self, *args: Any) -> Any:
        return self.data.startswith(*_texts_of(args))

    def format_map(self, *args: Any) -> Any:
        return self.data.format_map(*_texts_of(args))

    def encode(self, /, *args: Any, **keywords: Any) -> Any:
        return self.data.encode(*args, **keywords)

    def format(self, /, *args: Any, **keywords: Any) -> Any:
        return self.data.format(*args, **keywords)

    def rsplit(self, /, *args: Any, **keywords: Any) -> Any:
        return self.data.rsplit(*args, **keywords)

    def split(self, /, *args: Any, **keywords: Any) -> Any:
        return self.data.split(*args, **keywords)

    def splitlines(self, /, *args: Any, **keywords: Any) -> Any:
        return self.data.splitlines(*args, **keywords)
