"""The SQL for the words that players say their apps refuse and accept."""

from collections.abc import Collection

from bot.advising.differences import AppWords
from bot.core.database import Sql

_TABLES = ("refused_words", "accepted_words")


async def of_player(sql: Sql, player_id: int, games: Collection[str]) -> AppWords:
    """Return the words that a player says their app refuses or accepts, in any of these games."""

    async def words_in(table: str) -> tuple[str, ...]:
        """Return the player's words in one of the two tables."""
        rows = await sql.run(f"SELECT game, word FROM {table} WHERE player_id = ?", player_id)
        return tuple(sorted({word for game, word in rows if game in games}))

    return AppWords(await words_in("refused_words"), await words_in("accepted_words"))


async def refuse(sql: Sql, player_id: int, game: str, word: str) -> None:
    """Record that a player's app refuses a word."""
    await sql.run("INSERT INTO refused_words VALUES (?, ?, ?)", player_id, game, word)


async def accept(sql: Sql, player_id: int, game: str, word: str) -> None:
    """Record that a player's app accepts a word."""
    await sql.run("INSERT INTO accepted_words VALUES (?, ?, ?)", player_id, game, word)


async def reset(sql: Sql, player_id: int, games: Collection[str], words: Collection[str]) -> None:
    """Delete whatever a player has said about these words in these games."""
    rows = [(player_id, game, word) for game in games for word in words]
    for table in _TABLES:
        await sql.each(f"DELETE FROM {table} WHERE player_id = ? AND game = ? AND word = ?", rows)


async def erase_player(sql: Sql, player_id: int) -> None:
    """Delete all the words that a player's app is stored as refusing or accepting."""
    for table in _TABLES:
        await sql.run(f"DELETE FROM {table} WHERE player_id = ?", player_id)
