"""Times are Unix milliseconds, and spans of time are milliseconds too."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def milliseconds(when: datetime) -> int:
    """Convert a datetime to Unix milliseconds, which is how the bot counts time."""
    return round(when.timestamp() * SECOND)


def local_day(moment: int, timezone: str) -> date:
    """Return the date that it is in a time zone at a moment in Unix milliseconds."""
    return datetime.fromtimestamp(moment // SECOND, ZoneInfo(timezone)).date()


def instant(day: date, at: time, timezone: str) -> int:
    """Return the moment, in Unix milliseconds, when a zone's clocks show a date and time.

    When the clocks change, a time that is shown twice means the first, and one that is skipped
    means an hour later.
    """
    return milliseconds(datetime.combine(day, at, ZoneInfo(timezone)))
