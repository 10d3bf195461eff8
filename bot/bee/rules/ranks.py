"""Ranks, as shares of a puzzle's total."""

from dataclasses import dataclass
from typing import NamedTuple

RANKS = (
    ("Beginner", 0),
    ("Good Start", 2),
    ("Moving Up", 5),
    ("Good", 8),
    ("Solid", 15),
    ("Nice", 25),
    ("Great", 40),
    ("Amazing", 50),
    ("Genius", 70),
    ("Queen Bee", 100),
)
QUEEN_BEE = len(RANKS) - 1
GENIUS = QUEEN_BEE - 1


@dataclass(frozen=True)
class Rank:
    """A place on the ladder. At the top there is no `next_name`."""

    level: int
    name: str
    next_name: str | None
    points_to_next: int


class DayLevels(NamedTuple):
    """The level of the rank that a player reached in a daily, with clues and without."""

    reached: int
    unaided: int


def thresholds(total: int) -> dict[str, int]:
    """Map each rank's name to the points that it needs out of a total, rounded half up."""
    return {name: (total * percent + 50) // 100 for name, percent in RANKS}


def rank_of(points: int, total: int) -> Rank:
    """Return the rank for some points out of a total. Only Beginner can be had for no points."""
    ladder = [
        (name, max(needed, 1) if level else 0)
        for level, (name, needed) in enumerate(thresholds(total).items())
    ]
    level = sum(points >= needed for _, needed in ladder) - 1
    if level + 1 == len(ladder):
        return Rank(level, ladder[level][0], None, 0)
    next_name, needed = ladder[level + 1]
    return Rank(level, ladder[level][0], next_name, needed - points)
