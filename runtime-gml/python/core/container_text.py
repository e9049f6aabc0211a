"""The text of containers that are known to hold only plain data, and so not themselves."""

from collections.abc import Iterable

from .intrinsics import K, T, V, specialised


@specialised
def plain_items_text(items: Iterable[T]) -> str:
    text = ""
    separator = ""
    for item in items:
        text += separator + repr(item)
        separator = ", "
    return text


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
    text = ""
    separator = ""
    for key, value in entries.items():
        text += separator + repr(key) + ": " + repr(value)
        separator = ", "
    return "{" + text + "}"
