"""Shallow and deep copies."""

from collections._defaultdict import defaultdict  # type: ignore
from collections._deque import deque  # type: ignore
from typing import Any

from _classes import is_builtin_class, is_of_dynamic_class  # type: ignore
from _copy_memo import recall_list, remember_list  # type: ignore
from core.intrinsics import has_dynamic_classes

__all__ = [
    "Error",
    "copy",
    "deepcopy",
]


class Error(Exception):
    pass


error = Error


def _is_atom(value: Any) -> bool:
    """Whether the value is its own copy."""
    if value is None or value is Ellipsis or value is NotImplemented:
        return True
    if type(value) in (int, str, float, bool, bytes, range):
        return True
    return isinstance(value, (type, property)) or _is_function(value)


def _is_function(value: Any) -> bool:
    return type(value) is type(_is_function)


def copy(x: Any) -> Any:
    # The first tests are ones that inference can settle, which leaves the rest out of the program.
    if not has_dynamic_classes() or not is_of_dynamic_class(x):
        if isinstance(x, (list, dict, set, deque)):
            return x.copy()
    if _is_atom(x) or type(x) in (tuple, frozenset, slice):
        return x
    if hasattr(x, "__copy__"):
        return x.__copy__()
    return _rebuild(x, None)


def deepcopy(x: Any, memo: dict | None = None) -> Any:
    return _deep(x, {} if memo is None else memo)


def _deep(value: Any, memo: dict) -> Any:
    if not has_dynamic_classes() or not is_of_dynamic_class(value):
        if value is None or isinstance(value, (int, str, float)):
            return value
        if isinstance(value, list):
            return _deep_list(value, memo)
    if _is_atom(value):
        return value
    if id(value) in memo:
        return memo[id(value)]
    result: Any
    if type(value) is tuple:
        items = [_deep(item, memo) for item in value]
        if id(value) in memo:
            return memo[id(value)]
        is_unchanged = all([items[position] is item for position, item in enumerate(value)])
        result = value if is_unchanged else tuple(items)
    elif type(value) is dict:
        result = {}
        memo[id(value)] = result
        for key, item in value.items():
            result[_deep(key, memo)] = _deep(item, memo)
    elif hasattr(value, "__deepcopy__"):
        result = value.__deepcopy__(memo)
    else:
        result = _rebuild(value, memo)
    memo[id(value)] = result
    return result


def _deep_list(original: list, memo: dict) -> list:
    earlier = recall_list(memo, original)
    if earlier is not None:
        return earlier
    result: list = []
    remember_list(memo, original, result)
    for item in original:
        result.append(_deep(item, memo))
    return result


def _part(value: Any, memo: dict | None) -> Any:
    """A part of a value that is being copied: deeply if there is a memo."""
    return value if memo is None else _deep(value, memo)


def _rebuild(original: Any, memo: dict | None) -> Any:
    if type(original).__name__ == "method":
        return original.__func__.__get__(_part(original.__self__, memo))
    result = _blank(original, memo)
    if memo is not None:
        memo[id(original)] = result
    if not is_builtin_class(type(original)):
        _copy_state(original, result, memo)
    if isinstance(original, (list, deque)):
        for item in original:
            result.append(_part(item, memo))
    elif isinstance(original, dict):
        for key, item in original.items():
            result[_part(key, memo)] = _part(item, memo)
    return result


def _blank(original: Any, memo: dict | None) -> Any:
    """A new instance, with whatever cannot be added afterwards. `__init__` is not run."""
    cls: Any = type(original)
    if hasattr(original, "__getnewargs__"):
        return cls.__new__(cls, *_part(original.__getnewargs__(), memo))
    if isinstance(original, BaseException):
        return cls(*_part(original.args, memo))
    if isinstance(original, (set, frozenset)):
        return cls([_part(item, memo) for item in original])
    if isinstance(original, bytearray):
        return cls(original)
    if isinstance(original, slice):
        return slice(*_part((original.start, original.stop, original.step), memo))
    if isinstance(original, deque):
        return cls() if original.maxlen is None else cls((), original.maxlen)
    if isinstance(original, defaultdict):
        return cls(original.default_factory)
    if isinstance(original, tuple):
        items = [_part(item, memo) for item in original]
        return cls._make(items) if hasattr(cls, "_fields") else cls.__new__(cls, items)
    if isinstance(original, (int, float, str)):
        return cls.__new__(cls, original)
    if is_builtin_class(cls) and cls is not object and not isinstance(original, dict):
        raise TypeError(f"cannot pickle '{cls.__name__}' object")
    return cls.__new__(cls)


def _copy_state(original: Any, result: Any, memo: dict | None) -> None:
    if hasattr(original, "__reduce__") or hasattr(original, "__reduce_ex__"):
        raise NotImplementedError("pygml's copy does not use __reduce__: define __copy__ instead")
    has_dict = hasattr(original, "__dict__")
    if hasattr(original, "__getstate__"):
        state = original.__getstate__()
    else:
        state = original.__dict__ if has_dict and original.__dict__ else None
        _copy_slots(original, result, memo)
    if state is None:
        return
    if hasattr(result, "__setstate__"):
        result.__setstate__(_part(state, memo))
    else:
        result.__dict__.update(_part(state, memo))


def _copy_slots(original: Any, result: Any, memo: dict | None) -> None:
    for owner in type(original).__mro__:
        names = getattr(owner, "__slots__", ())
        for name in (names,) if isinstance(names, str) else names:
            if name.startswith("__") and not name.endswith("__"):
                name = "_" + owner.__name__.lstrip("_") + name
            if name not in ("__dict__", "__weakref__") and hasattr(original, name):
                object.__setattr__(result, name, _part(getattr(original, name), memo))
