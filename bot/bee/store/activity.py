"""How much is being played, for a command that must not open the database as the bot does."""

from pathlib import Path
from typing import NamedTuple

from bot.core.dbfile import read_one


class Activity(NamedTuple):
    """The number of recent players, and of running games."""

    players: int
    running_games: int


def activity(database: Path, since: int) -> Activity:
    """Count the players who have found a word since a moment, and the games that are running."""
    statement = """SELECT (SELECT count(DISTINCT player_id) FROM finds WHERE found_at >= ?),
                          (SELECT count(*) FROM games WHERE ended_at IS NULL)"""
    return Activity(*read_one(database, statement, since))
