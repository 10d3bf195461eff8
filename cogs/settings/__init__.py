"""/settings: what a server's moderators control."""

from discord.ext.commands import Cog

from bot.bee.house import House
from bot.bee.schedules import Schedules
from cogs.services import Services
from cogs.settings.commands import SettingsCommands


def build(services: Services) -> list[Cog]:
    """Build the cog that has /settings."""
    db = services.db
    house, schedules = House(db, services.hosts_words), Schedules(db)
    return [SettingsCommands(db, house, schedules, services.access, services.searches)]
