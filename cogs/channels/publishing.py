"""Tell Discord what the commands are."""

import logging

import discord
from discord import app_commands

from bot.core.timer import Timer
from cogs.channels.limiter import Limiter, Priority

log = logging.getLogger(__name__)

PUBLISH = "publish the commands"
_SECONDS = 30


class Publisher:
    """A job of the timer's, so that the bot connects whatever Discord says, and tries again."""

    def __init__(
        self, tree: app_commands.CommandTree[discord.Client], limiter: Limiter, timer: Timer
    ) -> None:
        self._tree, self._limiter, self._timer = tree, limiter, timer
        timer.register(PUBLISH, self._publish)

    async def _publish(self, _: int) -> None:
        try:
            await self._sync()
        except discord.RateLimited as error:
            self._timer.set(PUBLISH, seconds=error.retry_after)
            raise
        except discord.HTTPException as error:
            if error.status != 400:
                raise
            await self._sync_for_servers_only()
            log.warning(
                "Discord refused the commands (%s), and took them without user installs. To let "
                "people use /rack anywhere, tick User Install on the Installation page of the "
                "developer portal, and restart.",
                error,
            )
        log.info("The commands are published")

    async def _sync(self) -> None:
        await self._limiter.call(self._tree.sync, Priority.POST, _SECONDS)

    async def _sync_for_servers_only(self) -> None:
        declared = [(c, c.allowed_installs, c.allowed_contexts) for c in self._tree.get_commands()]
        for command, installs, _ in declared:
            if installs and installs.user:
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True, private_channel=False
                )
        try:
            await self._sync()
        finally:  # user installs may not have been the cause
            for command, installs, contexts in declared:
                command.allowed_installs, command.allowed_contexts = installs, contexts
