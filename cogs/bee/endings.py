"""The one way that a game closes, whether End, its deadline, a daily or Queen Bee ended it."""

import logging
from collections.abc import Iterable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.bee import dms
from bot.bee.games import GameDeletedError, Games
from bot.bee.rules.model import Ending, Game
from bot.bee.rules.progress import GameState
from bot.bee.schedules import Schedules
from bot.bee.settings import drop_channel
from bot.bee.standing import group_record
from bot.bee.store import seats
from bot.core.timer import Timer
from bot.core.times import SECOND
from cogs.bee.intake import Intake
from cogs.bee.names import Job
from cogs.bee.posts import REVEAL, Posts
from cogs.bee.scoreboards import Scoreboards
from cogs.bee.screens.reveal import morning_post, reveal
from cogs.channels.limiter import Priority
from cogs.channels.notices import Notices
from cogs.channels.places import Channel, Place
from cogs.channels.refusals import Code, RefusedError
from cogs.channels.sender import Sender
from cogs.ui.clock import now
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)
listener = commands.Cog.listener

DELETED, MAY_NOT_POST = "the channel was deleted", "I may not post there"


class Endings(commands.Cog):
    """Closes a channel's ended games, and then opens the one that follows them."""

    def __init__(
        self,
        games: Games,
        schedules: Schedules,
        intake: Intake,
        scoreboards: Scoreboards,
        posts: Posts,
        sender: Sender,
        notices: Notices,
        timer: Timer,
        *,
        has_dms: bool,
    ) -> None:
        self._games, self._schedules, self._intake = games, schedules, intake
        self._scoreboards, self._posts, self._sender = scoreboards, posts, sender
        self._notices, self._timer, self._has_dms = notices, timer, has_dms
        timer.register(Job.POST, self._post_owed)
        timer.register(Job.TIME_UP, self._time_up)

    def watch_deadline(self, game: Game) -> None:
        """End a timed round on time."""
        if game.deadline and not game.ending:
            self._timer.set(Job.TIME_UP, game.id, (game.deadline - now()) / SECOND)

    async def end(self, game: Game, ending: Ending, at: int) -> None:
        """End a game as of a moment, and begin to close it."""
        await self._games.end(game, ending, at)
        self._intake.read_history_first(game)  # the gateway may be late with the last guesses
        self._timer.set(Job.POST, game.channel_id)

    async def close_and_open(self, ended: list[Game], started: Game | None) -> None:
        """Close games that a transaction has ended, and open the one that it started."""
        for game in ended:
            self._intake.read_history_first(game)
            if not started or game.channel_id != started.channel_id:
                self._timer.set(Job.POST, game.channel_id)
        if started:
            await self._timer.run_or_log(Job.POST, started.channel_id)

    def post_in_dms(self, changed: Iterable[Game]) -> None:
        """Show what a transaction has done to games in DMs, unless another process has those."""
        for game in changed if self._has_dms else ():
            self._timer.set(Job.POST, game.channel_id)
            self._scoreboards.touch(game.id)

    async def abandon(self, place: Place, reason: str) -> None:
        """A channel can't be used: end its games with their finds kept, and pause its daily."""
        for game in self._games.in_channel(place.channel_id):
            await self._games.end(game, Ending.CHANNEL_GONE, now())
            await self._scoreboards.retire(game)
            await self._finish(game)
            if game.in_dm:
                await dms.unsubscribe(self._games.db, game.server_id)
        await self.pause_daily(place, reason)

    async def pause_daily(self, place: Place, reason: str) -> None:
        """Stop a schedule that posts in a channel, and say so."""
        if await self._schedules.pause(place.server_id, place.channel_id, reason):
            text = f"The daily puzzle in <#{place.channel_id}> is paused, because {reason}."
            self._notices.tell(place, f"{text} Use `/settings daily` to start it again.")

    @listener()
    async def on_channel_gone(self, place: Place) -> None:
        """Games and a schedule go with their channel."""
        await self.abandon(place, DELETED)
        await drop_channel(self._games.db, place.server_id, place.channel_id)

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """The gateway says that a channel has gone."""
        await self.on_channel_gone(Channel(channel.guild.id, channel.id))

    @listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """The gateway says that a thread has gone."""
        await self.on_channel_gone(Channel(event.guild_id, event.thread_id))

    async def _time_up(self, game_id: int) -> None:
        if (game := self._games.get(game_id)) and game.deadline and not game.ending:
            await self.end(game, Ending.TIME_UP, game.deadline)

    async def _post_owed(self, channel_id: int) -> None:
        """Oldest first, so that yesterday's reveal comes before today's puzzle."""
        await self._games.reload_dm(channel_id)
        for game in self._games.in_channel(channel_id):
            with suppress(GameDeletedError):
                if game.opened_id is None:
                    await self._open(game)
                if (current := self._games.get(game.id)) and current.ending:
                    await self._close(current)

    async def _open(self, game: Game) -> None:
        try:
            self.watch_deadline(game)
            await self._scoreboards.open(game)
        except RefusedError as error:
            if error.code != Code.UNKNOWN_CHANNEL:  # which has its own event
                await self.abandon(game, MAY_NOT_POST)

    async def _close(self, game: Game) -> None:
        if game.opened_id is not None:
            await self._intake.drain(game)
            if not game.is_typed:
                for linked in await seats.linked_to(self._games.db.reader, game.id):
                    await self._timer.run_or_log(Job.SCORE, linked.id)
            # A linked game closes with an edit, since its player has asked for no message.
            if game.shows_answers and not game.is_linked:
                if not await self._posts.find(game, REVEAL):
                    await self._reveal(game)
                await self._intake.drain_once_more(game)
        await self._finish(game)
        self._scoreboards.touch(game.id)

    async def _reveal(self, game: Game) -> None:
        try:
            async with self._sender.reserve(Priority.POST):  # so that it has the last-minute finds
                screen = await self._reveal_screen(await self._games.state(game.id))
                await self._posts.send(game, REVEAL, screen)
        except RefusedError:
            await self._scoreboards.retire(game, screen)  # editing needs no permission to post

    async def _reveal_screen(self, state: GameState) -> Screen:
        game = state.game
        if game.in_dm or game.day is None:
            return reveal(state)
        return morning_post(state, await group_record(self._games.db, game, game.day))

    async def _finish(self, game: Game) -> None:
        if not game.is_typed:
            self.post_in_dms(await dms.end_linked(self._games.db, game, now()))
        self._posts.confirm(game, REVEAL)
        await self._games.revealed(game)
        self._timer.set(Job.SCORE, game.id)  # to turn away any guess that is still in line
        log.info("Game %d in channel %d is over", game.id, game.channel_id)
