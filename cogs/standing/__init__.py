"""/leaderboard and /stats."""

from discord.ext.commands import Cog

from cogs.services import Services
from cogs.standing.commands import Standing


def build(services: Services) -> list[Cog]:
    """The feature's cogs."""
    return [Standing(services.db)]
