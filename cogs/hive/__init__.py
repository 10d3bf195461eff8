"""/hive: the solver's answers about honeycombs."""

from discord.ext.commands import Cog

from cogs.hive.commands import HiveCommands
from cogs.services import Services


def build(services: Services) -> list[Cog]:
    """Return the cog that has the /hive commands."""
    return [HiveCommands(services.spoiler_guard, services.searches)]
