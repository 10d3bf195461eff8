"""Limit how often the bot logs in, since Discord resets a token after 1,000 logins in a day."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

#: This many logins are allowed in any hour, which is 720 a day. Each shard logs in for itself, so
#: with more shards the same number is spread over more hours.
MOST_LOGINS = 30
_SECONDS_IN_AN_HOUR = 3600


def seconds_to_wait(earlier: Sequence[float], now: float, shard_count: int) -> float:
    """Return how many seconds to wait before logging in again, given the earlier logins' times.

    A login that is dated after `now` came from a wrong clock, and is ignored.
    """
    span = _SECONDS_IN_AN_HOUR * shard_count
    recent = sorted(at for at in earlier if now - span < at <= now)
    if len(recent) < MOST_LOGINS:
        return 0
    return recent[-MOST_LOGINS] + span - now


def read_logins(path: Path) -> list[float]:
    """Return the Unix times of the latest logins from their file, or none if it can't be read."""
    with suppress(OSError, ValueError):
        return [float(at) for at in path.read_text(encoding="ascii").split()]
    return []


def note_login(path: Path, now: float) -> None:
    """Add a login's time to the file of the latest logins.

    A failure to write is ignored, since a full disk must not keep the bot offline.
    """
    latest = [*read_logins(path), now][-MOST_LOGINS:]
    with suppress(OSError):
        path.write_text(" ".join(map(str, latest)), encoding="ascii")
