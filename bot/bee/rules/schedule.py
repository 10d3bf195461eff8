"""Times of day, and when a daily puzzle is due."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass
from datetime import date, time, timedelta
from typing import NamedTuple

from bot.bee.rules.model import Difficulty, Game, Mode
from bot.core.times import DAY, HOUR, instant, local_day
from bot.solver.errors import InputError, quoted

#: A late post is skipped if the next day's is due this soon.
SHORTEST_DAILY = 3 * HOUR
#: A schedule pauses after this many dailies in a row without a find.
MOST_UNPLAYED = 14
UNPLAYED = "nobody has played it for two weeks"

_ONE_DAY = timedelta(days=1)
_WIDEST_ZONES = timedelta(days=2)
_TIME = re.compile(r"([0-9]{1,2}?)(?:[:.h]?([0-9]{2}))?(?::00|h)?(?:([ap])\.?(?:m\.?)?)?")
_NAMED_TIMES = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}


@dataclass(frozen=True)
class Schedule:
    """Where and when a server's daily is posted. A mode or difficulty of None is the default."""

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
    #: When it was last set or resumed.
    set_at: int = 0


class PostedDaily(NamedTuple):
    """A daily's date, with the channel and the message in which it was first posted."""

    day: date
    channel_id: int
    message_id: int


def ended_by_a_post(schedule: Schedule, running: Iterable[Game]) -> list[Game]:
    """Pick the running games that posting a server's next daily would end.

    They are its earlier dailies, and any game in the channel that the daily is posted in.
    """
    return [game for game in running if game.day or game.channel_id == schedule.channel_id]


def read_time(text: str) -> time:
    """Read a time of day such as `9am`, `09:00`, `2130` or `9.30 pm`."""
    typed = re.sub(r"[\s\"'“”]", "", text.lower())
    if found := _TIME.fullmatch(_NAMED_TIMES.get(typed, typed)):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            if half:
                hour = hour % 12 + (12 if half == "p" else 0)
            return time(hour, minute)
    raise InputError(f"{quoted(text)} is not a time of day. Try 9am, 09:00 or 9.30 pm.")


def read_day(text: str, days: Iterable[date], today: date) -> date:
    """Return the latest of `days` that a text such as `2026-01-31` or `yesterday` names."""
    typed = re.findall("[a-z]+|[0-9]+", re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", text.lower()))
    typed = [part.lstrip("0") for part in typed]
    for day in sorted(days, reverse=True):
        names = {*f"{day:%b %B %a %A}".lower().split(), str(day.day), str(day.year)}
        if day == today - _ONE_DAY:
            names.add("yesterday")
        is_named = 0 < len(typed) == len(names.intersection(typed))
        if is_named or typed == [str(day.year), str(day.month), str(day.day)]:
            return day
    raise InputError(f"I have no finished daily for {quoted(text)}. Pick a day from the list.")


def next_post(at: time, timezone: str, now: int, posted: Set[date]) -> int:
    """Return when a server's next daily is due: the next time of day `at` in its time zone.

    That is after the latest of the dates that have been `posted`. A posted date that no time zone
    has reached is the work of a wrong clock, and is merely stepped over.
    """
    day = local_day(now, timezone)
    day = max([day, *(past + _ONE_DAY for past in posted if past - day <= _WIDEST_ZONES)])
    while day in posted or instant(day, at, timezone) < now:
        day += _ONE_DAY
    return instant(day, at, timezone)


def is_too_far_off(next_at: int, now: int) -> bool:
    """Say whether a posting time is so far ahead that a wrong clock must have planned it."""
    return next_at > now + 4 * DAY


def replan_from(old: Schedule | None, now: int, *, is_playing: bool) -> int:
    """Return the moment from which to look for the next posting time, when a daily is changed.

    That is last midnight if today's daily is still to come, so that moving the hour into the past
    does not skip today. Otherwise it is now, as it is if a post would end a game (`is_playing`).
    """
    if old is None or old.paused or is_playing:
        return now
    today = local_day(now, old.timezone)
    is_to_come = local_day(old.next_at, old.timezone) <= today
    return instant(today, time(), old.timezone) if is_to_come else now


def due_day(schedule: Schedule, now: int) -> date | None:
    """Return the date of the daily to post now, if any. Of several missed, it is the last."""
    if now < schedule.next_at:
        return None
    at, zone, today = schedule.at, schedule.timezone, local_day(now, schedule.timezone)
    day = today if instant(today, at, zone) <= now else today - _ONE_DAY
    if schedule.next_at > instant(day, at, zone):  # it has been asked for out of turn
        return local_day(schedule.next_at, zone)
    return day if day == today or instant(today, at, zone) - now >= SHORTEST_DAILY else None
