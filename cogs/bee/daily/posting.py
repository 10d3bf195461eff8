"""Post each server's daily puzzle when it is due."""

from dataclasses import dataclass

from discord.ext import commands

from bot.bee.dailies import roll_over
from bot.bee.games import Games
from bot.bee.rules.model import Venue
from bot.bee.rules.schedule import Schedule, is_too_far_off
from bot.bee.schedules import Schedules
from bot.core.timer import Timer
from bot.core.times import SECOND
from bot.servers.announcements import Announcements
from cogs.bee.controls import BeeControl
from cogs.bee.daily.reminding import ReminderDms
from cogs.bee.daily.subscribers import SubscriberDms
from cogs.bee.delivery.runner import DELETED, MAY_NOT_POST, VenueRunner
from cogs.bee.playing.idle import IdleDms
from cogs.channels.access import Access
from cogs.channels.membership import Membership
from cogs.ui.clock import now
from cogs.ui.controls import handles
from cogs.ui.options import server_id
from cogs.ui.screen import Interaction, defer_reply, show

_POST = "post the daily of server"
#: When thousands are due, each game is ended only just before its reveal can be posted.
_AT_ONCE = 20


@dataclass(eq=False)
class DailyPoster(commands.Cog):
    """Waits for each schedule's hour, then turns yesterday's daily into today's."""

    runner: VenueRunner
    games: Games
    schedules: Schedules
    subscribers: SubscriberDms
    reminders: ReminderDms
    idle_dms: IdleDms
    announcements: Announcements
    access: Access
    membership: Membership
    timer: Timer

    def __post_init__(self) -> None:
        self.timer.register(_POST, self._post_if_due, at_once=_AT_ONCE)

    async def plan(self, until: int) -> None:
        """Start the posting job of each server whose daily puzzle is due by the time `until`.

        Subscribers who have yet to get a running daily by DM are sent it too, and so are the
        reminders that are due.
        """
        for server, next_at in await self.schedules.upcoming():
            needs_a_look = next_at <= until or is_too_far_off(next_at, now())
            if needs_a_look and self.membership.can_reach(server):
                self.timer.set(_POST, server)
        self.subscribers.wake()
        self.reminders.wake()

    def has_later_daily(self, venue: Venue) -> bool:
        """Say whether a channel's game is a daily whose server has since posted a later one.

        The record of those posts is kept outside the database, so this holds even after an old
        backup is restored.
        """
        day = venue.game.day
        return day is not None and self.announcements.has_later(venue.server_id, day)

    @commands.Cog.listener()
    async def on_schedule_change(self, server_id: int) -> None:
        """Post a server's daily or wait for its new hour, after its schedule was changed.

        The running daily's scoreboards are redrawn, in the server and in its players' DMs, to show
        when it now ends.
        """
        self.timer.set(_POST, server_id)
        self.reminders.wake()
        showing_daily = [
            venue.id
            for venue in self.games.all_venues()
            if venue.game.server_id == server_id and venue.game.is_daily
        ]
        self.runner.show_changes(await self.games.mark_stale(showing_daily))

    @handles(BeeControl.RESUME_DAILY)
    async def resume_daily(self, interaction: Interaction) -> None:
        """Start a daily again that paused for want of players. Anybody may press this."""
        await defer_reply(interaction)
        await self.schedules.post_now(server_id(interaction), now(), only_to_resume=True)
        self.timer.set(_POST, server_id(interaction))
        await show(interaction, "The daily is back, and today's puzzle is on its way.")

    async def _post_if_due(self, server_id: int) -> None:
        """Post a server's daily if its time has come, and then wait for the next."""
        schedule = await self.schedules.get(server_id)
        if schedule is None or schedule.paused or not self.membership.can_reach(server_id):
            return
        if schedule.next_at <= now() or is_too_far_off(schedule.next_at, now()):
            await self._post(schedule)
            schedule = await self.schedules.get(server_id)
        if schedule and not schedule.paused:
            self.timer.set(_POST, server_id, (schedule.next_at - now()) / SECOND)

    async def _post(self, schedule: Schedule) -> None:
        """End a server's last daily, start and post the new one, and send it to subscribers.

        If the channel is gone or the bot may not post there, the schedule is paused instead.
        """
        self.access.reconsider(schedule.server_id)
        last_message_id = self.access.last_message_id(schedule)
        if last_message_id is None:
            await self.runner.abandon(schedule, DELETED)
        elif not self.access.can_post(schedule):
            await self.runner.pause_daily(schedule, MAY_NOT_POST)
        else:
            await self.idle_dms.catch_up(schedule.server_id)
            changed = await roll_over(
                self.games, self.announcements, schedule, last_message_id, now()
            )
            self.runner.show_changes(v for v in changed if v.channel_id != schedule.channel_id)
            await self.runner.run_channel(schedule.channel_id)
            self.subscribers.wake()
