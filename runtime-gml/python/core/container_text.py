"""The text of containers that are known to hold only plain data, and so not themselves."""

from collections.abc import Iterable

from .intrinsics import K, T, V, specialised
from .text_editing import join_pieces


@specialised
def plain_items_text(items: Iterable[T]) -> str:
    return join_pieces(", ", [repr(item) for item in items])


@specialised
def plain_list_text(items: list[T]) -> str:
    return "[" + plain_items_text(items) + "]"


@specialised
def plain_tuple_text(items: tuple[T, ...]) -> str:
    return "(" + plain_items_text(items) + (",)" if len(items) == 1 else ")")


@specialised
def plain_set_text(items: set[T]) -> str:
    return "{" + plain_items_text(items) + "}" if items else "set()"


@specialised
def plain_dict_text(entries: dict[K, V]) -> str:
    pieces = [repr(key) + ": " + repr(value) for key, value in entries.items()]
    return "{" + join_pieces(", ", pieces) + "}"
