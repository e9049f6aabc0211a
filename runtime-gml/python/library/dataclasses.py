"""The functions that look into dataclasses. The compiler writes the classes themselves.

Where a program uses these functions, its dataclasses get the methods `__pygml_items__`,
`__pygml_fields__` and `__pygml_replace__`.
"""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, NoReturn

from _classes import cannot, class_of, is_hashable  # type: ignore
from core.copy_intrinsics import copying_is_dynamic

__all__ = [
    "KW_ONLY",
    "MISSING",
    "Field",
    "FrozenInstanceError",
    "InitVar",
    "asdict",
    "astuple",
    "dataclass",
    "field",
    "fields",
    "is_dataclass",
    "replace",
]

# These two mean something only in annotations.
InitVar = None
KW_ONLY = None


class FrozenInstanceError(AttributeError):
    pass


class _MISSING_TYPE:
    pass


MISSING = _MISSING_TYPE()


def dataclass(*args: Any, **options: Any) -> Any:
    cannot("`dataclass` works only as a decorator, under a name that has no other meaning")


def field(**options: Any) -> Any:
    cannot("`field` works only in a dataclass, under a name that has no other meaning")


class Field:
    def __init__(
        self,
        name: str,
        annotation: Any,
        default: Any,
        default_factory: Any,
        metadata: Any,
        init: bool,
        repr: bool,
        hash: bool | None,
        compare: bool,
        kw_only: bool,
    ) -> None:
        self.name = name
        self._annotation = annotation
        self.default = default
        self.default_factory = default_factory
        self.metadata = {} if metadata is None else metadata
        self.init = init
        self.repr = repr
        self.hash = hash
        self.compare = compare
        self.kw_only = kw_only

    @property
    def type(self) -> Any:
        if self._annotation is MISSING:
            cannot(f"the type of field '{self.name}' is not kept, as it is not a built-in one")
        return self._annotation

    def __repr__(self) -> str:
        cannot("a Field cannot be shown; show its name")
        return ""


def is_dataclass(obj: Any) -> bool:
    return hasattr(obj, "__pygml_items__")


def _is_instance(value: Any) -> bool:
    return is_dataclass(value) and not isinstance(value, type)


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    if not is_dataclass(class_or_instance):
        raise TypeError("must be called with a dataclass type or instance")
    return class_or_instance.__pygml_fields__()


def _converted(value: Any, factory: Callable, keeps_names: bool) -> Any:
    if value is None or isinstance(value, (int, float, str)):
        return value
    if _is_instance(value):
        if keeps_names and factory is dict:
            return {name: _converted(item, dict, True) for name, item in value.__pygml_items__()}
        pairs = [
            (name, _converted(item, factory, keeps_names)) for name, item in value.__pygml_items__()
        ]
        return factory(pairs if keeps_names else [item for _, item in pairs])
    if isinstance(value, dict):
        pairs = [
            (_converted(key, factory, keeps_names), _converted(item, factory, keeps_names))
            for key, item in value.items()
        ]
        if copying_is_dynamic(value):
            return class_of(value)(pairs)
        result = value.copy()
        result.clear()
        for key, item in pairs:
            result[key] = item
        return result
    if not isinstance(value, (list, tuple)) and not hasattr(value, "__pygml_tuple__"):
        return deepcopy(value)
    items = [_converted(item, factory, keeps_names) for item in value]
    if hasattr(value, "_make"):
        return value._make(items)
    if copying_is_dynamic(value):
        return class_of(value)(items)
    return items if isinstance(value, list) else tuple(items)


def asdict(obj: Any, *, dict_factory: Callable = dict) -> Any:
    if not _is_instance(obj):
        raise TypeError("asdict() should be called on dataclass instances")
    return _converted(obj, dict_factory, True)


def astuple(obj: Any, *, tuple_factory: Callable = tuple) -> Any:
    if not _is_instance(obj):
        raise TypeError("astuple() should be called on dataclass instances")
    return _converted(obj, tuple_factory, False)


def replace(obj: Any, /, **changes: Any) -> Any:
    return _replaceable(obj).__pygml_replace__(**changes)


# For the code that the compiler writes


def _replaceable(value: Any) -> Any:
    if not _is_instance(value):
        raise TypeError("replace() should be called on dataclass instances")
    return value


def _checked_default(name: str, value: Any) -> Any:
    if not is_hashable(value):
        complaint = f"mutable default {type(value)} for field {name} is not allowed"
        raise ValueError(complaint + ": use default_factory")
    return value


def _refuse_change(action: str, name: str) -> NoReturn:
    raise FrozenInstanceError(f"cannot {action} field {name!r}")
