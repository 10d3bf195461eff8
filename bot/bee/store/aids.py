"""The SQL for the help that a player has had in a game."""

from bot.core.database import Sql


async def clue(sql: Sql, game_id: int, player_id: int) -> tuple[str | None, int]:
    """Return the word of a player's current clue, if any, and how many letters have been shown."""
    statement = "SELECT clue_word, clue_letters FROM aids WHERE game_id = ? AND player_id = ?"
    row = await sql.one(statement, game_id, player_id)
    return (row["clue_word"], row["clue_letters"]) if row else (None, 0)


async def set_clue(sql: Sql, game_id: int, player_id: int, word: str, letters: int) -> None:
    """Store the word of a player's current clue, and how many of its letters have been shown."""
    await sql.run(
        """INSERT INTO aids (game_id, player_id, clue_word, clue_letters) VALUES (?, ?, ?, ?)
           ON CONFLICT (game_id, player_id)
           DO UPDATE SET clue_word = excluded.clue_word, clue_letters = excluded.clue_letters""",
        game_id,
        player_id,
        word,
        letters,
    )


async def add_opened_clue(sql: Sql, game_id: int, player_id: int, word: str, at: int) -> None:
    """Store when a player first opened a word's clue."""
    statement = "INSERT OR IGNORE INTO opened_clues VALUES (?, ?, ?, ?)"
    await sql.run(statement, game_id, player_id, word, at)


async def set_redirected(sql: Sql, game_id: int, player_id: int) -> bool:
    """Store that a player has been told why their typed words do not count in a game.

    Return False if that was stored already.
    """
    changed = await sql.run(
        """INSERT INTO aids (game_id, player_id, redirected) VALUES (?, ?, 1)
           ON CONFLICT (game_id, player_id) DO UPDATE SET redirected = 1 WHERE NOT redirected
           RETURNING 1""",
        game_id,
        player_id,
    )
    return bool(changed)
