"""How long to wait for a channel's history when Discord fails to give it."""

import time

from cachetools import TTLCache

PATIENCE_SECONDS = 120
#: Longer than the timer ever waits between two tries.
_SECONDS_REMEMBERED = 30 * 60


class Patience:
    """Times each channel's run of failures, so that all who need its history wait once."""

    def __init__(self) -> None:
        self._failing_since: TTLCache[int, float] = TTLCache(100_000, _SECONDS_REMEMBERED)

    def has_run_out(self, channel_id: int) -> bool:
        """Note a failure, and say whether it is time to give up."""
        now = time.monotonic()
        return now - self._failing_since.setdefault(channel_id, now) >= PATIENCE_SECONDS

    def reset(self, channel_id: int) -> bool:
        """Note a success, and say whether it ends a run of failures."""
        return self._failing_since.pop(channel_id, None) is not None
