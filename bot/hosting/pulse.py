"""The pulse: a health report that a running bot writes to a file for `wordhive status`."""

import logging
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

#: A pulse is written this often, and is stale after a few have been missed.
PULSE_SECONDS = 10
STALE_SECONDS = 60
_RECENT_SECONDS = 3600
_MOST_COUNTED = 10_000


class Pulse(BaseModel):
    """One process's health at one moment. Errors, warnings and 429s are of the last hour."""

    written_at: float
    shards: tuple[int, ...]
    is_connected: bool
    servers: int
    errors: int
    warnings: int
    rate_limited: int


def count_recent(times: deque[float]) -> int:
    """Count how many of these `time.monotonic()` moments were in the last hour."""
    return sum(time.monotonic() - at < _RECENT_SECONDS for at in times)


class LogCounter(logging.Handler):
    """A logging handler that keeps the time of each error and warning, for the pulse to count."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.errors: deque[float] = deque(maxlen=_MOST_COUNTED)
        self.warnings: deque[float] = deque(maxlen=_MOST_COUNTED)

    def emit(self, record: logging.LogRecord) -> None:
        """Add the current time to the errors or to the warnings, by the log record's level."""
        if record.levelno >= logging.ERROR:
            self.errors.append(time.monotonic())
        else:
            self.warnings.append(time.monotonic())


def pulse_path(home: Path, shard: int) -> Path:
    """Return the path of the file in which a bot process reports its health.

    `shard` is the first of that process's shards.
    """
    return home / "locks" / f"pulse-{shard}.json"


def write_pulse(path: Path, pulse: Pulse) -> None:
    """Replace the file that reports a process's health, in one step. A failure is ignored."""
    with suppress(OSError):
        partial = path.with_suffix(".part")
        partial.write_text(pulse.model_dump_json(), encoding="utf-8")
        partial.replace(path)


def read_pulse(path: Path) -> Pulse | None:
    """Read a process's health report from its file. None if it is missing, damaged or too old."""
    with suppress(OSError, ValueError):
        pulse = Pulse.model_validate_json(path.read_bytes())
        return pulse if abs(time.time() - pulse.written_at) < STALE_SECONDS else None
    return None
