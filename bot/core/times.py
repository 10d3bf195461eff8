"""Times are Unix milliseconds, and spans of time are milliseconds too."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def milliseconds(when: datetime) -> int:
    """A time as the bot counts it."""
    return round(when.timestamp() * SECOND)


def local_day(moment: int, timezone: str) -> date:
    """The date in a time zone."""
    return datetime.fromtimestamp(moment // SECOND, ZoneInfo(timezone)).date()


def instant(day: date, at: time, timezone: str) -> int:
    """When a wall clock shows a time. One shown twice means the first; one skipped, an hour on."""
    return milliseconds(datetime.combine(day, at, ZoneInfo(timezone)))
