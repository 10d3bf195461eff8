"""The wall clock that games and schedules go by."""

import discord

from bot.core.times import milliseconds


def now() -> int:
    """Return the current time in Unix milliseconds, by the clock that the simulator can move."""
    return milliseconds(discord.utils.utcnow())


def time_of(discord_id: int) -> int:
    """Return when Discord made an id, such as a message's, in Unix milliseconds."""
    return milliseconds(discord.utils.snowflake_time(discord_id))
