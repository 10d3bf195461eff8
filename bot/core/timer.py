"""The one timer, which runs a job when its time has come, and again if it fails.

An object registers its own jobs by name, and sets one for a key, such as a server's id. The timer
stores nothing. A job works out what to do from the database, so it is harmless to run one twice or
late, and a feature can set them all again after a restart.
"""

import asyncio
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

from bot.core.requester import working_for

Handler = Callable[[int], Awaitable[object]]

#: A job that fails runs again after this many seconds, plus a back-off that grows.
RETRY_SECONDS = 15
_MOST_DELAYS = 4


class Backoff(Protocol):
    """A source of waits that grow with each failure."""

    def delay(self) -> float:
        """Return the seconds to wait before the next try."""


class _Job(NamedTuple):
    """A registered name, with the key that it is to run for."""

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
        self._stopping = False
        self._stopped = False

    def register(self, name: str, handler: Handler, *, at_once: int = sys.maxsize) -> None:
        """Name a job and give it a handler, which is called with a key such as a server's id.

        It runs for at most `at_once` keys at a time. The name goes into the log after "Could not",
        so it begins with a verb.
        """
        if name in self._handlers:
            raise ValueError(f"Two jobs are called {name!r}")
        self._handlers[name] = handler
        self._room[name] = asyncio.Semaphore(at_once)

    def set(self, name: str, key: int = 0, seconds: float = 0) -> None:
        """Schedule the job `name` to run in so many seconds, in place of any earlier schedule.

        `key`, such as a server's id, is passed to its handler. Each key is scheduled separately.
        """
        job = _Job(name, key)
        self._cancel(job)
        if seconds <= 0:
            self._start(job)
        elif not self._stopping:
            self._set[job] = asyncio.get_running_loop().call_later(seconds, self.set, name, key)

    def set_after_quiet(self, name: str, key: int, seconds: float) -> None:
        """Schedule a job for `seconds` from now, so that each repeated call puts it off again.

        It is put off no further than four times `seconds` from the first call. `key`, such as a
        server's id, is passed to its handler.
        """
        now = time.monotonic()
        latest = self._put_off_until.setdefault(_Job(name, key), now + _MOST_DELAYS * seconds)
        self.set(name, key, min(seconds, latest - now))

    async def run(self, name: str, key: int = 0) -> None:
        """Call the handler of the job `name` now with `key`, such as a server's id, and wait.

        A failure is raised, and a retry is scheduled.
        """
        job = _Job(name, key)
        async with self._running.setdefault(job, asyncio.Lock()):
            await self._attempt(job)

    async def run_or_log(self, name: str, key: int = 0) -> None:
        """Call the handler of the job `name` now with `key`, such as a server's id, and wait.

        A failure is logged, and a retry is scheduled.
        """
        try:
            await self.run(name, key)
        except Exception as error:
            self._log_failure(str(_Job(name, key)), error)

    def is_running(self, name: str, key: int = 0) -> bool:
        """Say whether the job `name` is under way now for `key`, such as a server's id."""
        lock = self._running.get(_Job(name, key))
        return lock is not None and lock.locked()

    def clear(self) -> None:
        """Cancel every job that is scheduled for later. Those under way carry on."""
        while self._set:
            self._set.popitem()[1].cancel()

    async def stop(self, seconds: float) -> None:
        """Give the jobs that are under way so many seconds to finish, then cancel them."""
        self._stopping = True
        self.clear()
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while self._tasks and loop.time() < deadline:
            await asyncio.wait(self._tasks, timeout=deadline - loop.time())
        self._stopped = True
        for task in self._tasks:
            task.cancel()

    def _cancel(self, job: _Job) -> None:
        """Cancel a job's scheduled run, if it has one."""
        if later := self._set.pop(job, None):
            later.cancel()

    def _start(self, job: _Job) -> None:
        """Start a task for a job that is due, unless one is already waiting to run it."""
        self._put_off_until.pop(job, None)
        if job not in self._due and not self._stopped:
            self._due.add(job)
            task = asyncio.create_task(self._run_when_free(job), name=str(job))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _run_when_free(self, job: _Job) -> None:
        """Run a job once its last run is over and its `at_once` limit allows. Log a failure."""
        async with self._room[job.name], self._running.setdefault(job, asyncio.Lock()):
            self._due.discard(job)
            try:
                await self._attempt(job)
            except Exception as error:
                self._log_failure(str(job), error)

    async def _attempt(self, job: _Job) -> None:
        """Call a job's handler, in place of any run that was set for later.

        If it fails, set the job for another try, unless the handler has, and raise the error.
        """
        self._cancel(job)
        try:
            with working_for(None):  # it serves everybody, whoever happened to set it
                await self._handlers[job.name](job.key)
        except Exception:
            if job not in self._set:
                self.set(job.name, job.key, RETRY_SECONDS + self._failing[job].delay())
            raise
        self._failing.pop(job, None)
