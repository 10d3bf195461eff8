"""`wordhive demo`: the real bot in simcord's browser page, on loopback only."""

import asyncio
import os
import sys
import tempfile
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord

from bot.cli.logs import start_logging
from bot.client import create_bot
from bot.config import Settings
from bot.environment import ConfigError

_TICK_SECONDS = 2


def run_demo(settings: Settings, port: int | None, browser: bool) -> None:
    """Serve the page until it is closed or interrupted. Its games are thrown away."""
    start_logging(settings.model_copy(update={"log_level": "WARNING"}))
    with (
        tempfile.TemporaryDirectory(prefix="wordhive-demo-") as folder,
        suppress(KeyboardInterrupt),
    ):
        own = Settings(
            home=Path(folder),
            enable=str(settings.enable_source.path),
            word_changes=settings.word_changes,
            edit_delay=0,
            request_rate=10_000,
        )
        asyncio.run(_serve(own, port, browser))


async def _serve(settings: Settings, port: int | None, browser: bool) -> None:
    bot = create_bot(settings)
    try:
        async with simcord.run(bot, settle_timeout=30) as env:
            # Hourly jobs would run for every hour between the simulator's epoch and today.
            bot.timer.clear()
            await _catch_clock_up(env)
            env.backend.edit_bot_profile("Wordhive")
            server = env.create_guild("Wordhive demo")
            channel = server.create_text_channel(
                "bee", topic="Type /bee, then type words. Try /rack and /help too."
            )
            moderator = server.create_role(
                "Moderator", permissions=discord.Permissions(manage_guild=True)
            )
            players = [
                server.add_member(env.create_user("Player 1"), roles=[moderator]),
                server.add_member(env.create_user("Player 2")),
            ]
            await env.settle()
            async with env.preview(channel, viewers=players, layout="channel", port=port) as page:
                print(
                    f"The demo is at {page.url}\nType /bee there. Press Ctrl+C here to stop.",
                    flush=True,
                )
                if browser and (
                    sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
                ):
                    webbrowser.open(page.url)
                closed = asyncio.ensure_future(page.wait_closed())
                while not (await asyncio.wait([closed], timeout=_TICK_SECONDS))[0]:
                    # The simulator does one thing at a time, and a player may be acting.
                    with suppress(simcord.SetupError):
                        before = len(env.http_requests)
                        await _catch_clock_up(env)
                        if len(env.http_requests) > before:
                            await page.refresh()
    except OSError as error:
        raise ConfigError(
            f"The demo can't start ({error.strerror}); try another --port."
        ) from error
    finally:
        bot.worker.close()
        await bot.db.close()


async def _catch_clock_up(env: simcord.Env) -> None:
    """The simulator's clock stands still unless it is moved, and timed rounds need it to run."""
    await env.advance_time(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
