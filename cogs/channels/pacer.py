"""Let answers to players go first, and fit the bot's own posts into the requests left over."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable

from discord.http import HTTPClient

#: The share of the rate limit that may be in use before background work waits.
_BACKGROUND_SHARE = 0.7
#: Background jobs may start this many seconds ahead of an even pace.
_SLACK = 0.15
#: Above this many requests a second the processor is scarce too, and the event loop must have
#: had _REST seconds with nothing to do between two background jobs.
_HEAVY_TRAFFIC = 100
_REST = 0.008
_LOOK_EVERY = 0.005
_LONGEST_WAIT = 1
_SECONDS_BETWEEN_SWEEPS = 60


class Pacer:
    """Counts the last second's requests. Per-route limits are left to discord.py."""

    def __init__(self, per_second: float) -> None:
        self._room = per_second * _BACKGROUND_SHARE
        self._sent: deque[float] = deque()
        self._lines: dict[bool, deque[tuple[int, Callable[[], None]]]] = {
            False: deque(),
            True: deque(),
        }
        self._bulk_went_last = False
        self._timer: asyncio.TimerHandle | None = None
        self._next_turn = self._rested_at = self._waiting_since = -math.inf

    def count(self) -> None:
        """Note a request."""
        self._recent()
        self._sent.append(time.monotonic())

    def when_free(self, requests: int, start: Callable[[], None], *, bulk: bool = False) -> None:
        """Call `start` once there is room for its requests, or after a second at the front.

        Jobs that come in thousands are `bulk`, and take turns with the others.
        """
        self._lines[bulk].append((requests, start))
        if self._timer is None:
            self._waiting_since = time.monotonic()
            self._let_through()

    def stop(self) -> None:
        """Drop the jobs that are waiting."""
        for line in self._lines.values():
            line.clear()

    def _let_through(self) -> None:
        self._timer = None
        while any(self._lines.values()):
            now, recent = time.monotonic(), self._recent()
            rested = recent < _HEAVY_TRAFFIC or _idle_seconds() >= self._rested_at
            has_room = rested and recent < self._room and now >= self._next_turn - _SLACK
            if not has_room and now - self._waiting_since < _LONGEST_WAIT:
                self._timer = asyncio.get_running_loop().call_later(_LOOK_EVERY, self._let_through)
                return
            bulk = bool(self._lines[True]) and not (self._bulk_went_last and self._lines[False])
            requests, start = self._lines[bulk].popleft()
            self._bulk_went_last, self._waiting_since = bulk, now
            self._next_turn = max(now, self._next_turn) + requests / self._room
            self._rested_at = _idle_seconds() + _REST
            start()

    def _recent(self) -> int:
        while self._sent and self._sent[0] <= time.monotonic() - 1:
            self._sent.popleft()
        return len(self._sent)


def _idle_seconds() -> float:
    """A clock that runs only while the calling thread is not using the processor."""
    return time.perf_counter() - time.thread_time()


def sweep_buckets_rarely(http: HTTPClient) -> None:
    """Make the cost of a request independent of how many channels are in use.

    discord.py 2.7 scans all of its rate-limit buckets whenever it adds one, and it has a bucket
    for each route of each channel. With thousands of games that takes most of a processor.
    """
    sweep, swept_at = http._try_clear_expired_ratelimits, time.monotonic()

    def now_and_then() -> None:
        nonlocal swept_at
        if time.monotonic() - swept_at > _SECONDS_BETWEEN_SWEEPS:
            swept_at = time.monotonic()
            sweep()

    http._try_clear_expired_ratelimits = now_and_then  # type: ignore[method-assign]
