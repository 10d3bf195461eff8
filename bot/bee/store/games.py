"""The SQL for games and their puzzles."""

import hashlib
from dataclasses import dataclass
from datetime import date
from typing import Any

from bot.bee.rules.model import Difficulty, Ending, Game, Mode, Phase, Puzzle
from bot.core.database import Sql

#: SQLite needs to see the first half in order to use the index `games_in_play`.
IS_RUNNING = "phase != 'revealed' AND phase = 'running'"


@dataclass(frozen=True)
class NewGame:
    """What it takes to start a game. The fields mean what a Game's do."""

    server_id: int
    channel_id: int
    puzzle: Puzzle
    mode: Mode
    difficulty: Difficulty | None
    starter_id: int | None = None
    deadline: int | None = None
    day: date | None = None
    role_id: int | None = None
    is_replay: bool = False


def game_from(row: Any) -> Game:
    """Build a Game from a row that has the columns of `games`."""
    day = row["day"] or row["copied_day"]
    return Game(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        honeycomb=row["honeycomb"],
        mode=Mode(row["mode"]),
        phase=Phase(row["phase"]),
        difficulty=row["difficulty"] and Difficulty(row["difficulty"]),
        starter_id=row["starter_id"],
        deadline=row["deadline"],
        day=day and date.fromisoformat(day),
        ranked=bool(row["ranked"]),
        role_id=row["role_id"],
        started_at=row["started_at"],
        active_at=row["active_at"],
        ending=row["ending"] and Ending(row["ending"]),
        ended_at=row["ended_at"],
        revealed_at=row["revealed_at"],
    )


async def create(sql: Sql, new: NewGame, now: int) -> Game:
    """Store a running game with its puzzle, and return it. No channel is playing it yet."""
    values = {
        "server_id": new.server_id,
        "channel_id": new.channel_id,
        "puzzle_id": await _store_puzzle(sql, new.puzzle),
        "honeycomb": new.puzzle.honeycomb,
        "mode": new.mode,
        "phase": Phase.RUNNING,
        "difficulty": new.difficulty,
        "ranked": new.difficulty is not None and not new.is_replay,
        "starter_id": new.starter_id,
        "role_id": new.role_id,
        "copied_day" if new.is_replay else "day": new.day and new.day.isoformat(),
        "started_at": now,
        "active_at": now,
        "deadline": new.deadline,
    }
    columns, marks = ", ".join(values), ", ".join("?" * len(values))
    statement = f"INSERT INTO games ({columns}) VALUES ({marks}) RETURNING *"
    return game_from(await sql.one(statement, *values.values()))


async def _store_puzzle(sql: Sql, puzzle: Puzzle) -> int:
    """Store a puzzle unless the very same is there, and return its id."""
    parts = (puzzle.honeycomb, " ".join(sorted(puzzle.answers)), " ".join(sorted(puzzle.bonus)))
    digest = hashlib.sha256("\n".join(parts).encode()).digest()
    await sql.run("INSERT OR IGNORE INTO puzzles VALUES (NULL, ?, ?, ?, ?)", digest, *parts)
    return int((await sql.one("SELECT id FROM puzzles WHERE digest = ?", digest))["id"])


async def puzzle_of(sql: Sql, game_id: int) -> Puzzle:
    """Return a game's puzzle as it is stored, with any words that have since been blocked."""
    honeycomb, answers, bonus = await sql.one(
        """SELECT puzzles.honeycomb, answers, bonus
           FROM games JOIN puzzles ON puzzles.id = puzzle_id WHERE games.id = ?""",
        game_id,
    )
    return Puzzle(honeycomb, frozenset(answers.split()), frozenset(bonus.split()))


async def set_puzzle(sql: Sql, game_id: int, puzzle: Puzzle) -> None:
    """Give a game another puzzle with the same letters."""
    puzzle_id = await _store_puzzle(sql, puzzle)
    await sql.run("UPDATE games SET puzzle_id = ? WHERE id = ?", puzzle_id, game_id)


async def running(sql: Sql, server_id: int) -> list[Game]:
    """Return a server's running games, or given a player's id, those that are the player's own."""
    rows = await sql.run(f"SELECT * FROM games WHERE server_id = ? AND {IS_RUNNING}", server_id)
    return list(map(game_from, rows))


async def played_honeycombs(sql: Sql, server_id: int) -> set[str]:
    """Return every honeycomb that a server has had, with its letters in their usual order."""
    statement = """SELECT puzzles.honeycomb FROM games JOIN puzzles ON puzzles.id = puzzle_id
                   WHERE server_id = ?"""
    return set(await sql.column(statement, server_id))


async def secret_honeycombs(sql: Sql, player_id: int) -> list[tuple[str, int]]:
    """Return the honeycomb and the server of each ranked or solo game whose results are not out.

    Of the games that players started in their DMs, only those of this player are included. A game
    that the player has had in their DM comes with their own id in place of its server's.
    """
    rows = await sql.run(
        """SELECT honeycomb, coalesce(player_id, server_id)
           FROM games JOIN servers ON servers.id = server_id
           LEFT JOIN venues ON game_id = games.id AND player_id = ?
           WHERE phase != 'revealed' AND (ranked OR games.mode = 'solo')
           AND left_at IS NULL AND (NOT in_dm OR server_id = ?)""",
        player_id,
        player_id,
    )
    return [(honeycomb, server_id) for honeycomb, server_id in rows]


async def mark_active(sql: Sql, game_id: int, guessed_at: int) -> None:
    """Store when somebody last guessed in a game."""
    statement = "UPDATE games SET active_at = max(active_at, ?) WHERE id = ?"
    await sql.run(statement, guessed_at, game_id)


async def set_ended(sql: Sql, game_id: int, ending: Ending, at: int) -> bool:
    """Store why and when a game ended. Return False, and change nothing, if it was not running."""
    ended = await sql.run(
        """UPDATE games SET phase = 'ended', ending = ?, ended_at = ?
           WHERE id = ? AND phase = 'running' RETURNING id""",
        ending,
        at,
        game_id,
    )
    return bool(ended)


async def set_revealed(sql: Sql, game_id: int, at: int) -> None:
    """Store when an ended game's results were posted, and delete its players' clues."""
    await sql.run(
        "UPDATE games SET phase = 'revealed', revealed_at = ? WHERE id = ? AND phase = 'ended'",
        at,
        game_id,
    )
    await sql.run("DELETE FROM aids WHERE game_id = ?", game_id)
    await sql.run("DELETE FROM opened_clues WHERE game_id = ?", game_id)


async def drop_blocked_words(sql: Sql, game_id: int) -> None:
    """Leave a server's blocked words out of a game, and put back any that are no longer blocked."""
    await sql.run(
        """UPDATE games SET dropped = coalesce(
               (SELECT group_concat(word, ' ') FROM house_words
                WHERE server_id = games.server_id AND status = 'blocked'
                AND word NOT GLOB '*[^' || games.honeycomb || ']*'), '')
           WHERE id = ?""",
        game_id,
    )
    await sql.run(
        """UPDATE finds SET is_dropped = (
               SELECT instr(' ' || dropped || ' ', ' ' || word || ' ') > 0
               FROM games WHERE id = game_id)
           WHERE game_id = ?""",
        game_id,
    )
