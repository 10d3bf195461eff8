"""The wall clock that games and schedules go by."""

import discord

from bot.core.times import milliseconds


def now() -> int:
    """The time, in Unix milliseconds."""
    return milliseconds(discord.utils.utcnow())
