"""The words that a player's app refuses, and those that it accepts, for each game."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.database import Sql

_TABLES = ("refused_words", "accepted_words")


@dataclass(frozen=True)
class AppWords:
    """How a player's app differs from the list. Each is in alphabetical order."""

    refused: tuple[str, ...] = ()
    accepted: tuple[str, ...] = ()


async def of_player(sql: Sql, player_id: int, game: str) -> AppWords:
    """A player's words in one game."""
    refused, accepted = [
        await sql.column(
            f"SELECT word FROM {table} WHERE player_id = ? AND game = ? ORDER BY word",
            *(player_id, game),
        )
        for table in _TABLES
    ]
    return AppWords(tuple(refused), tuple(accepted))


async def refuse(sql: Sql, player_id: int, game: str, word: str) -> None:
    """Record that the app refuses a word."""
    await reset(sql, player_id, game, word)
    await sql.run("INSERT INTO refused_words VALUES (?, ?, ?)", player_id, game, word)


async def accept(
    sql: Sql, player_id: int, game: str, word: str, learned_from: int | None = None
) -> None:
    """Record that the app accepts a word."""
    await reset(sql, player_id, game, word)
    await sql.run(
        "INSERT INTO accepted_words VALUES (?, ?, ?, ?)", player_id, game, word, learned_from
    )


async def reset(sql: Sql, player_id: int, game: str, word: str) -> None:
    """Let the list decide about a word again."""
    for table in _TABLES:
        await sql.run(
            f"DELETE FROM {table} WHERE player_id = ? AND game = ? AND word = ?",
            *(player_id, game, word),
        )


async def unlearn(sql: Sql, player_id: int, board_id: int, words: Iterable[str]) -> None:
    """Forget those of these words that were learned from a board."""
    for word in words:
        await sql.run(
            "DELETE FROM accepted_words WHERE player_id = ? AND board_id = ? AND word = ?",
            *(player_id, board_id, word),
        )


async def erase_player(sql: Sql, player_id: int) -> None:
    """Delete a player's words."""
    for table in _TABLES:
        await sql.run(f"DELETE FROM {table} WHERE player_id = ?", player_id)
