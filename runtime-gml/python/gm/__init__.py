"""GameMaker's names, so that a pygml game can be imported and tested under CPython.

pygml writes this package into a project, adding `names.tsv` and `__init__.pyi`, which list the
engine's names and the project's. The compiler never reads it: there, `gm` is the engine itself.
"""

from gm import _loader

__all__ = _loader.fill(globals())
