"""Builds the package's namespace from `names.tsv`, whose rows are `kind`, `name` and `detail`."""

import builtins
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from gm import _constants, _core, _instances, _maths, _objects, _stand_ins


def make_object(name: str, parents: dict[str, str], classes: dict[str, type]) -> type:
    if name not in classes:
        parent = parents.pop(name)  # taken out, so that a circle of parents ends
        is_known = parent in parents or parent in classes
        base = make_object(parent, parents, classes) if is_known else _objects.GameObject
        classes[name] = type(name, (base,), {"__module__": "gm"})
    return classes[name]


def make_value(kind: str, name: str) -> Any:
    if kind == "function":
        module = _instances if name.startswith("instance_") else _maths
        return getattr(module, name, None) or _stand_ins.Function(name)
    if kind == "script":
        return _stand_ins.Function(name)
    if kind == "constant" and name in _constants.VALUES:
        return _constants.VALUES[name]
    if kind == "variable":
        return _stand_ins.Variable(name)
    return _stand_ins.Constant(name)


def fill(namespace: dict[str, Any]) -> list[str]:
    """Defines every name, and returns those that `from gm import *` gives."""
    table = Path(__file__).with_name("names.tsv").read_text(encoding="utf-8")
    rows = [line.split("\t") for line in table.splitlines()]
    parents = {name: detail for kind, name, detail in rows if kind == "object"}
    classes: dict[str, type] = {}
    names: dict[str, Any] = {name: getattr(_core, name) for name in _core.__all__}
    names["GameObject"] = _objects.GameObject
    for kind, name, detail in rows:
        if kind == "instance":
            _objects.ENGINE_VARIABLES.add(name)
        elif kind == "object":
            names[name] = make_object(name, parents, classes)
        elif kind == "enum":
            members = {item: _stand_ins.Constant(f"{name}.{item}") for item in detail.split()}
            names[name] = SimpleNamespace(**members)
        else:
            names[name] = make_value(kind, name)
    namespace.update(names)
    return [name for name in names if not hasattr(builtins, name)]
