"""Python code cannot steer the collector: it runs between frames, whatever is asked here."""

__all__ = ["collect", "disable", "enable", "isenabled"]

_is_enabled = True


def collect(generation: int = 2) -> int:
    if not 0 <= generation <= 2:
        raise ValueError("invalid generation")
    return 0


def enable() -> None:
    global _is_enabled
    _is_enabled = True


def disable() -> None:
    global _is_enabled
    _is_enabled = False


def isenabled() -> bool:
    return _is_enabled
