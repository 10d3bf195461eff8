"""The SQL that deletes what the Bee knows about a player or a server."""

from bot.core.database import Sql


async def erase_server(sql: Sql, server_id: int) -> None:
    """Delete a server's games, and the puzzles that only it had."""
    puzzles = await sql.column(
        "DELETE FROM games WHERE server_id = ? RETURNING puzzle_id", server_id
    )
    await sql.each(
        """DELETE FROM puzzles WHERE id = ?
           AND NOT EXISTS (SELECT 1 FROM games WHERE puzzle_id = puzzles.id)""",
        [(puzzle_id,) for puzzle_id in set(puzzles)],
    )


async def erase_player(sql: Sql, player_id: int) -> None:
    """Delete a player's Bee data in every server, and mark their scoreboards for redrawing.

    A word found together stays found, credited to nobody, so that no group loses its rank.
    """
    servers = await sql.column("DELETE FROM players WHERE id = ? RETURNING server_id", player_id)
    their_games = "SELECT game_id FROM finds WHERE server_id = ? AND player_id = ?"
    for statement in (
        f"""UPDATE venues SET version = version + 1
            WHERE stage != 'closed' AND game_id IN ({their_games})""",
        """DELETE FROM scores WHERE (game_id, player_id) IN (
                SELECT game_id, player_id FROM finds WHERE server_id = ? AND player_id = ?)""",
        "DELETE FROM finds WHERE server_id = ? AND player_id = ? AND seat != 0",
        """UPDATE finds SET player_id = NULL, message_id = NULL
           WHERE server_id = ? AND player_id = ?""",
    ):
        await sql.each(statement, [(server_id, player_id) for server_id in servers])
    await sql.run("UPDATE games SET starter_id = NULL WHERE starter_id = ?", player_id)
    await sql.run(
        """UPDATE races SET version = version + 1
           WHERE id IN (SELECT race_id FROM racers WHERE player_id = ?)""",
        player_id,
    )
    for table in "aids", "opened_clues", "venues", "subscriptions", "reminders", "racers":
        await sql.run(f"DELETE FROM {table} WHERE player_id = ?", player_id)
