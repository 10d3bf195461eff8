"""Put a daily into a DM that has no game, when its player types one of that daily's words."""

import asyncio
from dataclasses import dataclass

import discord

from bot.bee.following import Following
from bot.bee.games import Games
from bot.bee.rules.model import Venue
from bot.bee.rules.reading import Shortcut, long_words, read_shortcut
from bot.core.timer import Timer
from cogs.bee.delivery.history import RECENTLY, HistoryReader
from cogs.bee.delivery.runner import VenueRunner
from cogs.bee.reading import may_hold_guesses
from cogs.channels.places import dm_channel
from cogs.channels.sender import Sender
from cogs.ui.clock import now
from cogs.ui.screen import Interaction, defer_reply

_READ = "look for a daily's words in the DM of player"
_AT_ONCE = 5


@dataclass
class IdleDms:
    """Opens a followed daily in a DM, for a word that is typed now or was typed while away."""

    games: Games
    following: Following
    runner: VenueRunner
    history: HistoryReader
    sender: Sender
    timer: Timer

    def __post_init__(self) -> None:
        #: Each player whose DM is to be read, with that DM's id.
        self._unread: dict[int, int] = {}
        self.timer.register(_READ, self._read, at_once=_AT_ONCE)

    async def take_up(self, message: discord.Message) -> Venue | None:
        """Open, in a DM with no game, the running daily that a message there is meant for.

        That is one of the player's dailies whose letters make a word of the message, or their
        newest for a command word such as `score`. Return the game that the DM now plays, or None.
        """
        if not may_hold_guesses(message) or message.attachments:
            return None
        wants_any = read_shortcut(message.content, None) not in (None, Shortcut.HELP)
        words = long_words(message.content)
        return await self._open(message.author.id, message.channel.id, words, or_any=wants_any)

    async def take_up_for(self, interaction: Interaction, text: str = "") -> None:
        """Open one of a player's running dailies, if they ran /guess or /hint in a DM with no game.

        The interaction is then deferred. A daily that has the letters of `text` is preferred.
        """
        channel_id = interaction.channel_id or 0
        if interaction.guild_id is None and self.games.playing_in(channel_id) is None:
            await defer_reply(interaction)
            await self._open(interaction.user.id, channel_id, long_words(text), or_any=True)
            await self.runner.run_channel(channel_id)

    async def _open(
        self, player_id: int, channel_id: int, words: list[str], *, or_any: bool
    ) -> Venue | None:
        """Open, in a DM that has no game, the player's running daily that some words fit.

        With `or_any`, their newest daily will do when the words fit none. Return the game that the
        DM now plays, or None.
        """
        if playing := self.games.playing_in(channel_id):  # then an older message has been edited
            return playing
        dailies = [daily.home.game for daily in await self.following.fitting(player_id, words)]
        dailies.sort(key=lambda game: not any(game.honeycomb[0] in word for word in words))
        if or_any and not dailies:
            dailies = [daily.home.game for daily in await self.following.dailies(player_id)]
        if not dailies:
            return None
        for venue in await self.following.take_up(dailies[0], player_id, channel_id):
            self.history.mark_unread(venue)
            self.runner.wake(venue)
        return self.games.playing_in(channel_id)

    async def look_for_missed_words(self) -> None:
        """Have idle DMs searched for a daily's words that were typed while the bot was away.

        They are the DMs that have no game now, and have played a daily in the last week.
        """
        for player_id, channel_id in (await self.following.recent_dms(now() - RECENTLY)).items():
            if not self.games.venues_in(channel_id):
                self._unread[player_id] = channel_id
                self.timer.set(_READ, player_id)

    async def catch_up(self, server_id: int) -> None:
        """Score the guesses waiting in the DMs of a server's recent players, before its daily ends.

        Such a DM may be idle or playing another game, so ending the daily would not look there.
        Only a DM that may hold a guess is waited for, which is seldom any unless the bot was away.
        """
        dms = await self.following.recent_dms(now() - RECENTLY, server_id)
        room = asyncio.Semaphore(_AT_ONCE)

        async def score_waiting(player_id: int, channel_id: int) -> None:
            """Read one DM if it is unread, and score the guesses that wait there."""
            async with room:
                if player_id in self._unread:
                    await self.timer.run_or_log(_READ, player_id)
                await self.runner.run_channel(channel_id)

        async with asyncio.TaskGroup() as group:
            for player_id, channel_id in dms.items():
                if player_id in self._unread or self.runner.may_have_guesses(channel_id):
                    group.create_task(score_waiting(player_id, channel_id))

    async def _read(self, player_id: int) -> None:
        """Search a player's idle DM for a word of a running daily, and open that daily if found.

        Only the messages that the bot has not seen, since those dailies were posted, are read.
        """
        first_post_id = await self.following.first_post_id(player_id)
        if first_post_id and player_id in self._unread:
            after_id = max(first_post_id, await self.following.last_seen_id(player_id))
            async for message in self.sender.history(dm_channel(self._unread[player_id]), after_id):
                if await self.take_up(message):
                    break
        self._unread.pop(player_id, None)
