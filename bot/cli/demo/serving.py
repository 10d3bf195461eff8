"""Start the bot and the page, and stop them."""

import asyncio
import os
import sys
import tempfile
import webbrowser
from contextlib import suppress
from pathlib import Path

import simcord

from bot.boards.compiling import compile_engine, needs_compiling
from bot.cli.demo.clock import Clock, catch_up, wait_for_work_only
from bot.cli.demo.mending import mend
from bot.cli.demo.opening import set_the_scene
from bot.cli.fetching import fetch_if_missing
from bot.cli.logs import start_logging
from bot.client import create_bot
from bot.config import Settings
from bot.environment import ConfigError

#: Long enough for the move engine to be compiled, where there is no folder to keep it in.
_LONGEST_ACTION = 120


def run_demo(settings: Settings, port: int | None, browser: bool) -> None:
    """Serve the page until it is closed or interrupted. Its games are thrown away."""
    start_logging(settings.model_copy(update={"log_level": "ERROR"}))
    with (
        tempfile.TemporaryDirectory(prefix="wordhive-demo-") as folder,
        suppress(KeyboardInterrupt),
    ):
        fetch_if_missing(settings.enable_source)
        # The compiled engine is worth keeping for the next start, and for the real bot.
        os.environ.setdefault("NUMBA_CACHE_DIR", str(settings.enable_source.compiled))
        _compile(settings.enable_source.compiled)
        own = Settings(
            home=Path(folder),
            enable=str(settings.enable_source.path),
            word_changes=settings.word_changes,
            edit_delay=0,
            request_rate=10_000,
            backups=0,
        )
        asyncio.run(_serve(own, port, browser))


def _compile(folder: Path) -> None:
    """The bot would do this as it logs in, for which the simulator allows it only five seconds."""
    if needs_compiling(folder):
        print("Compiling the move engine. That is done once, in about 20 seconds.", flush=True)
        compile_engine(folder)


async def _serve(settings: Settings, port: int | None, browser: bool) -> None:
    bot, sample = create_bot(settings), settings.home / "sample.png"
    try:
        async with simcord.run(bot, settle_timeout=_LONGEST_ACTION) as env:
            wait_for_work_only(env)
            # Hourly jobs would run for every hour between the simulator's epoch and today.
            bot.timer.clear()
            await catch_up(env)
            channel, players = await set_the_scene(env, sample)
            async with env.preview(channel, viewers=players, layout="channel", port=port) as page:
                mend(page, settings.home)
                clock = Clock(env, page)
                print(f"The demo is at {page.url}\nA screenshot for /board best is at {sample}")
                print("Press Ctrl+C here to stop.", flush=True)
                if browser and _has_screen():
                    webbrowser.open(page.url)
                await clock.run()
    except TimeoutError:  # which is an OSError, and no fault of the port
        raise
    except OSError as error:
        raise ConfigError(
            f"The demo can't start ({error.strerror}); try another --port."
        ) from error
    finally:
        bot.worker.close()
        await bot.db.close()


def _has_screen() -> bool:
    """Without one, webbrowser would start a browser inside the terminal."""
    return sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
