"""The text of containers that are known to hold only plain data, and so not themselves."""

from collections.abc import Iterable

from .intrinsics import K, T, V, only_reads, specialised
from .text_editing import join_pieces


@specialised
@only_reads
def plain_items_text(items: Iterable[T]) -> str:
    return join_pieces(", ", [repr(item) for item in items])


@specialised
@only_reads
def plain_list_text(items: list[T]) -> str:
    return "[" + plain_items_text(items) + "]"


@specialised
@only_reads
def plain_tuple_text(items: tuple[T, ...]) -> str:
    return "(" + plain_items_text(items) + (",)" if len(items) == 1 else ")")


@specialised
@only_reads
def plain_set_text(items: set[T]) -> str:
    return "{" + plain_items_text(items) + "}" if items else "set()"


@specialised
@only_reads
def plain_dict_text(entries: dict[K, V]) -> str:
    pieces = [repr(key) + ": " + repr(value) for key, value in entries.items()]
    return "{" + join_pieces(", ", pieces) + "}"
