"""The one timer. A feature registers a job by name, then sets it for a key, such as a game's id.

The timer stores nothing. A job works out what to do from the database, so it is harmless to run
one twice or late, and a feature can set them all again after a restart.
"""

import asyncio
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

Handler = Callable[[int], Awaitable[object]]

#: A job that fails runs again after this many seconds, plus a back-off that grows.
RETRY_SECONDS = 15
_MOST_DELAYS = 4


class Backoff(Protocol):
    """A source of waits that grow."""

    def delay(self) -> float:
        """The next wait, in seconds."""


class _Job(NamedTuple):
    name: str
    key: int

    def __str__(self) -> str:
        return f"{self.name} {self.key}" if self.key else self.name


class Timer:
    """Runs jobs in the background, never two at once for the same name and key."""

    def __init__(
        self, backoff: Callable[[], Backoff], log_failure: Callable[[str, Exception], None]
    ) -> None:
        self._log_failure = log_failure
        self._handlers: dict[str, Handler] = {}
        self._room: dict[str, asyncio.Semaphore] = {}
        self._set: dict[_Job, asyncio.TimerHandle] = {}
        self._put_off_until: dict[_Job, float] = {}
        self._due = set[_Job]()
        self._running: WeakValueDictionary[_Job, asyncio.Lock] = WeakValueDictionary()
        self._failing: defaultdict[_Job, Backoff] = defaultdict(backoff)
        self._tasks = set[asyncio.Task[None]]()
        self._stopping = self._stopped = False

    def register(self, name: str, handler: Handler, *, at_once: int = sys.maxsize) -> None:
        """Name a job, in words that follow "Could not". `at_once` spreads out a crowd of them."""
        if name in self._handlers:
            raise ValueError(f"Two jobs are called {name!r}")
        self._handlers[name], self._room[name] = handler, asyncio.Semaphore(at_once)

    def set(self, name: str, key: int = 0, seconds: float = 0) -> None:
        """Run a job in so many seconds, instead of when it was set for."""
        job = _Job(name, key)
        if earlier := self._set.pop(job, None):
            earlier.cancel()
        if seconds <= 0:
            self._start(job)
        elif not self._stopping:
            self._set[job] = asyncio.get_running_loop().call_later(seconds, self.set, name, key)

    def set_after_quiet(self, name: str, key: int, seconds: float) -> None:
        """Run a job after a pause in the requests for it, or after a few times as long."""
        now = time.monotonic()
        latest = self._put_off_until.setdefault(_Job(name, key), now + _MOST_DELAYS * seconds)
        self.set(name, key, min(seconds, latest - now))

    async def run(self, name: str, key: int) -> None:
        """Run a job now and wait for it. A failure is raised, and the job is set again."""
        job = _Job(name, key)
        async with self._running.setdefault(job, asyncio.Lock()):
            await self._attempt(job)

    async def run_or_log(self, name: str, key: int) -> None:
        """Like `run`, for a caller that has nothing to do about a failure."""
        try:
            await self.run(name, key)
        except Exception as error:
            self._log_failure(str(_Job(name, key)), error)

    def clear(self) -> None:
        """Forget every job that is set for later."""
        while self._set:
            self._set.popitem()[1].cancel()

    async def stop(self, seconds: float) -> None:
        """Give the jobs that are under way a moment to finish, then cancel them."""
        self._stopping = True
        self.clear()
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while self._tasks and loop.time() < deadline:
            await asyncio.wait(self._tasks, timeout=deadline - loop.time())
        self._stopped = True
        for task in self._tasks:
            task.cancel()

    def _start(self, job: _Job) -> None:
        self._put_off_until.pop(job, None)
        if job not in self._due and not self._stopped:
            self._due.add(job)
            task = asyncio.create_task(self._take_turn(job), name=str(job))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _take_turn(self, job: _Job) -> None:
        async with self._room[job.name], self._running.setdefault(job, asyncio.Lock()):
            self._due.discard(job)
            try:
                await self._attempt(job)
            except Exception as error:
                self._log_failure(str(job), error)

    async def _attempt(self, job: _Job) -> None:
        try:
            await self._handlers[job.name](job.key)
        except Exception:
            if job not in self._set:
                self.set(*job, RETRY_SECONDS + self._failing[job].delay())
            raise
        self._failing.pop(job, None)
