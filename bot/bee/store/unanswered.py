"""The SQL for guesses that are scored, and still owed their feedback."""

from collections import defaultdict
from collections.abc import Iterable

from bot.bee.rules.scoring import Unanswered
from bot.core.database import Sql


async def add(sql: Sql, venue_id: int, guess: Unanswered) -> None:
    """Store that a scored guess has yet to get its reaction or reply."""
    await sql.run("INSERT OR REPLACE INTO unanswered VALUES (?, ?, ?, ?)", venue_id, *guess)


async def remove(sql: Sql, venue_id: int, guesses: Iterable[Unanswered]) -> None:
    """Store that guesses have had their reaction or reply. A later edit still needs its own."""
    await sql.each(
        "DELETE FROM unanswered WHERE venue_id = ? AND message_id = ? AND sent_at <= ?",
        [(venue_id, guess.id, guess.sent_at) for guess in guesses],
    )


async def by_venue(sql: Sql) -> dict[int, list[Unanswered]]:
    """Return the scored guesses that await a reaction or reply, oldest first, by venue id.

    A venue is one game in one channel.
    """
    found = defaultdict(list)
    for venue_id, *guess in await sql.run("SELECT * FROM unanswered ORDER BY venue_id, message_id"):
        found[venue_id].append(Unanswered(*guess))
    return dict(found)
