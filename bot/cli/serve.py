"""`wordhive run`: connect, stay connected, and stop cleanly."""

import asyncio
import gc
import logging
import signal
import time
from contextlib import suppress

import aiohttp
import discord
from discord.backoff import ExponentialBackoff
from discord.ext import tasks

from bot.cli.claim import claim_shards
from bot.cli.logs import start_logging
from bot.client import Wordhive, create_bot
from bot.config import TURN_ON_INTENT, Settings
from bot.core.dbfile import check_writable, prepare
from bot.environment import ConfigError
from bot.hosting.logins import note_login, read_logins, seconds_to_wait
from bot.hosting.pulse import PULSE_SECONDS, Pulse, Troubles, count_recent, pulse_path, write_pulse

log = logging.getLogger(__name__)

BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN; reset the token on the Bot page of the developer portal "
    "and copy it again."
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
#: At Python's usual 700, the objects of requests in flight set off a full collection every few
#: seconds under load, and each stops the bot for as long as it takes to visit every server.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def serve(settings: Settings, token: str) -> None:
    """Run the bot until a signal stops it."""
    start_logging(settings)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with claim_shards(settings):
        pulse_path(settings.home, settings.shards[0]).unlink(missing_ok=True)  # a killed bot's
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
    running = loop.create_task(_keep_running(settings, token))
    stopping = loop.create_task(stop.wait())
    await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if running.done():
        running.result()
    running.cancel()
    await asyncio.wait((running,), timeout=_SECONDS_TO_STOP)


async def _keep_running(settings: Settings, token: str) -> None:
    backoff, troubles = ExponentialBackoff(), Troubles()
    logging.getLogger().addHandler(troubles)
    while True:
        try:
            await _hold_back(settings)
            await _session(create_bot(settings), token, troubles)
        except discord.LoginFailure:
            raise ConfigError(BAD_TOKEN) from None
        except discord.PrivilegedIntentsRequired:
            if not settings.message_content:
                raise ConfigError(
                    "Discord refused the bot's intents; check the Bot page of the developer portal."
                ) from None
            log.warning("Discord refused the message-content intent. %s", TURN_ON_INTENT)
            settings = settings.model_copy(
                update={"message_content": False, "intent_was_refused": True}
            )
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


async def _hold_back(settings: Settings) -> None:
    if wait := seconds_to_wait(read_logins(settings.logins), time.time(), settings.shard_count):
        log.warning(
            "The bot keeps being restarted. Waiting %d seconds, since Discord resets the token of "
            "one that logs in too often",
            wait,
        )
        await asyncio.sleep(wait)


async def _session(bot: Wordhive, token: str, troubles: Troubles) -> None:
    path = pulse_path(bot.settings.home, bot.settings.shards[0])

    async def pulse() -> None:
        await asyncio.to_thread(write_pulse, path, _pulse(bot, troubles))

    beating = tasks.loop(seconds=PULSE_SECONDS)(pulse)
    bot.add_listener(pulse, "on_ready")
    try:
        async with bot:
            beating.start()
            await bot.login(token)
            print(f"Invite Wordhive to a server: {bot.invite_url}", flush=True)
            note_login(bot.settings.logins, time.time())
            await bot.connect()
    finally:
        beating.cancel()
        write_pulse(path, _pulse(bot, troubles))


def _pulse(bot: Wordhive, troubles: Troubles) -> Pulse:
    is_open = not (bot.is_closed() or any(shard.is_closed() for shard in bot.shards.values()))
    return Pulse(
        written_at=time.time(),
        shards=bot.settings.shards,
        is_connected=is_open and bot.is_ready(),
        servers=len(bot.guilds),
        errors=count_recent(troubles.errors),
        warnings=count_recent(troubles.warnings),
        rate_limited=count_recent(bot.limiter.refusals),
    )
