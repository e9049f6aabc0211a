"""Bulk operations on a list's storage. Positions are not checked."""

# mypy: disable-error-code="empty-body"
from .intrinsics import T, is_classic, native, opaque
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
@native(classic="ds_list_copy($0[1], $1[1])")
def classic_list_copy(target: list[T], source: list[T]) -> None: ...


@opaque
@native(modern="array_copy($0, $1, $2, $3, $4)")
def modern_list_copy(target: list[T], at: int, source: list[T], start: int, count: int) -> None: ...


@opaque
@native(modern="array_delete($0, $1, $2)")
def modern_list_delete(items: list[T], start: int, count: int) -> None: ...


@opaque
@native(modern="array_create($0, $1)", effect="none")
def modern_list_filled(count: int, value: T) -> list[T]: ...


@opaque
def list_filled(count: int, value: T) -> list[T]:
    if not is_classic():
        return modern_list_filled(count, value)
    items: list[T] = []
    for _ in range(count):
        items.append(value)
    return items


@opaque
def list_push_range(target: list[T], source: list[T], start: int, stop: int) -> None:
    """Appends `source[start:stop]`. They are two different lists."""
    if is_classic():
        for position in range(start, stop):
            target.append(source[position])
    elif start < stop:
        modern_list_copy(target, len(target), source, start, stop - start)


@opaque
def list_delete_range(items: list[T], start: int, stop: int) -> None:
    if is_classic():
        for position in range(stop - 1, start - 1, -1):
            list_delete(items, position)
    elif start < stop:
        modern_list_delete(items, start, stop - start)


@opaque
def list_assign(target: list[T], source: list[T]) -> None:
    """Gives a list the items of another."""
    if is_classic():
        classic_list_copy(target, source)
    else:
        list_clear(target)
        list_push_range(target, source, 0, len(source))


@opaque
def release(items: list[T]) -> None:
    """Ends the life of a scratch list, so that classic need not wait for a collection."""
    if is_classic():
        list_free(items)
