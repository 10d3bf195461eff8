"""The SQL for races, their lobbies and their racers."""

from bot.bee.rules.model import Difficulty, Mode
from bot.bee.rules.progress import Leader
from bot.bee.rules.race import Race, RacePhase, Racer
from bot.core.database import Sql

_IS_GATHERING = "phase IN ('lobby', 'countdown')"


async def _first_where(sql: Sql, condition: str, value: int) -> Race | None:
    """Return the race that meets an SQL condition, with its racers, or None if none does."""
    row = await sql.one(f"SELECT * FROM races WHERE {condition}", value)
    if row is None:
        return None
    statement = "SELECT player_id, name, channel_id FROM racers WHERE race_id = ? ORDER BY id"
    return Race(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        phase=RacePhase(row["phase"]),
        mode=Mode(row["mode"]),
        minutes=row["minutes"],
        difficulty=row["difficulty"] and Difficulty(row["difficulty"]),
        letters=row["letters"],
        word=row["word"],
        series_id=row["series_id"],
        racers=tuple(Racer(*racer) for racer in await sql.run(statement, row["id"])),
        opened_at=row["opened_at"],
        starts_at=row["starts_at"],
        after_id=row["after_id"],
        message_id=row["message_id"],
        version=row["version"],
        shown_version=row["shown_version"],
    )


async def get(sql: Sql, race_id: int) -> Race | None:
    """Return a race, or None if it has been deleted."""
    return await _first_where(sql, "id = ?", race_id)


async def gathering_in(sql: Sql, channel_id: int) -> Race | None:
    """Return the race whose lobby is up in a channel, if there is one."""
    return await _first_where(sql, f"channel_id = ? AND {_IS_GATHERING}", channel_id)


async def of_game(sql: Sql, game_id: int) -> Race | None:
    """Return the race that a game was started by, if it was."""
    return await _first_where(sql, "game_id = ?", game_id)


async def latest_played(sql: Sql, series: int) -> Race | None:
    """Return the latest of a race and its rematches to have begun its game, if any has.

    `series` is the id of the first race.
    """
    condition = "coalesce(series_id, id) = ? AND phase = 'started' ORDER BY id DESC LIMIT 1"
    return await _first_where(sql, condition, series)


async def ids_with_lobbies(sql: Sql) -> list[int]:
    """Return the ids of the races whose lobbies are up, or have yet to be taken down."""
    condition = "phase != 'started' OR message_id IS NOT NULL"
    return await sql.column(f"SELECT id FROM races WHERE {condition}")


async def create(sql: Sql, race: Race) -> int:
    """Store a new race with its racers, and return its id."""
    (race_id,) = await sql.one(
        """INSERT INTO races (server_id, channel_id, phase, mode, minutes, difficulty, letters,
                              word, series_id, opened_at, after_id)
           VALUES (?, ?, 'lobby', ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        race.server_id,
        race.channel_id,
        race.mode,
        race.minutes,
        race.difficulty,
        race.letters,
        race.word,
        race.series_id,
        race.opened_at,
        race.after_id,
    )
    for racer in race.racers:
        await add_racer(sql, race_id, racer)
    return int(race_id)


async def add_racer(sql: Sql, race_id: int, racer: Racer) -> None:
    """Store that a player has joined a race. One who had already keeps their place in line."""
    await sql.run(
        """INSERT INTO racers (race_id, player_id, name, channel_id) VALUES (?, ?, ?, ?)
           ON CONFLICT (race_id, player_id) DO UPDATE SET channel_id = excluded.channel_id""",
        race_id,
        racer.id,
        racer.name,
        racer.dm_id,
    )


async def remove_racer(sql: Sql, race_id: int, player_id: int) -> None:
    """Store that a player has left a race."""
    await sql.run("DELETE FROM racers WHERE race_id = ? AND player_id = ?", race_id, player_id)


async def scorers(sql: Sql, race_id: int) -> list[Racer]:
    """Return the players who scored in a race, each with their DM's id if they played there."""
    rows = await sql.run(
        """SELECT scores.player_id, name, venues.channel_id
           FROM scores JOIN races USING (game_id)
           JOIN players ON players.server_id = races.server_id AND players.id = scores.player_id
           LEFT JOIN venues USING (game_id, player_id)
           WHERE races.id = ? ORDER BY unaided DESC""",
        race_id,
    )
    return [Racer(*row) for row in rows]


async def scores_of_series(sql: Sql, race: Race) -> list[list[Leader]]:
    """Return the players' totals in each round up to a race: the first race, then its rematches.

    A round that was cut short is left out, so that nobody takes one by ending it while ahead.
    """
    game_ids = await sql.column(
        """SELECT game_id FROM races JOIN games ON games.id = game_id
           WHERE races.server_id = ? AND coalesce(series_id, races.id) = ? AND races.id <= ?
           AND ending IN ('time_up', 'queen_bee') ORDER BY races.id""",
        race.server_id,
        race.series,
        race.id,
    )
    statement = """SELECT player_id, name, points, words, bonus, unaided
                   FROM scores JOIN players ON server_id = ? AND players.id = player_id
                   WHERE game_id = ?"""
    return [
        [Leader(*row) for row in await sql.run(statement, race.server_id, game_id)]
        for game_id in game_ids
    ]


async def set_countdown(sql: Sql, race_id: int, starts_at: int) -> None:
    """Store that a race is counting down, and when its game begins."""
    statement = "UPDATE races SET phase = 'countdown', starts_at = ? WHERE id = ?"
    await sql.run(statement, starts_at, race_id)


async def set_started(sql: Sql, race_id: int, game_id: int) -> None:
    """Store the game that a race has begun."""
    await sql.run("UPDATE races SET phase = 'started', game_id = ? WHERE id = ?", game_id, race_id)


async def set_called_off(sql: Sql, race_id: int) -> None:
    """Store that a race will not begin, unless it has."""
    await sql.run(
        f"UPDATE races SET phase = 'called_off' WHERE id = ? AND {_IS_GATHERING}", race_id
    )


async def set_message(sql: Sql, race_id: int, message_id: int) -> None:
    """Store the message that is a race's lobby."""
    await sql.run("UPDATE races SET message_id = ? WHERE id = ?", message_id, race_id)


async def set_lobby_gone(sql: Sql, race_id: int) -> None:
    """Store that a lobby's message has been deleted. A race that never began goes with it."""
    await sql.run("UPDATE races SET message_id = NULL WHERE id = ?", race_id)
    await sql.run("DELETE FROM races WHERE id = ? AND phase = 'called_off'", race_id)


async def mark_stale(sql: Sql, race_id: int) -> None:
    """Store that a race's lobby is out of date and needs redrawing."""
    await sql.run("UPDATE races SET version = version + 1 WHERE id = ?", race_id)


async def mark_shown(sql: Sql, race_id: int, version: int) -> None:
    """Store that a race's lobby is up to date as of a version number, or was given up on."""
    statement = "UPDATE races SET shown_version = max(shown_version, ?) WHERE id = ?"
    await sql.run(statement, version, race_id)
