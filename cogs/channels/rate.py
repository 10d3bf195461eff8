"""How many requests a second the bot allows itself, given what Discord has been saying."""

import logging
import math
from collections import deque

log = logging.getLogger(__name__)

#: Discord bans an address for 10,000 replies of 401, 403 or 429 in ten minutes. This is half.
MOST_BAD_REPLIES = 5000
BAD_REPLY_SECONDS = 600
_SLOWEST = 0.2
_REGAINED_A_SECOND = 0.02


class RequestRate:
    """The bot's request rate, which drops with each 429 and climbs back. Times are in seconds."""

    def __init__(self, per_second: float, share: float) -> None:
        self._per_second = per_second
        self._bad: deque[float] = deque(maxlen=math.ceil(MOST_BAD_REPLIES * share))
        self._pace, self._slowed_at = 1.0, -math.inf
        self.paused_until = -math.inf

    def permits(self, now: float) -> int:
        """Return how many requests a second the bot may now send Discord, which is 0 in a pause."""
        return 0 if now < self.paused_until else max(1, int(self._per_second * self._pace_at(now)))

    def limited(self, now: float, pause: float) -> None:
        """Lower the rate after a 429, and allow no request for `pause` seconds."""
        self.paused_until = max(self.paused_until, now + pause)
        if now - self._slowed_at >= 1:  # requests that were already under way say nothing new
            self._pace = max(_SLOWEST, self._pace_at(now) * (0.7 if pause else 0.95))
            self._slowed_at = now

    def bad_reply(self, now: float) -> None:
        """Count a 401, 403 or 429 from Discord, and pause requests before too many bring a ban."""
        self._bad.append(now)
        until = self._bad[0] + BAD_REPLY_SECONDS
        if len(self._bad) == self._bad.maxlen and until > max(now, self.paused_until):
            if until > self.paused_until + BAD_REPLY_SECONDS / 10:
                log.warning(
                    "Discord refuses too much. Waiting %d seconds to avoid a ban", until - now
                )
            self.paused_until = until

    def _pace_at(self, now: float) -> float:
        """Return the share of the full rate that is allowed at a moment, from 0 to 1."""
        return min(1, self._pace + (now - self._slowed_at) * _REGAINED_A_SECOND)
