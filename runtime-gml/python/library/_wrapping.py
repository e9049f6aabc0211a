"""`functools.wraps`. Attributes are spelt out, since a computed name makes every class dynamic."""

from collections.abc import Callable, Iterable
from typing import Any

from core.attributes import copy_attribute_dict

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__")
WRAPPER_UPDATES = ("__dict__",)


def update_wrapper(
    wrapper: Any,
    wrapped: Any,
    assigned: Iterable[str] = WRAPPER_ASSIGNMENTS,
    updated: Iterable[str] = WRAPPER_UPDATES,
) -> Any:
    for name in assigned:
        if name not in WRAPPER_ASSIGNMENTS:
            raise NotImplementedError(f"pygml's update_wrapper cannot assign {name}")
        if name == "__name__" and hasattr(wrapped, "__name__"):
            wrapper.__name__ = wrapped.__name__
        elif name == "__qualname__" and hasattr(wrapped, "__qualname__"):
            wrapper.__qualname__ = wrapped.__qualname__
        elif name == "__doc__" and hasattr(wrapped, "__doc__"):
            wrapper.__doc__ = wrapped.__doc__
    for name in updated:
        if name != "__dict__":
            raise NotImplementedError(f"pygml's update_wrapper cannot update {name}")
        copy_attribute_dict(wrapper, wrapped)
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(
    wrapped: Any,
    assigned: Iterable[str] = WRAPPER_ASSIGNMENTS,
    updated: Iterable[str] = WRAPPER_UPDATES,
) -> Callable:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)
