"""The spans of days that standing is counted in."""

from collections.abc import Iterable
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
    """Count the played dailies in a row, given newest first. One day with no post is forgiven."""
    run: list[date] = []
    for day, was_played in dailies:
        if not was_played or (run and run[-1] - day > 2 * _ONE_DAY):
            break
        run.append(day)
    return len(run)


def streaks(days: Iterable[date], today: date) -> tuple[int, int]:
    """Return the current run of consecutive days, which lasts until today ends, and the longest."""
    runs: dict[date, int] = {}
    for day in sorted(set(days)):
        runs[day] = runs.get(day - _ONE_DAY, 0) + 1
    return runs.get(today) or runs.get(today - _ONE_DAY, 0), max(runs.values(), default=0)
