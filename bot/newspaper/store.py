"""The SQL for each player's newspaper puzzle."""

import json
from dataclasses import asdict
from typing import NamedTuple

from bot.core.database import Sql
from bot.newspaper.rules.page import HintsPage, PageTotals
from bot.newspaper.rules.puzzle import PaperPuzzle


class KeptPuzzle(NamedTuple):
    """A player's newspaper puzzle, and when it will be deleted, in Unix milliseconds."""

    puzzle: PaperPuzzle
    expires_at: int


async def of_player(sql: Sql, player_id: int, now: int) -> KeptPuzzle | None:
    """Return a player's newspaper puzzle, or None if they have none or it has expired."""
    row = await sql.one(
        "SELECT * FROM newspaper_puzzles WHERE player_id = ? AND expires_at > ?", player_id, now
    )
    if row is None:
        return None
    puzzle = PaperPuzzle(_from_json(row["page"]), tuple(row["found"].split()))
    return KeptPuzzle(puzzle, row["expires_at"])


async def save(sql: Sql, player_id: int, kept: KeptPuzzle) -> None:
    """Store a player's newspaper puzzle, in place of any that they had."""
    await sql.run(
        "INSERT OR REPLACE INTO newspaper_puzzles VALUES (?, ?, ?, ?)",
        player_id,
        _to_json(kept.puzzle.page),
        " ".join(kept.puzzle.found),
        kept.expires_at,
    )


async def first_expiry(sql: Sql) -> int | None:
    """Return when the next newspaper puzzle is due to be deleted, or None if none is stored."""
    first: int | None = await sql.value("SELECT min(expires_at) FROM newspaper_puzzles")
    return first


async def erase_expired(sql: Sql, now: int) -> None:
    """Delete each newspaper puzzle whose day of being kept is over."""
    await sql.run("DELETE FROM newspaper_puzzles WHERE expires_at <= ?", now)


async def erase_player(sql: Sql, player_id: int) -> None:
    """Delete a player's newspaper puzzle."""
    await sql.run("DELETE FROM newspaper_puzzles WHERE player_id = ?", player_id)


def _to_json(page: HintsPage) -> str:
    """Write a page as JSON, with its grid as a list of [letter, length, count]."""
    cells = [[letter, length, count] for (letter, length), count in page.grid.items()]
    return json.dumps(asdict(page) | {"grid": cells})


def _from_json(text: str) -> HintsPage:
    """Read a page that `_to_json` wrote."""
    parts = json.loads(text)
    return HintsPage(
        parts["honeycomb"],
        PageTotals(**parts["totals"]) if parts["totals"] else None,
        {(letter, length): count for letter, length, count in parts["grid"]},
        parts["pairs"],
    )
