"""`wordhive run`: connect, stay connected, and stop cleanly."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
from discord.backoff import ExponentialBackoff

from bot.cli.claim import claim_shards
from bot.cli.logs import start_logging
from bot.client import Wordhive, create_bot
from bot.config import Settings
from bot.core.dbfile import check_writable, prepare
from bot.environment import ConfigError

log = logging.getLogger(__name__)

BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN; reset the token on the Bot page of the developer portal "
    "and copy it again."
)
TURN_ON_INTENT = (
    "Turn on Message Content Intent on the Bot page at https://discord.com/developers/applications "
    "and restart. Until then, guesses work by button, /guess and mention."
)
_CLOSE_CODES = {
    4004: BAD_TOKEN,
    4010: "Discord refused the shard settings; check WORDHIVE_SHARD_COUNT and WORDHIVE_SHARD_IDS.",
    4011: "Discord needs this bot to use more shards; raise WORDHIVE_SHARD_COUNT.",
}
_UNREACHABLE = (
    aiohttp.ClientError,
    OSError,
    TimeoutError,
    discord.HTTPException,
    discord.GatewayNotFound,
    discord.RateLimited,
)
_SECONDS_TO_STOP = 4
_SHORTEST_WAIT = 5


def serve(settings: Settings, token: str) -> None:
    """Run the bot until a signal stops it."""
    start_logging(settings)
    with claim_shards(settings):
        prepare(settings.database)
        check_writable(settings.database)
        asyncio.run(_until_stopped(settings, token))
    log.info("Stopped")


async def _until_stopped(settings: Settings, token: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        with suppress(NotImplementedError):  # Windows has only the plain handler
            loop.add_signal_handler(number, stop.set)
    running, stopping = (
        loop.create_task(_keep_running(settings, token)),
        loop.create_task(stop.wait()),
    )
    await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if running.done():
        running.result()
    running.cancel()
    await asyncio.wait((running,), timeout=_SECONDS_TO_STOP)


async def _keep_running(settings: Settings, token: str) -> None:
    backoff = ExponentialBackoff()
    while True:
        try:
            await _session(create_bot(settings), token)
        except discord.LoginFailure:
            raise ConfigError(BAD_TOKEN) from None
        except discord.PrivilegedIntentsRequired:
            if not settings.message_content:
                raise ConfigError(
                    "Discord refused the bot's intents; check the Bot page of the developer portal."
                ) from None
            log.warning("Discord refused the message-content intent. %s", TURN_ON_INTENT)
            settings = settings.model_copy(update={"message_content": False})
            continue
        except discord.ConnectionClosed as error:
            if error.code in _CLOSE_CODES:
                raise ConfigError(_CLOSE_CODES[error.code]) from None
            log.warning("Discord closed the connection with code %d", error.code)
        except _UNREACHABLE as error:
            log.warning("Can't reach Discord: %s", error)
        wait = _SHORTEST_WAIT + backoff.delay()
        log.info("Connecting again in %d seconds", wait)
        await asyncio.sleep(wait)


async def _session(bot: Wordhive, token: str) -> None:
    async with bot:
        await bot.login(token)
        print(f"Invite Wordhive to a server: {bot.invite_url}", flush=True)
        await bot.connect()
