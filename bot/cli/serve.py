"""`wordhive run`: connect, stay connected, and stop cleanly."""

import asyncio
import gc
import logging
import os
import signal
import time
from contextlib import suppress

import aiohttp
import discord

from bot.bee.rules.dealing import Decks
from bot.cli.claim import claim_shards
from bot.cli.logs import start_logging
from bot.client import Wordhive, create_bot
from bot.config import Settings
from bot.core.dbfile import check_writable, prepare
from bot.core.limits import share_the_processor
from bot.environment import ConfigError
from bot.solver import InputError, Lexicon, rack_words
from bot.words.enable import fetch_enable
from bot.words.library import Library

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
)
_SECONDS_TO_STOP = 4
_FIRST_WAIT, _LONGEST_WAIT = 5, 900


def serve(settings: Settings, token: str) -> None:
    """Run the bot until a signal stops it."""
    start_logging(settings)
    share_the_processor()
    with claim_shards(settings):
        prepare(settings.database)
        check_writable(settings.database)
        asyncio.new_event_loop().run_until_complete(_until_stopped(settings, token))
    log.info("Stopped")
    # A search or a download may still be busy in its thread. Neither holds anything to save.
    os._exit(0)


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
    wait = _FIRST_WAIT
    while True:
        started = time.monotonic()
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
        wait = _FIRST_WAIT if time.monotonic() - started > _LONGEST_WAIT else wait
        log.info("Connecting again in %d seconds", wait)
        await asyncio.sleep(wait)
        wait = min(2 * wait, _LONGEST_WAIT)


async def _session(bot: Wordhive, token: str) -> None:
    async with bot:
        await bot.login(token)
        print(f"Invite Wordhive to a server: {bot.invite_url}", flush=True)
        bot.spawn(_load_lists(bot), "load the word lists")
        bot.add_listener(_settle_in, "on_ready")
        await bot.connect()


async def _load_lists(bot: Wordhive) -> None:
    """Get the lists ready before anybody asks, downloading ENABLE if it is missing."""
    settings, words = bot.settings, Lexicon.standard()
    await bot.workers.quick(lambda: words.index(Decks))
    await bot.workers.background(lambda: rack_words(bot.library.tiles, "A"))
    if bot.library.enable is None and settings.enable_source.is_remote and not settings.offline:
        try:
            await asyncio.to_thread(fetch_enable, settings.enable_source, offline=False)
        except InputError as error:
            log.warning("%s I will try again at the next start.", error)
        else:
            library = Library(settings.enable_source)
            await bot.workers.background(lambda: rack_words(library.tiles, "A"))
            bot.library = library
    if bot.library.enable is None:
        log.warning(
            "%s. Until then, tile games use the standard list.",
            bot.library.enable_problem.rstrip("."),
        )
    log.info("The word lists are loaded")


async def _settle_in() -> None:
    """What exists once the bot is ready is here to stay, so the collector need not pause for it."""
    gc.unfreeze()  # after a reconnection, the old servers are garbage
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000)
