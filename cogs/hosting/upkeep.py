"""The jobs that keep an eye on the disk, the backups and the intent."""

import asyncio
import logging
from functools import partial

from discord.ext import commands

from bot.config import TURN_ON_INTENT, Settings
from bot.core.database import Database
from bot.core.timer import Timer
from bot.core.times import HOUR, SECOND, local_day
from bot.environment import ConfigError
from bot.hosting.backups import LEAST_ROOM, back_up_daily, free_bytes
from cogs.hosting.owner import OwnerAlerts
from cogs.ui.clock import now
from cogs.ui.text import plain

log = logging.getLogger(__name__)

BACK_UP, CHECK, INTENT = "make the daily backup", "check the disk", "report on the intent"
#: The first backup waits for the catching up that follows a start.
_FIRST_BACKUP_SECONDS = 300


class Upkeep(commands.Cog):
    """Each is seen to every hour, and the disk also when a write fails."""

    def __init__(self, settings: Settings, db: Database, timer: Timer, owner: OwnerAlerts) -> None:
        self._settings, self._timer, self._owner = settings, timer, owner
        timer.register(BACK_UP, self._back_up)
        timer.register(CHECK, self._check)
        timer.register(INTENT, self._report_on_intent)
        db.on_failure = partial(timer.set, CHECK)

    async def cog_load(self) -> None:
        """Begin."""
        self._timer.set(CHECK)
        self._timer.set(BACK_UP, seconds=_FIRST_BACKUP_SECONDS)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Whether Discord grants the intent is known only once the bot is connected."""
        self._timer.set(INTENT)

    async def _back_up(self, _: int) -> None:
        self._timer.set(BACK_UP, seconds=HOUR / SECOND)
        database, keep, failure = self._settings.database, self._settings.backups, None
        today = local_day(now(), "UTC")
        try:
            if made := await asyncio.to_thread(back_up_daily, database, today, keep):
                log.info("Backed up to %s", made)
        except (ConfigError, OSError) as error:
            log.warning("Could not %s: %s", BACK_UP, error)
            failure = (
                f"The daily backup failed, and I will try again each hour. {plain(str(error))}"
            )
        await self._owner.report("backup", failure)

    async def _check(self, _: int) -> None:
        self._timer.set(CHECK, seconds=HOUR / SECOND)
        free = free_bytes(self._settings.home)
        # Between these, nothing is said, so that a disk that hovers at the mark is told of once.
        if free < LEAST_ROOM:
            full = f"My disk has {free >> 20} MiB left, and no guess can be saved once it is full."
            await self._owner.report("disk", f"{full} Add space, or delete old backups.")
        elif free > 2 * LEAST_ROOM:
            await self._owner.report("disk", None)

    async def _report_on_intent(self, _: int) -> None:
        self._timer.set(INTENT, seconds=HOUR / SECOND)
        lost = f"Discord won't let me read typed guesses. {TURN_ON_INTENT}"
        await self._owner.report("intent", lost if self._settings.intent_was_refused else None)
