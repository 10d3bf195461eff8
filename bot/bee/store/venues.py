"""The SQL for venues: their stages, their scoreboards, and how far their channels are read."""

import json
from collections.abc import Iterable
from typing import Any

from bot.bee.rules.model import Game, Stage, Venue
from bot.bee.store.games import game_from
from bot.core.database import Sql

#: The columns that `venue_from` reads, from `venues` joined with `games`.
COLUMNS = """games.*, venues.id AS venue_id, venues.channel_id AS venue_channel_id,
    venues.player_id, stage, letters, opened_id, scoreboard_id, read_id, version, shown_version,
    was_warned, owes_morning"""


def venue_from(row: Any) -> Venue:
    """Build a Venue, with its game, from a database row of `venues` joined with `games`."""
    return Venue(
        id=row["venue_id"],
        game=game_from(row),
        channel_id=row["venue_channel_id"],
        player_id=row["player_id"],
        stage=Stage(row["stage"]),
        letters=row["letters"],
        opened_id=row["opened_id"],
        scoreboard_id=row["scoreboard_id"],
        read_id=row["read_id"],
        version=row["version"],
        shown_version=row["shown_version"],
        was_warned=bool(row["was_warned"]),
        owes_morning=bool(row["owes_morning"]),
    )


async def _where(sql: Sql, condition: str, *values: object) -> list[Venue]:
    """Return the venues (each a game in one channel) that meet an SQL condition.

    The condition may name the columns of `venues` and of `games`.
    """
    statement = f"SELECT {COLUMNS} FROM venues JOIN games ON games.id = game_id WHERE {condition}"
    return list(map(venue_from, await sql.run(statement, *values)))


async def with_ids(sql: Sql, ids: Iterable[int]) -> list[Venue]:
    """Return the venues (each a game in one channel) with these ids, less any that are deleted."""
    return await _where(sql, "venues.id IN (SELECT value FROM json_each(?))", json.dumps(list(ids)))


async def of_game(sql: Sql, game_id: int, player_id: int) -> Venue | None:
    """Return the record of a game in one player's DM, or None if it was never opened there.

    A `player_id` of 0 (EVERYBODY) asks for its record in the server's channel.
    """
    return next(iter(await _where(sql, "game_id = ? AND player_id = ?", game_id, player_id)), None)


async def playing_in(sql: Sql, channel_id: int) -> Venue | None:
    """Return the game that a channel is playing now, as a Venue, or None if there is none."""
    condition = "venues.channel_id = ? AND stage IN ('opening', 'open')"
    return next(iter(await _where(sql, condition, channel_id)), None)


async def ids_in_use(sql: Sql, closed_since: float) -> set[int]:
    """Return the ids of the venues (each a game in one channel) that are still in use.

    Those whose channel finished with the game at or after the time `closed_since` are included.
    """
    statement = "SELECT id FROM venues WHERE closed_at IS NULL OR closed_at >= ?"
    return set(await sql.column(statement, closed_since))


async def owed_work(sql: Sql) -> list[Venue]:
    """Return the venues (each a game in one channel) that are waiting for a post or an edit.

    The game is starting or finishing there, or its scoreboard is out of date.
    """
    return await _where(sql, "stage IN ('opening', 'closing') OR shown_version < version")


async def set_aside(sql: Sql, player_id: int) -> list[Venue]:
    """Return the running games that a player's DM has switched away from, as Venues.

    The newest comes first.
    """
    return await _where(
        sql,
        """player_id = ? AND stage IN ('closing', 'closed') AND phase = 'running'
           ORDER BY opened_id DESC""",
        player_id,
    )


async def create(sql: Sql, game: Game, player_id: int, channel_id: int, after_id: int) -> int:
    """Store that a game is to be played in a channel, and return the id of that record (a venue).

    If the player's DM had the game before, its record is reused. Only messages after `after_id`
    will be read for guesses.
    """
    row = await sql.one(
        """INSERT INTO venues (game_id, player_id, channel_id, stage, letters, read_id)
           VALUES (?, ?, ?, 'opening', ?, ?)
           ON CONFLICT (game_id, player_id) DO UPDATE
           SET stage = 'opening', channel_id = excluded.channel_id, read_id = excluded.read_id,
               opened_id = NULL, scoreboard_id = NULL, closed_at = NULL
           RETURNING id""",
        game.id,
        player_id,
        channel_id,
        game.honeycomb,
        after_id,
    )
    return int(row["id"])


async def set_scoreboard(sql: Sql, venue_id: int, message_id: int) -> None:
    """Store which message is a game's scoreboard in one channel. The first opens it to guesses."""
    await sql.run(
        """UPDATE venues SET scoreboard_id = ?1, opened_id = coalesce(opened_id, ?1),
                             stage = iif(stage = 'opening', 'open', stage)
           WHERE id = ?2""",
        message_id,
        venue_id,
    )


async def last_read_in_dm(sql: Sql, player_id: int) -> int:
    """Return the id of the last message that any game has read in a player's DM."""
    return await sql.value("SELECT max(read_id) FROM venues WHERE player_id = ?", player_id) or 0


async def set_warned(sql: Sql, venue_id: int) -> None:
    """Store that one channel of a timed game has been told that time is nearly up."""
    await sql.run("UPDATE venues SET was_warned = 1 WHERE id = ?", venue_id)


async def set_owes_morning(sql: Sql, game_id: int, player_id: int, *, owes: bool) -> None:
    """Store whether a player is to be sent their last daily's result before this daily opens."""
    statement = "UPDATE venues SET owes_morning = ? WHERE game_id = ? AND player_id = ?"
    await sql.run(statement, owes, game_id, player_id)


async def set_closing(sql: Sql, venue_id: int) -> None:
    """Store that a channel has stopped playing a game, and that its scoreboard needs redrawing.

    The game's last guesses there are still to be answered.
    """
    await sql.run(
        "UPDATE venues SET stage = 'closing', closed_at = NULL, version = version + 1 WHERE id = ?",
        venue_id,
    )


async def set_dms_closing(sql: Sql, game: Game) -> list[int]:
    """Store that DMs have stopped playing a server's game, and that their scoreboards are stale.

    Return the id of the game's venue in each DM that has ever played it.
    """
    return await sql.column(
        """UPDATE venues SET stage = iif(stage = 'closed', stage, 'closing'), version = version + 1
           WHERE game_id = ? AND channel_id != ? RETURNING id""",
        game.id,
        game.channel_id,
    )


async def set_closed(sql: Sql, venue_id: int, now: int) -> None:
    """Store that a channel has finished with a game, and that no guess there awaits an answer."""
    await sql.run("UPDATE venues SET stage = 'closed', closed_at = ? WHERE id = ?", now, venue_id)
    await sql.run("DELETE FROM unanswered WHERE venue_id = ?", venue_id)


async def home_id(sql: Sql, game: Game) -> int:
    """Return the id of a game's venue (its record in one channel) where the game started."""
    statement = "SELECT id FROM venues WHERE game_id = ? AND player_id IN (0, ?)"
    return int((await sql.one(statement, game.id, game.server_id))["id"])


async def unclosed_ids(sql: Sql, game_id: int) -> list[int]:
    """Return the ids of a game's venues: one for each channel or DM not yet finished with it."""
    return await sql.column(
        "SELECT id FROM venues WHERE game_id = ? AND stage != 'closed'", game_id
    )


async def mark_stale(sql: Sql, venue_ids: Iterable[int]) -> None:
    """Store that the scoreboards of some venues (each a game in one channel) need redrawing."""
    rows = [(venue_id,) for venue_id in venue_ids]
    await sql.each("UPDATE venues SET version = version + 1 WHERE id = ?", rows)


async def mark_stale_for_find(sql: Sql, game_id: int, player_id: int) -> list[int]:
    """Mark for redrawing the scoreboards that show a player's words, and return their venue ids.

    They are the one in the game's channel and the one in that player's DM, and nobody else's.
    """
    return await sql.column(
        """UPDATE venues SET version = version + 1
           WHERE game_id = ? AND player_id IN (0, ?) AND (player_id = 0 OR stage != 'closed')
           RETURNING id""",
        game_id,
        player_id,
    )


async def mark_shown(sql: Sql, venue_id: int, version: int) -> None:
    """Store that a game's scoreboard in one channel is up to date as of a version number.

    The same is stored when the bot gives up on showing that version.
    """
    statement = "UPDATE venues SET shown_version = max(shown_version, ?) WHERE id = ?"
    await sql.run(statement, version, venue_id)


async def mark_read(sql: Sql, venue_id: int, message_id: int) -> None:
    """Store that a game's guesses in one channel have all been scored, up to a message."""
    await sql.run("UPDATE venues SET read_id = max(read_id, ?) WHERE id = ?", message_id, venue_id)


async def set_letters(sql: Sql, venue_id: int, letters: str) -> None:
    """Store the order in which one channel's scoreboard shows a game's letters."""
    await sql.run("UPDATE venues SET letters = ? WHERE id = ?", letters, venue_id)
