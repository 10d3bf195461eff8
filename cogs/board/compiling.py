"""Have a worker compile the move engine when the bot starts without a sound copy."""

import logging
from functools import partial
from pathlib import Path

from bot.advising.compiling import compile_engine, needs_compiling
from bot.core.pool import JobPriority, WorkerPool
from bot.core.timer import Timer

log = logging.getLogger(__name__)

COMPILE = "compile the move engine"
#: For a small or busy host. A search that is waiting can be answered for 15 minutes.
_LONGEST_SECONDS = 600


def compile_ahead(folder: Path, workers: WorkerPool, timer: Timer) -> None:
    """Compile the engine in the background if it needs it. Searches wait until that is done."""

    async def compile_if_needed(_: int) -> None:
        """Have a worker compile the move engine, unless the folder has a sound copy."""
        if needs_compiling(folder):
            log.info("Compiling the move engine, which is kept for the next start")
            job = partial(compile_engine, folder)
            await workers.run(job, priority=JobPriority.ALONE, seconds=_LONGEST_SECONDS)
            log.info("The move engine is compiled")

    timer.register(COMPILE, compile_if_needed)
    timer.set(COMPILE)
