"""The SQL that takes a player out of tile games, and deletes the games that nobody needs."""

from bot.core.database import Sql

_HAS_NO_PERSON = """NOT EXISTS (
    SELECT 1 FROM tile_players WHERE game_id = tile_games.id AND player_id IS NOT NULL)"""
_IS_SHOWN = """NOT EXISTS (
    SELECT 1 FROM tile_messages WHERE game_id = tile_games.id AND shown_version < version)"""


async def erase_player(sql: Sql, player_id: int) -> None:
    """Take a person's id and name off every tile game, and delete those left with no person.

    If such a game's message has yet to be redrawn, the game is called off, and so deleted later.
    """
    tables = await sql.run(
        """UPDATE tile_players SET player_id = NULL, name = NULL WHERE player_id = ?
           RETURNING game_id""",
        player_id,
    )
    await sql.each(
        f"DELETE FROM tile_games WHERE id = ? AND {_HAS_NO_PERSON} AND {_IS_SHOWN}", tables
    )
    await sql.each(
        f"""UPDATE tile_games SET phase = 'called_off', ending = 'forgotten'
            WHERE id = ? AND {_HAS_NO_PERSON}""",
        tables,
    )
    await sql.run("DELETE FROM tile_mutes WHERE player_id = ?", player_id)


async def called_off(sql: Sql, before: int) -> list[int]:
    """Return the ids of the invitations and tile games that ended with no result before a time."""
    return await sql.column(
        "SELECT id FROM tile_games WHERE phase = 'called_off' AND changed_at < ?", before
    )


async def delete(sql: Sql, table_ids: list[int]) -> None:
    """Delete tile games from the database, with their turns and the records of their messages."""
    await sql.each("DELETE FROM tile_games WHERE id = ?", [(id_,) for id_ in table_ids])
