"""Games, and how far each has been shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from bot.bee.rules.model import Difficulty, Ending, Game, Mode, Puzzle
from bot.bee.store import puzzles
from bot.core.database import Sql
from bot.servers import store as servers

GAMES = "SELECT games.*, in_dm FROM games JOIN servers ON servers.id = server_id"


@dataclass(frozen=True)
class NewGame:
    """What it takes to start a game."""

    server_id: int
    channel_id: int
    puzzle: Puzzle
    mode: Mode
    difficulty: Difficulty | None
    in_dm: bool = False
    starter_id: int | None = None
    deadline: int | None = None
    day: date | None = None
    role_id: int | None = None
    #: A message that was sent before the game, after which its scoreboard will be found.
    after_id: int = 0
    is_replay: bool = False
    #: For a linked game, the server whose house words it has.
    source_server_id: int | None = None


def game_from(row: Any) -> Game:
    """The game in a row of `games` joined with its server."""
    day = row["day"] or row["copied_day"]
    return Game(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        in_dm=bool(row["in_dm"]),
        honeycomb=row["honeycomb"],
        mode=Mode(row["mode"]),
        difficulty=row["difficulty"] and Difficulty(row["difficulty"]),
        starter_id=row["starter_id"],
        deadline=row["deadline"],
        day=day and date.fromisoformat(day),
        ranked=bool(row["ranked"]),
        opened_id=row["opened_id"],
        scoreboard_id=row["scoreboard_id"],
        read_id=row["read_id"],
        role_id=row["role_id"],
        ending=row["ending"] and Ending(row["ending"]),
        ended_at=row["ended_at"],
    )


async def create(sql: Sql, new: NewGame, now: int) -> Game:
    """Freeze the puzzle and start its game."""
    await servers.ensure(sql, new.server_id, in_dm=new.in_dm)
    values = {
        "server_id": new.server_id,
        "channel_id": new.channel_id,
        "puzzle_id": await puzzles.freeze(sql, new.puzzle),
        "honeycomb": new.puzzle.honeycomb,
        "mode": new.mode,
        "difficulty": new.difficulty,
        "starter_id": new.starter_id,
        "started_at": now,
        "active_at": now,
        "deadline": new.deadline,
        "copied_day" if new.in_dm else "day": new.day and new.day.isoformat(),
        "ranked": new.difficulty is not None and not new.is_replay,
        "source_server_id": new.source_server_id,
        "role_id": new.role_id,
        "read_id": new.after_id,
    }
    row = await sql.one(
        f"""INSERT INTO games ({", ".join(values)}) VALUES ({", ".join("?" * len(values))})
            RETURNING *, ? AS in_dm""",
        *values.values(),
        new.in_dm,
    )
    return game_from(row)


async def not_revealed(sql: Sql) -> list[Game]:
    """Running games, and ended ones whose reveal is still owed, oldest first."""
    rows = await sql.run(f"{GAMES} WHERE NOT revealed")
    return sorted(map(game_from, rows), key=lambda game: game.id)


async def open_in(sql: Sql, channel_id: int) -> list[Game]:
    """Those of one channel."""
    rows = await sql.run(f"{GAMES} WHERE channel_id = ? AND NOT revealed", channel_id)
    return list(map(game_from, rows))


async def owed_a_post(sql: Sql) -> list[Game]:
    """The games that wait for their first scoreboard, or to be closed."""
    where = "WHERE NOT revealed AND (opened_id IS NULL OR ended_at IS NOT NULL)"
    return list(map(game_from, await sql.run(f"{GAMES} {where}")))


async def closed_since(sql: Sql, since: int) -> list[Game]:
    """The games that have ended since a time and been revealed, in order."""
    rows = await sql.run(f"{GAMES} WHERE revealed AND ended_at >= ? ORDER BY ended_at", since)
    return list(map(game_from, rows))


async def open_ids(sql: Sql) -> set[int]:
    """The ids of the games that `not_revealed` gives."""
    return set(await sql.column("SELECT id FROM games WHERE NOT revealed"))


async def running(sql: Sql, server_id: int) -> list[Game]:
    """A server's games that have not ended."""
    where = "WHERE server_id = ? AND NOT revealed AND ended_at IS NULL"
    return list(map(game_from, await sql.run(f"{GAMES} {where}", server_id)))


async def solo_honeycombs_around(sql: Sql, player_id: int) -> list[str]:
    """The honeycombs of the running solo games in the servers where a player has played."""
    return await sql.column(
        """SELECT honeycomb FROM games WHERE NOT revealed AND ended_at IS NULL AND mode = 'solo'
           AND server_id IN (SELECT server_id FROM players WHERE id = ?)""",
        player_id,
    )


async def stale(sql: Sql) -> dict[Game, int]:
    """The games, over or not, whose scoreboards are behind, each with its version."""
    rows = await sql.run(f"{GAMES} WHERE shown_version < version")
    return {game_from(row): row["version"] for row in rows}


async def played_honeycombs(sql: Sql, server_id: int) -> set[str]:
    """Every honeycomb that a server has had."""
    return set(
        await sql.column(
            """SELECT puzzles.honeycomb FROM games JOIN puzzles ON puzzles.id = puzzle_id
               WHERE server_id = ?""",
            server_id,
        )
    )


async def active_at(sql: Sql, game_id: int) -> int:
    """When a game was last guessed in."""
    return max(await sql.column("SELECT active_at FROM games WHERE id = ?", game_id), default=0)


async def mark_read(sql: Sql, game_id: int, message_id: int, guessed_at: int = 0) -> None:
    """Note that the channel has been read up to a message, and when somebody last guessed."""
    await sql.run(
        "UPDATE games SET read_id = max(read_id, ?), active_at = max(active_at, ?) WHERE id = ?",
        *(message_id, guessed_at, game_id),
    )


async def mark_stale(sql: Sql, game_id: int) -> None:
    """Note that a game's scoreboard is behind."""
    await sql.run("UPDATE games SET version = version + 1 WHERE id = ?", game_id)


async def mark_shown(sql: Sql, game_id: int, version: int) -> None:
    """Note that a game's scoreboard shows a version, or never can."""
    await sql.run(
        "UPDATE games SET shown_version = max(shown_version, ?) WHERE id = ?", version, game_id
    )


async def set_scoreboard(sql: Sql, game_id: int, message_id: int) -> None:
    """Record the message that shows a game. The first one opens it."""
    await sql.run(
        """UPDATE games SET scoreboard_id = ?, opened_id = coalesce(opened_id, ?),
                            read_id = iif(opened_id IS NULL, ?, read_id)
           WHERE id = ?""",
        *(message_id, message_id, message_id, game_id),
    )


async def set_order(sql: Sql, game_id: int, honeycomb: str) -> None:
    """Keep the order in which the letters are shown."""
    await sql.run("UPDATE games SET honeycomb = ? WHERE id = ?", honeycomb, game_id)


async def end(sql: Sql, game_id: int, ending: Ending, at: int) -> None:
    """End a game. Its reveal is owed until `set_revealed`."""
    await sql.run(
        "UPDATE games SET ended_at = ?, ending = ?, version = version + 1 WHERE id = ?",
        *(at, ending, game_id),
    )


async def reopen(sql: Sql, game_id: int, after_id: int) -> None:
    """Start a closed game again, with its finds. It is owed a new scoreboard."""
    await sql.run(
        """UPDATE games SET ended_at = NULL, ending = NULL, revealed = 0, opened_id = NULL,
                            scoreboard_id = NULL, read_id = ?
           WHERE id = ?""",
        *(after_id, game_id),
    )


async def running_with_words_of(sql: Sql, server_id: int) -> list[int]:
    """The ids of a server's running games, and of those that are linked to them."""
    return await sql.column(
        """SELECT id FROM games
           WHERE NOT revealed AND ended_at IS NULL AND ? IN (server_id, source_server_id)""",
        server_id,
    )


async def drop_blocked_words(sql: Sql, game_ids: Iterable[int]) -> None:
    """Take their servers' blocked words out of games, and put back any that have been reset."""
    rows = [(game_id,) for game_id in game_ids]
    await sql.each(
        """UPDATE games SET version = version + 1, dropped = coalesce(
               (SELECT group_concat(word, ' ') FROM house_words
                WHERE server_id = coalesce(source_server_id, games.server_id) AND status = 'blocked'
                AND word NOT GLOB '*[^' || games.honeycomb || ']*'), '')
           WHERE id = ?""",
        rows,
    )
    await sql.each(
        """UPDATE finds SET is_dropped = (
               SELECT instr(' ' || dropped || ' ', ' ' || word || ' ') > 0
               FROM games WHERE id = game_id)
           WHERE game_id = ?""",
        rows,
    )


async def set_revealed(sql: Sql, game_id: int) -> None:
    """Record that a game's reveal has been posted, or never can be."""
    await sql.run("UPDATE games SET revealed = 1 WHERE id = ?", game_id)
    await sql.run("DELETE FROM aids WHERE game_id = ?", game_id)
    await sql.run("DELETE FROM unanswered WHERE game_id = ?", game_id)
