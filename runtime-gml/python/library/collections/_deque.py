"""deque: a list with spare room at its front."""

from collections.abc import Iterable
from typing import Any, Generic, cast

from core.class_intrinsics import need_feature, needs_feature
from core.class_objects import id_of_class
from core.conversions import as_index, is_index, type_name
from core.intrinsics import (
    MISSING,
    T,
    U,
    allocate,
    builtin,
    class_id,
    exact,
    is_classic,
    is_exact,
    is_subclassed,
    only_moves,
    opaque,
    seldom,
    specialised,
)
from core.iteration import Stepper
from core.list_natives import (
    classic_list_copy,
    list_assign,
    list_delete,
    list_delete_range,
    list_filled,
    list_push_range,
    modern_list_delete,
    release,
)
from core.natives import same, type_id
from core.representation import repr_of
from core.sequences import is_same_or_equal, items_text, search_bound

__pygml_typed__ = True


def new_deque(id: int, limit: int) -> "deque[Any]":
    result: deque[Any] = allocate(deque, id)
    result.waiting = []
    result.served = 0
    result.capacity = limit
    return result


@opaque
def deque_of(iterable: Iterable[T], limit: int) -> "deque[T]":
    result = new_deque(class_id(deque), limit)
    if iterable is MISSING:
        return result
    if limit < 0 and is_exact(iterable, list):
        list_assign(result.waiting, cast(list[T], iterable))
    else:
        result.extend(iterable)
    return result


@exact
@only_moves
def deque_around(items: list[T]) -> "deque[T]":
    """`deque([...])`. Nothing else has the list."""
    result = new_deque(class_id(deque), -1)
    result.waiting = items
    return result


@seldom
def tidy(waiting: list[Any], served: int) -> int:
    """Gives up the slots before `served` if they are the most, and gives its new value."""
    if 3 * served <= 2 * len(waiting):
        return served
    if is_classic():
        kept = [waiting[slot] for slot in range(served, len(waiting))]
        classic_list_copy(waiting, kept)
        release(kept)
    else:
        modern_list_delete(waiting, 0, served)
    return 0


def checked_limit(maxlen: int | None) -> int:
    if maxlen is None:
        return -1
    need_feature("bounded deques")
    if maxlen < 0:
        raise ValueError("maxlen must be non-negative")
    return maxlen


def deque_index(index: object) -> int:
    if not is_index(index):
        raise TypeError("sequence index must be integer, not '" + type_name(index) + "'")
    return as_index(index)


@builtin("deque", hidden=True, cyclic=True)
class deque(Generic[T]):
    waiting: list[Any]  # the items, from `served` on
    served: int
    capacity: int  # -1 for none

    @staticmethod
    @specialised
    @opaque
    def _create(iterable: Iterable[T] = MISSING, maxlen: int | None = None) -> "deque[T]":
        return deque_of(iterable, -1 if maxlen is None else checked_limit(maxlen))

    @staticmethod
    def __new__(cls: Any, *args: Any, **kwargs: Any) -> Any:
        return new_deque(id_of_class(cls), -1)

    @opaque
    def __init__(self, iterable: Iterable[T] = MISSING, maxlen: int | None = None) -> None:
        self.capacity = checked_limit(maxlen)
        self.clear()
        if iterable is not MISSING:
            self.extend(iterable)

    __hash__ = None  # type: ignore[assignment]

    @property
    def maxlen(self) -> int | None:
        return None if self.capacity < 0 else self.capacity

    def __pygml_sequence__(self) -> None:
        """So that sequence patterns match it."""

    @only_moves
    def __len__(self) -> int:
        return len(self.waiting) - self.served

    @only_moves
    def __bool__(self) -> bool:
        return self.served < len(self.waiting)

    # The ends. src/lowering/builtins/deques.c has the same for a deque that is known to be one.

    @only_moves
    def append(self, item: T, /) -> None:
        self.waiting.append(item)
        if needs_feature("bounded deques") and 0 <= self.capacity < len(self):
            self.popleft()

    @only_moves
    def appendleft(self, item: T, /) -> None:
        if self.served == 0:
            self._make_room(len(self.waiting) + 4)
        self.served -= 1
        self.waiting[self.served] = item
        if needs_feature("bounded deques") and 0 <= self.capacity < len(self):
            self.pop()

    @seldom
    def _make_room(self, room: int) -> None:
        widened: list[Any] = list_filled(room, None)
        list_push_range(widened, self.waiting, 0, len(self.waiting))
        list_assign(self.waiting, widened)
        release(widened)
        self.served = room

    @only_moves
    def pop(self) -> T:
        slots = self.waiting
        last = len(slots) - 1
        if last < self.served:
            raise IndexError("pop from an empty deque")
        item = slots[last]
        list_delete(slots, last)
        return item

    @only_moves
    def popleft(self) -> T:
        waiting = self.waiting
        served = self.served
        if served >= len(waiting):
            raise IndexError("pop from an empty deque")
        item = waiting[served]
        self.served = served + 1 if served < 255 else tidy(waiting, served + 1)
        return item

    def _items(self) -> list[T]:
        items: list[T] = []
        list_push_range(items, self.waiting, self.served, len(self.waiting))
        return items

    def _replace(self, items: list[T]) -> None:
        """Uses the list up."""
        list_assign(self.waiting, items)
        release(items)
        self.served = 0

    @specialised
    @opaque
    def extend(self, iterable: Iterable[T], /) -> None:
        if is_exact(iterable, deque) or is_subclassed(deque):
            self._extend(iterable)
        else:
            for item in iterable:
                self.append(item)

    @opaque
    def _extend(self, iterable: Iterable[T]) -> None:
        items = self._items() if same(iterable, self) else iterable
        for item in items:
            self.append(item)

    @opaque
    def extendleft(self, iterable: Iterable[T], /) -> None:
        items = self._items() if same(iterable, self) else iterable
        for item in items:
            self.appendleft(item)

    @only_moves
    def rotate(self, steps: int = 1, /) -> None:
        length = len(self)
        if length < 2:
            return
        if steps == -1:
            self.append(self.popleft())
            return
        steps %= length
        if steps * 2 <= length:
            for _ in range(steps):
                self.appendleft(self.pop())
        else:
            for _ in range(length - steps):
                self.append(self.popleft())

    # The middle

    def _slot(self, index: int) -> int:
        slot = index + (self.served if index >= 0 else len(self.waiting))
        if slot < self.served or slot >= len(self.waiting):
            raise IndexError("deque index out of range")
        return slot

    @only_moves
    def _item(self, index: int) -> T:
        return self.waiting[self._slot(index)]

    @only_moves
    def _set_item(self, index: int, item: T) -> None:
        self.waiting[self._slot(index)] = item

    @opaque
    def __getitem__(self, index: object, /) -> T:
        return self._item(deque_index(index))

    @opaque
    def __setitem__(self, index: object, item: T, /) -> None:
        self._set_item(deque_index(index), item)

    @opaque
    def __delitem__(self, index: object, /) -> None:
        list_delete(self.waiting, self._slot(deque_index(index)))

    @only_moves
    def insert(self, index: int, item: T, /) -> None:
        if len(self) == self.capacity:
            raise IndexError("deque already at its maximum size")
        self.waiting.insert(self.served + search_bound(index, len(self)), item)

    @specialised
    @opaque
    def _find(self, value: object, start: int, stop: int) -> int:
        for position, item in enumerate(self):
            if position >= stop:
                break
            if position >= start and is_same_or_equal(item, value):
                return position
        return -1

    @specialised
    @opaque
    def __contains__(self, value: object, /) -> bool:
        for item in self:
            if is_same_or_equal(item, value):
                return True
        return False

    @specialised
    @opaque
    def index(self, value: object, start: int = 0, stop: int = 2147483647, /) -> int:
        position = self._find(value, search_bound(start, len(self)), search_bound(stop, len(self)))
        if position < 0:
            raise ValueError(repr_of(value) + " is not in deque")
        return position

    @specialised
    @opaque
    def remove(self, value: object, /) -> None:
        list_delete(self.waiting, self._slot(self.index(value)))

    @specialised
    @opaque
    def count(self, value: object, /) -> int:
        total = 0
        for item in self:
            if is_same_or_equal(item, value):
                total += 1
        return total

    # The whole

    @only_moves
    def clear(self) -> None:
        list_delete_range(self.waiting, 0, len(self.waiting))
        self.served = 0

    @only_moves
    def reverse(self) -> None:
        items = self._items()
        items.reverse()
        self._replace(items)

    @opaque
    def copy(self) -> "deque[T]":
        result = new_deque(type_id(self), self.capacity)
        result._replace(self._items())
        return result

    __copy__ = copy

    @opaque
    def __add__(self, other: "deque[U]", /) -> "deque[T | U]":
        result: deque[Any] = self.copy()
        result.extend(other)
        return result

    @opaque
    def __iadd__(self, iterable: Iterable[T], /) -> "deque[T]":  # type: ignore[misc]
        self.extend(iterable)
        return self

    @opaque
    def __mul__(self, count: int, /) -> "deque[T]":
        return self.copy().__imul__(count)

    __rmul__ = __mul__

    @opaque
    def __imul__(self, count: int, /) -> "deque[T]":
        items = self._items() * count
        self.clear()
        self.extend(items)
        return self

    @opaque
    def __iter__(self) -> Stepper[T]:
        return DequeStepper(self, self.served, 1)

    @opaque
    def __reversed__(self) -> Stepper[T]:
        return DequeStepper(self, len(self.waiting) - 1, -1)

    @opaque
    def __eq__(self, other: "deque[U]", /) -> bool:  # type: ignore[override]
        return len(self) == len(other) and self._items() == other._items()

    @opaque
    def __ne__(self, other: "deque[U]", /) -> bool:  # type: ignore[override]
        return not self.__eq__(other)

    @opaque
    def __lt__(self, other: "deque[Any]", /) -> bool:
        return self._items() < other._items()

    @opaque
    def __le__(self, other: "deque[Any]", /) -> bool:
        return self._items() <= other._items()

    @opaque
    def __gt__(self, other: "deque[Any]", /) -> bool:
        return self._items() > other._items()

    @opaque
    def __ge__(self, other: "deque[Any]", /) -> bool:
        return self._items() >= other._items()

    def __repr__(self) -> str:
        items = self._items()
        text = items_text(self, items, False)
        release(items)
        if text is None:
            return "[...]"
        name = type_name(self) if is_subclassed(deque) else "deque"
        return name + "([" + text + ("])" if self.capacity < 0 else f"], maxlen={self.capacity})")


@builtin("_deque_iterator", hidden=True)
class DequeStepper(Stepper[T]):
    owner: deque[T]
    slot: int  # -1 once exhausted
    direction: int
    head: int  # where the items began and ended at the start
    end: int

    def __init__(self, owner: deque[T], slot: int, direction: int) -> None:
        self.owner = owner
        self.slot = slot
        self.direction = direction
        self.head = owner.served
        self.end = len(owner.waiting)

    def _advance(self) -> T:
        slot = self.slot
        if slot < 0:
            return MISSING
        owner = self.owner
        if owner.served != self.head or len(owner.waiting) != self.end:
            self.slot = -1
            raise RuntimeError("deque mutated during iteration")
        if slot < self.head or slot >= self.end:
            self.slot = -1
            return MISSING
        self.slot = slot + self.direction
        return owner.waiting[slot]
