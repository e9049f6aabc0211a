"""Run by `meson dist`: adds the grammar's sources, so that the archive builds without npm."""

import os
import shutil
from pathlib import Path

PARTS = [
    "tree-sitter/LICENSE",
    "tree-sitter/vendor/tree-sitter/lib",
    "tree-sitter-python/LICENSE",
    "tree-sitter-python/src",
]


def main() -> None:
    source = Path(os.environ["MESON_PROJECT_SOURCE_ROOT"], "grammar", "node_modules")
    archive = Path(os.environ["MESON_PROJECT_DIST_ROOT"], "grammar", "node_modules")
    for part in PARTS:
        (archive / part).parent.mkdir(parents=True, exist_ok=True)
        if (source / part).is_dir():
            shutil.copytree(source / part, archive / part)
        else:
            shutil.copy(source / part, archive / part)


if __name__ == "__main__":
    main()
