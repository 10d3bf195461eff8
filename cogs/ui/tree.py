"""The tree of slash commands."""

import asyncio
from typing import Any
from weakref import WeakSet

import discord
from discord import app_commands

from bot.core.requester import Requester, current_requester
from cogs.ui.screen import Interaction


class Tree(app_commands.CommandTree[discord.Client]):
    """The slash commands. It tracks the answers under way, so that a stop can wait for them."""

    def __init__(self, client: discord.Client, **options: Any) -> None:
        super().__init__(client, **options)
        self._answering: WeakSet[asyncio.Task[Any]] = WeakSet()
        self._stopping = False

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Note whose interaction this task is answering, and track the task for `stop` to wait on.

        Return False, which drops the interaction, if the bot is stopping.
        """
        current_requester.set(Requester(interaction.user.id, interaction.id))
        if task := asyncio.current_task():
            self._answering.add(task)
        return not self._stopping

    async def stop(self, seconds: float) -> None:
        """Take no more interactions, and cancel the answers that outlast so many seconds."""
        self._stopping = True
        if under_way := set(self._answering) - {asyncio.current_task()}:
            for task in (await asyncio.wait(under_way, timeout=seconds))[1]:
                task.cancel()
