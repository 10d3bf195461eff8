"""/leaderboard and /stats."""

from discord.ext.commands import Cog

from cogs.services import Services
from cogs.standing.commands import StandingCommands


def build(services: Services) -> list[Cog]:
    """Build the cog that has /leaderboard and /stats."""
    return [StandingCommands(services.db)]
