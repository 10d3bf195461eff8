"""`wordhive doctor`: check the set-up, and say how to fix each fault."""

import asyncio
import shutil
import tempfile
from collections.abc import Callable, Iterator
from typing import NamedTuple

import aiohttp
import discord

from bot.bee.hostwords import load_host_words
from bot.cli.logs import start_logging
from bot.cli.serve import BAD_TOKEN, TURN_ON_INTENT
from bot.config import Settings, load_settings
from bot.core.dbfile import check_sqlite, check_writable, inspect, migrations
from bot.environment import EXIT_CONFIG, ConfigError
from bot.solver import Lexicon
from bot.words.definitions import define
from bot.words.library import Library
from cogs.channels.access import NEEDS, invite_url

OK, NOTE, FAIL = "ok", "note", "FAIL"
_LOW_DISK = 200 * 2**20
_SERVERS_CHECKED = 200
_SECONDS_FOR_DISCORD = 30


class Finding(NamedTuple):
    """One line of the report. Only a FAIL stops the bot from running."""

    level: str
    text: str


def examine() -> int:
    """Print the report, and return the exit code."""
    try:
        settings = load_settings()
    except ConfigError as error:
        print(f"{FAIL:<5}{'settings':<10}{error}")
        return EXIT_CONFIG
    start_logging(settings)
    checks: dict[str, Callable[[Settings], Iterator[Finding]]] = {
        "settings": _settings,
        "folder": _folder,
        "database": _database,
        "lists": _lists,
        "discord": _discord,
    }
    failed = False
    for topic, check in checks.items():
        try:
            findings = list(check(settings))
        except ConfigError as error:
            findings = [Finding(FAIL, str(error))]
        for level, text in findings:
            print(f"{level:<5}{topic:<10}{text}")
            failed |= level == FAIL
    return EXIT_CONFIG if failed else 0


def _settings(settings: Settings) -> Iterator[Finding]:
    yield Finding(OK, f"Shards {', '.join(map(str, settings.shards))} of {settings.shard_count}.")
    if settings.token is None:
        yield Finding(NOTE, "DISCORD_TOKEN is not set, so only the demo can run; see .env.example.")


def _folder(settings: Settings) -> Iterator[Finding]:
    try:
        settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
        with tempfile.TemporaryFile(dir=settings.home, buffering=0) as file:
            file.write(b"test")
    except OSError as error:
        raise ConfigError(
            f"Can't write in {settings.home} ({error.strerror}); fix it or set WORDHIVE_HOME."
        ) from error
    free = shutil.disk_usage(settings.home).free
    yield Finding(OK, f"{settings.home} is writable.")
    if free < _LOW_DISK:
        yield Finding(NOTE, f"Only {free >> 20} MiB is free; delete old backups or add space.")


def _database(settings: Settings) -> Iterator[Finding]:
    if warning := check_sqlite(several_processes=settings.share < 1):
        yield Finding(NOTE, warning)
    version = inspect(settings.database, thorough=True)
    if version == 0:
        yield Finding(OK, "None yet; the first run creates it.")
        return
    check_writable(settings.database)
    upgrade = " The next run backs it up and upgrades it." if version < len(migrations()) else ""
    yield Finding(OK, f"{settings.database} is sound, in format {version}.{upgrade}")


def _lists(settings: Settings) -> Iterator[Finding]:
    try:
        bundled = len(Lexicon.standard())
        define("WORD")
    except Exception as error:
        raise ConfigError(
            f"The bundled word data can't be read ({error}); install Wordhive again."
        ) from error
    yield Finding(OK, f"standard has {bundled:,} words.")
    if changes := len(load_host_words(settings).statuses):
        yield Finding(OK, f"Words changed by the host's file: {changes:,}.")
    library = Library(settings.enable_source)
    if library.enable:
        yield Finding(OK, f"enable is verified, and tiles has {len(library.tiles):,} words.")
    else:
        yield Finding(
            NOTE, f"{library.enable_problem.rstrip('.')}. Tile games use standard until then."
        )


def _discord(settings: Settings) -> Iterator[Finding]:
    if settings.token is None:
        return
    try:
        asking = _ask_discord(settings.token.get_secret_value())
        yield from asyncio.run(asyncio.wait_for(asking, _SECONDS_FOR_DISCORD))
    except discord.LoginFailure:
        raise ConfigError(BAD_TOKEN) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise ConfigError(
            f"Can't reach Discord ({error}); check the network and try again."
        ) from error


async def _ask_discord(token: str) -> list[Finding]:
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        flags, application = client.application_flags, client.application_id or 0
        if client.application:
            flags = client.application.flags
        granted = await client.http.get_guilds(_SERVERS_CHECKED)
    invite = invite_url(application)
    findings = [Finding(OK, f"The token works, for {client.user}.")]
    if flags.gateway_message_content or flags.gateway_message_content_limited:
        findings.append(Finding(OK, "The message-content intent is on."))
    else:
        findings.append(Finding(NOTE, f"The message-content intent is off. {TURN_ON_INTENT}"))
    if not granted:
        findings.append(Finding(NOTE, f"The bot is in no server yet; invite it: {invite}"))
    for server in granted:
        has = discord.Permissions(int(server.get("permissions", 0)))
        missing = [
            title
            for need, (title, _) in NEEDS.items()
            if not (getattr(has, need) or has.administrator)
        ]
        if missing:
            findings.append(
                Finding(
                    NOTE,
                    f"In {server['name']!r} it lacks {', '.join(missing)}; invite again: {invite}",
                )
            )
    if granted:
        findings.append(Finding(OK, f"Servers whose permissions were checked: {len(granted)}."))
    return findings
