"""Copies of dynamic classes' instances and of the rarer built-in values.

In ordinary code, `__new__` and `__dict__` on an unknown value would make every class dynamic.
"""

from collections._defaultdict import defaultdict  # type: ignore
from collections._deque import deque  # type: ignore
from collections.abc import Callable
from typing import Any, cast

from core.attributes import attributes_of, find_attribute, set_plain_attribute
from core.class_building import mangled_name
from core.class_members import method_order, own_member
from core.class_objects import Type, type_of
from core.conversions import type_name
from core.dict_views import DictView
from core.exception_classes import ExceptionRecord
from core.functions import Method
from core.intrinsics import MISSING, is_exact, is_primitive
from core.iteration import Stepper
from core.keyed import Keyed
from core.memory_views import MemoryView
from core.natives import record_attributes

__pygml_typed__ = True


def is_builtin_container(value: object) -> bool:
    """CPython leaves the methods of such a value bound to the original."""
    return is_exact(value, list) or is_primitive(value, Keyed) or is_exact(value, deque)


def copy_builtin(original: Any, part: Callable[[Any], Any]) -> Any:
    """`part` copies what the value holds, or not. What is not listed here is its own copy."""
    if is_exact(original, Method):
        method = cast(Method, original)
        if is_builtin_container(method.receiver):
            return original
        return Method(method.callee, part(method.receiver))
    if is_exact(original, bytearray):
        return bytearray(original)
    if is_exact(original, object):
        return object()
    if is_exact(original, MemoryView):
        raise TypeError("cannot pickle memoryview objects")
    if is_primitive(original, Stepper) or is_primitive(original, DictView):
        raise TypeError("cannot pickle '" + type_name(original) + "' object")
    return original


def exception_arguments(error: object) -> Any:
    """What its class has to be called with. An OSError keeps its file's name apart."""
    args = cast(ExceptionRecord, error).arguments
    if isinstance(error, OSError) and len(args) == 2 and cast(OSError, error).filename is not None:
        return args[0], args[1], cast(OSError, error).filename
    return args


def copy_extra_attributes(original: object, result: object, part: Callable[[Any], Any]) -> None:
    """Those for which a static class has no slot."""
    if record_attributes(original) is not MISSING:
        for name, value in attributes_of(original).items():
            attributes_of(result)[name] = part(value)


def blank_instance(original: Any, part: Callable[[Any], Any]) -> Any:
    """A new instance, with whatever cannot be added afterwards."""
    cls: Any = type_of(original)
    if hasattr(original, "__reduce__") or hasattr(original, "__reduce_ex__"):
        raise NotImplementedError("pygml's copy does not use __reduce__: define __copy__ instead")
    if hasattr(original, "__getnewargs__"):
        return cls.__new__(cls, *part(original.__getnewargs__()))
    if isinstance(original, BaseException):
        return cls(*part(exception_arguments(original)))
    if isinstance(original, (set, frozenset)):
        return cls([part(item) for item in original])
    if isinstance(original, bytearray):
        return cls(original)
    if isinstance(original, deque):
        return cls() if original.maxlen is None else cls((), original.maxlen)
    if isinstance(original, defaultdict):
        return cls(original.default_factory)
    if isinstance(original, tuple):
        items = [part(item) for item in cast(Any, original)]
        return cls._make(items) if hasattr(cls, "_fields") else cls.__new__(cls, items)
    if isinstance(original, (int, float, str)):
        return cls.__new__(cls, original)
    return cls.__new__(cls)


def fill_instance(original: Any, result: Any, part: Callable[[Any], Any]) -> None:
    if hasattr(original, "__getstate__"):
        state = original.__getstate__()
    else:
        state = original.__dict__ or None if hasattr(original, "__dict__") else None
        _copy_slots(original, result, part)
    if state is not None and hasattr(result, "__setstate__"):
        result.__setstate__(part(state))
    elif state is not None:
        result.__dict__.update(part(state))
    if isinstance(original, (list, deque)):
        for item in cast(Any, original):
            result.append(part(item))
    elif isinstance(original, dict):
        for key, item in cast(Any, original).items():
            result[part(key)] = part(item)


def _copy_slots(original: Any, result: Any, part: Callable[[Any], Any]) -> None:
    for owner in method_order(type_of(original)):
        names = own_member(cast(Type, owner), "__slots__")
        if names is MISSING:
            continue
        for entry in (names,) if is_exact(names, str) else names:
            name = mangled_name(cast(Type, owner).name, entry)
            value = MISSING if name == "__dict__" else find_attribute(original, name)
            if value is not MISSING:
                set_plain_attribute(result, type_of(result), name, part(value))
