"""GameMaker's names, so that a pygml game can be imported and tested under CPython.

pygml writes this package into a project, adding `names.tsv` and `__init__.pyi`, which list the
engine's names and the project's. The compiler never reads it: there, `gm` is the engine itself.
"""

import sys as _sys
from typing import Any as _Any

from gm import _loader

_starred = _loader.fill(globals())


def __getattr__(name: str) -> _Any:
    """As in the compiler, `from gm import *` spares the importer's own names, such as `random`."""
    if name != "__all__":
        raise AttributeError(f"module 'gm' has no attribute {name!r}")
    importer = _sys._getframe(1).f_globals
    return [starred for starred in _starred if starred not in importer]
