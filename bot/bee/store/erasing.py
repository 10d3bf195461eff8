"""Deleting what is known about a player or a server."""

from bot.core.database import Sql


async def erase_server(sql: Sql, server_id: int) -> None:
    """Delete a server with all that refers to it, and the puzzles that only it had."""
    puzzles = await sql.run("SELECT DISTINCT puzzle_id FROM games WHERE server_id = ?", server_id)
    await sql.run("DELETE FROM servers WHERE id = ?", server_id)
    await sql.each(
        """DELETE FROM puzzles WHERE id = ?
           AND NOT EXISTS (SELECT 1 FROM games WHERE puzzle_id = puzzles.id)""",
        [tuple(row) for row in puzzles],
    )


async def erase_player(sql: Sql, player_id: int) -> list[int]:
    """Delete a player everywhere, and return the servers in which they had scored.

    A word found together stays found, credited to nobody, so that no group loses its rank.
    """
    await erase_server(sql, player_id)  # their DM
    servers = await sql.column("DELETE FROM players WHERE id = ? RETURNING server_id", player_id)
    for statement in (
        "DELETE FROM finds WHERE server_id = ? AND player_id = ? AND seat != 0",
        """UPDATE finds SET player_id = NULL, message_id = NULL
           WHERE server_id = ? AND player_id = ?""",
    ):
        await sql.each(statement, [(server_id, player_id) for server_id in servers])
    await sql.run("UPDATE games SET starter_id = NULL WHERE starter_id = ?", player_id)
    for table in ("aids", "boards", "refused_words"):
        await sql.run(f"DELETE FROM {table} WHERE player_id = ?", player_id)
    return servers
