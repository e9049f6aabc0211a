"""Counter: a dict of tallies."""

# mypy: disable-error-code="override, misc"

from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

from core.class_objects import id_of_class
from core.conversions import type_name
from core.dicts import Dict
from core.intrinsics import (
    K,
    V,
    allocate,
    builtin,
    class_id,
    exact,
    has_special,
    is_subclassed,
    opaque,
    special,
    specialised,
)
from core.natives import type_id
from core.sorting import sort_by_ranks

__pygml_typed__ = True


def new_counter(id: int) -> "Counter[Any, Any]":
    result: Counter[Any, Any] = allocate(Counter, id)
    result._open()
    return result


@exact
def empty_counter() -> "Counter[K, int]":
    """`Counter()`, for which inference keeps the types."""
    return new_counter(class_id(Counter))


def _add_counts(counter: Any, source: Any, sign: int) -> None:
    if source is None:
        return
    if not has_special(source, "keys"):
        for key in source:
            counter[key] = counter.get(key, 0) + sign
        return
    # An empty counter takes the values as they are, whatever they are.
    is_copied = sign > 0 and len(counter) == 0
    for key in list(special(source, "keys")):
        if is_copied:
            counter[key] = source[key]
        else:
            old = counter.get(key, 0)
            counter[key] = source[key] + old if sign > 0 else old - source[key]


@specialised
def commonest(counter: Any) -> Any:
    is_first = True
    for key, count in counter.items():
        if is_first or count > most:  # type: ignore[has-type]  # noqa: F821
            best, most, is_first = key, count, False
    return best, most


def _keys_of_both(left: Any, right: Any) -> list[Any]:
    return list(left) + [key for key in right if key not in left]


def _combined(left: Any, right: Any, combine: Callable[[Any, Any], Any], result: Any) -> Any:
    """Keeps in `result` the combined counts that are positive."""
    for key in _keys_of_both(left, right):
        count = combine(left[key], right.get(key, 0))
        if count > 0:
            result[key] = count
        else:
            del result[key]
    return result


def _sum(a: Any, b: Any) -> Any:
    return a + b


def _difference(a: Any, b: Any) -> Any:
    return a - b


def _greater(a: Any, b: Any) -> Any:
    return b if a < b else a


def _lesser(a: Any, b: Any) -> Any:
    return a if a < b else b


@builtin("Counter", hidden=True)
class Counter(Dict[K, V]):
    @staticmethod
    def _create(iterable: Any = None, /, **counts: Any) -> "Counter[Any, Any]":
        result = new_counter(class_id(Counter))
        result.update(iterable, **counts)
        return result

    @staticmethod
    def __new__(cls: Any, *args: Any, **kwargs: Any) -> Any:
        return new_counter(id_of_class(cls))

    def __init__(self: "Counter[Any, Any]", iterable: Any = None, /, **counts: Any) -> None:
        _add_counts(self, iterable, 1)
        _add_counts(self, counts, 1)

    @classmethod
    def fromkeys(cls: Any, iterable: Any, v: Any = None) -> Any:
        raise NotImplementedError(
            "Counter.fromkeys() is undefined.  Use Counter(iterable) instead."
        )

    @opaque
    def _missing(self, key: object) -> V:
        return cast(V, special(self, "__missing__", key) if is_subclassed(Counter) else 0)

    def __missing__(self, key: object, /) -> int:
        return 0

    @specialised
    @opaque
    def __delitem__(self, key: object, /) -> None:
        self.pop(key, None)

    def update(self: "Counter[Any, Any]", iterable: Any = None, /, **counts: Any) -> None:
        _add_counts(self, iterable, 1)
        _add_counts(self, counts, 1)

    def subtract(self: "Counter[Any, Any]", iterable: Any = None, /, **counts: Any) -> None:
        _add_counts(self, iterable, -1)
        _add_counts(self, counts, -1)

    # The next five are what the compiler makes of those and of operators, where it knows the types.

    @specialised
    def _count_keys(self: "Counter[Any, Any]", keys: Iterable[Any], sign: int) -> None:
        for key in keys:
            self[key] = self.get(key, 0) + sign

    @specialised
    def _add_ints(self: "Counter[Any, Any]", counts: Dict[Any, Any], sign: int) -> None:
        for key, count in counts.items():
            self[key] = self.get(key, 0) + sign * count

    @specialised
    def _sum_of_ints(self: "Counter[Any, Any]", other: "Counter[Any, Any]", sign: int) -> Any:
        result: Counter[Any, Any] = empty_counter()
        for key, count in self.items():
            count += sign * other.get(key, 0)
            if count > 0:
                result[key] = count
        for key, count in other.items():
            if sign * count > 0 and key not in self:
                result[key] = sign * count
        return result

    @specialised
    def _add_ints_in_place(self: "Counter[Any, Any]", other: "Counter[Any, Any]", sign: int) -> Any:
        self._add_ints(other, sign)
        for key in [key for key, count in self.items() if count <= 0]:
            del self[key]
        return self

    @specialised
    def _has_no_more_ints(self: "Counter[Any, Any]", other: "Counter[Any, Any]") -> bool:
        for key, count in self.items():
            if count > other.get(key, 0):
                return False
        for key, count in other.items():
            if count < 0 and key not in self:
                return False
        return True

    @specialised
    def total(self) -> V | int:
        return sum(self.values())  # type: ignore[arg-type]

    @specialised
    def most_common(self, n: int | None = None) -> list[tuple[K, V]]:
        if n == 1:
            return [commonest(self)] if len(self) > 0 else []
        ranking = [item for item in self.items()]
        sort_by_ranks(ranking, [item[1] for item in ranking], True)
        return ranking if n is None else ranking[: max(n, 0)]

    def elements(self) -> Iterator[K]:
        for key, count in self.items():
            for _ in range(cast(Any, count)):
                yield key

    def copy(self) -> "Counter[K, V]":
        result = new_counter(type_id(self))
        result._fill_from(self)
        return result

    __copy__ = copy

    def __repr__(self) -> str:
        if len(self) == 0:
            return type_name(self) + "()"
        items: list[Any] = list(self.items())
        if all([isinstance(item[1], (int, float)) for item in items]):
            items = self.most_common()
        return type_name(self) + "(" + repr(dict(items)) + ")"

    # Counters as multisets, in which an absent key counts as 0

    def __eq__(self, other: "Dict[object, object]", /) -> bool:
        if not isinstance(other, Counter):
            return Dict.__eq__(self, other)
        return all([self[key] == other[key] for key in _keys_of_both(self, other)])

    def __ne__(self, other: "Dict[object, object]", /) -> bool:
        return not self.__eq__(other)

    def __le__(self, other: "Counter[Any, Any]", /) -> bool:
        return all([other[key] >= self[key] for key in _keys_of_both(self, other)])

    def __lt__(self, other: "Counter[Any, Any]", /) -> bool:
        return self.__le__(other) and self.__ne__(other)

    def __ge__(self, other: "Counter[Any, Any]", /) -> bool:
        return other.__le__(self)

    def __gt__(self, other: "Counter[Any, Any]", /) -> bool:
        return other.__lt__(self)

    def __add__(self: "Counter[Any, Any]", other: "Counter[Any, Any]", /) -> "Counter[Any, Any]":
        return _combined(self, other, _sum, empty_counter())

    def __sub__(self: "Counter[Any, Any]", other: "Counter[Any, Any]", /) -> "Counter[Any, Any]":
        return _combined(self, other, _difference, empty_counter())

    def __or__(self: "Counter[Any, Any]", other: "Dict[Any, Any]", /) -> Any:
        if not isinstance(other, Counter):
            return cast(Any, other).__ror__(self)
        return _combined(self, other, _greater, empty_counter())

    def __and__(self: "Counter[Any, Any]", other: "Counter[Any, Any]", /) -> Any:
        return _combined(self, other, _lesser, empty_counter())

    def __iadd__(self: "Counter[Any, Any]", other: Any, /) -> "Counter[Any, Any]":
        return _combined(self, other, _sum, self)

    def __isub__(self: "Counter[Any, Any]", other: Any, /) -> "Counter[Any, Any]":
        return _combined(self, other, _difference, self)

    def __ior__(self: "Counter[Any, Any]", other: Any, /) -> Any:
        return _combined(self, other, _greater, self)

    def __iand__(self: "Counter[Any, Any]", other: Any, /) -> Any:
        return _combined(self, other, _lesser, self)

    def __pos__(self: "Counter[Any, Any]") -> Any:
        return _combined(self, empty_counter(), _sum, empty_counter())

    def __neg__(self: "Counter[Any, Any]") -> Any:
        return _combined(empty_counter(), self, _difference, empty_counter())
