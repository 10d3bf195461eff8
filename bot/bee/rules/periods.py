"""The spans of days that standing is counted in."""

from collections.abc import Iterable
from datetime import date, time, timedelta
from enum import StrEnum

from bot.core.times import instant, local_day

_ONE_DAY = timedelta(days=1)


class Period(StrEnum):
    """The spans that a leaderboard covers. A week starts on Monday."""

    WEEK = "week"
    MONTH = "month"
    ALL = "all"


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
