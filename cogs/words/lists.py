"""Check for ENABLE at the start, and download it if it is missing."""

import asyncio
import logging
from functools import partial

from discord.ext import commands

from bot.config import Settings
from bot.core.pool import WorkerPool
from bot.core.timer import Timer
from bot.solver import InputError
from bot.words.enable import download, load_enable, save_enable

log = logging.getLogger(__name__)

LOAD = "load the word lists"


class EnableDownloader(commands.Cog):
    """Downloads ENABLE in the background. The bot plays meanwhile, and without it if it must."""

    def __init__(self, settings: Settings, workers: WorkerPool, timer: Timer) -> None:
        """Register the timer job that downloads ENABLE."""
        self._source, self._offline = settings.enable_source, settings.offline
        self._workers, self._timer = workers, timer
        timer.register(LOAD, self._download_if_missing)

    async def cog_load(self) -> None:
        """Schedule the check for ENABLE, so that it runs in the background."""
        self._timer.set(LOAD)

    async def _download_if_missing(self, _: int) -> None:
        """Download ENABLE if it is missing and that is allowed. Log why, if it stays unusable."""
        problem = await self._why_enable_is_unusable()
        if problem and self._source.is_remote and not self._offline:
            try:
                data = await download(self._source.location)
                await self._workers.run(partial(save_enable, self._source, data))
            except InputError as error:
                problem = f"{error} I will try again at the next start"
            else:
                problem = ""
        if problem:
            log.warning("%s. Until then, tile games lack many rare words.", problem.rstrip("."))
        log.info("The word lists are loaded")

    async def _why_enable_is_unusable(self) -> str:
        """Try to load ENABLE. Return the reason that it failed, or an empty text if it loaded."""
        try:
            await asyncio.to_thread(load_enable, self._source)
        except InputError as error:
            return str(error)
        return ""
