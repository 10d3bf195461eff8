"""What the client offers to features. A feature's `build` hands each object the parts it uses."""

from collections.abc import Callable
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.advising.guard import AdviceGuard
from bot.bee.rules.house import HouseWords
from bot.bee.spoilers import SpoilerGuard
from bot.config import Settings
from bot.core.database import Database
from bot.core.pool import WorkerPool
from bot.core.timer import Timer
from bot.servers.forgetting import Forgetting
from cogs.channels.access import Access
from cogs.channels.membership import Membership
from cogs.channels.notices import Notices
from cogs.channels.sender import Sender
from cogs.ui.searches import Searches


@dataclass(frozen=True)
class Services:
    """The objects that all features share. The process has one of each."""

    settings: Settings
    hosts_words: HouseWords
    db: Database
    timer: Timer
    workers: WorkerPool
    searches: Searches
    forgetting: Forgetting
    spoiler_guard: SpoilerGuard
    advice_guard: AdviceGuard
    access: Access
    sender: Sender
    notices: Notices
    membership: Membership
    owner_id: Callable[[], int | None]
    #: For a command on a message, which a cog cannot declare.
    tree: app_commands.CommandTree[discord.Client]
