"""The wall clock, which nothing else in the bot reads."""

import discord

from bot.core.times import milliseconds


def now() -> int:
    """The time, in Unix milliseconds."""
    return milliseconds(discord.utils.utcnow())
