"""/define, suggesting a word, and fetching ENABLE."""

from discord.ext.commands import Cog

from bot.bee.house import House
from cogs.services import Services
from cogs.words.commands import Words
from cogs.words.lists import Lists


def build(services: Services) -> list[Cog]:
    """The feature's cogs."""
    house = House(services.db, services.hosts_words)
    return [
        Words(house, services.searches, services.settings.enable_source, services.membership),
        Lists(services.settings, services.worker, services.timer),
    ]
