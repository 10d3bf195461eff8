"""A player's record in tile games. Nothing that a hint helped with passes as their own."""

from dataclasses import dataclass

from bot.core.database import Database
from bot.play.levels import Level
from bot.play.store import records


@dataclass(frozen=True)
class HeadToHead:
    """A player's results against one person, or against one level of the bot."""

    level: Level | None
    #: None for the bot. All opponents who were forgotten share one HeadToHead with no name.
    name: str | None
    won: int
    lost: int
    tied: int
    #: How many of the wins came in a game with a hint.
    won_with_hints: int


@dataclass(frozen=True)
class TileStats:
    """A player's finished games, and the turns that they took without a hint in any game."""

    results: list[HeadToHead]
    #: The word and its points.
    best_move: tuple[str, int] | None
    turns: int
    points: int


async def tile_stats(db: Database, server_id: int, player_id: int) -> TileStats:
    """Work out a player's results, best move and totals in a server's tile games.

    If `server_id` is their own id, as in their DM, all of their games count.
    """
    results = [
        HeadToHead(
            row["level"] and Level(row["level"]),
            row["name"],
            row["won"],
            row["lost"],
            row["tied"],
            row["hinted"],
        )
        for row in await records.results(db.reader, server_id, player_id)
    ]
    turns, points = await records.turn_totals(db.reader, server_id, player_id)
    best_move = await records.best_move(db.reader, server_id, player_id)
    return TileStats(results, best_move, turns, points)
