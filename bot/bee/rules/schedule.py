"""Times of day, and when a daily puzzle is due."""

import re
from collections.abc import Set
from dataclasses import dataclass
from datetime import date, time, timedelta

from bot.bee.rules.model import Difficulty, Mode
from bot.core.times import DAY, HOUR, instant, local_day
from bot.solver.errors import InputError, quoted

#: How late a post for just before midnight may still go out on the next day.
GRACE = 2 * HOUR
#: A next post that is further off than this was planned by a wrong clock.
FURTHEST_POST = 4 * DAY

_ONE_DAY = timedelta(days=1)
_WIDEST_ZONES = timedelta(days=2)
_TIME = re.compile(r"([0-9]{1,2}?)(?:[:.h]?([0-9]{2}))?(?::00|h)?(?:([ap])\.?(?:m\.?)?)?")
_NAMED_TIMES = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}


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


def read_time(text: str) -> time:
    """A time of day such as `9am`, `09:00`, `2130` or `9.30 pm`."""
    typed = re.sub(r"[\s\"'“”]", "", text.lower())
    if found := _TIME.fullmatch(_NAMED_TIMES.get(typed, typed)):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
    raise InputError(f"{quoted(text)} is not a time of day. Try 9am, 09:00 or 9.30 pm.")


def next_post(at: time, timezone: str, now: int, posted: Set[date]) -> int:
    """The first posting time from now on, after the latest day that had a post.

    A day that no time zone has reached is the work of a wrong clock, and is merely stepped over.
    """
    day = local_day(now, timezone)
    day = max([day, *(past + _ONE_DAY for past in posted if past - day <= _WIDEST_ZONES)])
    while day in posted or instant(day, at, timezone) < now:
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
