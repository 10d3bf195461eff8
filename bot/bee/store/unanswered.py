"""Guesses that are scored, and still owed their feedback."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bot.core.database import Sql


class Unanswered(NamedTuple):
    """A typed guess by its message, or a private one by its interaction and that one's token."""

    id: int
    sent_at: int
    token: str | None = None


async def add(sql: Sql, game_id: int, guess: Unanswered) -> None:
    """Note that a guess is owed its feedback."""
    await sql.run("INSERT OR REPLACE INTO unanswered VALUES (?, ?, ?, ?)", game_id, *guess)


async def remove(sql: Sql, game_id: int, guesses: Iterable[Unanswered]) -> None:
    """Note that guesses have had their feedback. An edit since then is still owed its own."""
    await sql.each(
        "DELETE FROM unanswered WHERE game_id = ? AND message_id = ? AND sent_at <= ?",
        [(game_id, guess.id, guess.sent_at) for guess in guesses],
    )


async def by_game(sql: Sql) -> dict[int, list[Unanswered]]:
    """All of them, oldest first, by their game's id."""
    found = defaultdict(list)
    for game_id, *guess in await sql.run("SELECT * FROM unanswered ORDER BY game_id, message_id"):
        found[game_id].append(Unanswered(*guess))
    return dict(found)
