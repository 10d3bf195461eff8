"""/help, and the Share and Cancel buttons."""

from discord.ext.commands import Cog

from cogs.help.commands import Help
from cogs.services import Services


def build(services: Services) -> list[Cog]:
    """Return the cog that has /help and the Share and Cancel buttons."""
    return [Help(services.settings)]
