"""Players' tries at a daily position: spending one, and who has solved what."""

from bot.core.database import Database
from bot.play.daily.days import solving_streaks
from bot.play.daily.model import Attempt, DailyPosition, Entrant, PositionRecord, legal_try
from bot.play.daily.store import positions
from bot.play.daily.store import tries as store
from bot.solver import InputError


class StaleTryError(InputError):
    """A move was confirmed as a try that the player has since spent on another move."""


async def attempt_of(db: Database, position: DailyPosition, player_id: int) -> Attempt:
    """Return the moves that one player has tried so far at a day's /puzzle."""
    return Attempt(position, await store.tries_of(db.reader, position.id, player_id))


async def spend_try(
    db: Database,
    position: DailyPosition,
    player_id: int,
    name: str,
    *,
    number: int,
    at: str,
    word: str,
    now: int,
) -> Attempt:
    """Store `word` at the square `at` as a player's try at /puzzle, and return all their tries.

    `number` says which try it is meant to be, counting from 1. A move that they have tried before
    is not stored again, so a double tap costs nothing. Raise InputError if the move is illegal or
    they can't try, and StaleTryError if `number` is not that of their next try.
    """
    async with db.writing() as sql:
        position = await positions.get(sql, position.id) or position  # it may just have closed
        attempt = Attempt(position, await store.tries_of(sql, position.id, player_id))
        if not position.is_revealed and attempt.has_tried(at, word):
            return attempt
        attempt.check_can_try(now)
        if number != len(attempt.tries) + 1:
            raise StaleTryError("That screen was out of date, so it cost no try.")
        made = legal_try(position.deal, at, word)
        await store.add_try(sql, position.id, player_id, name, number, made, now)
        await positions.mark_stale(sql, position.id)
    return Attempt(position, [*attempt.tries, made])


async def entrants_of(db: Database, position: DailyPosition) -> list[Entrant]:
    """List the players who have tried a position, in the order in which they last did."""
    solved_days = await store.days_of_solvers(db.reader, position)
    entrants = []
    for player_id, name, tries, has_solved in await store.last_tries(db.reader, position.id):
        streak, _ = solving_streaks(solved_days.get(player_id, ()), position.day.number + 1)
        entrants.append(Entrant(name, tries, bool(has_solved), streak))
    return entrants


async def position_record(db: Database, server_id: int, player_id: int, now: int) -> PositionRecord:
    """Return how many of a server's positions a player has tried and solved, and their streaks."""
    days = await store.days_tried(db.reader, server_id, player_id)
    solved = [number for number, has_solved in days.items() if has_solved]
    first_playable = 0
    if latest := await positions.latest(db.reader, server_id, now):
        first_playable = latest.day.number_at(now)
        if latest.day.is_open(now) and not (await attempt_of(db, latest, player_id)).tries_left:
            first_playable += 1
    streak, longest = solving_streaks(solved, first_playable)
    return PositionRecord(len(days), len(solved), streak, longest)
