"""The tree of slash commands."""

import asyncio
from typing import Any
from weakref import WeakSet

import discord
from discord import app_commands

from cogs.ui.screen import Interaction


class Tree(app_commands.CommandTree[discord.Client]):
    """Knows which interactions are being answered, so that a stop can wait for them."""

    def __init__(self, client: discord.Client, **options: Any) -> None:
        super().__init__(client, **options)
        self._answering: WeakSet[asyncio.Task[Any]] = WeakSet()
        self._stopping = False

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Take an interaction on, unless the bot is stopping."""
        if task := asyncio.current_task():
            self._answering.add(task)
        return not self._stopping

    async def stop(self, seconds: float) -> None:
        """Give the answers that are under way a moment to finish, then cancel them."""
        self._stopping = True
        if under_way := set(self._answering) - {asyncio.current_task()}:
            for task in (await asyncio.wait(under_way, timeout=seconds))[1]:
                task.cancel()
