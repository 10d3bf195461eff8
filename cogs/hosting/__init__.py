"""Daily backups, and a DM to the application's owner when something needs them."""

from discord.ext.commands import Cog

from cogs.hosting.owner import OwnerAlerts
from cogs.hosting.upkeep import Upkeep
from cogs.services import Services


def build(services: Services) -> list[Cog]:
    """Return the cog that makes backups and alerts the owner, in the process with shard 0 only."""
    settings = services.settings
    if 0 not in settings.shards:
        return []
    owner = OwnerAlerts(services.sender, services.owner_id, settings.home / "told")
    return [Upkeep(settings, services.db, services.timer, owner)]
