"""Keys with their own `__eq__` or `__hash__` have no code, so each gets one that is made up."""

from typing import Any, cast

from .hashing import as_hash, hash_of
from .intrinsics import K, builtin, native, opaque, seldom, specialised
from .key_codes import number_as_code
from .keyed import Keyed
from .keyed_natives import Code, coded_delete, coded_get, coded_set, keyed_has, same_code
from .natives import Table, table_new
from .sequences import is_same_or_equal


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
    hashes: Table[int]  # by code
    probed: int  # the hash of the key that was last looked for
    issued: int  # how many codes have been made up

    def __init__(self) -> None:
        self.buckets = table_new()
        self.hashes = table_new()
        self.probed = 0
        self.issued = 0

    def _next_code(self) -> Code:
        """No other code has this fraction."""
        return number_as_code(self.issued + 0.125)

    @seldom
    def _enter(self, code: Code, key: Any) -> None:
        if not same_code(code, self._next_code()):
            self.probed = hash_of(key)
        self._add(code, key)

    def _add(self, code: Code, key: Any) -> None:
        self.issued += 1
        coded_set(self.hashes, code, self.probed)
        entry = coded_get(self.buckets, self.probed)
        if entry is None:
            coded_set(self.buckets, self.probed, HashEntry(code, key))
            return
        while entry.later is not None:
            entry = entry.later
        entry.later = HashEntry(code, key)

    def _forget(self, code: Code) -> None:
        hashed = cast(int, coded_get(self.hashes, code))
        coded_delete(self.hashes, code)
        entry = cast(HashEntry, coded_get(self.buckets, hashed))
        if not same_code(entry.code, code):
            while not same_code(cast(HashEntry, entry.later).code, code):
                entry = cast(HashEntry, entry.later)
            entry.later = cast(HashEntry, entry.later).later
        elif entry.later is None:
            coded_delete(self.buckets, hashed)
        else:
            coded_set(self.buckets, hashed, entry.later)


@seldom
def add_hash_index(owner: Keyed[Any]) -> HashIndex:
    index = HashIndex()
    position = owner._first()
    while position >= 0:
        key = owner.entries[position + 1]
        index.probed = hash_of(key)
        index._add(owner.entries[position], key)
        position = owner._after(position)
    owner.hashes = index
    return index


@opaque
def hash_index_of(owner: Keyed[K]) -> HashIndex:
    return add_hash_index(owner) if owner.hashes is None else owner.hashes


@opaque
def first_entry(owner: Keyed[K], hashed: int) -> HashEntry | None:
    return coded_get(hash_index_of(owner).buckets, hashed)


@opaque
def made_up_code(owner: Keyed[K], hashed: int) -> Code:
    index = hash_index_of(owner)
    index.probed = hashed
    return index._next_code()


def probe(owner: Keyed[Any], key: Any, code: Code | None) -> Code:
    if code is not None and keyed_has(owner, code):
        return code
    hashed = hash_of(key)
    entry = first_entry(owner, hashed)
    while entry is not None:
        # An `__eq__` may remove entries, or all of them and the index too.
        if is_same_or_equal(entry.key, key) and keyed_has(owner, entry.code):
            return entry.code
        entry = entry.later
    return made_up_code(owner, hashed) if code is None else code


@opaque
@native("$1", effect="none")
def as_key_of(owner: Keyed[K], key: object) -> K: ...


@specialised
@opaque
def probe_known_class(owner: Keyed[K], key: object) -> Code:
    """`probe`, where the key and all that are held are instances of static classes."""
    hashed = as_hash(key.__hash__())
    entry = first_entry(owner, hashed)
    while entry is not None:
        if is_same_or_equal(as_key_of(owner, entry.key), key) and keyed_has(owner, entry.code):
            return entry.code
        entry = entry.later
    return made_up_code(owner, hashed)
