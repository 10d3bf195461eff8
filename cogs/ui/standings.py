"""Lines of standings, for a game's scoreboard and for the leaderboards."""

from collections.abc import Sequence

from bot.bee.rules.progress import Leader, unaided_honor
from bot.bee.rules.ranks import rank_of
from cogs.ui.text import count, safe_name

UNAIDED, AIDED = "✨", "💡"


def place_mark(place: int) -> str:
    """Write a place in a ranking: a medal for the first three, and else the number as code.

    Discord would take a bare number for the start of a list.
    """
    return "🥇🥈🥉"[place - 1] if place <= 3 else f"`{place:>2}`"


def marked_rank(points: int, unaided: int, total: int) -> str:
    """Name the Spelling Bee rank that `points` earns in a puzzle worth `total`.

    A mark is added if the `unaided` points, those found without a clue, reach Genius or Queen Bee.
    """
    rank, honor = rank_of(points, total), unaided_honor(unaided, total)
    if honor is None:
        return rank.name
    if honor.level == rank.level:
        return f"{rank.name}\xa0{UNAIDED}"
    return f"{rank.name} ({honor.name}\xa0{UNAIDED})"


def standing_line(place: int, leader: Leader, total: int | None = None) -> str:
    """Write a leaderboard's line: a player's place, name, points without clues and word count.

    Points after clues and for bonus words follow, if any. Given the `total` of a puzzle that they
    played alone, the line has their rank in it too.
    """
    parts = [f"**{leader.unaided:,}**"]
    if total is not None:
        parts.append(marked_rank(leader.points, leader.unaided, total))
    parts.append(count(leader.words, "word"))
    if leader.points > leader.unaided:
        parts.append(f"{AIDED}\xa0{leader.points - leader.unaided:,}")
    if leader.bonus:
        parts.append(f"⭐\xa0{leader.bonus:,}")
    # Bonus words and clues alone win nothing, so they get no medal.
    mark = place_mark(place) if leader.unaided else "🐝"
    return f"{mark} {safe_name(leader.name)}: {' · '.join(parts)}"


def standings_key(lines: Sequence[str]) -> str:
    """Write a leaderboard's legend: what it is sorted by, and what the marks in `lines` mean."""
    parts = ["By unaided points"]
    if any(f"{AIDED}\xa0" in line for line in lines):
        parts.append(f"{AIDED}\xa0points after a clue")
    if any(f"\xa0{UNAIDED}" in line for line in lines):
        parts.append(f"{UNAIDED}\xa0reached unaided")
    return " · ".join(parts)
