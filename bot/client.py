"""Build the bot: its services, its features, and an orderly stop."""

import asyncio
import logging
import sys
from functools import partial
from importlib import import_module
from typing import Any, cast

import discord
from discord import app_commands
from discord.backoff import ExponentialBackoff
from discord.ext import commands

from bot.advising.compiling import warm_up
from bot.advising.guard import AdviceGuard
from bot.bee.hostwords import load_host_words
from bot.bee.spoilers import SpoilerGuard
from bot.config import Settings, load_settings
from bot.core.database import Database
from bot.core.dbfile import check_sqlite
from bot.core.pool import WorkerPool
from bot.core.requester import Requester, working_for
from bot.core.sizing import pool_size
from bot.core.timer import Timer
from bot.servers.forgetting import Forgetting
from bot.words.hostlists import check_host_lists
from cogs.channels.access import Access, invite_url
from cogs.channels.buckets import sweep_buckets_rarely
from cogs.channels.changes import ChannelChanges
from cogs.channels.limiter import LONGEST_WAIT, Limiter
from cogs.channels.membership import Membership
from cogs.channels.notices import Notices
from cogs.channels.publishing import Publisher
from cogs.channels.sender import Sender
from cogs.services import Services
from cogs.ui.controls import Controls
from cogs.ui.errors import log_failure, report
from cogs.ui.screen import Interaction
from cogs.ui.searches import Searches
from cogs.ui.tree import Tree

log = logging.getLogger(__name__)

#: Packages of `cogs`. The `build` of each is given the services, and returns its cogs.
FEATURES = (
    "bee",
    "board",
    "help",
    "hive",
    "hosting",
    "play",
    "rack",
    "servers",
    "settings",
    "standing",
    "words",
)
_SECONDS_TO_FINISH = 1.5


class Wordhive(commands.AutoShardedBot):
    """The Discord client, which builds the services and the features and stops them in order."""

    def __init__(self, settings: Settings) -> None:
        self.limiter = Limiter(settings.request_rate, settings.share)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(
                guilds=True, messages=True, message_content=settings.message_content
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=settings.shard_count,
            shard_ids=list(settings.shards),
            max_messages=None,
            guild_ready_timeout=0.25,
            http_trace=self.limiter.trace,
            max_ratelimit_timeout=LONGEST_WAIT,
        )
        sweep_buckets_rarely(self.http)
        self._tree = cast("Tree", self.tree)
        self.settings = settings
        self.db = Database(settings.database)
        self.timer = Timer(ExponentialBackoff, log_failure)
        self.workers = WorkerPool(
            pool_size(settings.share), partial(warm_up, settings.list_sources)
        )
        self.controls = Controls()
        access = Access(self)
        sender = Sender(self, self.limiter, access)
        check_host_lists(settings.list_sources)
        self.services = Services(
            settings=settings,
            hosts_words=load_host_words(settings),
            db=self.db,
            timer=self.timer,
            workers=self.workers,
            searches=Searches(self.workers, settings.list_sources),
            forgetting=Forgetting(self.db, self.timer),
            spoiler_guard=SpoilerGuard(self.db, sender.has_left),
            advice_guard=AdviceGuard(),
            access=access,
            sender=sender,
            notices=Notices(self, self.db, sender, access, self.timer),
            membership=Membership(self, settings),
            tree=self._tree,
            owner_id=self._owner_id,
        )

    @property
    def invite_url(self) -> str:
        """The address that adds the bot to a server."""
        return invite_url(self.application_id)

    async def setup_hook(self) -> None:
        """Open the database, build the features, and begin to publish the commands."""
        if warning := check_sqlite(several_processes=self.settings.share < 1):
            log.warning(warning)
        await self.db.open()
        self.tree.error(report)
        cogs = self._build_cogs()
        await self.services.forgetting.apply_record()  # before any cog reads the database
        for cog in cogs:
            await self.add_cog(cog)
            self.controls.register(cog)
        if 0 in self.settings.shards:
            Publisher(self._tree, self.limiter, self.timer).start()

    async def command_names(self) -> set[str]:
        """Return the names of the commands to be published. The bot can't start afterwards."""
        await self.timer.stop(0)
        declared = [command for cog in self._build_cogs() for command in cog.get_app_commands()]
        return {command.name for command in (*declared, *self.tree.get_commands())}

    def _build_cogs(self) -> list[commands.Cog]:
        """Build the cogs of the shared services and of every feature."""
        cogs: list[commands.Cog] = [self.services.membership, self.services.notices]
        cogs.append(ChannelChanges(self))
        for feature in FEATURES:
            cogs += import_module(f"cogs.{feature}").build(self.services)
        return cogs

    def _owner_id(self) -> int | None:
        """Return the id of the person who owns the application, or who owns its team."""
        if self.application is None:
            return None
        return (
            self.application.team.owner_id if self.application.team else self.application.owner.id
        )

    def dispatch(self, event: str, /, *arguments: Any, **options: Any) -> None:
        """Pass an event to its listeners, noting the author if it is a message or an edit.

        The database can then refuse their writes if that author deletes their data meanwhile.
        """
        if event in ("message", "raw_message_edit"):
            message = arguments[0] if event == "message" else arguments[0].message
            with working_for(Requester(message.author.id, message.id)):
                super().dispatch(event, *arguments, **options)
        else:
            super().dispatch(event, *arguments, **options)

    async def on_message(self, message: discord.Message, /) -> None:
        """Do nothing: there are no prefix commands to look for."""

    async def on_interaction(self, interaction: Interaction) -> None:
        """Send buttons, menus and forms to their handlers."""
        if await self._tree.interaction_check(interaction):
            await self.controls.dispatch(interaction)

    async def on_error(self, event: str, /, *arguments: Any, **options: Any) -> None:
        """Log the exception that a listener for an event has raised."""
        log_failure(f"handle {event}", cast("Exception", sys.exception()))

    async def close(self) -> None:
        """Finish what is under way, briefly, then let go of Discord and the database."""
        await asyncio.gather(
            self._tree.stop(_SECONDS_TO_FINISH), self.timer.stop(_SECONDS_TO_FINISH)
        )
        self.workers.close()
        await asyncio.gather(super().close(), self.db.close())


def create_bot(settings: Settings | None = None) -> Wordhive:
    """Return an unstarted bot, set up from the environment unless `settings` are given."""
    return Wordhive(settings or load_settings())
