"""The list type."""

# mypy: disable-error-code="misc, empty-body, attr-defined, operator"
from collections.abc import Callable, Iterable
from typing import Any, Generic, cast

from .intrinsics import (
    MISSING,
    T,
    U,
    builtin,
    exact,
    holds_only,
    holds_plain_data,
    is_classic,
    is_exact,
    native,
    only_moves,
    opaque,
    specialised,
)
from .iteration import ListStepper, ReversedListStepper
from .list_natives import (
    classic_list_copy,
    classic_list_find,
    classic_list_has,
    list_assign,
    list_clear,
    list_delete,
    list_delete_range,
    list_filled,
    list_insert,
    list_push_range,
    list_range,
    list_reversed,
    modern_list_copy,
    modern_lists_match,
    release,
)
from .natives import is_bare_string, is_int, same_record, tuple_to_list
from .number_natives import int_quotient
from .sequences import check_repeat, is_same_or_equal, items_text, search_bound, subscript_index
from .slices import Slice, slice_length, slice_start, slice_step, slice_stop
from .sorting import as_flag, sort_in_place


@builtin("list", id=5)
class List(Generic[T]):
    @staticmethod
    @opaque
    def _create(items: Iterable[T] = MISSING, /) -> list[T]:
        return [] if items is MISSING else list_of(items)

    @opaque
    def __init__(self: list[T], items: Iterable[T] = MISSING, /) -> None:
        list_clear(self)
        if items is not MISSING:
            self.extend(items)

    __hash__ = None  # type: ignore[assignment]

    # Items

    @opaque
    @native(classic="ds_list_size($0[1])", modern="array_length($0)", effect="reads")
    def __len__(self) -> int: ...

    @only_moves
    def _item(self: list[T], index: int) -> T:
        if index < 0:
            index += len(self)
        if index < 0 or index >= len(self):
            raise IndexError("list index out of range")
        return self[index]

    @only_moves
    def _set_item(self: list[T], index: int, value: T) -> None:
        if index < 0:
            index += len(self)
        if index < 0 or index >= len(self):
            raise IndexError("list assignment index out of range")
        self[index] = value

    @only_moves
    def _delete_item(self: list[T], index: int) -> None:
        if index < 0:
            index += len(self)
        if index < 0 or index >= len(self):
            raise IndexError("list assignment index out of range")
        list_delete(self, index)

    @opaque
    def __getitem__(self: list[T], index: object, /) -> T | list[T]:
        if is_exact(index, Slice):
            part = cast(Slice, index)
            return self._slice(part._start(), part._stop(), part._step())
        return self._item(subscript_index(index, "list"))

    def __setitem__(self: list[Any], index: object, value: Any, /) -> None:
        if is_exact(index, Slice):
            part = cast(Slice, index)
            self._set_slice(part._start(), part._stop(), part._step(), value)
        else:
            self._set_item(subscript_index(index, "list"), value)

    @specialised
    @opaque
    def __delitem__(self: list[T], index: object, /) -> None:
        if is_exact(index, Slice):
            part = cast(Slice, index)
            self._delete_slice(part._start(), part._stop(), part._step())
        else:
            self._delete_item(subscript_index(index, "list"))

    # Slices

    @only_moves
    def _slice(self: list[T], start: int | None, stop: int | None, step: int | None) -> list[T]:
        stride = slice_step(step)
        first = slice_start(start, stride, len(self))
        last = slice_stop(stop, stride, len(self))
        result: list[T] = []
        if stride == 1:
            list_push_range(result, self, first, last)
        else:
            for position in range(first, last, stride):
                result.append(self[position])
        return result

    @opaque
    def _set_slice(
        self: list[T], start: int | None, stop: int | None, step: int | None, values: Iterable[T]
    ) -> None:
        stride = slice_step(step)
        items = list(values)
        first = slice_start(start, stride, len(self))
        last = slice_stop(stop, stride, len(self))
        count = slice_length(first, last, stride)
        if count == len(items):
            for offset in range(count):
                self[first + offset * stride] = items[offset]
        elif stride == 1:
            list_push_range(items, self, first + count, len(self))
            list_delete_range(self, first, len(self))
            list_push_range(self, items, 0, len(items))
        else:
            given = "attempt to assign sequence of size " + str(len(items))
            raise ValueError(given + " to extended slice of size " + str(count))
        release(items)

    @only_moves
    def _delete_slice(self: list[T], start: int | None, stop: int | None, step: int | None) -> None:
        stride = slice_step(step)
        first = slice_start(start, stride, len(self))
        count = slice_length(first, slice_stop(stop, stride, len(self)), stride)
        if count == 0:
            return
        if stride < 0:
            first += (count - 1) * stride
            stride = -stride
        kept = first
        if stride > 1:
            for position in range(first, first + (count - 1) * stride):
                if (position - first) % stride != 0:
                    self[kept] = self[position]
                    kept += 1
        list_delete_range(self, kept, kept + count)

    # The compiler's choice for the usual slices: with no step, or of the whole list

    @only_moves
    def _part(self: list[T], start: int, stop: int) -> list[T]:
        length = len(self)
        if start < 0:
            start = max(0, start + length)
        return list_range(self, start, stop + length if stop < 0 else min(stop, length))

    @only_moves
    def _delete_part(self: list[T], start: int, stop: int) -> None:
        length = len(self)
        if start < 0:
            start = max(0, start + length)
        list_delete_range(self, start, stop + length if stop < 0 else min(stop, length))

    @opaque
    def _set_all(self: list[T], values: Iterable[T]) -> None:
        if not same_record(self, values):
            list_assign(self, cast(list[T], values))

    @only_moves
    def _reversed(self: list[T]) -> list[T]:
        return list_reversed(self)

    # Growing and shrinking

    @opaque
    @native(classic="ds_list_add($0[1], $1)", modern="array_push($0, $1)")
    def append(self, value: T, /) -> None: ...

    @specialised
    @opaque
    def extend(self: list[T], items: Iterable[T], /) -> None:
        if is_exact(items, list):
            self._append_list(cast(list[T], items))
        else:
            for item in items:
                self.append(item)

    @opaque
    def _append_list(self: list[T], items: Iterable[T]) -> None:
        source = cast(list[T], items)
        if not is_classic() and same_record(self, source):
            for position in range(len(self)):
                self.append(self[position])
        else:
            list_push_range(self, source, 0, len(source))

    @specialised
    @only_moves
    def insert(self: list[T], index: int, value: T, /) -> None:
        position = index if index >= 0 else max(0, index + len(self))
        if position < len(self):
            list_insert(self, position, value)
        else:
            self.append(value)

    @specialised
    @only_moves
    def pop(self: list[T], index: int = -1, /) -> T:
        length = len(self)
        if index < 0:
            index += length
        if index < 0 or index >= length:
            raise IndexError("pop from empty list" if length == 0 else "pop index out of range")
        value = self[index]
        list_delete(self, index)
        return value

    @only_moves
    def _pop_last(self: list[T]) -> T:
        last = len(self) - 1
        if last < 0:
            raise IndexError("pop from empty list")
        value = self[last]
        list_delete(self, last)
        return value

    @specialised
    @opaque
    def remove(self: list[T], value: object, /) -> None:
        position = self._position_of(value)
        if position < 0:
            raise ValueError("list.remove(x): x not in list")
        if position < len(self):
            list_delete(self, position)

    @only_moves
    def clear(self: list[T]) -> None:
        list_clear(self)

    @only_moves
    def copy(self: list[T]) -> list[T]:
        result: list[T] = []
        if is_classic():
            classic_list_copy(result, self)
        elif len(self) > 0:
            modern_list_copy(result, 0, self, 0, len(self))
        return result

    @only_moves
    def __add__(self: list[T], other: list[U], /) -> list[T | U]:
        result = cast(list[T | U], self.copy())
        list_push_range(result, cast(list[T | U], other), 0, len(other))
        return result

    @specialised
    @opaque
    def __iadd__(self: list[T], items: Iterable[T], /) -> list[T]:
        self.extend(items)
        return self

    @only_moves
    def __mul__(self: list[T], count: int, /) -> list[T]:
        length = len(self)
        result: list[T]
        check_repeat(length, count)
        if length == 1 and count > 0:
            return list_filled(count, self[0])
        result = []
        if length > 0:
            for _ in range(count):
                list_push_range(result, self, 0, length)
        return result

    __rmul__ = __mul__

    @only_moves
    def __imul__(self: list[T], count: int, /) -> list[T]:
        repeated = self * count
        list_assign(self, repeated)
        release(repeated)
        return self

    # Searching

    @specialised
    @opaque
    def _find(self: list[T], value: object, start: int, stop: int) -> int:
        # An `__eq__` may shorten the list.
        while start < stop and start < len(self):
            if is_same_or_equal(self[start], value):
                return start
            start += 1
        return -1

    @specialised
    @opaque
    def _position_of(self: list[T], value: object) -> int:
        if is_classic() and (
            (holds_only(self, int) and is_int(value))
            or (holds_only(self, str) and is_bare_string(value))
        ):
            return classic_list_find(self, value)
        for position, item in enumerate(self):
            if is_same_or_equal(item, value):
                return position
        return -1

    @specialised
    @opaque
    def __contains__(self: list[T], value: object, /) -> bool:
        if is_classic() and (
            (holds_only(self, int) and is_int(value))
            or (holds_only(self, str) and is_bare_string(value))
        ):
            return classic_list_has(self, value)
        for item in self:
            if is_same_or_equal(item, value):
                return True
        return False

    @specialised
    @opaque
    def index(
        self: list[T], value: object, start: object = MISSING, stop: object = MISSING, /
    ) -> int:
        if start is MISSING:
            position = self._position_of(value)
        else:
            last = len(self) if stop is MISSING else search_bound(stop, len(self))
            position = self._find(value, search_bound(start, len(self)), last)
        if position < 0:
            raise ValueError(repr(value) + " is not in list")
        return position

    @specialised
    @opaque
    def count(self: list[T], value: object, /) -> int:
        total = 0
        for item in self:
            if is_same_or_equal(item, value):
                total += 1
        return total

    # Order

    @only_moves
    def reverse(self: list[T]) -> None:
        if not is_classic():
            list_assign(self, list_reversed(self))
            return
        low = 0
        high = len(self) - 1
        for _ in range(int_quotient(len(self), 2)):
            item = self[low]
            self[low] = self[high]
            self[high] = item
            low += 1
            high -= 1

    @specialised
    def sort(
        self: list[T], *, key: Callable[[T], object] | None = None, reverse: Any = False
    ) -> None:
        sort_in_place(self, key, reverse if is_exact(reverse, bool) else as_flag(reverse))

    @exact
    @opaque
    def __iter__(self: list[T]) -> ListStepper[T]:
        return ListStepper(self)

    @exact
    @opaque
    def __reversed__(self: list[T]) -> ReversedListStepper[T]:
        return ReversedListStepper(self)

    # Comparison

    @specialised
    @opaque
    def _mismatch(self: list[T], other: list[U]) -> int:
        """The first position at which both have an item and they differ, or -1."""
        position = 0
        while position < len(self) and position < len(other):
            if not is_same_or_equal(self[position], other[position]):
                return position if position < len(self) and position < len(other) else -1
            position += 1
        return -1

    @specialised
    @opaque
    def __eq__(self: list[T], other: list[U], /) -> bool:
        if not is_classic() and (
            (holds_only(self, int) and holds_only(other, int))
            or (holds_only(self, str) and holds_only(other, str))
        ):
            return modern_lists_match(self, other)
        if holds_plain_data(self) and holds_plain_data(other):
            if len(self) != len(other):
                return False
            for position, item in enumerate(self):
                if not is_same_or_equal(item, other[position]):
                    return False
            return True
        return len(self) == len(other) and self._mismatch(other) < 0 and len(self) == len(other)

    @specialised
    @opaque
    def __ne__(self: list[T], other: list[U], /) -> bool:
        return not self == other

    @specialised
    @opaque
    def __lt__(self: list[T], other: list[U], /) -> bool:
        at = self._mismatch(other)
        return len(self) < len(other) if at < 0 else bool(self[at] < other[at])

    @specialised
    @opaque
    def __le__(self: list[T], other: list[U], /) -> bool:
        at = self._mismatch(other)
        return len(self) <= len(other) if at < 0 else bool(self[at] <= other[at])

    @specialised
    @opaque
    def __gt__(self: list[T], other: list[U], /) -> bool:
        at = self._mismatch(other)
        return len(self) > len(other) if at < 0 else bool(self[at] > other[at])

    @specialised
    @opaque
    def __ge__(self: list[T], other: list[U], /) -> bool:
        at = self._mismatch(other)
        return len(self) >= len(other) if at < 0 else bool(self[at] >= other[at])

    def __repr__(self: list[T]) -> str:
        text = items_text(self, self, False)
        return "[...]" if text is None else "[" + text + "]"


@specialised
@opaque
def list_of(items: Iterable[T]) -> list[T]:
    if is_exact(items, list):
        return cast(list[T], items).copy()
    if is_exact(items, tuple):
        return tuple_to_list(cast(tuple[T, ...], items))
    return [item for item in items]


@only_moves
def pad_list(items: list[T], count: int, value: T) -> None:
    check_repeat(1, count)
    for _ in range(count):
        items.append(value)
