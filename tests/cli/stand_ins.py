"""Makes GML text behave as on a GameMaker whose built-ins differ from the runner's."""

import re


def define(target, name, body):
    if target == "classic":
        return f"\n#define {name}\n{body}\n"
    return f"\nfunction {name}() {{\n{body}\n}}\n"


def replace_built_in(gml, target, name, body):
    """Every call of the built-in goes to a script with that body, which may call the real one."""
    changed, count = re.subn(rf"\b{name}\(", f"other_{name}(", gml)
    assert count, f"nothing calls {name}"
    return changed + define(target, f"other_{name}", body)
