"""Put a daily into a DM that has no game, when its player types one of that daily's words."""

from dataclasses import dataclass

import discord

from bot.bee.following import Following
from bot.bee.games import Games
from bot.bee.rules.model import Venue
from bot.bee.rules.reading import Shortcut, long_words, read_shortcut
from bot.core.timer import Timer
from cogs.bee.delivery.history import HistoryReader
from cogs.bee.delivery.runner import VenueRunner
from cogs.bee.reading import may_hold_guesses
from cogs.channels.places import dm_channel
from cogs.channels.sender import Sender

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
        """Open the daily that a DM's message is meant for, and return the DM's venue if it has one.

        That is a followed daily whose letters make one of its words. For a shortcut such as
        `score`, it is the newest followed daily.
        """
        if not may_hold_guesses(message) or message.attachments:
            return None
        player_id, words = message.author.id, long_words(message.content)
        dailies = await self.following.fitting(player_id, words)
        dailies.sort(key=lambda daily: not any(daily.home.game.honeycomb[0] in w for w in words))
        if not dailies and read_shortcut(message.content, None) not in (None, Shortcut.HELP):
            dailies = await self.following.dailies(player_id)
        if not dailies:
            return None
        for venue in await self.following.take_up(
            dailies[0].home.game, player_id, message.channel.id
        ):
            self.history.mark_unread(venue)
            self.runner.wake(venue)
        return self.games.playing_in(message.channel.id)

    async def look_for_missed_words(self, since: int) -> None:
        """Have each DM read that has no game, and in which a daily has closed since a moment."""
        for player_id, channel_id in (await self.following.recent_dms(since)).items():
            if not self.games.venues_in(channel_id):
                self._unread[player_id] = channel_id
                self.timer.set(_READ, player_id)

    async def _read(self, player_id: int) -> None:
        """Read what a player has sent since their dailies were posted, until one is taken up."""
        if dailies := await self.following.dailies(player_id):
            first_post_id = min(daily.home.opened_id or 0 for daily in dailies)
            after_id = max(first_post_id, await self.following.last_seen_id(player_id))
            async for message in self.sender.history(dm_channel(self._unread[player_id]), after_id):
                if await self.take_up(message):
                    break
