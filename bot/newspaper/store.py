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
    """Return the newspaper Spelling Bee that a player is getting hints for, and its expiry.

    Return None if they have none, or if it has expired by `now`.
    """
    row = await sql.one(
        "SELECT * FROM newspaper_puzzles WHERE player_id = ? AND expires_at > ?", player_id, now
    )
    if row is None:
        return None
    puzzle = PaperPuzzle(_from_json(row["page"]), tuple(row["found"].split()))
    return KeptPuzzle(puzzle, row["expires_at"])


async def save(sql: Sql, player_id: int, kept: KeptPuzzle) -> None:
    """Store the newspaper Spelling Bee that a player is solving, in place of any earlier one."""
    await sql.run(
        "INSERT OR REPLACE INTO newspaper_puzzles VALUES (?, ?, ?, ?)",
        player_id,
        _to_json(kept.puzzle.page),
        " ".join(kept.puzzle.found),
        kept.expires_at,
    )


async def first_expiry(sql: Sql) -> int | None:
    """Return the earliest expiry of any player's stored newspaper Spelling Bee, or None."""
    first: int | None = await sql.value("SELECT min(expires_at) FROM newspaper_puzzles")
    return first


async def erase_expired(sql: Sql, now: int) -> None:
    """Delete the stored hints page and found words of each Spelling Bee that has expired."""
    await sql.run("DELETE FROM newspaper_puzzles WHERE expires_at <= ?", now)


async def erase_player(sql: Sql, player_id: int) -> None:
    """Delete the newspaper Spelling Bee hints page that a player sent, and their found words."""
    await sql.run("DELETE FROM newspaper_puzzles WHERE player_id = ?", player_id)


def _to_json(page: HintsPage) -> str:
    """Write a Spelling Bee hints page as JSON, with its grid as [letter, length, count] lists."""
    cells = [[letter, length, count] for (letter, length), count in page.grid.items()]
    return json.dumps(asdict(page) | {"grid": cells})


def _from_json(text: str) -> HintsPage:
    """Read a Spelling Bee hints page from the JSON in which it is stored."""
    parts = json.loads(text)
    return HintsPage(
        parts["honeycomb"],
        PageTotals(**parts["totals"]) if parts["totals"] else None,
        {(letter, length): count for letter, length, count in parts["grid"]},
        parts["pairs"],
    )
