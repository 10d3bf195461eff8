"""Frozen puzzles, and the puzzle of each day."""

import hashlib
from datetime import date
from typing import Any

from bot.bee.rules.model import Difficulty, Puzzle
from bot.core.database import Sql


def puzzle_from(row: Any) -> Puzzle:
    """The puzzle in a row that has `letters`, `answers` and `bonus`."""
    return Puzzle(
        row["letters"], frozenset(row["answers"].split()), frozenset(row["bonus"].split())
    )


async def freeze(sql: Sql, puzzle: Puzzle) -> int:
    """Store a puzzle unless the very same is there, and return its id."""
    frozen = (puzzle.honeycomb, " ".join(sorted(puzzle.answers)), " ".join(sorted(puzzle.bonus)))
    digest = hashlib.sha256("\n".join(frozen).encode()).digest()
    await sql.run(
        "INSERT OR IGNORE INTO puzzles (digest, honeycomb, answers, bonus) VALUES (?, ?, ?, ?)",
        digest,
        *frozen,
    )
    return int((await sql.one("SELECT id FROM puzzles WHERE digest = ?", digest))["id"])


async def of_game(sql: Sql, game_id: int) -> Puzzle:
    """A game's puzzle as it was frozen, with any words that have been blocked since."""
    row = await sql.one(
        """SELECT puzzles.honeycomb AS letters, answers, bonus
           FROM games JOIN puzzles ON puzzles.id = puzzle_id WHERE games.id = ?""",
        game_id,
    )
    return puzzle_from(row)


async def of_day(sql: Sql, difficulty: Difficulty, day: date) -> Puzzle | str | None:
    """A day's puzzle, if it is chosen. One from format 1 that nobody played is only a honeycomb."""
    row = await sql.one(
        """SELECT dailies.honeycomb AS letters, answers, bonus
           FROM dailies LEFT JOIN puzzles ON puzzles.id = puzzle_id
           WHERE difficulty = ? AND day = ?""",
        *(difficulty, day.isoformat()),
    )
    if row is None:
        return None
    return puzzle_from(row) if row["answers"] else str(row["letters"])


async def used_for_dailies(sql: Sql, difficulty: Difficulty) -> set[str]:
    """The honeycombs of all days so far."""
    return set(await sql.column("SELECT honeycomb FROM dailies WHERE difficulty = ?", difficulty))


async def set_for_day(sql: Sql, difficulty: Difficulty, day: date, puzzle: Puzzle) -> Puzzle:
    """Set a day's puzzle unless somebody just has, and return the one that stands."""
    if isinstance(chosen := await of_day(sql, difficulty, day), Puzzle):
        return chosen
    await sql.run(
        "INSERT OR REPLACE INTO dailies VALUES (?, ?, ?, ?)",
        *(difficulty, day.isoformat(), puzzle.honeycomb, await freeze(sql, puzzle)),
    )
    return puzzle
