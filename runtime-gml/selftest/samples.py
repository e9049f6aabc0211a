"""The compiled part of `pygml selftest`: small programs, each with the text that CPython gives."""

from collections.abc import Callable, Iterator


def _numbers() -> str:
    seed = 12345
    for _ in range(5):
        seed = (seed * 1103515245 + 12345) % 2**31
    whole = [-7 // 2, -7 % 3, 2**53 - 1, (1 << 40 | 5) ^ 3, -5 >> 1, seed]
    return f"{whole} {0.1 + 0.2} {4 / 2} {1e-7 > 0} {1e22} {2.675:.2f} {float('1.5e300')}"


def _text() -> str:
    words = 'été, "two" #3'.split()
    return f"{words} {words[0][::-1]} {'-'.join(sorted(words)).upper()[:9]} {'ab'.center(6, '*')}"


def _containers() -> str:
    row = [0, 0]
    rows = [row, row, row[:]]
    rows[0][1] = 5
    table: dict[object, object] = {"b": 1, 1: None, "1": 2.0, (1, 2): True}
    del table["b"]
    table["b"] = sorted({3, 1, 2} - {2})
    return f"{rows} {table}"


def _order() -> str:
    seen: list[int] = []

    def note(value: int) -> int:
        seen.append(value)
        return value

    total = max(note(1), note(2)) + [note(3), note(4)][note(0)] + (note(0) and note(9))
    return f"{seen} {total}"


def _closures() -> str:
    def adder(amount: int) -> Callable[[int], int]:
        return lambda value: value + amount

    return str([add(10) for add in map(adder, range(3))])


class _Shape:
    def area(self) -> float:
        return 0.5

    def __repr__(self) -> str:
        return f"<{self.area()}>"


class _Square(_Shape):
    def __init__(self, side: int) -> None:
        self.side = side

    def area(self) -> float:
        return super().area() + self.side**2


def _classes() -> str:
    shapes = [_Square(2), _Shape()]
    return f"{shapes} {[isinstance(shape, _Square) for shape in shapes]} {shapes[0] is shapes[1]}"


def _exceptions() -> str:
    steps = []
    for index in range(4):
        try:
            steps.append(str(6 // [3, 0][index]))
        except ZeroDivisionError:
            continue
        except LookupError as error:
            steps.append(type(error).__name__)
            break
        finally:
            steps.append("finally")
    return " ".join(steps)


def _walk(depth: int) -> Iterator[int]:
    if depth:
        yield from _walk(depth - 1)
        yield depth
        yield from _walk(depth - 1)


def _generators() -> str:
    return str(list(_walk(3)))


def _endless(depth: int) -> int:
    return _endless(depth + 1) + 1


def _recursion() -> str:
    try:
        return str(_endless(0))
    except RecursionError:
        return "stopped"


# Classic collects between samples, which this table must survive.
_SAMPLES: list[tuple[str, Callable[[], str], str]] = [
    (
        "numbers",
        _numbers,
        "[-4, 2, 9007199254740991, 1099511627782, -3, 1109335178] "
        "0.30000000000000004 2.0 True 1e+22 2.67 1.5e+300",
    ),
    ("text", _text, "['été,', '\"two\"', '#3'] ,été \"TWO\"-#3- **ab**"),
    (
        "containers",
        _containers,
        "[[0, 5], [0, 5], [0, 0]] {1: None, '1': 2.0, (1, 2): True, 'b': [1, 3]}",
    ),
    ("order", _order, "[1, 2, 3, 4, 0, 0] 5"),
    ("closures", _closures, "[10, 11, 12]"),
    ("classes", _classes, "[<4.5>, <0.5>] [True, False] False"),
    ("exceptions", _exceptions, "2 finally finally IndexError finally"),
    ("generators", _generators, "[1, 2, 1, 3, 1, 2, 1]"),
    ("recursion", _recursion, "stopped"),
]


def pygml_sample_count() -> int:
    return len(_SAMPLES)


def pygml_sample_name(index: int) -> str:
    return "compiled: " + _SAMPLES[index][0]


def pygml_sample_passes(index: int) -> bool:
    _, sample, expected = _SAMPLES[index]
    return sample() == expected
