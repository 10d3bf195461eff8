"""The simulator, kept in step with the real clock.

simcord is made for tests. Its time stands still until something moves it, and both a test and
each of the bot's timers may do so. After a pause two of them would move it at once, and each wait
for the other. Here timers never move it: `RealTimeEnv.tick` alone does, and they fire when it has
passed them. A pause of any length is then one jump, as it is for a real bot.

simcord has no hooks for this, so private methods are overridden and its version is pinned.
"""

from contextlib import suppress
from datetime import UTC, datetime

import discord
import simcord

#: Waits are counted in spans of this length, so that a pause uses up one span and not the wait.
_SPAN_SECONDS = 0.1
#: An action waits for the bot as long as Discord does. Slower work goes on afterwards.
_SPANS_FOR_AN_ACTION = 30


def real_time() -> datetime:
    """Return the time by the wall clock, which also runs while the computer sleeps."""
    return datetime.now(UTC)


class RealTimeEnv(simcord.Env):
    """A simulated Discord whose time moves only when it is told to."""

    def __init__(self, bot: discord.Client, starts_at: datetime) -> None:
        """Put a bot in a simulated Discord whose clock stands at `starts_at`."""
        super().__init__(bot)
        self._move_to(starts_at)

    async def tick(self) -> None:
        """Move the simulated Discord's clock to the real time, and start any due timers."""
        self._move_to(real_time())
        await self._work_for_a_span()

    async def finish_work(self, at: datetime | None = None) -> None:
        """Wait until the bot is idle, however long that takes. `at` moves the clock first."""
        if at:
            self._move_to(at)
        while not await self._work_for_a_span():
            continue

    def _move_to(self, moment: datetime) -> None:
        """Move the simulated clock forward to a moment. An earlier moment leaves it where it is."""
        self.backend.advance_clock(max(0, (moment - self.now()).total_seconds()))

    async def _work_for_a_span(self) -> bool:
        """Fire the timers that are due, and let the bot work for up to a tenth of a second.

        Return True if it is now idle.
        """
        with suppress(TimeoutError):
            await super()._settle_internal(timeout=_SPAN_SECONDS)
            return True
        return False

    async def _settle_internal(self, **_: object) -> None:
        """Wait briefly for the bot after an action. Unlike simcord's own wait, it cannot fail."""
        for _span in range(_SPANS_FOR_AN_ACTION):
            if await self._work_for_a_span():
                return

    def _schedule_timer(self, *_: object, **__: object) -> None:
        """Do nothing. simcord would set a real timer here, which moves the clock when it fires."""
