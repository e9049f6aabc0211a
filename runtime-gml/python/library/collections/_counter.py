"""Counter: a dict of tallies."""

from typing import Any


class Counter(dict):
    def __init__(self, iterable: Any = None, /, **counts: Any) -> None:
        self.update(iterable, **counts)

    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        self.pop(key, None)

    @classmethod
    def fromkeys(cls, iterable: Any, v: Any = None) -> Any:  # type: ignore[override]
        raise NotImplementedError(
            "Counter.fromkeys() is undefined.  Use Counter(iterable) instead."
        )

    def update(self, iterable: Any = None, /, **counts: Any) -> None:  # type: ignore[override]
        if _is_mapping(iterable):
            # An empty counter takes the values as they are, whatever they are.
            is_empty = len(self) == 0
            for key, count in iterable.items():
                self[key] = count if is_empty else count + self.get(key, 0)
        elif iterable is not None:
            for key in iterable:
                self[key] = self.get(key, 0) + 1
        if counts:
            self.update(counts)

    def subtract(self, iterable: Any = None, /, **counts: Any) -> None:
        if _is_mapping(iterable):
            for key, count in iterable.items():
                self[key] = self.get(key, 0) - count
        elif iterable is not None:
            for key in iterable:
                self[key] = self.get(key, 0) - 1
        if counts:
            self.subtract(counts)

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        ranking = sorted(self.items(), key=lambda item: item[1], reverse=True)
        return ranking if n is None else ranking[: max(n, 0)]

    def elements(self) -> Any:
        return (key for key, count in self.items() for _ in range(count))

    def copy(self) -> Any:
        return type(self)(self)

    def __repr__(self) -> str:
        if len(self) == 0:
            return type(self).__name__ + "()"
        try:
            ranking = dict(self.most_common())
        except TypeError:
            ranking = dict(self)
        return f"{type(self).__name__}({ranking!r})"

    # Counters as multisets, in which an absent key counts as 0

    def _keys_with(self, other: "Counter") -> list:
        return list(self) + [key for key in other if key not in self]

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        return all([self[key] == other[key] for key in self._keys_with(other)])

    def __ne__(self, other: object) -> Any:
        return not self == other if isinstance(other, Counter) else NotImplemented

    def __le__(self, other: object) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        return all([self[key] <= other[key] for key in self._keys_with(other)])

    def __lt__(self, other: object) -> Any:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __ge__(self, other: object) -> Any:
        return other.__le__(self) if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: object) -> Any:
        return other.__lt__(self) if isinstance(other, Counter) else NotImplemented

    def _combine(self, other: Any, combine: Any, result: "Counter") -> Any:
        """Keeps in `result` the combined counts that are positive."""
        if not isinstance(other, Counter) and not (result is self and _is_mapping(other)):
            return NotImplemented
        for key in self._keys_with(other):
            count = combine(self[key], other.get(key, 0))
            if count > 0:
                result[key] = count
            else:
                del result[key]
        return result

    def __add__(self, other: Any) -> Any:
        return self._combine(other, _add, Counter())

    def __sub__(self, other: Any) -> Any:
        return self._combine(other, _subtract, Counter())

    def __or__(self, other: Any) -> Any:
        return self._combine(other, _greater, Counter())

    def __and__(self, other: Any) -> Any:
        return self._combine(other, _lesser, Counter())

    def __iadd__(self, other: Any) -> Any:
        return self._combine(other, _add, self)

    def __isub__(self, other: Any) -> Any:
        return self._combine(other, _subtract, self)

    def __ior__(self, other: Any) -> Any:
        return self._combine(other, _greater, self)

    def __iand__(self, other: Any) -> Any:
        return self._combine(other, _lesser, self)

    def __pos__(self) -> Any:
        return self + Counter()

    def __neg__(self) -> Any:
        return Counter() - self


def _is_mapping(value: Any) -> bool:
    return isinstance(value, dict) or (hasattr(value, "keys") and hasattr(value, "items"))


def _add(a: Any, b: Any) -> Any:
    return a + b


def _subtract(a: Any, b: Any) -> Any:
    return a - b


def _greater(a: Any, b: Any) -> Any:
    return b if a < b else a


def _lesser(a: Any, b: Any) -> Any:
    return a if a < b else b
