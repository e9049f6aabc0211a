"""Shallow and deep copies.

Inference settles most of the tests here, so a program gets only the cases for what it copies.
"""

from collections._deque import deque  # type: ignore
from typing import Any

from _copy_memo import forget, recall, refuse_dropped, remember, replace_value  # type: ignore
from _copy_objects import (  # type: ignore
    blank_instance,
    copy_builtin,
    copy_extra_attributes,
    exception_arguments,
    fill_instance,
)
from core.class_intrinsics import need_feature, needs_feature
from core.copy_checks import check_copied_class
from core.copy_intrinsics import (
    copying_clone,
    copying_has_attribute_dict,
    copying_has_keyed_objects,
    copying_is_board,
    copying_is_dynamic,
    copying_is_flat,
    copying_is_needless,
    copying_is_static,
    copying_keeps_keys,
    copying_map_fields,
    copying_map_keyed_objects,
    copying_refuse_strangers,
    copying_remake,
)
from core.intrinsics import has_deepcopy_hooks

__all__ = ["Error", "copy", "deepcopy"]


class Error(Exception):
    pass


error = Error

# With more, to compare each pair of them takes longer than to keep a memo.
_MOST_COMPARED_ROWS = 24


def _itself(value: Any) -> Any:
    return value


def copy(x: Any) -> Any:
    if copying_is_needless(x):
        return x
    if copying_is_static(x):
        return x.__copy__() if hasattr(x, "__copy__") else _shallow_static(x)
    if copying_is_dynamic(x):
        if hasattr(x, "__copy__"):
            return x.__copy__()
        result = blank_instance(x, _itself)
        fill_instance(x, result, _itself)
        return result
    if x is None or isinstance(x, (int, float, str, tuple)):
        return x
    if isinstance(x, (list, dict, set, deque)):
        return x.copy()
    copying_refuse_strangers(x)
    return copy_builtin(x, _itself)


def _shallow_static(original: Any) -> Any:
    if isinstance(original, BaseException):
        result = copying_remake(original, exception_arguments(original))
    else:
        result = copying_clone(original)
    if isinstance(original, BaseException) or copying_has_attribute_dict(original):
        copy_extra_attributes(original, result, _itself)
    return result


def deepcopy(x: Any, memo: dict | None = None) -> Any:
    if memo is None and copying_is_flat(x):
        return x.copy()
    if memo is None and copying_is_board(x) and len(x) <= _MOST_COMPARED_ROWS:
        return _deep_board(x)
    if memo is not None:
        need_feature("own memos")
    return _deep(x, {} if memo is None else memo)


def _deep_board(rows: Any) -> Any:
    """A row that stands twice is copied once."""
    result = rows.copy()
    for position, row in enumerate(rows):
        for earlier in range(position):
            if rows[earlier] is row:
                result[position] = result[earlier]
                break
        else:
            result[position] = row.copy()
    return result


def _deep(value: Any, memo: dict) -> Any:
    if copying_is_needless(value):
        return value
    if not copying_is_dynamic(value) and (value is None or isinstance(value, (int, float, str))):
        return value
    earlier = recall(memo, value)
    if needs_feature("own memos") or has_deepcopy_hooks():
        if earlier is None:
            refuse_dropped(memo, value)
        elif not hasattr(value, "__deepcopy__"):
            check_copied_class(value, earlier)
    if earlier is not None:
        return earlier
    if copying_is_static(value):
        return _deep_static(value, memo)
    if copying_is_dynamic(value):
        return _deep_dynamic(value, memo)
    if isinstance(value, (list, dict, set, deque)):
        return _deep_container(value, memo)
    if isinstance(value, tuple):
        return _deep_tuple(value, memo)
    if isinstance(value, frozenset):
        result = frozenset([_deep(item, memo) for item in value])
    else:
        copying_refuse_strangers(value)
        result = copy_builtin(value, lambda part: _deep(part, memo))
    remember(memo, value, result)
    return result


def _deep_by_hook(original: Any, memo: dict) -> Any:
    result = original.__deepcopy__(memo)
    if result is None:
        forget(memo, original)
    else:
        remember(memo, original, result)
    return result


def _deep_static(original: Any, memo: dict) -> Any:
    if hasattr(original, "__deepcopy__"):
        return _deep_by_hook(original, memo)
    if isinstance(original, BaseException):
        result = copying_remake(original, _deep(exception_arguments(original), memo))
    else:
        result = copying_clone(original)
    remember(memo, original, result)
    copying_map_fields(result, _deep, memo)
    if isinstance(original, BaseException) or copying_has_attribute_dict(original):
        copy_extra_attributes(original, result, lambda part: _deep(part, memo))
    return result


def _deep_dynamic(original: Any, memo: dict) -> Any:
    if hasattr(original, "__deepcopy__"):
        return _deep_by_hook(original, memo)
    result = blank_instance(original, lambda part: _deep(part, memo))
    remember(memo, original, result)
    fill_instance(original, result, lambda part: _deep(part, memo))
    return result


def _deep_container(original: Any, memo: dict) -> Any:
    result = original.copy()
    remember(memo, original, result)
    if isinstance(original, list):
        for position, item in enumerate(original):
            if not copying_is_needless(item):
                result[position] = _deep(item, memo)
        return result
    if copying_has_keyed_objects(original):
        copying_map_keyed_objects(result, _deep, memo)
        return result
    if isinstance(original, dict) and copying_keeps_keys(original):
        for key, item in original.items():
            if not copying_is_needless(item):
                replace_value(result, key, item, _deep(item, memo))
        return result
    result.clear()
    if isinstance(original, dict):
        for key, item in original.items():
            result[_deep(key, memo)] = _deep(item, memo)
    elif isinstance(original, set):
        for item in original:
            result.add(_deep(item, memo))
    else:
        for item in original:
            result.append(_deep(item, memo))
    return result


def _deep_tuple(original: tuple, memo: dict) -> Any:
    items = [_deep(item, memo) for item in original]
    earlier = recall(memo, original)  # if it is part of a cycle
    if earlier is not None:
        return earlier
    if all([items[position] is item for position, item in enumerate(original)]):
        return original
    result = tuple(items)
    remember(memo, original, result)
    return result
