"""/forgetme, and the hourly look for servers whose data is due to go."""

from enum import StrEnum, auto

from discord import app_commands
from discord.ext import commands

from bot.core.timer import Timer
from bot.core.times import HOUR, SECOND
from bot.servers.forgetting import Forgetting
from cogs.channels.membership import Membership
from cogs.ui.clock import now
from cogs.ui.controls import confirmation, handles
from cogs.ui.options import anywhere
from cogs.ui.screen import Interaction, Screen, defer_update, show

SWEEP = "delete servers that I have left"
_WARNING = (
    "This deletes your scores, names, boards and DM games, in **every** server, for good, "
    "and stops daily DMs. "
    "Words that you found with a group stay found, credited to nobody."
)


class Act(StrEnum):
    """The controls."""

    FORGET = auto()


class Privacy(commands.Cog):
    """Deletes what should no longer be kept."""

    def __init__(self, forgetting: Forgetting, membership: Membership, timer: Timer) -> None:
        self._forgetting, self._membership, self._timer = forgetting, membership, timer
        timer.register(SWEEP, self._sweep)

    @app_commands.command(description="Delete everything that Wordhive knows about you")
    @anywhere
    async def forgetme(self, interaction: Interaction) -> None:
        """Ask before deleting."""
        row = confirmation("Delete my data", Act.FORGET, owner=interaction.user.id)
        await show(interaction, Screen(_WARNING, rows=[row]))

    @handles(Act.FORGET)
    async def forget(self, interaction: Interaction) -> None:
        """Delete, and take the player off the scoreboards."""
        await defer_update(interaction)
        await self._forgetting.forget_player(interaction.user.id)
        await show(interaction, "Done. Your data is deleted.")

    @commands.Cog.listener()
    async def on_membership_change(self) -> None:
        """A server's 30 days may have started, or stopped."""
        self._timer.set(SWEEP)

    async def _sweep(self, _: int) -> None:
        await self._forgetting.sweep(self._membership.is_member, now())
        self._timer.set(SWEEP, seconds=HOUR / SECOND)
