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

_SWEEP = "delete servers that I have left"
_WARNING = (
    "This deletes your scores, streaks, names, boards and DM games, in **every** server, for good. "
    "It also stops daily DMs, and **resigns** any tile game that you are playing. "
    "Words that you found with a group stay found, credited to nobody."
)


class PrivacyControl(StrEnum):
    """The button of /forgetme."""

    FORGET = auto()


class Privacy(commands.Cog):
    """Deletes the data of players who ask, and of servers that removed the bot 30 days ago."""

    def __init__(self, forgetting: Forgetting, membership: Membership, timer: Timer) -> None:
        self._forgetting, self._membership, self._timer = forgetting, membership, timer
        timer.register(_SWEEP, self._sweep)

    @app_commands.command(description="Delete everything that Wordhive knows about you")
    @anywhere
    async def forgetme(self, interaction: Interaction) -> None:
        """Answer /forgetme with what would be deleted, and a button that confirms it."""
        row = confirmation("Delete my data", PrivacyControl.FORGET, owner=interaction.user.id)
        await show(interaction, Screen(_WARNING, rows=[row]))

    @handles(PrivacyControl.FORGET)
    async def forget(self, interaction: Interaction) -> None:
        """Delete the data of the player who confirmed, and take them off running scoreboards."""
        await defer_update(interaction)
        await self._forgetting.forget_player(interaction.user.id, interaction.id)
        await show(interaction, "Done. Your data is deleted.")

    @commands.Cog.listener()
    async def on_membership_change(self) -> None:
        """Check for servers that have removed the bot or invited it back.

        A server's data is deleted 30 days after a removal, unless the bot is back by then.
        """
        self._timer.set(_SWEEP)

    async def _sweep(self, _: int) -> None:
        """Delete the servers whose 30 days are up, and look again in an hour."""
        await self._forgetting.sweep(self._membership.is_member, now())
        self._timer.set(_SWEEP, seconds=HOUR / SECOND)
