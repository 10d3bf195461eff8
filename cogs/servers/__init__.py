"""/forgetme, and forgetting the servers that the bot has left."""

from discord.ext.commands import Cog

from cogs.servers.privacy import Privacy
from cogs.services import Services


def build(services: Services) -> list[Cog]:
    """Build the cog that has /forgetme."""
    return [Privacy(services.forgetting, services.membership, services.timer)]
