"""/rack: the words that some tiles make."""

from discord.ext.commands import Cog

from bot.boards.appwords import PlayersWords
from cogs.rack.commands import RackCommands
from cogs.services import Services


def build(services: Services) -> list[Cog]:
    """Return the cog that has /rack."""
    players_words = PlayersWords(services.db)
    return [RackCommands(services.db, services.spoiler_guard, services.searches, players_words)]
