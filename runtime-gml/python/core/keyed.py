"""What dicts and sets are made of: a table from codes to values, and the keys in their order."""

from typing import Any, Generic, NoReturn, cast

from .dicts import Dict
from .exceptions import fail
from .hash_indexes import HashIndex, probe
from .intrinsics import (
    MISSING,
    K,
    T,
    builtin,
    catches,
    has_custom_keys,
    is_classic,
    opaque,
    specialised,
)
from .iteration import Stepper
from .key_codes import key_code
from .keyed_natives import (
    Code,
    classic_table_assign,
    classic_table_clear,
    coded_delete,
    coded_get,
    coded_set,
    keyed_delete,
    keyed_set,
    same_code,
)
from .list_natives import list_assign, list_clear, list_delete_range, list_delete_two, list_push_two
from .natives import (
    Table,
    is_bare_string,
    table_copy,
    table_new,
)

# So few are searched and moved up in less time than it takes to keep track of gaps.
FEW_ENTRIES = 24


@builtin("keyed", hidden=True, cyclic=True)
class Keyed(Generic[K]):
    table: Table[Any]
    entries: list[Any]  # code, key, code, key...; both None where a key has been removed
    size: int
    gaps: "Gaps | None"  # made at the first removal that leaves one
    keeps_places: bool  # entries may not move up, as an iterator may be counting on them
    closed: int  # how much shorter `entries` is for having moved up
    hashes: HashIndex | None  # made when a key without a code first turns up

    def _open(self) -> None:
        if is_classic():
            return  # `allocate` has done it
        self.table = table_new()
        self.entries = []
        self.size = 0
        self.gaps = None
        self.keeps_places = False
        self.closed = 0
        if has_custom_keys():
            self.hashes = None

    @opaque
    def _clear(self) -> None:
        if is_classic():
            classic_table_clear(self.table)
        else:
            self.table = table_new()
        list_clear(self.entries)
        self.size = 0
        self.gaps = None
        if has_custom_keys():
            self.hashes = None

    def _copy_from(self, source: "Keyed[Any]") -> None:
        """Fills this one, which is new, from one that has no hash index."""
        if is_classic():
            classic_table_assign(self.table, source.table)
        else:
            self.table = table_copy(source.table)
        if source.gaps is None:
            list_assign(self.entries, source.entries)
        else:
            push_live_entries(self.entries, source.entries)
        self.size = source.size

    def _is_hashed(self) -> bool:
        return has_custom_keys() and self.hashes is not None

    @opaque
    def _code(self, key: object) -> Code:
        """The code under which an equal key is stored, or under which this one would be."""
        code = key_code(key)
        if has_custom_keys() and (code is None or self.hashes is not None):
            return probe(self, key, code)
        return cast(Code, code)

    def _code_at(self, source: "Keyed[Any]", position: int) -> Code:
        """`_code` of a key that another holds."""
        if has_custom_keys() and (self.hashes is not None or source.hashes is not None):
            return self._code(source.entries[position + 1])
        return source.entries[position]

    def _insert(self, code: Code, key: Any, value: Any) -> None:
        """The code is absent. If it is one that `_code` made up, it is the one given last."""
        keyed_set(cast("Dict[Any, Any]", self), code, value)
        self._count(1)
        self._enter(code, key)

    # src/ranges/upkeep.c knows the next four by name, and drops the calls whose work nothing reads.

    def _count(self, change: int) -> None:
        self.size += change

    def _enter(self, code: Code, key: Any) -> None:
        list_push_two(self.entries, code, key)
        if has_custom_keys() and self.hashes is not None:
            self.hashes._enter(code, key)

    def _drop(self, code: Code) -> None:
        keyed_delete(self, code)

    def _strike(self, code: Code) -> None:
        """Takes the code, which has been counted off, out of the entries."""
        if has_custom_keys() and self.hashes is not None:
            self.hashes._forget(code)
        entries = self.entries
        gaps = self.gaps
        if gaps is None:
            last = len(entries) - 2
            if same_code(entries[last], code):
                list_delete_two(entries, last)
                return
            if last <= FEW_ENTRIES and not self.keeps_places:
                position = 0
                while not same_code(entries[position], code):
                    position += 2
                list_delete_two(entries, position)
                self.closed += 2
                return
            gaps = Gaps()
            self.gaps = gaps
        elif self.size == 0 and gaps.noted == 0:
            list_clear(entries)
            gaps.first = 0
            return
        place = coded_get(gaps.positions, code)
        if place is None:
            place = gaps._position_of(entries, code)
        else:
            coded_delete(gaps.positions, code)
        entries[place] = None
        entries[place + 1] = None
        if place == gaps.first or place == len(entries) - 2:
            gaps._trim(entries, place)
        if len(entries) > 4 * self.size + 64:
            # Emptying the old list is what tells an iterator that it has lost its place.
            self.entries = []
            push_live_entries(self.entries, entries)
            list_clear(entries)
            self.gaps = None

    @opaque
    def _remove(self, code: Code) -> None:
        """The code is present."""
        self._drop(code)
        self._count(-1)
        self._strike(code)

    def _first(self) -> int:
        """The position of the first entry, or -1."""
        if self.size == 0:
            return -1
        return 0 if self.gaps is None else self.gaps.first

    def _after(self, position: int) -> int:
        """The position of the next entry, or -1."""
        entries = self.entries
        position += 2
        while position < len(entries):
            if entries[position] is not None:
                return position
            position += 2
        return -1

    @opaque
    def __len__(self) -> int:
        return self.size


def push_live_entries(target: list[Any], entries: list[Any]) -> None:
    for position in range(0, len(entries), 2):
        if entries[position] is not None:
            list_push_two(target, entries[position], entries[position + 1])


@specialised
def raise_key_error(key: Any) -> NoReturn:
    # A report that ends the game can do without the escapes of `repr`.
    if not catches() and is_bare_string(key):
        fail("KeyError", "'" + cast(str, key) + "'")
    raise KeyError(key)


class Gaps:
    """Finds the entry to remove. Positions are noted late, so that insertion pays nothing."""

    first: int  # of the first entry that is not a gap; the last entry never is one
    positions: Table[int]
    noted: int  # the entries before this one are in `positions`

    def __init__(self) -> None:
        self.first = 0
        self.positions = table_new()
        self.noted = 0

    def _trim(self, entries: list[Any], position: int) -> None:
        """The first entry or the last has just become a gap."""
        end = len(entries)
        if position == end - 2:
            while position > 0 and entries[position - 2] is None:
                position -= 2
            list_delete_range(entries, position, end)
            self.noted = min(self.noted, position)
            self.first = min(self.first, position)
        else:
            while entries[position] is None:
                position += 2
            self.first = position

    def _position_of(self, entries: list[Any], code: Code) -> int:
        """Of a code that has not been noted, and is not left noted."""
        end = len(entries)
        if same_code(entries[end - 2], code):
            return end - 2
        if same_code(entries[self.first], code):
            return self.first
        positions = self.positions
        for position in range(self.noted, end, 2):
            other = entries[position]
            if other is not None:
                coded_set(positions, other, position)
        self.noted = end
        found = cast(int, coded_get(positions, code))
        coded_delete(positions, code)
        return found


class EntryStepper(Stepper[T]):
    """Walks the entries of a dict or a set, and objects if their number changes."""

    owner: Keyed[Any]
    entries: list[Any]
    position: int  # of the entry that was given last
    size: int
    remaining: int  # -1 once exhausted

    def __init__(self, owner: Keyed[Any]) -> None:
        owner.keeps_places = True
        self.owner = owner
        self.entries = owner.entries
        self.position = -2 if owner.gaps is None else owner.gaps.first - 2
        self.size = owner.size
        self.remaining = owner.size

    def _step(self) -> int:
        """The position of the next entry, or -1."""
        if self.remaining > 0 and self.owner.size == self.size:
            entries = self.entries
            for position in range(self.position + 2, len(entries), 2):
                if entries[position] is not None:
                    self.position = position
                    self.remaining -= 1
                    return position
        if self.remaining >= 0:
            self._finish()
            self.remaining = -1
        return -1

    def _finish(self) -> None:
        if self.owner.size != self.size:
            raise RuntimeError("dictionary changed size during iteration")
        if self.remaining > 0 or self.position + 2 < len(self.entries):
            raise RuntimeError("dictionary keys changed during iteration")

    def __length_hint__(self) -> int:
        return max(self.remaining, 0)


@builtin("dict_keyiterator", hidden=True)
class KeyStepper(EntryStepper[T]):
    def _advance(self) -> T:
        position = self._step()
        return MISSING if position < 0 else self.entries[position + 1]
