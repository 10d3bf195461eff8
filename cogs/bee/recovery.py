"""Work out from the database what channels are owed, whenever the bot may have missed something.

That is at each connection and every hour, when a channel is deleted or lets the bot back in, when
a server's words change, and every few seconds if other processes share the database.
"""

import asyncio
from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.bee import guessing
from bot.bee.games import Games
from bot.bee.rules.dealing import Decks
from bot.bee.rules.model import Ending, Mode, Phase, Stage, Venue
from bot.bee.settings import drop_channel
from bot.config import Settings
from bot.core.timer import Timer
from bot.core.times import HOUR, SECOND
from bot.servers.settings import NO_SERVER
from bot.solver import Lexicon
from cogs.bee.controls import BeeControl
from cogs.bee.daily.posting import DailyPoster
from cogs.bee.delivery.history import RECENTLY, HistoryReader
from cogs.bee.delivery.messages import post_of
from cogs.bee.delivery.recaps import Recaps
from cogs.bee.delivery.runner import DELETED, VenueRunner
from cogs.bee.playing.idle import IdleDms
from cogs.bee.racing.lobbies import RaceRunner
from cogs.channels.access import Access
from cogs.channels.live import LiveMessages
from cogs.channels.membership import Membership
from cogs.channels.places import Place
from cogs.channels.posts import Posts
from cogs.ui.clock import now

listener = commands.Cog.listener

_AT_ONCE = 20
#: How often one of several processes looks for what the others have stored.
SYNC_SECONDS = 2
_PLAN, _RESUME = "check what is due", "catch up on channel"
_SYNC = "look for other processes' changes"


@dataclass(eq=False)
class Recovery(commands.Cog):
    """Wakes every venue that may be owed something. Waking one that is not does no harm."""

    games: Games
    runner: VenueRunner
    history: HistoryReader
    scoreboards: LiveMessages
    dailies: DailyPoster
    races: RaceRunner
    idle_dms: IdleDms
    recaps: Recaps
    posts: Posts
    access: Access
    membership: Membership
    timer: Timer
    settings: Settings

    def __post_init__(self) -> None:
        #: The stage and version of each venue that was owed work at the last look.
        self._owed_before: dict[int, tuple[Stage, int]] = {}
        #: Whether a DM with no game may hold words that were typed while the bot was away.
        self._idle_dms_are_unread = True
        self.timer.register(_PLAN, lambda _: self.plan())
        self.timer.register(_RESUME, self.runner.run_channel, at_once=_AT_ONCE)
        self.timer.register(_SYNC, self._sync)

    async def cog_load(self) -> None:
        """Load the games in use at start-up, and note what the last run may have left undone.

        That is guesses to read from history, answers to send, and posts that may be up but
        unrecorded.
        """
        await asyncio.to_thread(lambda: Lexicon.standard().index(Decks))
        await self.games.load(now())
        unanswered = await guessing.unanswered_by_venue(self.games.db)
        for venue in self.games.all_venues():
            guesses = unanswered.get(venue.id, [])
            self.history.mark_unread(venue, (guess for guess in guesses if not guess.token))
            for guess in guesses:
                if guess.token:
                    self.recaps.add(venue.id, guess)
            if venue.opened_id is None or venue.shown_version < venue.version:
                self.posts.may_exist(post_of(venue, BeeControl.GUESS))
            is_over = venue.game.phase is not Phase.RUNNING
            if is_over or self.dailies.has_later_daily(venue):
                self.posts.may_exist(post_of(venue, BeeControl.CARD))
        await self.races.load()
        if self.settings.share < 1:
            self.timer.set(_SYNC, seconds=SYNC_SECONDS)

    async def plan(self) -> None:
        """Resume the games that have work waiting, and schedule the next two hours' daily puzzles.

        This runs again every hour.
        """
        await self.games.drop_deleted()
        for venue in self.games.all_venues():
            if self.membership.can_reach(venue.server_id) and self._needs_resuming(venue):
                self.timer.set(_RESUME, venue.channel_id)
        self._owed_before = {}
        await self._show_outside_changes()
        if self._idle_dms_are_unread and self.membership.can_reach(NO_SERVER):
            self._idle_dms_are_unread = False
            await self.idle_dms.look_for_missed_words()
        await self.races.plan()
        await self.dailies.plan(until=now() + 2 * HOUR)
        self.timer.set(_PLAN, seconds=HOUR / SECOND)

    @listener()
    async def on_membership_change(self) -> None:
        """Resume waiting games and post due dailies, when a server may have become reachable."""
        self.timer.set(_PLAN)

    @listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """Have a shard's game channels searched for missed guesses when it starts a new session.

        Discord does not replay the messages that were sent between sessions.
        """
        if self.settings.shard_of(NO_SERVER) == shard_id:
            self._idle_dms_are_unread = True
        for venue in self.games.all_venues():
            if self.settings.shard_of(venue.server_id) == shard_id:
                self.history.mark_unread(venue)

    @listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        """Have a server's game channels searched for guesses that were missed during its outage."""
        for venue in self._venues_of(guild.id):
            self.history.mark_unread(venue)

    @listener()
    async def on_access_change(self, server_id: int) -> None:
        """Read a server's missed guesses when the bot may have been let back into a channel."""
        for venue in self._venues_of(server_id):
            self.history.mark_unread(venue)
            self.timer.set(_RESUME, venue.channel_id)
            self.scoreboards.update_soon(venue.id)

    @listener()
    async def on_channel_gone(self, place: Place) -> None:
        """End a deleted channel's games, pause its daily, and drop it from the allowed channels."""
        await self.runner.abandon(place, DELETED)
        await drop_channel(self.games.db, place.server_id, place.channel_id)

    @listener()
    async def on_house_words_change(self, server_id: int) -> None:
        """Redraw a server's scoreboards, and end any game whose last missing word was blocked."""
        for venue in self._venues_of(server_id):
            if venue.game.mode is Mode.TOGETHER and not (await self.games.state(venue.id)).missing:
                changed = await self.games.end(venue.game, Ending.QUEEN_BEE, now())
                self.runner.show_changes(changed)
        await self._show_outside_changes()

    def _venues_of(self, server_id: int) -> list[Venue]:
        """List the games in use in a server's channels, as a Venue for each. DMs are left out."""
        return [venue for venue in self.games.all_venues() if venue.server_id == server_id]

    def _needs_resuming(self, venue: Venue) -> bool:
        """Say whether a channel's game is timed, or may have missed guesses worth reading now."""
        last_message_id = self.access.last_message_id(venue)
        self.history.mark_read_if_quiet(venue, last_message_id)
        is_worth_reading = last_message_id is not None or now() - venue.game.active_at < RECENTLY
        return bool(venue.game.deadline) or (is_worth_reading and self.history.is_unread(venue.id))

    async def _sync(self, _: int) -> None:
        """Show the changes stored by the bot's other processes, and look again in a few seconds."""
        self.timer.set(_SYNC, seconds=SYNC_SECONDS)
        await self._show_outside_changes()

    async def _show_outside_changes(self) -> None:
        """Post or edit the messages of games that have changed in the database but not the cache.

        Discord sends all DMs to one bot process, so another may start or stop a game in a DM, and a
        guess in a DM may outdate the scoreboard of a server that another process runs.
        """
        owed = {
            venue.id: (venue.stage, venue.version)
            for venue in await self.games.owed_work()
            if self.membership.can_reach(venue.server_id)
        }
        news = [venue_id for venue_id, _ in owed.items() - self._owed_before.items()]
        self._owed_before = owed
        self.runner.show_changes(await self.games.refresh(news))
