"""The wall clock that games and schedules go by."""

import discord

from bot.core.times import milliseconds


def now() -> int:
    """Return the current time in Unix milliseconds, by the clock that the simulator can move."""
    return milliseconds(discord.utils.utcnow())
