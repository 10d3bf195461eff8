"""How much is being played, for a command that must not open the database as the bot does."""

from pathlib import Path
from typing import NamedTuple

from bot.core.dbfile import read_one

#: The first format with tile games and daily positions. A database may still await its upgrade.
_FORMAT_WITH_TILES = 10
_IN_BEES = """
    SELECT (SELECT count(DISTINCT player_id) FROM finds WHERE found_at >= ?1),
           (SELECT count(*) FROM games WHERE ended_at IS NULL)"""
_IN_ALL_GAMES = """
    SELECT (SELECT count(DISTINCT player_id) FROM (
                SELECT player_id FROM finds WHERE found_at >= ?1
                UNION ALL
                SELECT player_id FROM tile_turns JOIN tile_players USING (game_id)
                WHERE taken_at >= ?1 AND side = iif(number % 2 = 0, 'me', 'them')
                UNION ALL
                SELECT player_id FROM position_tries WHERE tried_at >= ?1)),
           (SELECT count(*) FROM games WHERE ended_at IS NULL)
           + (SELECT count(*) FROM tile_games WHERE phase = 'running')"""


class Activity(NamedTuple):
    """The number of recent players, and of running games."""

    players: int
    running_games: int


def activity(database: Path, since: int) -> Activity:
    """Count the people who have played since a moment, and the running Bees and tile games.

    To play is to find a word, to take a turn or to try a daily position.
    """
    (file_format,) = read_one(database, "PRAGMA user_version")
    statement = _IN_ALL_GAMES if file_format >= _FORMAT_WITH_TILES else _IN_BEES
    return Activity(*read_one(database, statement, since))
