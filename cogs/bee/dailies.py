"""Post each server's daily puzzle when it is due."""

import asyncio
from itertools import compress

from bot.bee.dailies import roll_over
from bot.bee.dms import unsubscribe
from bot.bee.games import Games
from bot.bee.rules.house import HouseWords
from bot.bee.rules.schedule import FURTHEST_POST
from bot.bee.schedules import DAILY, Schedules
from bot.bee.store import subscriptions
from bot.core.timer import Timer
from cogs.bee.endings import DELETED, MAY_NOT_POST, Endings
from cogs.channels.access import Access
from cogs.channels.membership import Membership
from cogs.channels.sender import Sender
from cogs.ui.clock import now

#: When thousands are due, each game is ended only just before its reveal can be posted.
_AT_ONCE = 20


class Dailies:
    """The timer's job for a schedule."""

    def __init__(
        self,
        games: Games,
        schedules: Schedules,
        hosts_words: HouseWords,
        endings: Endings,
        access: Access,
        sender: Sender,
        membership: Membership,
        timer: Timer,
    ) -> None:
        self._games, self._schedules, self._hosts_words = games, schedules, hosts_words
        self._endings, self._access, self._membership = endings, access, membership
        self._sender = sender
        timer.register(DAILY, self._post, at_once=_AT_ONCE)

    async def plan(self, until: int) -> None:
        """Set the timer for the posts that are due by a time, and for those of a wrong clock."""
        moment = now()
        for server_id, next_at in await self._schedules.upcoming():
            is_wrong = next_at > moment + FURTHEST_POST
            if (next_at <= until or is_wrong) and self._membership.can_reach(server_id):
                self._schedules.wake_for(server_id, moment if is_wrong else next_at, moment)

    async def _post(self, server_id: int) -> None:
        schedule = await self._schedules.get(server_id)
        if schedule is None or schedule.paused or not self._membership.can_reach(server_id):
            return
        if now() < schedule.next_at <= now() + FURTHEST_POST:
            self._schedules.wake_for(server_id, schedule.next_at, now())
            return
        self._access.reconsider(server_id)
        last_message_id = self._access.last_message_id(schedule)
        if last_message_id is None:
            await self._endings.abandon(schedule, DELETED)
        elif not self._access.can_post(schedule):
            await self._endings.pause_daily(schedule, MAY_NOT_POST)
        else:
            await self._drop_leavers(server_id)
            rolled = await roll_over(
                self._games, schedule, self._hosts_words, last_message_id, now()
            )
            self._schedules.wake_for(server_id, rolled.next_at, now())
            await self._endings.close_and_open(rolled.ended, rolled.started)
            self._endings.post_in_dms(rolled.sent)

    async def _drop_leavers(self, server_id: int) -> None:
        """The gateway tells of no departures without a privileged intent, so ask."""
        ids = [id_ for id_, *_ in await subscriptions.of_server(self._games.db.reader, server_id)]
        left = await asyncio.gather(*(self._sender.has_left(server_id, id_) for id_ in ids))
        for player_id in compress(ids, left):
            await unsubscribe(self._games.db, player_id, server_id)
