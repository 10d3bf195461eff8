"""`wordhive run`: connect, stay connected, and stop cleanly."""

import asyncio
import gc
import logging
import os
import signal
import threading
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
from bot.hosting.pulse import (
    PULSE_SECONDS,
    LogCounter,
    Pulse,
    count_recent,
    pulse_path,
    write_pulse,
)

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
    """Lock the shards, prepare the database, and run the bot until a signal stops it."""
    start_logging(settings)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with claim_shards(settings):
        # A bot that was killed has left its last pulse behind.
        pulse_path(settings.home, settings.shards[0]).unlink(missing_ok=True)
        prepare(settings.database)
        check_writable(settings.database)
        asyncio.run(_run_until_signal(settings, token))
    log.info("Stopped")


async def _run_until_signal(settings: Settings, token: str) -> None:
    """Keep the bot connected until SIGTERM or Ctrl+C, then give it a few seconds to stop."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        with suppress(NotImplementedError):  # Windows has only the plain handler
            loop.add_signal_handler(number, stop.set)
    running = loop.create_task(_keep_connected(settings, token))
    stopping = loop.create_task(stop.wait())
    await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if running.done():
        running.result()  # This raises whatever ended it.
    # This is a thread, because whatever holds the stop up may also hold up the event loop.
    deadline = threading.Timer(_SECONDS_TO_STOP, _exit_at_once)
    deadline.daemon = True
    deadline.start()
    running.cancel()
    await asyncio.wait((running,))


def _exit_at_once() -> None:
    """End a process that is too slow to stop. As after a crash, the next start catches up."""
    log.warning("Stopped without waiting any longer for the work that was under way")
    os._exit(0)


async def _keep_connected(settings: Settings, token: str) -> None:
    """Connect to Discord, and connect again after each passing failure, with growing waits.

    If Discord refuses the message-content intent, go on without it. If it refuses the token or the
    shards, raise ConfigError.
    """
    backoff, log_counter = ExponentialBackoff(), LogCounter()
    logging.getLogger().addHandler(log_counter)
    while True:
        try:
            await _wait_until_login_is_safe(settings)
            await _connect_once(create_bot(settings), token, log_counter)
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


async def _wait_until_login_is_safe(settings: Settings) -> None:
    """Sleep if the bot has logged in so often lately that Discord might reset its token."""
    if wait := seconds_to_wait(read_logins(settings.logins), time.time(), settings.shard_count):
        log.warning(
            "The bot keeps being restarted. Waiting %d seconds, since Discord resets the token of "
            "one that logs in too often",
            wait,
        )
        await asyncio.sleep(wait)


async def _connect_once(bot: Wordhive, token: str, log_counter: LogCounter) -> None:
    """Log in, print the invite link, and run the bot until it disconnects.

    Meanwhile its health is written at intervals to the file that `wordhive status` reads.
    """
    path = pulse_path(bot.settings.home, bot.settings.shards[0])

    async def report_pulse() -> None:
        """Write the bot's current health to the file that `wordhive status` reads, in a thread."""
        await asyncio.to_thread(write_pulse, path, _take_pulse(bot, log_counter))

    pulse_loop = tasks.loop(seconds=PULSE_SECONDS)(report_pulse)
    bot.add_listener(report_pulse, "on_ready")
    try:
        async with bot:
            pulse_loop.start()
            await bot.login(token)
            print(f"Invite Wordhive to a server: {bot.invite_url}", flush=True)
            note_login(bot.settings.logins, time.time())
            await bot.connect()
    finally:
        pulse_loop.cancel()
        write_pulse(path, _take_pulse(bot, log_counter))


def _take_pulse(bot: Wordhive, log_counter: LogCounter) -> Pulse:
    """Return the bot's health now: whether it is connected, its servers, and recent errors."""
    is_open = not (bot.is_closed() or any(shard.is_closed() for shard in bot.shards.values()))
    return Pulse(
        written_at=time.time(),
        shards=bot.settings.shards,
        is_connected=is_open and bot.is_ready(),
        servers=len(bot.guilds),
        errors=count_recent(log_counter.errors),
        warnings=count_recent(log_counter.warnings),
        rate_limited=count_recent(bot.limiter.refusals),
    )
