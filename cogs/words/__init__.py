"""/define, suggesting a word, and fetching ENABLE."""

from discord.ext.commands import Cog

from bot.bee.house import House
from cogs.services import Services
from cogs.words.commands import WordCommands
from cogs.words.lists import EnableDownloader


def build(services: Services) -> list[Cog]:
    """Return the cog for /define and word suggestions, and the cog that downloads ENABLE."""
    house = House(services.db, services.hosts_words)
    return [
        WordCommands(
            house, services.searches, services.settings.enable_source, services.membership
        ),
        EnableDownloader(services.settings, services.worker, services.timer),
    ]
