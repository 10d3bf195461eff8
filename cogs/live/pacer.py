"""Let answers to players go first, and fit the bot's own posts into the requests left over."""

import asyncio
import time
from collections import deque

#: The share of the rate limit that may be in use before background work waits.
_BACKGROUND_SHARE = 0.7
_LOOK_EVERY = 0.05
_MOST_LOOKS = 20


class Pacer:
    """Counts the last second's requests. Per-route limits are left to discord.py."""

    def __init__(self, per_second: float) -> None:
        self._room = per_second * _BACKGROUND_SHARE
        self._sent: deque[float] = deque()
        self._line = asyncio.Lock()

    async def turn(self, *, background: bool) -> None:
        """Count a request. A background one waits for room, but never so long that it starves."""
        if background:
            async with self._line:
                for _ in range(_MOST_LOOKS):
                    if self._recent() < self._room:
                        break
                    await asyncio.sleep(_LOOK_EVERY)
        self._recent()
        self._sent.append(time.monotonic())

    def _recent(self) -> int:
        while self._sent and self._sent[0] <= time.monotonic() - 1:
            self._sent.popleft()
        return len(self._sent)
