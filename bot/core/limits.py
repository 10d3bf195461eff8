"""Keeping one person, or one slow job, from holding up everybody else."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.solver import InputError

T = TypeVar("T")

MOST_JOBS_EACH = 2
_MOST_JOBS = 30


def share_the_processor() -> None:
    """Make a busy thread give the event loop its turn much sooner than Python's usual 5 ms."""
    sys.setswitchinterval(0.0001)


def give_way() -> None:
    """Called often by a long job in pure Python, which would otherwise slow every other thread."""
    time.sleep(0.0005)


class Locks:
    """A lock for each id, kept only while somebody holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, key: int) -> asyncio.Lock:
        """The lock for an id."""
        return self._locks.setdefault(key, asyncio.Lock())


class Allowance:
    """Each person may spend `burst` at once, and earns `per_second` back."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        #: When each person's spending will have been earned back.
        self._clear_at: dict[int, float] = {}
        self._sweep_above = 1000

    def wait(self, person: int) -> float:
        """The seconds until a person may spend again. Zero if they may now."""
        owed = self._clear_at.get(person, 0) - time.monotonic()
        return max(0, owed - self._burst / self._per_second)

    def spend(self, person: int, amount: float = 1) -> None:
        """Charge a person."""
        now = time.monotonic()
        self._clear_at[person] = max(now, self._clear_at.get(person, 0)) + amount / self._per_second
        if len(self._clear_at) > self._sweep_above:
            self._clear_at = {who: at for who, at in self._clear_at.items() if at > now}
            self._sweep_above = 1000 + 2 * len(self._clear_at)


class Workers:
    """Two threads: one for the Bee's own short jobs, and one for searches that people ask for."""

    def __init__(self) -> None:
        self._quick = ThreadPoolExecutor(1, "bee")
        self._searches = ThreadPoolExecutor(1, "search")
        self._seconds = Allowance(burst=6, per_second=0.1)
        self._waiting: Counter[int] = Counter()

    async def quick(self, job: Callable[[], T]) -> T:
        """Deal, draw or look up, off the event loop and never behind a search."""
        return await asyncio.get_running_loop().run_in_executor(self._quick, job)

    async def background(self, job: Callable[[], T]) -> T:
        """Run a slow job of the bot's own."""
        return await asyncio.get_running_loop().run_in_executor(self._searches, job)

    def admit(self, person: int) -> None:
        """Refuse a person who has had more than their share of the search thread."""
        if wait := self._seconds.wait(person):
            raise InputError(f"That was a lot of searching. Try again in {wait + 1:.0f} seconds.")
        if self._waiting[person] >= MOST_JOBS_EACH:
            raise InputError("I'm still working on your last request. Try again in a moment.")
        if self._waiting.total() >= _MOST_JOBS:
            raise InputError("I'm busy with other searches. Try again in a moment.")

    async def search(self, person: int, job: Callable[[], T]) -> T:
        """Begin a person's request, if they are within their share."""
        self.admit(person)
        return await self.carry_on(person, job)

    async def carry_on(self, person: int, job: Callable[[], T]) -> T:
        """Run a step of a request that was admitted, and charge its processor time."""
        took = 0.0

        def timed() -> T:
            nonlocal took
            started = time.thread_time()
            try:
                return job()
            finally:
                took = time.thread_time() - started

        try:
            with self.counted(person):
                return await self.background(timed)
        finally:
            self._seconds.spend(person, took)

    @contextmanager
    def counted(self, person: int, jobs: int = 1) -> Iterator[None]:
        """Count work that is under way against a person's share, and against everybody's."""
        self._waiting[person] += jobs
        try:
            yield
        finally:
            self._waiting -= Counter({person: jobs})

    def close(self) -> None:
        """Drop the jobs that have not started."""
        self._quick.shutdown(wait=False, cancel_futures=True)
        self._searches.shutdown(wait=False, cancel_futures=True)
