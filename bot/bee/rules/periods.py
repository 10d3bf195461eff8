"""The spans of days that standing is counted in."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta
from enum import StrEnum

_ONE_DAY = timedelta(days=1)
_EPOCH = date(1970, 1, 1)


class Period(StrEnum):
    """The spans that a leaderboard covers. A week starts on Monday."""

    WEEK = "week"
    MONTH = "month"
    ALL = "all"


def first_day(period: Period, day: date) -> date:
    """Return the first day of the week, the month or the all-time span that a day is in."""
    if period is Period.ALL:
        return _EPOCH
    if period is Period.WEEK:
        return day - timedelta(days=day.weekday())
    return day.replace(day=1)


def closes_week(day: date, closed_on: date, later_dailies: Iterable[date]) -> bool:
    """Say whether the daily puzzle of `day` is the last of its Monday-to-Sunday week.

    It is if `day` is a Sunday or the puzzle ended (`closed_on`) in a later week, unless one of
    `later_dailies` falls in the same week.
    """
    monday = first_day(Period.WEEK, day) + 7 * _ONE_DAY
    has_more = any(day < later < monday for later in later_dailies)
    return max(day + _ONE_DAY, closed_on) >= monday and not has_more


def group_streak(dailies: Iterable[tuple[date, bool]]) -> int:
    """Count how many of a server's latest dailies in a row had a word found in them.

    Each is given as its date and whether it was played, newest first. A single day with no daily
    does not break the run.
    """
    run: list[date] = []
    for day, was_played in dailies:
        if not was_played or (run and run[-1] - day > 2 * _ONE_DAY):
            break
        run.append(day)
    return len(run)


def streaks(days: Iterable[date], today: date, open_days: Collection[date]) -> tuple[int, int]:
    """Return the lengths of a player's current and longest streaks, from the `days` they played.

    A streak is current while the day after it can still be played. That is so of today, and of
    yesterday if it is among `open_days`, the dates of the dailies that are running.
    """
    runs: dict[date, int] = {}
    for day in sorted(set(days)):
        runs[day] = runs.get(day - _ONE_DAY, 0) + 1
    yesterday = today - _ONE_DAY
    first_playable = yesterday if yesterday in open_days else today
    current = [day for day in runs if day + _ONE_DAY >= first_playable]
    return runs[max(current)] if current else 0, max(runs.values(), default=0)


def streak_at_risk(days: Collection[date], day: date) -> int:
    """Return the length of the streak that a player loses unless they play on `day`, or else 0.

    `days` are those on which they have played.
    """
    if day in days:
        return 0
    current, _ = streaks([earlier for earlier in days if earlier < day], day, ())
    return current
