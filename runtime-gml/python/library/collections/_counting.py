"""`Counter(source)`, compiled for each type of source so that inference keeps the types."""

from typing import Any

from ._counter import empty_counter


def counter_of(source: Any) -> Any:
    result: Any = empty_counter()
    if source is None:
        return result
    if hasattr(source, "keys"):
        for key, count in source.items():
            result[key] = count
    else:
        for key in source:
            result[key] = result.get(key, 0) + 1
    return result
