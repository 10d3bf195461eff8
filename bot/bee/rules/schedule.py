"""Times of day, time zones, and when a daily puzzle is due."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.bee.rules.model import HOUR, SECOND, Difficulty, Mode
from bot.solver.errors import InputError, quoted

#: How late a post for just before midnight may still go out on the next day.
GRACE = 2 * HOUR

_ONE_DAY = timedelta(days=1)
_TIME = re.compile(r"([0-9]{1,2}?)(?:[:.h]?([0-9]{2}))?(?::00|h)?(?:([ap])\.?(?:m\.?)?)?")
_NAMED_TIMES = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}
# People who say EST mean New York's clock, which the zone called EST is not in summer.
_NICKNAMES = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "uk bst",
    "Europe/Berlin": "cet cest",
    "Asia/Kolkata": "india",
    "Australia/Sydney": "aest aedt",
    "UTC": "utc gmt",
}


@dataclass(frozen=True)
class Schedule:
    """A server's daily puzzle. A mode or difficulty of None follows the server's default."""

    server_id: int
    channel_id: int
    at: time
    timezone: str
    mode: Mode | None
    difficulty: Difficulty | None
    role_id: int | None
    next_at: int
    #: Why it has stopped, if it has.
    paused: str | None = None


class Period(StrEnum):
    """The spans that a leaderboard covers. A week starts on Monday."""

    WEEK = "week"
    MONTH = "month"
    ALL = "all"


def read_time(text: str) -> time:
    """A time of day such as `9am`, `09:00`, `2130` or `9.30 pm`."""
    typed = re.sub(r"[\s\"'“”]", "", text.lower())
    if found := _TIME.fullmatch(_NAMED_TIMES.get(typed, typed)):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
    raise InputError(f"{quoted(text)} is not a time of day. Try 9am, 09:00 or 9.30 pm.")


@cache
def _zones() -> dict[str, str]:
    """Zone names by what a person might type for them."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    regions = [name for name in names if "/" in name and not name.startswith(("Etc/", "SystemV/"))]
    nicknames = {nick: zone for zone, nicks in _NICKNAMES.items() for nick in nicks.split()}
    cities = {_zone_key(name.rpartition("/")[2]): name for name in reversed(regions)}
    return nicknames | cities | {_zone_key(name): name for name in names} | nicknames


def _zone_key(text: str) -> str:
    return re.sub(r"[\s_\"'“”]", "", text.lower())


def read_zone(text: str) -> str:
    """A time zone's name from that name, its city or a common nickname."""
    if zone := _zones().get(_zone_key(text)):
        return zone
    raise InputError(
        f"I don't know the time zone {quoted(text)}. Type a big city and pick from the list."
    )


def suggest_zones(text: str, most: int = 25) -> list[str]:
    """Zones that match what has been typed so far, the closest first."""
    typed = _zone_key(text)
    keys = sorted(
        (key for key in _zones() if typed in key), key=lambda key: not key.startswith(typed)
    )
    return list(dict.fromkeys(_zones()[key] for key in keys))[:most]


def local_day(moment: int, timezone: str) -> date:
    """The date in a time zone."""
    return datetime.fromtimestamp(moment // SECOND, ZoneInfo(timezone)).date()


def instant(day: date, at: time, timezone: str) -> int:
    """When a wall clock shows a time. One shown twice means the first; one skipped, an hour on."""
    return int(datetime.combine(day, at, ZoneInfo(timezone)).timestamp()) * SECOND


def next_post(at: time, timezone: str, now: int, last_day: date | None) -> int:
    """The first posting time from now on, on a day after the last that had a post."""
    day = local_day(now, timezone)
    if last_day:
        day = max(day, last_day + _ONE_DAY)
    while instant(day, at, timezone) < now:
        day += _ONE_DAY
    return instant(day, at, timezone)


def replan_from(old: Schedule | None, now: int) -> int:
    """When a changed schedule starts: at midnight if today's post was still to come."""
    if (
        old is None
        or old.paused
        or local_day(old.next_at, old.timezone) > local_day(now, old.timezone)
    ):
        return now
    return instant(local_day(now, old.timezone), time(), old.timezone)


def due_day(schedule: Schedule, now: int) -> date | None:
    """The date of the puzzle to post now, if one is due. Missed days are never made up."""
    today = local_day(now, schedule.timezone)
    for day in (today, today - _ONE_DAY):
        due = instant(day, schedule.at, schedule.timezone)
        if schedule.next_at <= due <= now and (day == today or now - due <= GRACE):
            return day
    return None


def period_start(period: Period, now: int, timezone: str) -> int:
    """When the current week or month began."""
    if period is Period.ALL:
        return 0
    today = local_day(now, timezone)
    days_in = today.weekday() if period is Period.WEEK else today.day - 1
    return instant(today - days_in * _ONE_DAY, time(), timezone)


def streaks(days: Iterable[date], today: date) -> tuple[int, int]:
    """The current run of consecutive days, which survives until today is over, and the longest."""
    runs: dict[date, int] = {}
    for day in sorted(set(days)):
        runs[day] = runs.get(day - _ONE_DAY, 0) + 1
    return runs.get(today) or runs.get(today - _ONE_DAY, 0), max(runs.values(), default=0)
