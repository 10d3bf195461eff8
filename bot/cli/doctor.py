"""`wordhive doctor`: check the set-up, and say how to fix each fault."""

import asyncio
import platform
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path

import aiohttp
import discord

from bot.bee.hostwords import load_host_words
from bot.cli.findings import FAIL, NOTE, OK, Finding
from bot.cli.logs import start_logging
from bot.cli.portal import ask_discord
from bot.cli.serve import BAD_TOKEN
from bot.config import Settings, load_settings, unknown_variables
from bot.core.dbfile import check_sqlite, check_writable, inspect, migrations
from bot.core.sizing import pool_size
from bot.environment import EXIT_CONFIG, ConfigError
from bot.hosting.backups import free_bytes
from bot.solver import Lexicon
from bot.solver.tiles.games import tile_game
from bot.words.definitions import define
from bot.words.hostlists import load_host_list
from bot.words.labels import LISTED_GAMES
from bot.words.library import Library

_LOW_DISK = 200 * 2**20
_SECONDS_FOR_DISCORD = 60
#: A list that lacks one of these is cut short, has only some lengths, or has only additions.
_IN_EVERY_LIST = ("AT", "CAT", "HOUSE", "QUESTION", "WONDERFUL", "ZOO")


def run_checks(channel: int | None) -> int:
    """Run every check of the set-up, print what each finds, and return the exit code.

    With a channel's id, also try posting, editing and reacting in that channel.
    """
    try:
        settings = load_settings()
    except ConfigError as error:
        print(Finding(FAIL, str(error)).line("settings"))
        return EXIT_CONFIG
    start_logging(settings)
    checks: dict[str, Callable[[Settings], Iterator[Finding]]] = {
        "versions": _check_versions,
        "settings": _check_settings,
        "folder": _check_folder,
        "database": _check_database,
        "lists": _check_word_lists,
        "games": _check_tile_lists,
        "discord": partial(_check_discord, channel=channel),
    }
    failed = False
    for topic, check in checks.items():
        try:
            findings = list(check(settings))
        except ConfigError as error:
            findings = [Finding(FAIL, str(error))]
        for finding in findings:
            print(finding.line(topic))
            if finding.level == FAIL:
                failed = True
    return EXIT_CONFIG if failed else 0


def _check_versions(_: Settings) -> Iterator[Finding]:
    """Report the versions of Wordhive, discord.py and Python, and the operating system."""
    ours = f"Wordhive {version('wordhive')}, discord.py {discord.__version__}"
    yield Finding(OK, f"{ours}, Python {platform.python_version()}, {platform.system()}.")


def _check_settings(settings: Settings) -> Iterator[Finding]:
    """Report this process's shards and workers, any misspelt variable, and a missing token."""
    yield Finding(OK, f"Shards {', '.join(map(str, settings.shards))} of {settings.shard_count}.")
    yield Finding(OK, f"Worker processes for searches: at most {pool_size(settings.share)}.")
    for name in unknown_variables():
        yield Finding(NOTE, f"{name} is no setting, and does nothing; see .env.example.")
    if settings.token is None:
        yield Finding(NOTE, "DISCORD_TOKEN is not set, so only the demo can run; see .env.example.")


def _check_folder(settings: Settings) -> Iterator[Finding]:
    """Check that the data folder can be written, and warn if its disk is nearly full."""
    try:
        settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
        with tempfile.TemporaryFile(dir=settings.home, buffering=0) as file:
            file.write(b"test")
    except OSError as error:
        raise ConfigError(
            f"Can't write in {settings.home} ({error.strerror}); fix it or set WORDHIVE_HOME."
        ) from error
    free = free_bytes(settings.home)
    yield Finding(OK, f"{settings.home} is writable.")
    if free < _LOW_DISK:
        yield Finding(NOTE, f"Only {free // 2**20} MiB is free; delete old backups or add space.")


def _check_database(settings: Settings) -> Iterator[Finding]:
    """Check that the database is sound and writable, and say whether it will be upgraded."""
    if warning := check_sqlite(several_processes=settings.share < 1):
        yield Finding(NOTE, warning)
    file_format = inspect(settings.database, thorough=True)
    if file_format == 0:
        yield Finding(OK, "None yet; the first run creates it.")
        return
    check_writable(settings.database)
    text = f"{settings.database} is sound, in format {file_format}."
    if file_format < len(migrations()):
        text += " The next run backs it up and upgrades it."
    yield Finding(OK, text)


def _check_word_lists(settings: Settings) -> Iterator[Finding]:
    """Check that the bundled words, the host's word changes and ENABLE can all be read."""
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
    library = Library(settings.list_sources)
    if library.enable:
        yield Finding(OK, "enable is verified.")
    else:
        problem = library.enable_problem.rstrip(".")
        yield Finding(NOTE, f"{problem}. Until then, tile games lack many rare words.")


def _check_tile_lists(settings: Settings) -> Iterator[Finding]:
    """Report each tile game's word list, and check any that the host has given."""
    library = Library(settings.list_sources)
    for game in LISTED_GAMES:
        if path := settings.list_sources.host_list(game):
            yield from _check_host_list(game, path)
        else:
            yield Finding(OK, f"{tile_game(game).title} has {len(library.tiles(game)):,} words.")


def _check_host_list(game: str, path: Path) -> Iterator[Finding]:
    """Check that a host's word list for a game can be read, and that it looks like a whole one."""
    try:
        words = load_host_list(game, path)
    except ConfigError as error:
        yield Finding(FAIL, str(error))
        return
    yield Finding(OK, f"{tile_game(game).title} has {len(words):,} words, from {path}.")
    for skipped in words.skipped:
        yield Finding(NOTE, f"{path.name}: skipped {skipped}")
    if lacking := [word for word in _IN_EVERY_LIST if word not in words]:
        yield Finding(
            NOTE,
            f"{path.name} lacks {', '.join(lacking)}. It replaces the bundled list, so it must be "
            "the game's whole list.",
        )


def _check_discord(settings: Settings, channel: int | None) -> Iterator[Finding]:
    """Check the token and the application against Discord, if there is a token.

    If Discord refuses or can't be reached, that failure follows whatever was found before it.
    """
    if settings.token is None:
        if channel:
            raise ConfigError("A trial in a channel needs DISCORD_TOKEN.")
        return
    findings: list[Finding] = []

    async def collect_findings(token: str) -> None:
        """Ask Discord within the time limit, and add each finding to the list as it comes."""
        async with asyncio.timeout(_SECONDS_FOR_DISCORD):
            async for finding in ask_discord(settings, token, channel):
                findings.append(finding)  # noqa: PERF401

    try:
        asyncio.run(collect_findings(settings.token.get_secret_value()))
    except discord.LoginFailure:
        findings.append(Finding(FAIL, BAD_TOKEN))
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        cause = str(error) or "it took too long"
        findings.append(Finding(FAIL, f"Can't reach Discord ({cause}); check the network."))
    yield from findings
