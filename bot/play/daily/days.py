"""Which day's position a server is on, and when it closes.

A server's day turns at the hour of its daily Bee, or at midnight if it has none. A moderator can
move both the hour and the time zone, so two rules keep the days in order. Dates only go forward,
which gives nobody a second go at one. Days are also numbered by the time that has really passed,
and streaks count those numbers, so a date that a change of zone jumps over breaks none.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, time, timedelta

from bot.core.times import DAY, HOUR, instant, local_day

_ONE_DAY = timedelta(days=1)
#: A day that a change of zone or hour would make shorter than this is joined to the next.
_SHORTEST_DAY = 6 * HOUR


@dataclass(frozen=True)
class ServerClock:
    """What decides a server's days: its zone, the hour at which they turn, and its latest Bee."""

    timezone: str
    turns_at: time = time()
    #: The date of the last daily Bee that was posted, which a moderator may have posted early.
    bee_day: date | None = None

    def start_of(self, day: date) -> int:
        """Return the moment at which a date begins for a server's /puzzle, in Unix milliseconds."""
        return instant(day, self.turns_at, self.timezone)

    def end_of(self, day: date) -> int:
        """Return the moment at which a date ends for a server's /puzzle, and the next begins."""
        return self.start_of(day + _ONE_DAY)


@dataclass(frozen=True)
class PositionDay:
    """The day of one position: its date, its place in the server's days, and its closing time."""

    date: date
    number: int
    closes_at: int

    def is_open(self, now: int) -> bool:
        """Say whether this day's /puzzle has yet to reach its closing time."""
        return now < self.closes_at

    def number_at(self, moment: int) -> int:
        """Return which of a server's /puzzle days a moment falls in, counting on from this one.

        Each 24 hours after this day's closing is one more day, whether or not it had a position.
        """
        if self.is_open(moment):
            return self.number
        return self.number + 1 + (moment - self.closes_at) // DAY


def next_day(clock: ServerClock, last: PositionDay | None, now: int) -> PositionDay:
    """Return the date, number and closing time of a server's /puzzle position that opens now.

    `last` is the day of its previous position, which has closed, or None if it has had none.
    """
    day = local_day(now, clock.timezone)
    has_earlier_days = last is not None or clock.bee_day is not None
    if now < clock.start_of(day) and clock.bee_day != day and has_earlier_days:
        day -= _ONE_DAY
    if last is None:
        return PositionDay(day, 1, clock.end_of(day))
    day = max(day, last.date + _ONE_DAY)
    began = max(last.closes_at, min(now, clock.start_of(day)))
    if clock.end_of(day) - last.closes_at < _SHORTEST_DAY:
        day += _ONE_DAY
    # The hour makes up for a day on which the clocks went forward.
    return PositionDay(day, last.number_at(began + HOUR), clock.end_of(day))


def closing_time(clock: ServerClock, day: PositionDay, now: int) -> int:
    """Return when a day's /puzzle closes, given that the server's zone or hour may have changed.

    It follows the change unless that would close it at once. A closed position never reopens.
    """
    wanted = clock.end_of(day.date)
    return wanted if day.is_open(now) and now < wanted else day.closes_at


def solving_streaks(solved: Iterable[int], first_playable: int) -> tuple[int, int]:
    """Return a player's current and longest runs of /puzzle days, given the numbers they solved.

    A run is current if `first_playable`, the first day that they can still solve, would continue
    it.
    """
    runs: dict[int, int] = {}
    for number in sorted(solved):
        runs[number] = runs.get(number - 1, 0) + 1
    return runs.get(first_playable - 1, 0), max(runs.values(), default=0)
