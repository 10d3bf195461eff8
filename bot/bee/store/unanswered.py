"""The SQL for guesses that are scored, and still owed their feedback."""

from collections import defaultdict
from collections.abc import Iterable

from bot.bee.rules.scoring import Unanswered
from bot.core.database import Sql


async def add(sql: Sql, venue_id: int, guess: Unanswered) -> None:
    """Store that a guess is owed its feedback."""
    await sql.run("INSERT OR REPLACE INTO unanswered VALUES (?, ?, ?, ?)", venue_id, *guess)


async def remove(sql: Sql, venue_id: int, guesses: Iterable[Unanswered]) -> None:
    """Store that guesses have had their feedback. An edit since then is still owed its own."""
    await sql.each(
        "DELETE FROM unanswered WHERE venue_id = ? AND message_id = ? AND sent_at <= ?",
        [(venue_id, guess.id, guess.sent_at) for guess in guesses],
    )


async def by_venue(sql: Sql) -> dict[int, list[Unanswered]]:
    """Map each venue's id to its guesses that are owed feedback, oldest first."""
    found = defaultdict(list)
    for venue_id, *guess in await sql.run("SELECT * FROM unanswered ORDER BY venue_id, message_id"):
        found[venue_id].append(Unanswered(*guess))
    return dict(found)
