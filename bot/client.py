"""Build the bot: its services, its cogs, and an orderly stop."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord.ext import commands

from bot.bee.dailies import Dailies
from bot.bee.games import Games
from bot.bee.rules.model import Game
from bot.boards.saved import Boards
from bot.config import Settings, load_settings
from bot.core.database import Database
from bot.core.limits import Workers
from bot.servers.settings import Servers
from bot.solver import Lexicon
from bot.words.library import Library
from cogs import FEATURES
from cogs.bee.alarm import Alarm
from cogs.bee.intake import Intake
from cogs.bee.scoreboards import Scoreboards
from cogs.channels.notices import Notices
from cogs.channels.outlet import Outlet
from cogs.channels.places import PERMISSIONS
from cogs.ui.actions import Act, Handler, dispatch
from cogs.ui.errors import Tree, logged

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 1.5


class Wordhive(commands.AutoShardedBot):
    """The bot. Cogs reach every service through it."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(
                guilds=True, messages=True, message_content=settings.message_content
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True),
            shard_count=settings.shard_count,
            shard_ids=list(settings.shards),
            max_messages=None,
            guild_ready_timeout=0.25,
        )
        self.settings = settings
        self.actions: dict[Act, Handler] = {}
        self._jobs: set[asyncio.Task[object]] = set()
        self.stopping = False

        self.db = Database(settings.database)
        self.library = Library(settings.enable_source)
        self.workers = Workers()
        self.games = Games(self.db)
        self.dailies = Dailies(self.games, self.workers)
        self.servers = Servers(self.db)
        self.boards = Boards(self.db)

        self.outlet = Outlet(self)
        self.notices = Notices(self)
        self.scoreboards = Scoreboards(self)
        self.intake = Intake(self)
        self.alarm = Alarm(self)

    @property
    def invite_url(self) -> str:
        """The address that adds the bot to a server."""
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    def shard_for(self, game: Game) -> int:
        """The shard that a game's events come to. Discord sends DMs to shard 0."""
        return 0 if game.in_dm else self.settings.shard_of(game.server_id)

    def spawn(self, job: Coroutine[Any, Any, object], what: str) -> None:
        """Run a job in the background. Its failure is logged, and stopping the bot waits for it."""
        task = asyncio.create_task(logged(job, what), name=what)
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)
        task.add_done_callback(lambda _: job.close())  # in case it was cancelled before it began

    def spawn_when_free(
        self,
        requests: int,
        job: Callable[[], Coroutine[Any, Any, object]],
        what: str,
        *,
        bulk: bool = False,
    ) -> None:
        """Like `spawn`, for work that can wait until the rate limit has room for its requests."""
        self.outlet.pacer.when_free(requests, lambda: self.spawn(job(), what), bulk=bulk)

    async def setup_hook(self) -> None:
        """Open the database, pick up running games, and publish the commands."""
        await asyncio.gather(self.db.open(), self.workers.quick(Lexicon.standard))
        await self.games.load(lambda game: self.shard_for(game) in self.settings.shards)
        self.scoreboards.doubt(self.games.open_games())
        for feature in FEATURES:
            await self.add_cog(feature(self))
        if 0 in self.settings.shards:
            await logged(self.tree.sync(), "sync the commands")

    async def on_message(self, message: discord.Message, /) -> None:
        """Do nothing: there are no prefix commands to look for."""

    async def on_interaction(self, interaction: "discord.Interaction[Wordhive]") -> None:
        """Send buttons, menus and forms to their handlers."""
        await dispatch(interaction)

    async def close(self) -> None:
        """Finish what is under way, briefly, then let go of Discord and the database."""
        self.stopping = True
        self.alarm.stop()
        deadline = self.loop.time() + _SECONDS_TO_FINISH if self._jobs else 0
        while self._jobs and self.loop.time() < deadline:
            await asyncio.wait(self._jobs, timeout=deadline - self.loop.time())
        for job in self._jobs:
            job.cancel()
        self.outlet.pacer.stop()
        self.workers.close()
        await asyncio.gather(super().close(), self.db.close())


def create_bot(settings: Settings | None = None) -> Wordhive:
    """An unstarted bot, set up from the environment unless `settings` are given."""
    return Wordhive(settings or load_settings())
