"""Tell Discord what the commands are."""

import logging

import discord
from discord import app_commands

from bot.core.timer import Timer
from cogs.channels.limiter import Limiter, Priority

log = logging.getLogger(__name__)

_PUBLISH = "publish the commands"
_TIMEOUT_SECONDS = 30


class Publisher:
    """Publishes the commands in the background, so that the bot connects whatever Discord says.

    Discord refuses them all if the application has User Install unticked. The fallback is to
    publish them for servers only.
    """

    def __init__(
        self, tree: app_commands.CommandTree[discord.Client], limiter: Limiter, timer: Timer
    ) -> None:
        self._tree = tree
        self._limiter = limiter
        self._timer = timer
        #: Why Discord refused the commands as declared, until it has judged the fallback too.
        self._refusal: discord.HTTPException | None = None
        timer.register(_PUBLISH, self._publish)

    def start(self) -> None:
        """Begin to register the slash commands with Discord, trying again until that succeeds."""
        self._timer.set(_PUBLISH)

    async def _publish(self, _: int) -> None:
        """Send Discord the bot's slash commands.

        If Discord rejects them, now or earlier, they are sent for servers only, without user
        installs.
        """
        try:
            if self._refusal is None:
                await self._sync_as_declared()
            if self._refusal is not None:
                await self._sync_for_servers_only()
        except discord.RateLimited as error:
            self._timer.set(_PUBLISH, seconds=error.retry_after)
            raise
        log.info("The commands are published")

    async def _sync_as_declared(self) -> None:
        """Register the slash commands with user installs allowed, and remember any rejection."""
        try:
            await self._sync()
        except discord.HTTPException as error:
            if error.status != 400:
                raise
            self._refusal = error

    async def _sync_for_servers_only(self) -> None:
        """Register the slash commands for servers only, and log how to allow user installs."""
        declared = [(c, c.allowed_installs, c.allowed_contexts) for c in self._tree.get_commands()]
        for command, installs, _ in declared:
            if installs and installs.user:
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True, private_channel=False
                )
        try:
            await self._sync()
        except discord.HTTPException as error:
            if error.status == 400:  # so user installs were not the cause
                self._refusal = None
            raise
        finally:
            for command, installs, contexts in declared:
                command.allowed_installs, command.allowed_contexts = installs, contexts
        log.warning(
            "Discord refused the commands (%s), and took them without user installs. To let "
            "people use /rack anywhere, tick User Install on the Installation page of the "
            "developer portal, and restart.",
            self._refusal,
        )

    async def _sync(self) -> None:
        """Send Discord the bot's slash commands as they now stand, through the rate limiter."""
        await self._limiter.call(self._tree.sync, Priority.POST, _TIMEOUT_SECONDS)
