"""Abstract containers: to test a value against, or to inherit most of a container from."""

from ._interfaces import (
    Callable,
    Collection,
    Container,
    Generator,
    Hashable,
    Iterable,
    Iterator,
    Reversible,
    Sized,
)
from ._mappings import ItemsView, KeysView, Mapping, MappingView, MutableMapping, ValuesView
from ._sequences import ByteString, MutableSequence, Sequence
from ._sets import MutableSet, Set

__all__ = [
    "ByteString",
    "Callable",
    "Collection",
    "Container",
    "Generator",
    "Hashable",
    "ItemsView",
    "Iterable",
    "Iterator",
    "KeysView",
    "Mapping",
    "MappingView",
    "MutableMapping",
    "MutableSequence",
    "MutableSet",
    "Reversible",
    "Sequence",
    "Set",
    "Sized",
    "ValuesView",
]
