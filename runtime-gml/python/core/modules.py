"""A module that the program uses as a value."""

from typing import Any

from .calls import call1
from .intrinsics import MISSING, builtin


@builtin("module", hidden=True, attributes=True)
class Module:
    name: str
    getter: Any

    def __init__(self, name: str, getter: Any) -> None:
        self.name = name
        self.getter = getter

    def _attribute(self, name: str) -> Any:
        found = call1(self.getter, name)
        return self.name if found is MISSING and name == "__name__" else found

    def __repr__(self) -> str:
        return "<module '" + self.name + "'>"


def make_module(name: str, getter: Any) -> Module:
    return Module(name, getter)
