"""Make each channel show its game: post the scoreboard, and keep it fresh and in view."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.bee import dms
from bot.bee.games import GameDeletedError, Games
from bot.bee.guessing import Turn
from bot.bee.pictures import draw_honeycomb
from bot.bee.rules.model import Game
from bot.bee.rules.progress import GameState
from bot.config import Settings
from bot.core.timer import Timer
from cogs.bee.names import Job
from cogs.bee.posts import SCOREBOARD, Posts
from cogs.bee.screens.scoreboard import scoreboard
from cogs.channels.limiter import Priority
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.errors import EXPECTED_ERRORS, log_failure
from cogs.ui.screen import Interaction, Screen, show_deferred

log = logging.getLogger(__name__)

#: After this many messages a scoreboard is well off a phone's screen.
BURIED_AFTER = 15
_SECONDS_BETWEEN_REPOSTS = 60


class Scoreboards:
    """A scoreboard is drawn from the database at the moment that it is sent."""

    def __init__(
        self, games: Games, posts: Posts, sender: Sender, timer: Timer, settings: Settings
    ) -> None:
        self._games, self._posts, self._sender, self._timer = games, posts, sender, timer
        self._delay, self._hears_chat = settings.edit_delay, settings.message_content
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._messages_since: Counter[int] = Counter()
        self._just_reposted: TTLCache[int, bool] = TTLCache(100_000, _SECONDS_BETWEEN_REPOSTS)
        timer.register(Job.EDIT, self._refresh)

    def count_message(self, game: Game, message_id: int) -> None:
        """Count a message under a game's scoreboard."""
        if message_id > (game.scoreboard_id or message_id):
            self._messages_since[game.id] += 1

    def after(self, turn: Turn) -> None:
        """Show what a guess changed, soon."""
        if turn.points or self._is_buried(turn.state.game.id):
            self.touch(turn.state.game.id)

    def touch(self, game_id: int) -> None:
        """Bring a scoreboard up to date soon. Changes that come close together become one edit."""
        self._timer.set_after_quiet(Job.EDIT, game_id, self._delay)

    def bring_down(self, game: Game) -> None:
        """Post the scoreboard again at the bottom of its channel."""
        self._messages_since[game.id] = BURIED_AFTER
        self._just_reposted.pop(game.id, None)
        self._timer.set(Job.EDIT, game.id)

    async def open(self, game: Game) -> None:
        """Post a game's first scoreboard, unless it is there already."""
        async with self._lock(game.id):
            state = await self._state(game.id)
            if state.game.scoreboard_id is None and not state.game.ending:
                screen = await self._with_picture(state)
                await self._adopt(
                    state.game, await self._posts.send(game, SCOREBOARD, screen, game.role_id)
                )

    async def present(self, game: Game, interaction: Interaction) -> None:
        """Answer a public interaction with the scoreboard, and remove the one before."""
        async with self._lock(game.id):
            if game.scoreboard_id:
                await self._games.mark_stale(game)  # so that a restart looks for the new one
            state = await self._state(game.id)
            self._posts.may_exist(game, SCOREBOARD)
            try:
                message = await show_deferred(interaction, await self._with_picture(state))
                await self._adopt(state.game, message.id)
            except EXPECTED_ERRORS as error:  # it may be up, and an apology would overwrite it
                log_failure(f"show the scoreboard of game {game.id}", error)
                self._timer.set(Job.POST, game.channel_id)
                self.touch(game.id)
                return
        await self._games.mark_shown(state)

    async def redraw(self, game: Game, interaction: Interaction) -> None:
        """Update the scoreboard whose button was pressed, picture and all."""
        async with self._lock(game.id):
            await show_deferred(interaction, await self._with_picture(await self._state(game.id)))

    async def retire(self, game: Game, last: Screen | None = None) -> None:
        """Stop updating an ended game's scoreboard, after any last change to it."""
        async with self._lock(game.id):
            state = await self._games.state(game.id)
            if last and state.game.scoreboard_id:
                with suppress(RefusedError):
                    await self._sender.edit(game, state.game.scoreboard_id, last)
            await self._games.mark_shown(state)

    async def _refresh(self, game_id: int) -> None:
        game = self._games.get(game_id)
        if game and not game.ending and self._is_buried(game_id):
            await self._games.mark_stale(game)
        with suppress(GameDeletedError):
            async with self._sender.reserve(Priority.EDIT):
                if self._lock(game_id).locked():  # its holder may need the turn, so give it up
                    self._timer.set(Job.EDIT, game_id, 0.1)
                    return
                async with self._lock(game_id):
                    state = await self._state(game_id)
                    is_shown = state.shown_version == state.version or await self._show(state)
            if is_shown or state.game.ending:
                await self._games.mark_shown(state)
            if state.game.ending:
                self._messages_since.pop(game_id, None)

    async def _show(self, state: GameState) -> bool:
        """Edit the scoreboard, or post it again if it is buried or Discord refuses the edit."""
        game = state.game
        if game.scoreboard_id is None:
            return False
        ways = [self._edit] if game.ending else [self._edit, self._repost]
        for way in reversed(ways) if self._is_buried(game.id) else ways:
            with suppress(RefusedError):
                await way(state)
                return True
        return False  # the game goes on through its buttons and /guess

    async def _edit(self, state: GameState) -> None:
        screen = await self._screen(state, None)
        await self._sender.edit(state.game, state.game.scoreboard_id or 0, screen)

    async def _repost(self, state: GameState) -> None:
        game, screen = state.game, await self._with_picture(state)
        self._just_reposted[game.id] = True
        await self._adopt(game, await self._posts.send(game, SCOREBOARD, screen))

    async def _state(self, game_id: int) -> GameState:
        """A game as it stands, with any scoreboard that was posted and never recorded."""
        state = await self._games.state(game_id)
        game = self._games.get(game_id) or state.game
        if found := await self._posts.find(game, SCOREBOARD):
            await self._adopt(game, found)
            state = await self._games.state(game_id)
        known = self._games.get(game_id) or state.game
        return replace(state, game=replace(state.game, scoreboard_id=known.scoreboard_id))

    async def _adopt(self, game: Game, message_id: int) -> None:
        # The old one goes first: once the new one is recorded, nothing remembers it.
        if game.scoreboard_id not in (None, message_id):
            await self._sender.delete(game, game.scoreboard_id or 0)
        self._messages_since.pop(game.id, None)
        try:
            await self._games.set_scoreboard(game, message_id)
        finally:
            self._posts.confirm(game, SCOREBOARD)
            self._timer.set(Job.SCORE, game.id)
        if game.scoreboard_id is None:
            log.info("Game %d started in channel %d", game.id, game.channel_id)

    async def _with_picture(self, state: GameState) -> Screen:
        picture = await asyncio.to_thread(draw_honeycomb, state.game.honeycomb)
        return await self._screen(state, picture)

    async def _screen(self, state: GameState, picture: bytes | None) -> Screen:
        dm = await dms.setting(self._games.db, state.game) if state.game.in_dm else None
        return scoreboard(state, picture, hears_chat=self._hears_chat, dm=dm)

    def _is_buried(self, game_id: int) -> bool:
        return self._messages_since[game_id] >= BURIED_AFTER and game_id not in self._just_reposted

    def _lock(self, game_id: int) -> asyncio.Lock:
        """Held while a game's scoreboard is being posted or edited."""
        return self._locks.setdefault(game_id, asyncio.Lock())
