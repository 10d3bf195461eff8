"""Start the demo's bot and its page in a temporary data folder, and stop them."""

import asyncio
import os
import sys
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

from simcord.backend.errors import SetupError

from bot.advising.compiling import compile_engine, needs_compiling
from bot.cli.demo import clock
from bot.cli.demo.page import DemoPreview
from bot.cli.demo.scene import HEAD_START, SAMPLE_NAME, draw_sample, set_the_scene
from bot.cli.logs import start_logging
from bot.cli.words import fetch_if_missing
from bot.client import create_bot
from bot.config import Settings
from bot.environment import ConfigError


def run_demo(settings: Settings, port: int | None, browser: bool) -> None:
    """Serve the bot's demo page until it is closed or interrupted. Its games are thrown away.

    With `browser`, the page is also opened in one.
    """
    start_logging(settings.model_copy(update={"log_level": "ERROR"}))
    with (
        tempfile.TemporaryDirectory(prefix="wordhive-demo-") as folder,
        suppress(KeyboardInterrupt),
    ):
        fetch_if_missing(settings.enable_source)
        # The compiled engine is worth keeping for the next start, and for the real bot.
        os.environ.setdefault("NUMBA_CACHE_DIR", str(settings.enable_source.compiled))
        _compile(settings.enable_source.compiled)
        # Of the host's settings, the demo takes only the word lists.
        demo_settings = Settings(
            home=Path(folder),
            enable=str(settings.enable_source.path),
            word_changes=settings.word_changes,
            wwf_words=settings.list_sources.host_list("wwf"),
            scrabble_words=settings.list_sources.host_list("scrabble"),
            crossplay_words=settings.list_sources.host_list("crossplay"),
            edit_delay=0,
            request_rate=10_000,
            backups=0,
        )
        asyncio.run(_serve(demo_settings, port, browser))


def _compile(folder: Path) -> None:
    """Compile the move engine if need be. The bot would too, but without saying why it is slow."""
    if needs_compiling(folder):
        print("Compiling the move engine. That is done once, in about 30 seconds.", flush=True)
        compile_engine(folder)


async def _serve(settings: Settings, port: int | None, browser: bool) -> None:
    """Start the demo, print its address, and keep it running until it is closed.

    With `browser`, the page is also opened, if this computer has a screen.
    """
    async with _open_demo(settings, port) as preview:
        sample = settings.home / SAMPLE_NAME
        print(f"The demo is at {preview.url}\nA screenshot for /board best is at {sample}")
        print("Press Ctrl+C here to stop.", flush=True)
        if browser and _has_screen():
            webbrowser.open(preview.url)
        await preview.follow_the_clock()


@asynccontextmanager
async def _open_demo(settings: Settings, port: int | None) -> AsyncIterator[DemoPreview]:
    """Run the bot in a simulated Discord with sample games, and serve its page during the block."""
    sample = draw_sample()
    await asyncio.to_thread((settings.home / SAMPLE_NAME).write_bytes, sample)
    bot, now = create_bot(settings), clock.real_time()
    env = clock.RealTimeEnv(bot, starts_at=now - HEAD_START)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(bot.db.close)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.callback(bot.workers.close)  # first, or the simulator would wait for a search
        await env.finish_work()
        preview = DemoPreview(env, await set_the_scene(env, now, sample), port or 0)
        try:
            await stack.enter_async_context(preview)
        except SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise ConfigError(
                f"The demo can't start ({error.__cause__.strerror}); try another --port."
            ) from error
        yield preview


def _has_screen() -> bool:
    """Return whether there is a screen. Without one, a browser would start in the terminal."""
    return sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
