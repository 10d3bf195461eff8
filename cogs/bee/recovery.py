"""Work out from the database what channels are owed, at each connection and every hour."""

import asyncio

import discord
from discord.ext import commands

from bot.bee.games import Games
from bot.bee.rules.dealing import Decks
from bot.bee.rules.model import Game
from bot.bee.store import games as stored
from bot.bee.store import unanswered
from bot.config import Settings
from bot.core.timer import Timer
from bot.core.times import DAY, HOUR, SECOND
from bot.solver import Lexicon
from cogs.bee.dailies import Dailies
from cogs.bee.intake import Intake
from cogs.bee.names import Job
from cogs.bee.posts import REVEAL, SCOREBOARD, Posts
from cogs.bee.recaps import Recaps
from cogs.bee.scoreboards import Scoreboards
from cogs.channels.access import Access
from cogs.channels.membership import Membership
from cogs.ui.clock import now

listener = commands.Cog.listener

#: Discord does not say whether a DM or an archived thread has new messages, so they are read
#: only if their games were played this recently, or else at the next guess.
_RECENTLY = 7 * DAY
_AT_ONCE = 20


class Recovery(commands.Cog):
    """Sets the timer's jobs again. Each of them does nothing if nothing is owed."""

    def __init__(
        self,
        games: Games,
        posts: Posts,
        intake: Intake,
        scoreboards: Scoreboards,
        dailies: Dailies,
        recaps: Recaps,
        access: Access,
        membership: Membership,
        timer: Timer,
        settings: Settings,
    ) -> None:
        self._games, self._posts, self._intake = games, posts, intake
        self._scoreboards, self._dailies, self._recaps = scoreboards, dailies, recaps
        self._access, self._membership = access, membership
        self._timer, self._settings = timer, settings
        timer.register(Job.PLAN, lambda _: self.plan())
        timer.register(Job.RESUME, self._resume, at_once=_AT_ONCE)

    async def cog_load(self) -> None:
        """Pick up the open games, and suspect whatever the last process may have left half done."""
        await asyncio.to_thread(lambda: Lexicon.standard().index(Decks))
        await self._games.load(lambda game: self._shard(game) in self._settings.shards, now())
        owed = await unanswered.by_game(self._games.db.reader)
        stale = {game.id for game in await stored.stale(self._games.db.reader)}
        for game in self._games.all():
            guesses = owed.get(game.id, [])
            self._intake.read_history_first(game, (guess for guess in guesses if not guess.token))
            for guess in guesses:
                if guess.token:
                    self._recaps.add(game.id, guess)
            if game.opened_id is None or game.id in stale:
                self._posts.may_exist(game, SCOREBOARD)
            if game.ending:
                self._posts.may_exist(game, REVEAL)

    @listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session, unlike a resumed one, does not replay what was missed."""
        for game in self._games.all():
            if self._shard(game) == shard_id:
                self._intake.read_history_first(game)

    @listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        """Messages may be missed in an outage."""
        for game in self._games.all():
            if game.server_id == guild.id:
                self._intake.read_history_first(game)

    @listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        """The bot may be let back into a channel."""
        if before.overwrites != after.overwrites:
            self._catch_up_with(after.guild.id)

    @listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        """Or into all of them."""
        if before.permissions != after.permissions:
            self._catch_up_with(after.guild.id)

    @listener()
    async def on_membership_change(self) -> None:
        """Do whatever came due while a server was out of reach."""
        self._timer.set(Job.PLAN)

    async def plan(self) -> None:
        """Set a job for everything that is owed now, or will be within two hours."""
        await self._games.drop_deleted()
        for game in filter(self._can_reach, self._games.all()):
            if game.deadline and not game.ending:
                self._timer.set(Job.TIME_UP, game.id, (game.deadline - now()) / SECOND)
            if self._is_owed_a_post(game) or self._must_read_history(game):
                self._timer.set(Job.RESUME, game.id)
        for game in filter(self._can_reach, await stored.stale(self._games.db.reader)):
            self._scoreboards.touch(game.id)
        await self._dailies.plan(until=now() + 2 * HOUR)
        self._timer.set(Job.PLAN, seconds=HOUR / SECOND)

    def _catch_up_with(self, server_id: int) -> None:
        for game in self._games.all():
            if game.server_id == server_id:
                self._intake.read_history_first(game)
                self._timer.set(Job.RESUME, game.id)
                self._scoreboards.touch(game.id)

    async def _resume(self, game_id: int) -> None:
        if (game := self._games.get(game_id)) is None:
            return
        if self._is_owed_a_post(game):
            await self._timer.run_or_log(Job.POST, game.channel_id)
        elif self._access.channel(game) or await self._was_played_recently(game):
            await self._timer.run_or_log(Job.SCORE, game.id)

    async def _was_played_recently(self, game: Game) -> bool:
        return now() - await stored.active_at(self._games.db.reader, game.id) < _RECENTLY

    def _is_owed_a_post(self, game: Game) -> bool:
        return game.opened_id is None or game.ending is not None

    def _must_read_history(self, game: Game) -> bool:
        return self._intake.must_read_history(game, self._access.last_message_id(game))

    def _can_reach(self, game: Game) -> bool:
        return self._membership.can_reach(game.server_id, in_dm=game.in_dm)

    def _shard(self, game: Game) -> int:
        return self._settings.shard_for(game.server_id, in_dm=game.in_dm)
