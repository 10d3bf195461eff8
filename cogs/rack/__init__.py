"""/rack: the words that some tiles make."""

from discord.ext.commands import Cog

from cogs.rack.commands import RackCommands
from cogs.services import Services


def build(services: Services) -> list[Cog]:
    """Return the cog that has /rack."""
    return [RackCommands(services.db, services.spoiler_guard, services.searches)]
