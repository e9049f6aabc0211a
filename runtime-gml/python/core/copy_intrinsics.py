"""What the compiler answers for the `copy` module. The bodies are only for mypy."""

from collections.abc import Callable
from typing import Any

from .intrinsics import T


def copying_is_needless(value: object) -> bool:
    """Constant: whether inference shows that nothing in the value can change."""


def copying_is_flat(value: object) -> bool:
    """Constant: whether it is a list, a dict or a set in which nothing needs copying."""


def copying_is_board(value: object) -> bool:
    """Constant: whether it is a list of those."""


def copying_keeps_keys(value: object) -> bool:
    """Constant: whether it is a dict with str keys, and no hook can change a value's type."""


def copying_is_dynamic(value: object) -> bool:
    """Whether it is an instance of a dynamic class. Constant where inference knows."""


def copying_is_static(value: object) -> bool:
    """Whether it is a built-in exception, or its class is static. Constant where known."""


def copying_refuse_strangers(value: object) -> None:
    """Ends the program if it is an instance of a static class that `copying_is_static` left out."""


def copying_clone(instance: T) -> T:
    """A new instance of the same static class, with the same values in its fields."""


def copying_remake(error: T, args: object) -> T:
    """The same for an exception, whose class is first called with those arguments."""


def copying_has_attribute_dict(instance: object) -> bool:
    """Constant: whether it may have attributes that are not among its fields."""


def copying_map_fields(instance: object, function: Callable[[Any, T], Any], extra: T) -> None:
    """Replaces each field that could change by `function(field, extra)`."""


def copying_has_keyed_objects(value: object) -> bool:
    """Constant: whether it is a record whose objects all have constant keys, and no hook."""


def copying_map_keyed_objects(record: object, function: Callable[[Any, T], Any], extra: T) -> None:
    """As `copying_map_fields`, for the values under those keys."""
