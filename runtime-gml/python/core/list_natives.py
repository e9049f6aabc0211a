"""Bulk operations on a list's storage. Positions are not checked."""

# mypy: disable-error-code="empty-body"
from .intrinsics import T, U, is_classic, native, only_moves, opaque
from .natives import list_free


@opaque
@native(classic="ds_list_insert($0[1], $1, $2)", modern="array_insert($0, $1, $2)")
def list_insert(items: list[T], index: int, value: T) -> None:
    """The index is below the length."""


@opaque
@native(classic="ds_list_add($0[1], $1, $2)", modern="array_push($0, $1, $2)")
def list_push_two(items: list[T], first: T, second: T) -> None: ...


@opaque
@native(classic="ds_list_delete($0[1], $1)", modern="array_delete($0, $1, 1)")
def list_delete(items: list[T], index: int) -> None: ...


@opaque
@native(classic="ds_list_clear($0[1])", modern="array_resize($0, 0)")
def list_clear(items: list[T]) -> None: ...


@opaque
@native("(($0))", effect="none")
def list_at_least(items: list[T], length: int) -> list[T]:
    """The list itself, which nothing else refers to. It tells src/ranges that it is so long."""


@opaque
@native(classic="ds_list_copy($0[1], $1[1])")
def classic_list_copy(target: list[T], source: list[T]) -> None: ...


@opaque
@native(classic="(ds_list_find_index($0[1], $1) >= 0)", effect="reads")
def classic_list_has(items: list[T], value: object) -> bool:
    """The items and the value are all ints or all strings."""


@opaque
@native(classic="ds_list_find_index($0[1], $1)", effect="reads")
def classic_list_find(items: list[T], value: object) -> int:
    """Likewise. -1 if it is not there."""


@opaque
@native(modern="array_equals($0, $1)", effect="reads")
def modern_lists_match(items: list[T], others: list[U]) -> bool:
    """The items of both are all ints or all strings."""


@opaque
@native(modern="array_copy($0, $1, $2, $3, $4)")
def modern_list_copy(target: list[T], at: int, source: list[T], start: int, count: int) -> None: ...


@opaque
@native(modern="array_delete($0, $1, $2)")
def modern_list_delete(items: list[T], start: int, count: int) -> None: ...


@opaque
@native(modern="array_pop($0)")
def modern_list_pop(items: list[T]) -> T:
    """None if there is no item."""


@opaque
@native(modern="array_create($0, $1)", effect="none")
def modern_list_filled(count: int, value: T) -> list[T]: ...


@opaque
@native(classic="ds_list_add($0[1], $1, $1, $1, $1, $1, $1, $1, $1)")
def classic_list_push_eight(items: list[T], value: T) -> None: ...


@opaque
@native(classic="ds_list_add($0[1], $1, $2, $3, $4)")
def classic_list_push_four(items: list[T], first: T, second: T, third: T, fourth: T) -> None: ...


@opaque
@native(modern="array_reverse($0)", effect="reads")
def modern_list_reversed(items: list[T]) -> list[T]: ...


@only_moves
def list_reversed(items: list[T]) -> list[T]:
    if not is_classic():
        return modern_list_reversed(items) if len(items) > 0 else []
    result: list[T] = []
    at = len(items) - 1
    while at >= 3:
        classic_list_push_four(result, items[at], items[at - 1], items[at - 2], items[at - 3])
        at -= 4
    for _ in range(at + 1):
        result.append(items[at])
        at -= 1
    return result


@only_moves
def list_filled(count: int, value: T) -> list[T]:
    if not is_classic():
        return modern_list_filled(count, value)
    items: list[T] = []
    while count >= 8:
        classic_list_push_eight(items, value)
        count -= 8
    for _ in range(count):
        items.append(value)
    return items


@only_moves
def list_push_range(target: list[T], source: list[T], start: int, stop: int) -> None:
    """Appends `source[start:stop]`. On modern they are two different lists."""
    if is_classic():
        for _ in range(stop - start):
            target.append(source[start])
            start += 1
    elif start < stop:
        modern_list_copy(target, len(target), source, start, stop - start)


@only_moves
def list_delete_range(items: list[T], start: int, stop: int) -> None:
    if is_classic():
        for _ in range(stop - start):
            stop -= 1
            list_delete(items, stop)
    elif start < stop:
        modern_list_delete(items, start, stop - start)


@only_moves
def list_delete_two(items: list[T], start: int) -> None:
    if is_classic():
        list_delete(items, start + 1)
        list_delete(items, start)
    else:
        modern_list_delete(items, start, 2)


@only_moves
def list_range(source: list[T], start: int, stop: int) -> list[T]:
    """`source[start:stop]`."""
    result: list[T] = []
    if not is_classic():
        if start < stop:
            modern_list_copy(result, 0, source, start, stop - start)
    elif start <= 2 and len(source) < 2 * (stop - start):
        # To copy all and then trim takes fewer steps.
        classic_list_copy(result, source)
        list_delete_range(result, stop, len(result))
        for _ in range(start):
            list_delete(result, 0)
    else:
        for _ in range(stop - start):
            result.append(source[start])
            start += 1
    return result


def tail_length(length: int, start: int) -> int:
    """Of `items[start:]`."""
    return min(-start, length) if start < 0 else max(length - start, 0)


@only_moves
def list_with_tail(source: list[T], count: int) -> list[T]:
    """A new list that ends with the last `count` items. It may have all the others too."""
    if len(source) <= 32 * count + 64:
        return source.copy()
    return list_range(source, len(source) - count, len(source))


@only_moves
def list_assign(target: list[T], source: list[T]) -> None:
    """Gives a list the items of another."""
    if is_classic():
        classic_list_copy(target, source)
    else:
        list_clear(target)
        if len(source) > 0:
            modern_list_copy(target, 0, source, 0, len(source))


@only_moves
def release(items: list[T]) -> None:
    """Ends the life of a scratch list, so that classic need not wait for a collection."""
    if is_classic():
        list_free(items)
