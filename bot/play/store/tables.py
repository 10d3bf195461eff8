"""The SQL for tables, their players and their turns."""

import json
from collections.abc import Mapping

from bot.core.database import Sql
from bot.play.levels import Level
from bot.play.model import (
    BOT_NAME,
    FORGOTTEN_NAME,
    Contestant,
    MessageKind,
    Table,
    TableEnding,
    TableMessage,
    TablePhase,
    TakenTurn,
)
from bot.servers.settings import NO_SERVER
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.position import Side

# One statement reads a whole table, so that it never shows half of somebody else's transaction.
_SELECT = """
    SELECT tile_games.*, in_dm,
        (SELECT json_group_array(json_array(side, player_id, name, score,
                    player_id IN (SELECT player_id FROM tile_mutes)))
         FROM tile_players WHERE game_id = tile_games.id) AS players,
        (SELECT json_group_array(json_array(number, json(tiles), swap, start, word, points,
                    taken_at))
         FROM tile_turns WHERE game_id = tile_games.id) AS turns,
        (SELECT json_group_array(number) FROM tile_hints WHERE game_id = tile_games.id) AS hinted,
        (SELECT json_group_array(json_array(kind, channel_id, after_id, message_id, owes_post,
                    version, shown_version))
         FROM tile_messages WHERE game_id = tile_games.id) AS messages
    FROM tile_games JOIN servers ON servers.id = server_id"""
_IS_OPEN = "phase IN ('invited', 'running')"
_HAS_PLAYER = "tile_games.id IN (SELECT game_id FROM tile_players WHERE player_id = ?)"


async def get(sql: Sql, table_id: int) -> Table | None:
    """Return a stored tile game, or None if it has been deleted."""
    return next(iter(await _where(sql, "tile_games.id = ?", table_id)), None)


async def open_of(sql: Sql, player_id: int) -> list[Table]:
    """Return a person's invitations and running games, except in servers that removed the bot."""
    return await _where(sql, f"{_IS_OPEN} AND left_at IS NULL AND {_HAS_PLAYER}", player_id)


async def open_anywhere_of(sql: Sql, player_id: int) -> list[Table]:
    """Return all of a person's invitations and running games."""
    return await _where(sql, f"{_IS_OPEN} AND {_HAS_PLAYER}", player_id)


async def in_channel(sql: Sql, channel_id: int) -> list[Table]:
    """Return the tile games with a message in a channel, if unfinished or yet to post a result."""
    has_message = "tile_games.id IN (SELECT game_id FROM tile_messages WHERE channel_id = ?)"
    owes_result = """phase = 'over' AND EXISTS (
        SELECT 1 FROM tile_messages
        WHERE game_id = tile_games.id AND kind = 'board' AND owes_post)"""
    return await _where(sql, f"{has_message} AND ({_IS_OPEN} OR {owes_result})", channel_id)


async def has_open_rematch(sql: Sql, table_id: int) -> bool:
    """Say whether a rematch of a tile game is on offer or is being played."""
    statement = f"SELECT 1 FROM tile_games WHERE {_IS_OPEN} AND rematch_of = ?"
    return bool(await sql.value(statement, table_id))


async def failed_invitees(sql: Sql, inviter_id: int, since: int) -> list[int]:
    """Return the invitee of each invitation by a person that was called off after a moment."""
    return await sql.column(
        """SELECT invitee.player_id FROM tile_players AS inviter
           JOIN tile_games ON id = inviter.game_id
           JOIN tile_players AS invitee ON invitee.game_id = id AND invitee.side = 'me'
           WHERE inviter.player_id = ? AND inviter.side = 'them'
             AND phase = 'called_off' AND changed_at > ?""",
        inviter_id,
        since,
    )


async def create(
    sql: Sql,
    *,
    server_id: int,
    rules: str,
    level: Level | None,
    seed: int,
    rematch_of: int | None,
    parent_id: int | None,
    now: int,
) -> int:
    """Store a tile game that has no players yet, as an invitation, and return its id.

    `seed` decides the order of its bag, and `parent_id` is the channel to go on in if its thread is
    deleted.
    """
    table_id: int = await sql.value(
        """INSERT INTO tile_games (server_id, rules, level, seed, rematch_of, parent_id, phase,
                                   created_at, changed_at, deadline)
           VALUES (?1, ?2, ?3, ?4, ?5, ?6, 'invited', ?7, ?7, ?7) RETURNING id""",
        server_id,
        rules,
        level,
        seed,
        rematch_of,
        parent_id,
        now,
    )
    return table_id


async def set_player(sql: Sql, table_id: int, side: Side, player: Contestant | None) -> None:
    """Store the person who plays one side of a tile game, or with None that the bot does."""
    person = (player.id, player.name) if player else (None, None)
    await sql.run(
        "INSERT OR REPLACE INTO tile_players VALUES (?, ?, ?, ?, NULL)", table_id, side, *person
    )


async def set_waiting(
    sql: Sql, table_id: int, phase: TablePhase, addressee: Side | None, now: int, deadline: int
) -> None:
    """Store that a tile game starts to wait for an answer to its invitation, or for a turn.

    `addressee` is the side that its next message should mention, if any.
    """
    await sql.run(
        """UPDATE tile_games
           SET phase = ?, addressee = ?, changed_at = ?, deadline = ?, reminders = 0
           WHERE id = ?""",
        phase,
        addressee,
        now,
        deadline,
        table_id,
    )


async def clear_restored(sql: Sql, table_id: int) -> None:
    """Store that a tile game from a restored backup has been checked against its channel."""
    await sql.run("UPDATE tile_games SET is_restored = 0 WHERE id = ?", table_id)


async def add_reminder(sql: Sql, table_id: int, addressee: Side, deadline: int) -> None:
    """Count a reminder to the side whose turn it is in a tile game, and store their deadline."""
    await sql.run(
        "UPDATE tile_games SET reminders = reminders + 1, addressee = ?, deadline = ? WHERE id = ?",
        addressee,
        deadline,
        table_id,
    )


async def set_ended(
    sql: Sql,
    table_id: int,
    phase: TablePhase,
    ending: TableEnding,
    addressee: Side | None,
    now: int,
) -> None:
    """Store that a tile game is over or has been called off, and why.

    `addressee` is the side that its last message should mention, if any.
    """
    await sql.run(
        """UPDATE tile_games SET phase = ?, ending = ?, addressee = ?, changed_at = ?, reminders = 0
           WHERE id = ?""",
        phase,
        ending,
        addressee,
        now,
        table_id,
    )


async def set_result(
    sql: Sql, table_id: int, winner: Side | None, scores: Mapping[Side, int]
) -> None:
    """Store a tile game's final scores and its winner, which is None for a tie."""
    await sql.run("UPDATE tile_games SET winner = ? WHERE id = ?", winner, table_id)
    await sql.each(
        "UPDATE tile_players SET score = ? WHERE game_id = ? AND side = ?",
        [(score, table_id, side) for side, score in scores.items()],
    )


async def set_parent(sql: Sql, table_id: int, parent_id: int | None) -> None:
    """Store the channel in which a tile game goes on if its thread is deleted."""
    await sql.run("UPDATE tile_games SET parent_id = ? WHERE id = ?", parent_id, table_id)


async def add_turn(sql: Sql, table_id: int, number: int, turn: TakenTurn) -> None:
    """Store a turn. The database refuses a second one with the same number."""
    tiles = json.dumps([[row, column, tile] for (row, column), tile in turn.tiles.items()])
    await sql.run(
        "INSERT INTO tile_turns VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        table_id,
        number,
        tiles,
        turn.swap,
        turn.start,
        turn.word,
        turn.points,
        turn.taken_at,
    )


async def add_hint(sql: Sql, table_id: int, number: int) -> None:
    """Store that a hint was taken for a turn, unless one has been already."""
    await sql.run("INSERT OR IGNORE INTO tile_hints VALUES (?, ?)", table_id, number)


async def is_muted(sql: Sql, player_id: int) -> bool:
    """Say whether a person has turned off the mention that says it is their turn."""
    return bool(await sql.value("SELECT 1 FROM tile_mutes WHERE player_id = ?", player_id))


async def set_muted(sql: Sql, player_id: int, *, muted: bool) -> None:
    """Store whether a person has turned off the mention that says it is their turn."""
    if muted:
        await sql.run("INSERT OR IGNORE INTO tile_mutes VALUES (?)", player_id)
    else:
        await sql.run("DELETE FROM tile_mutes WHERE player_id = ?", player_id)


async def _where(sql: Sql, condition: str, *values: object) -> list[Table]:
    """Return the tile games that meet an SQL condition with these bound values, oldest first."""
    rows = await sql.run(f"{_SELECT} WHERE {condition} ORDER BY tile_games.id", *values)
    return [
        Table(
            id=row["id"],
            server_id=row["server_id"],
            rules=tile_game(row["rules"]),
            level=row["level"] and Level(row["level"]),
            seed=row["seed"],
            phase=TablePhase(row["phase"]),
            ending=row["ending"] and TableEnding(row["ending"]),
            winner=row["winner"] and Side(row["winner"]),
            parent_id=row["parent_id"],
            changed_at=row["changed_at"],
            deadline=row["deadline"],
            reminders=row["reminders"],
            addressee=row["addressee"] and Side(row["addressee"]),
            is_restored=bool(row["is_restored"]),
            players=_players(row["players"], against_bot=row["level"] is not None),
            turns=_turns(row["turns"]),
            hinted=frozenset(json.loads(row["hinted"])),
            messages=_messages(row["messages"], NO_SERVER if row["in_dm"] else row["server_id"]),
        )
        for row in rows
    ]


def _players(rows: str, *, against_bot: bool) -> dict[Side, Contestant]:
    """Build a tile game's players from their rows in JSON, with the first mover first."""
    players = {}
    for side, player_id, name, score, muted in sorted(json.loads(rows)):
        stand_in = BOT_NAME if against_bot and side == Side.THEM else FORGOTTEN_NAME
        players[Side(side)] = Contestant(player_id, name or stand_in, score, bool(muted))
    return players


def _turns(rows: str) -> tuple[TakenTurn, ...]:
    """Build a tile game's turns from their rows in JSON, in order."""
    return tuple(
        TakenTurn(
            {(row, column): tile for row, column, tile in tiles}, swap, start, word, points, at
        )
        for _, tiles, swap, start, word, points, at in sorted(json.loads(rows))
    )


def _messages(rows: str, server_id: int) -> dict[MessageKind, TableMessage]:
    """Build the records of a tile game's Discord messages from their rows in JSON."""
    return {
        MessageKind(kind): TableMessage(
            server_id, channel_id, after_id, message_id, bool(owes_post), version, shown
        )
        for kind, channel_id, after_id, message_id, owes_post, version, shown in json.loads(rows)
    }
