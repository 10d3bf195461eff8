"""Make each channel show its game: post the scoreboard, keep it fresh, and post the reveal."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import discord

from bot.bee.guessing import Turn
from bot.bee.pictures import draw_honeycomb
from bot.bee.rules.model import Ending, Game
from bot.bee.rules.progress import GameState
from bot.core.limits import Locks
from cogs.bee.screens import reveal, scoreboard, verdicts
from cogs.channels.outlet import ChannelGoneError, ForbiddenError
from cogs.channels.places import Place
from cogs.ui.actions import Act, custom_id
from cogs.ui.errors import MISHAPS
from cogs.ui.feature import now
from cogs.ui.screen import Interaction, Screen, show

if TYPE_CHECKING:
    from bot.client import Wordhive

log = logging.getLogger(__name__)

#: After this many messages a scoreboard is well off a phone's screen.
BURIED_AFTER = 15
_SECONDS_BETWEEN_REPOSTS = 60
#: While guesses keep coming, an edit is put off at most this many delays.
_MOST_DELAYS = 4
# The message is deleted, too old to edit again, or in an archived thread.
_POST_AGAIN = (10008, 30046, 50083)


@dataclass
class _Stale:
    """A scoreboard that is waiting for its edit."""

    touched: bool = False
    cheers: dict[str, str] = field(default_factory=dict)


class Scoreboards:
    """The messages that belong to games."""

    def __init__(self, bot: "Wordhive") -> None:
        self._bot = bot
        #: Held while a channel's scoreboard is being posted or edited.
        self.lock = Locks()
        self._stale: dict[int, _Stale] = {}
        self._messages_since: Counter[int] = Counter()
        self._reposted_at: dict[int, float] = {}
        #: Games whose first scoreboard or reveal may have been posted without being recorded.
        self._doubtful: set[int] = set()
        self._failed: set[int] = set()

    def doubt(self, games: Iterable[Game]) -> None:
        """Look in the channel before posting what these games are owed."""
        self._doubtful.update(game.id for game in games if is_owed(game))

    def pushed_up(self, game: Game, message_id: int) -> None:
        """Count a message under a game's scoreboard."""
        if message_id > (game.scoreboard_id or message_id):
            self._messages_since[game.id] += 1

    def after(self, turn: Turn, *, cheer: bool) -> None:
        """Show what a guess changed, soon."""
        game = turn.state.game
        if turn.points or self._is_buried(game):
            self.touch(game)
        if cheer and turn.points:
            self._stale[game.id].cheers |= verdicts.cheers(turn)

    def touch(self, game: Game) -> None:
        """Mark a scoreboard stale. Changes that come close together become one edit."""
        if game.id in self._stale:
            self._stale[game.id].touched = True
        else:
            self._stale[game.id] = _Stale()
            self._bot.spawn(self._wait_for_quiet(game), "wait to update a scoreboard")

    def touch_if_failed(self, game: Game) -> None:
        """Try a failed edit again. What is owed has its own way of being retried."""
        if game.id in self._failed and not is_owed(game):
            self._failed.discard(game.id)
            self.touch(game)

    async def present(self, game: Game, interaction: Interaction) -> None:
        """Answer a public interaction with the scoreboard, and remove the one before."""
        async with self.lock(game.channel_id):
            state = await self._bot.games.state(game.id)
            screen = self._bot.outlet.fitted(game, await self._with_picture(state))
            try:
                message = await interaction.edit_original_response(**screen.to_edit())
            except MISHAPS:
                self.doubt([game])
                self._bot.alarm.retry()
                raise
            interaction.extras.pop("thinking", None)
            await self._adopt(self._bot.games.get(game.id) or game, message.id)

    async def redraw(self, game: Game, interaction: Interaction) -> None:
        """Update the scoreboard whose button was pressed, picture and all."""
        async with self.lock(game.channel_id):
            screen = await self._with_picture(await self._bot.games.state(game.id))
            await show(interaction, self._bot.outlet.fitted(game, screen))

    async def bring_down(self, game: Game) -> None:
        """Post the scoreboard again at the bottom of its channel."""
        self._messages_since[game.id] = BURIED_AFTER
        self._reposted_at.pop(game.id, None)
        await self.refresh(game)

    async def refresh(
        self,
        game: Game,
        *,
        only_if_owed: bool = False,
        asker: Interaction | None = None,
    ) -> None:
        """Post or edit whatever the game needs now. Where the bot may not, it answers `asker`."""
        async with self.lock(game.channel_id):
            current = self._bot.games.get(game.id)
            if current is None or (only_if_owed and not is_owed(current)):
                return
            state = replace(await self._bot.games.state(game.id), game=current)
            try:
                if current.ending:
                    await self._close(state, asker)
                elif current.scoreboard_id is None:
                    await self._open(state)
                else:
                    await self._update(state, current.scoreboard_id)
            except ChannelGoneError:
                await self.abandon(game, "the channel was deleted")
            except MISHAPS:
                self._failed.add(game.id)
                self._bot.alarm.retry()
                raise

    async def abandon(self, place: Place, reason: str) -> None:
        """A channel can't be used: end its games with their finds kept, and pause its daily."""
        for game in self._bot.games.open_games(place.server_id):
            if game.channel_id == place.channel_id:
                await self._bot.games.end(game, Ending.CHANNEL_GONE, now())
                await self._finish(game)
        await self.pause_daily(place, reason)

    async def pause_daily(self, place: Place, reason: str) -> None:
        """Stop a schedule that posts in a channel, and say so."""
        if await self._bot.dailies.pause(place.server_id, place.channel_id, reason):
            text = f"The daily puzzle in <#{place.channel_id}> is paused, because {reason}."
            await self._bot.notices.tell(place, f"{text} Use `/settings daily` to start it again.")

    async def _wait_for_quiet(self, game: Game) -> None:
        stale = self._stale[game.id]
        for _ in range(_MOST_DELAYS):
            stale.touched = False
            await asyncio.sleep(self._bot.settings.edit_delay)
            if not stale.touched:
                break
        what = f"update the scoreboard of game {game.id}"
        self._bot.spawn_when_free(1 + bool(stale.cheers), lambda: self._flush(game), what)

    async def _flush(self, game: Game) -> None:
        async with self.lock(game.channel_id):  # keep merging until an earlier edit is done
            stale = self._stale.pop(game.id)
        if text := verdicts.cheer_text(stale.cheers):
            with suppress(ForbiddenError, *MISHAPS):
                await self._bot.outlet.send(game, Screen(text))
        await self.refresh(game)

    async def _open(self, state: GameState) -> None:
        game, screen = state.game, await self._with_picture(state)
        schedule = await self._bot.dailies.get(game.server_id) if game.day else None
        role = schedule.role_id if schedule else None
        if role:
            mention = "@everyone" if role == game.server_id else f"<@&{role}>"
            screen = replace(screen, text=f"{mention} Today's puzzle is here.")
        try:
            message_id = await self._post_once(game, screen, Act.GUESS, role)
        except ChannelGoneError:
            raise
        except ForbiddenError:
            await self.abandon(game, "I may not post there")
        else:
            await self._adopt(game, message_id)

    async def _update(self, state: GameState, message_id: int) -> None:
        game, outlet = state.game, self._bot.outlet
        try:
            if not (self._is_buried(game) and outlet.can_post(game)):
                screen = self._screen(state)
                try:
                    await outlet.edit(game, message_id, screen)
                except discord.HTTPException as error:
                    if error.code not in _POST_AGAIN:
                        raise
                else:
                    return
            self._reposted_at[game.id] = time.monotonic()
            message = await outlet.send(game, await self._with_picture(state))
            await self._adopt(game, message.id)
        except ChannelGoneError:
            raise
        except ForbiddenError:
            pass  # the game goes on through its buttons and /guess

    async def _close(self, state: GameState, asker: Interaction | None) -> None:
        game, final = state.game, self._screen(state)
        if game.opened_id is not None:
            try:
                await self._post_once(game, reveal.reveal(state), Act.CARD)
            except ChannelGoneError:
                raise
            except ForbiddenError:
                if asker:
                    await asker.followup.send(**reveal.reveal(state).to_send())
                else:
                    final = reveal.reveal(state)  # editing needs no permission to post
        await self._finish(game)
        if game.scoreboard_id:
            with suppress(ForbiddenError, discord.HTTPException):
                await self._bot.outlet.edit(game, game.scoreboard_id, final)

    async def _finish(self, game: Game) -> None:
        self._messages_since.pop(game.id, None)
        self._reposted_at.pop(game.id, None)
        self._failed.discard(game.id)
        await self._bot.games.revealed(game)
        log.info("Game %d in channel %d is over", game.id, game.channel_id)

    async def _post_once(
        self,
        game: Game,
        screen: Screen,
        first_button: Act,
        role: int | None = None,
    ) -> int:
        """Post a message that must not appear twice, even if the bot died just after sending it.

        The nonce covers a few minutes. After that the message is known by its first button.
        """
        marker = custom_id(first_button, game.id)
        if game.id in self._doubtful:
            async for message in self._bot.outlet.history(game, 100):
                if message.author == self._bot.user and _first_button(message) == marker:
                    self._doubtful.discard(game.id)
                    return message.id
        self._doubtful.add(game.id)
        nonce = f"{first_button[0]}{game.id:x}-{game.channel_id:x}"[:25]
        try:
            message = await self._bot.outlet.send(game, screen, nonce=nonce, ping_role=role)
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            log.warning("Discord will not take a post for game %d: %s", game.id, error)
            raise ForbiddenError from error
        self._doubtful.discard(game.id)
        return message.id

    async def _adopt(self, game: Game, message_id: int) -> None:
        self._messages_since.pop(game.id, None)
        await self._bot.games.shown(game, message_id)
        if game.scoreboard_id is None:
            log.info("Game %d started in channel %d", game.id, game.channel_id)
        elif game.scoreboard_id != message_id:
            await self._bot.outlet.delete(game, game.scoreboard_id)

    async def _with_picture(self, state: GameState) -> Screen:
        picture = await self._bot.workers.quick(lambda: draw_honeycomb(state.game.honeycomb))
        return self._screen(state, picture)

    def _screen(self, state: GameState, picture: bytes | None = None) -> Screen:
        return scoreboard.scoreboard(state, picture, hears_chat=self._bot.settings.message_content)

    def _is_buried(self, game: Game) -> bool:
        last = self._reposted_at.get(game.id)
        rested = last is None or time.monotonic() - last >= _SECONDS_BETWEEN_REPOSTS
        return rested and self._messages_since[game.id] >= BURIED_AFTER


def is_owed(game: Game) -> bool:
    """Whether an open game still needs its first scoreboard, or its reveal."""
    return game.scoreboard_id is None or game.ending is not None


def _first_button(message: discord.Message) -> str | None:
    row = message.components[0] if message.components else None
    return row.children[0].custom_id if isinstance(row, discord.ActionRow) else None
