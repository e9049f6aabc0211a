"""Clocks, from the engine's timer and calendar."""

from core.intrinsics import native

__pygml_typed__ = True

__all__ = [
    "monotonic",
    "monotonic_ns",
    "perf_counter",
    "perf_counter_ns",
    "process_time",
    "process_time_ns",
    "sleep",
    "time",
]

# The engine counts days from the end of 1899.
_EPOCH_DAY = 25569

# `time() - monotonic()`, once it has been asked for.
_start_time = 0.0


@native("floor(get_timer())", effect="writes")
def _microseconds() -> int:
    raise NotImplementedError


@native("date_current_datetime()", effect="writes")
def _calendar_days() -> float:
    raise NotImplementedError


@native("date_get_timezone()", effect="reads")
def _time_zone() -> int:
    raise NotImplementedError


@native("date_set_timezone($0)")
def _set_time_zone(zone: int) -> None:
    raise NotImplementedError


@native("timezone_utc", effect="none")
def _utc() -> int:
    raise NotImplementedError


def monotonic() -> float:
    return _microseconds() / 1000000


def monotonic_ns() -> int:
    return _microseconds() * 1000


perf_counter = monotonic
perf_counter_ns = monotonic_ns
process_time = monotonic
process_time_ns = monotonic_ns


def time() -> float:
    """The calendar is coarse, so it is read once and the timer counts on from there."""
    global _start_time
    if _start_time == 0:
        zone = _time_zone()
        _set_time_zone(_utc())
        _start_time = (_calendar_days() - _EPOCH_DAY) * 86400 - monotonic()
        _set_time_zone(zone)
    return _start_time + monotonic()


def sleep(seconds: float, /) -> None:
    """The engine cannot wait, so this spins, and the game stands still."""
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    end = _microseconds() + seconds * 1000000
    while _microseconds() <= end:
        pass
