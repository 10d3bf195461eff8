"""Check for ENABLE at the start, and download it if it is missing."""

import asyncio
import logging
from functools import partial

from discord.ext import commands

from bot.config import Settings
from bot.core.timer import Timer
from bot.core.worker import Worker
from bot.solver import InputError
from bot.words.enable import download, load_enable, save_enable

log = logging.getLogger(__name__)

LOAD = "load the word lists"


class EnableDownloader(commands.Cog):
    """The bot plays on meanwhile, and without ENABLE if it must."""

    def __init__(self, settings: Settings, worker: Worker, timer: Timer) -> None:
        self._source, self._offline = settings.enable_source, settings.offline
        self._worker, self._timer = worker, timer
        timer.register(LOAD, self._load)

    async def cog_load(self) -> None:
        """Begin in the background."""
        self._timer.set(LOAD)

    async def _load(self, _: int) -> None:
        problem = await self._problem()
        if problem and self._source.is_remote and not self._offline:
            try:
                data = await download(self._source.location)
                await self._worker.run(partial(save_enable, self._source, data))
            except InputError as error:
                problem = f"{error} I will try again at the next start"
            else:
                problem = ""
        if problem:
            log.warning("%s. Until then, tile games use the standard list.", problem.rstrip("."))
        log.info("The word lists are loaded")

    async def _problem(self) -> str:
        try:
            await asyncio.to_thread(load_enable, self._source)
        except InputError as error:
            return str(error)
        return ""
