"""How long to go on trying to read a channel's history when Discord fails to give it."""

import time

from cachetools import TTLCache

RETRY_WINDOW_SECONDS = 120
#: Longer than the timer ever waits between two tries.
_SECONDS_REMEMBERED = 30 * 60


class RetryWindow:
    """Times each channel's run of failures, so that all who need its history wait only once."""

    def __init__(self) -> None:
        self._failing_since: TTLCache[int, float] = TTLCache(100_000, _SECONDS_REMEMBERED)

    def failed_for_too_long(self, channel_id: int) -> bool:
        """Note that a request to Discord for a channel has failed.

        Return True if that channel's requests have been failing for so long that the caller should
        stop trying again.
        """
        now = time.monotonic()
        return now - self._failing_since.setdefault(channel_id, now) >= RETRY_WINDOW_SECONDS

    def reset(self, channel_id: int) -> None:
        """Note a success in a channel, which ends its run of failures."""
        self._failing_since.pop(channel_id, None)
