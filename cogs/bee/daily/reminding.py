"""Send the reminders of streaks that are at risk, and let players ask for them."""

from contextlib import suppress
from dataclasses import dataclass

from discord.ext import commands

from bot.bee.games import GameDeletedError, Games
from bot.bee.reminders import NOTICE, Reminders
from bot.bee.rules.model import EVERYBODY
from bot.bee.store.reminders import PendingReminder
from bot.core.timer import Timer
from bot.core.times import HOUR, SECOND
from cogs.bee.controls import BeeControl
from cogs.bee.daily.subscribers import SECONDS_BETWEEN_BATCHES
from cogs.bee.screens.dm import reminder
from cogs.channels.live import LiveMessages
from cogs.channels.membership import Membership
from cogs.channels.places import dm_channel
from cogs.channels.posts import Post, Posts
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.clock import last_id_before, now
from cogs.ui.controls import custom_id, handles
from cogs.ui.cooldowns import Cooldowns
from cogs.ui.errors import DISCORD_ERRORS, log_failure
from cogs.ui.screen import Interaction, defer_update

_SEND = "send the reminders"


@dataclass(eq=False)
class ReminderDms(commands.Cog):
    """Sends the reminders of all servers. `pace` is shared with the daily DMs."""

    games: Games
    reminders: Reminders
    scoreboards: LiveMessages
    posts: Posts
    sender: Sender
    membership: Membership
    pace: Cooldowns
    timer: Timer

    def __post_init__(self) -> None:
        self._started_at = now()
        self.timer.register(_SEND, self._send_all)

    def wake(self) -> None:
        """Send whichever reminders are due, in the background, and wait for the next."""
        self.timer.set(_SEND)

    @handles(BeeControl.REMIND)
    async def choose(self, interaction: Interaction, game_id: int, wanted: int) -> None:
        """Start or stop a player's streak reminders for a daily's server, as a button asks.

        `wanted` is 1 to start them, and 0 to stop them.
        """
        await defer_update(interaction)
        player_id = interaction.user.id
        server_id = (await self.games.venue_of_game(game_id, EVERYBODY)).server_id
        if wanted:
            await self.reminders.start(server_id, player_id, interaction.channel_id or 0)
            self.wake()
            note = (
                f"If your streak is at risk, I'll tell you once, {NOTICE // HOUR} hours before "
                "the daily closes."
            )
        else:
            await self.reminders.stop(server_id, player_id)
            note = "I'll send you no more reminders for that server."
        with suppress(GameDeletedError):  # a reminder may be for a daily that the DM never opened
            venue = await self.games.venue_of_game(game_id, player_id)
            await self.games.mark_stale([venue.id])
            self.scoreboards.update_soon(venue.id)
        await interaction.followup.send(note, ephemeral=True)

    async def _send_all(self, _: int) -> None:
        """Send the streak reminders that are due and needed, and schedule the next check."""
        waits = []
        for pending in await self.reminders.pending():
            if pending.closes_at <= now() or not self.membership.can_reach(pending.server_id):
                continue
            if now() < pending.closes_at - NOTICE:
                waits.append((pending.closes_at - NOTICE - now()) / SECOND)
            elif not await self._check(pending):
                waits.append(SECONDS_BETWEEN_BATCHES)
        if waits:
            self.timer.set(_SEND, seconds=min(waits))

    async def _check(self, pending: PendingReminder) -> bool:
        """Remind one player if their streak is at risk. Return False if the DM has to wait."""
        if streak := await self.reminders.days_at_risk(pending):
            if not self.pace.spend(0):
                return False
            try:
                await self._send(pending, streak)
            except RefusedError as error:
                if error.means_closed_dms:
                    await self.reminders.stop(pending.server_id, pending.player_id)
            except DISCORD_ERRORS as error:
                log_failure("send a reminder", error)
                return False
        await self.reminders.mark_seen(pending)
        return True

    async def _send(self, pending: PendingReminder, streak: int) -> None:
        """Tell a player by DM that their streak of so many days is about to end.

        Nothing is sent if that message is there already. If they have left the daily's server,
        their reminders are stopped instead.
        """
        if await self.sender.has_left(pending.server_id, pending.player_id):
            await self.reminders.stop(pending.server_id, pending.player_id)
            return
        due_at = pending.closes_at - NOTICE
        first_button = custom_id(BeeControl.PLAY_NOW, pending.game_id)
        post = Post(dm_channel(pending.channel_id), first_button, last_id_before(due_at))
        if due_at < self._started_at:  # an earlier process may have sent it
            self.posts.may_exist(post)
        if not await self.posts.find(post):
            screen = reminder(pending.game_id, pending.server_name, streak, pending.closes_at)
            await self.posts.send(post, screen)
        self.posts.recorded(post)
