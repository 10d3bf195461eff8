"""/hive: the solver's answers about honeycombs."""

from discord.ext.commands import Cog

from cogs.hive.commands import HiveCommands
from cogs.services import Services


def build(services: Services) -> list[Cog]:
    """The feature's cogs."""
    return [HiveCommands(services.db, services.searches)]
