"""What dicts and sets are made of: a table from codes to values, and the keys in their order."""

from typing import Any, Generic, NoReturn, cast

from .dicts import Dict
from .exceptions import fail
from .hashing import hash_of
from .intrinsics import (
    MISSING,
    K,
    T,
    builtin,
    catches,
    has_custom_keys,
    is_classic,
    opaque,
    seldom,
    specialised,
)
from .iteration import Stepper
from .key_codes import key_code, marked_code, number_code
from .keyed_natives import (
    Code,
    classic_table_assign,
    keyed_delete,
    keyed_has,
    keyed_set,
    same_code,
    table_key,
)
from .list_natives import list_assign, list_clear, list_delete_range, list_delete_two, list_push_two
from .natives import (
    Table,
    is_bare_string,
    table_clear,
    table_copy,
    table_delete,
    table_get,
    table_new,
    table_set,
)
from .sequences import is_same_or_equal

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
    hashes: "HashIndex | None"  # made when a key without a code first turns up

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
        table_clear(self.table)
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
        gaps._erase(entries, code)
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

    def _erase(self, entries: list[Any], code: Code) -> None:
        end = len(entries)
        position = self._position_of(entries, code)
        if position < self.noted:
            table_delete(self.positions, table_key(code))
        entries[position] = None
        entries[position + 1] = None
        if position == end - 2:
            while position > 0 and entries[position - 2] is None:
                position -= 2
            list_delete_range(entries, position, end)
            self.noted = min(self.noted, position)
            self.first = min(self.first, position)
        elif position == self.first:
            while entries[position] is None:
                position += 2
            self.first = position

    def _position_of(self, entries: list[Any], code: Code) -> int:
        end = len(entries)
        if same_code(entries[end - 2], code):
            return end - 2
        if same_code(entries[self.first], code):
            return self.first
        for position in range(self.noted, end, 2):
            if entries[position] is not None:
                table_set(self.positions, table_key(entries[position]), position)
        self.noted = end
        return cast(int, table_get(self.positions, table_key(code)))


@builtin("hash_entry", hidden=True, cyclic=True)
class HashEntry:
    code: Code
    key: Any
    later: "HashEntry | None"

    def __init__(self, code: Code, key: Any) -> None:
        self.code = code
        self.key = key
        self.later = None


@builtin("hash_index", hidden=True, cyclic=True)
class HashIndex:
    """Every key by its hash, as an object may claim to equal a number or a string."""

    buckets: Table[HashEntry]
    bucket_names: Table[str]  # by code
    probed: str  # the bucket of the key that was last looked for
    issued: int  # how many codes have been made up

    def __init__(self) -> None:
        self.buckets = table_new()
        self.bucket_names = table_new()
        self.probed = ""
        self.issued = 0

    @seldom
    def _enter(self, code: Code, key: Any) -> None:
        if key_code(key) is not None:
            self.probed = number_code(hash_of(key))
        self._add(code, key)

    def _add(self, code: Code, key: Any) -> None:
        self.issued += 1
        table_set(self.bucket_names, table_key(code), self.probed)
        entry = table_get(self.buckets, self.probed)
        if entry is None:
            table_set(self.buckets, self.probed, HashEntry(code, key))
            return
        while entry.later is not None:
            entry = entry.later
        entry.later = HashEntry(code, key)

    def _forget(self, code: Code) -> None:
        name = cast(str, table_get(self.bucket_names, table_key(code)))
        table_delete(self.bucket_names, table_key(code))
        entry = cast(HashEntry, table_get(self.buckets, name))
        if not same_code(entry.code, code):
            while not same_code(cast(HashEntry, entry.later).code, code):
                entry = cast(HashEntry, entry.later)
            entry.later = cast(HashEntry, entry.later).later
        elif entry.later is None:
            table_delete(self.buckets, name)
        else:
            table_set(self.buckets, name, entry.later)


def hash_index_of(owner: Keyed[Any]) -> HashIndex:
    if owner.hashes is not None:
        return owner.hashes
    index = HashIndex()
    position = owner._first()
    while position >= 0:
        key = owner.entries[position + 1]
        index.probed = number_code(hash_of(key))
        index._add(owner.entries[position], key)
        position = owner._after(position)
    owner.hashes = index
    return index


def probe(owner: Keyed[Any], key: Any, code: Code | None) -> Code:
    if code is not None and keyed_has(owner, code):
        return code
    name = number_code(hash_of(key))
    entry = table_get(hash_index_of(owner).buckets, name)
    while entry is not None:
        # An `__eq__` may remove entries, or all of them and the index too.
        if is_same_or_equal(entry.key, key) and keyed_has(owner, entry.code):
            return entry.code
        entry = entry.later
    index = hash_index_of(owner)
    index.probed = name
    return marked_code("#" + str(index.issued)) if code is None else code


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
