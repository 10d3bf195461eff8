"""/play and /puzzle: tile games and the daily position."""

from discord.ext.commands import Cog

from cogs.services import Services


def build(services: Services) -> list[Cog]:
    """Return the cogs of tile games and of the daily position."""
    return []
