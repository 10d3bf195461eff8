"""Trying a request again when Discord hangs, drops the connection or fails."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

#: How long Discord has to answer. discord.py would wait for five minutes.
TIMEOUT_SECONDS = 5
TRIES = 3
#: Failures of the connection. A timeout is an OSError.
NETWORK_ERRORS = (aiohttp.ClientError, OSError)


async def retried(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request that is safe to repeat, trying up to three times if Discord fails.

    The tries follow each other at once. Waiting and trying again later is left to the timer.
    """
    for _ in range(TRIES - 1):
        try:
            return await request()
        except (*NETWORK_ERRORS, discord.HTTPException) as error:
            if isinstance(error, discord.HTTPException) and error.status < 500:
                raise
    return await request()
