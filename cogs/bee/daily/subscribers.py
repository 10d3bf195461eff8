"""Send each daily to the DMs of those who asked for it, after its post and a few at a time."""

from dataclasses import dataclass

from bot.bee import dms
from bot.bee.games import Games
from bot.bee.rules.model import OwedDaily, Stage
from bot.core.timer import RETRY_SECONDS, Timer
from bot.core.times import HOUR
from cogs.bee.controls import BeeControl
from cogs.bee.delivery.messages import post_of
from cogs.bee.delivery.runner import VenueRunner
from cogs.channels.membership import Membership
from cogs.channels.posts import Posts
from cogs.channels.sender import Sender
from cogs.ui.clock import now, time_of
from cogs.ui.cooldowns import Cooldowns

#: Discord refuses a bot that writes to a few dozen DMs at once.
DMS_AT_ONCE, SECONDS_BETWEEN_BATCHES = 15, 15
_SEND = "send the daily DMs"


def dm_pace() -> Cooldowns:
    """Make the rate limit that the daily DMs and the streak reminders share.

    It is one allowance for the whole bot process, so callers all use the key 0.
    """
    return Cooldowns(DMS_AT_ONCE, SECONDS_BETWEEN_BATCHES - 1)


@dataclass
class SubscriberDms:
    """Sends the daily DMs of all servers, at one pace for the whole process."""

    games: Games
    runner: VenueRunner
    posts: Posts
    sender: Sender
    membership: Membership
    pace: Cooldowns
    timer: Timer

    def __post_init__(self) -> None:
        self._started_at = now()
        self.timer.register(_SEND, self._send_all)

    def wake(self) -> None:
        """Start sending, in the background, the dailies that subscribers have yet to get by DM."""
        self.timer.set(_SEND)

    async def _send_all(self, _: int) -> None:
        """Send subscribers the daily puzzles that they have yet to get by DM.

        Once the bot's own rate limit or Discord allows no more, the rest are scheduled for later.
        """
        for owed in await dms.owed_dailies(self.games.db):
            if not self.membership.can_reach(owed.server_id):
                continue
            # The server's own post comes first, and so does the end of a race in that DM.
            if owed.post_id is None or self._is_racing(owed.channel_id):
                self.timer.set(_SEND, seconds=RETRY_SECONDS)
            elif not (self.pace.spend(0) and await self._send(owed)):
                self.timer.set(_SEND, seconds=SECONDS_BETWEEN_BATCHES)
                return

    def _is_racing(self, channel_id: int) -> bool:
        """Say whether a DM is playing a timed game that ends within the hour."""
        venue = self.games.playing_in(channel_id)
        deadline = venue.game.deadline if venue else None
        return deadline is not None and deadline < now() + HOUR

    async def _send(self, owed: OwedDaily) -> bool:
        """Send one subscriber a daily, or end their subscription if they have left its server.

        Return False if Discord has put the DM off. It is then tried again in the background.
        """
        # The gateway tells of no departures without a privileged intent, so ask.
        if await self.sender.has_left(owed.server_id, owed.player_id):
            await dms.unsubscribe(self.games.db, owed.player_id, owed.server_id)
            return True
        for venue in await dms.send_daily(self.games, owed):
            # A database that was restored may not know of a DM that an earlier process sent.
            if venue.is_playing and time_of(owed.post_id or 0) <= self._started_at:
                self.posts.may_exist(post_of(venue, BeeControl.GUESS))
        await self.runner.run_channel(owed.channel_id)
        playing = self.games.playing_in(owed.channel_id)
        return playing is None or playing.stage is Stage.OPEN
