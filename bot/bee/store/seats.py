"""The solo games that players have joined, in servers and in their DMs."""

from typing import NamedTuple

from bot.bee.rules.model import Ending, Game
from bot.bee.store.games import GAMES, game_from
from bot.core.database import Sql


class Seat(NamedTuple):
    """A game that a player has joined, with their name there and the server's."""

    game: Game
    is_open: bool
    player_name: str
    server_name: str | None


async def add(sql: Sql, player_id: int, round_: str, game_id: int) -> bool:
    """Seat a player in a game, and say whether that is news."""
    statement = "INSERT OR IGNORE INTO seats VALUES (?, ?, ?) RETURNING 1"
    return bool(await sql.run(statement, player_id, round_, game_id))


async def in_round(sql: Sql, player_id: int, game_id: int) -> list[Seat]:
    """A player's seats in the round of one of their games, that game's among them."""
    rows = await sql.run(
        """SELECT games.*, in_dm, players.name AS player_name, servers.name AS server_name
           FROM seats AS mine JOIN seats USING (player_id, round)
           JOIN games ON games.id = seats.game_id JOIN servers ON servers.id = games.server_id
           JOIN players ON players.server_id = games.server_id AND players.id = player_id
           WHERE player_id = ? AND mine.game_id = ? ORDER BY games.id""",
        *(player_id, game_id),
    )
    return [
        Seat(game_from(row), not row["revealed"], row["player_name"], row["server_name"])
        for row in rows
    ]


async def linked_to(sql: Sql, game_id: int) -> list[Game]:
    """The linked games of a game's players."""
    rows = await sql.run(
        f"""{GAMES} WHERE in_dm AND games.id != ? AND games.id IN (
                SELECT seats.game_id FROM seats AS here JOIN seats USING (player_id, round)
                WHERE here.game_id = ?)""",
        *(game_id, game_id),
    )
    return list(map(game_from, rows))


async def set_aside(sql: Sql, player_id: int) -> list[Game]:
    """The games that a player's DM can come back to, newest first."""
    rows = await sql.run(
        f"{GAMES} WHERE server_id = ? AND ending = ? ORDER BY ended_at DESC",
        *(player_id, Ending.SET_ASIDE),
    )
    return list(map(game_from, rows))
