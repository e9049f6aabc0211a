"""For tests that run a game's logic under CPython.

with gm.testing.mock(keyboard_check=lambda key: key == vk_right, room_width=640):
    player.step()
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gm
from gm import _core, _objects
from gm._instances import forget
from gm._stand_ins import EngineError

__all__ = ["EngineError", "forget", "mock", "reset"]


def _rebind(name: str, old: object, new: object, modules: list[Any]) -> list[Any]:
    """`from gm import *` has copied the name into each of the game's modules."""
    changed = []
    for module in modules:
        names = getattr(module, "__dict__", {})
        if name in names and names[name] is old:
            names[name] = new
            changed.append(module)
    return changed


def _game_modules() -> dict[str, Any]:
    return {
        name: module
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] not in sys.stdlib_module_names and not name.startswith("gm.")
    }


@contextmanager
def mock(**replacements: object) -> Iterator[None]:
    """Gives engine functions, variables, constants or project scripts these values for a while."""
    for name in replacements:
        if name not in vars(gm):
            raise AttributeError(f"neither GameMaker nor the project has `{name}`")
    before = _game_modules()
    originals = {name: vars(gm)[name] for name in replacements}
    changed = {
        name: _rebind(name, originals[name], value, list(before.values()))
        for name, value in replacements.items()
    }
    try:
        yield
    finally:
        imported = [module for name, module in _game_modules().items() if name not in before]
        for name, value in replacements.items():
            _rebind(name, value, originals[name], changed[name] + imported)


def reset() -> None:
    """Forgets every instance, and everything in `gm.globals`."""
    _objects.INSTANCES.clear()
    vars(_core.globals).clear()
