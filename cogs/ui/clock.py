"""The wall clock that games and schedules go by."""

from datetime import UTC, datetime

import discord

from bot.core.times import SECOND, milliseconds


def now() -> int:
    """Return the current time in Unix milliseconds, by the clock that the simulator can move."""
    return milliseconds(discord.utils.utcnow())


def time_of(discord_id: int) -> int:
    """Return when Discord made an id, such as a message's, in Unix milliseconds."""
    return milliseconds(discord.utils.snowflake_time(discord_id))


def last_id_before(moment: int) -> int:
    """Return the highest id that Discord can give before a moment in Unix milliseconds."""
    return discord.utils.time_snowflake(datetime.fromtimestamp(moment / SECOND, UTC)) - 1
