"""The hourly jobs that make backups and watch the disk and the message-content intent."""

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

BACK_UP = "make the daily backup"
CHECK = "check the disk"
INTENT = "report on the intent"
#: The first backup waits for the catching up that follows a start.
_FIRST_BACKUP_SECONDS = 300


class Upkeep(commands.Cog):
    """Runs the backup, the disk check and the intent check hourly, and alerts the bot's owner.

    The disk is also checked whenever a write to the database fails.
    """

    def __init__(self, settings: Settings, db: Database, timer: Timer, owner: OwnerAlerts) -> None:
        """Register the three jobs, and have a failed write to the database check the disk."""
        self._settings, self._timer, self._owner = settings, timer, owner
        timer.register(BACK_UP, self._back_up)
        timer.register(CHECK, self._check_disk)
        timer.register(INTENT, self._report_on_intent)
        db.on_failure = partial(timer.set, CHECK)

    async def cog_load(self) -> None:
        """Schedule the first disk check for now, and the first backup for five minutes on."""
        self._timer.set(CHECK)
        self._timer.set(BACK_UP, seconds=_FIRST_BACKUP_SECONDS)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Schedule the check of the message-content intent, whose state is known once connected."""
        self._timer.set(INTENT)

    async def _back_up(self, _: int) -> None:
        """Make today's backup if it is missing, alert the owner if that fails, repeat hourly."""
        self._timer.set(BACK_UP, seconds=HOUR / SECOND)
        database, keep = self._settings.database, self._settings.backups
        failure = None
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

    async def _check_disk(self, _: int) -> None:
        """Alert the owner if the data folder's disk is nearly full, and check again in an hour."""
        self._timer.set(CHECK, seconds=HOUR / SECOND)
        free = free_bytes(self._settings.home)
        # Nothing is said between the two marks, so a disk that hovers at one is reported once.
        if free < LEAST_ROOM:
            full = f"My disk has {free >> 20} MiB left, and no guess can be saved once it is full."
            await self._owner.report("disk", f"{full} Add space, or delete old backups.")
        elif free > 2 * LEAST_ROOM:
            await self._owner.report("disk", None)

    async def _report_on_intent(self, _: int) -> None:
        """Alert the owner if Discord refused the message-content intent, and repeat hourly."""
        self._timer.set(INTENT, seconds=HOUR / SECOND)
        lost = f"Discord won't let me read typed guesses. {TURN_ON_INTENT}"
        await self._owner.report("intent", lost if self._settings.intent_was_refused else None)
