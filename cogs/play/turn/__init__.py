"""A player's private side of a tile game: their rack, their turns, hints, and the review."""

from discord.ext.commands import Cog

from bot.play.tables import Tables
from cogs.play.runner import TableRunner
from cogs.play.turn.afterwards import FinishedGameControls
from cogs.play.turn.desks import Desks
from cogs.play.turn.hinting import TableHintControls
from cogs.play.turn.moving import MoveControls
from cogs.play.turn.scoreless import ScorelessControls
from cogs.play.turn.tidying import Tidier
from cogs.services import Services
from cogs.tiles.review import Reviews


def build(services: Services, tables: Tables, runner: TableRunner) -> list[Cog]:
    """Return the cogs that handle the private screens of tile games."""
    searches = services.searches
    desks = Desks(tables, runner, searches, Tidier(services.timer))
    return [
        MoveControls(desks),
        ScorelessControls(desks),
        TableHintControls(desks, tables, searches, services.settings.thinking_seconds),
        FinishedGameControls(tables, searches, Reviews(searches)),
    ]
