"""Each person's fair share of the worker process."""

import math
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import TypeVar

import discord

from bot.core.times import SECOND
from bot.core.worker import Worker
from bot.environment import EnableSource
from bot.solver import InputError, Lexicon
from bot.words.choice import ListChoice, SearchResult
from cogs.ui.cooldowns import Cooldowns

T = TypeVar("T")

LARGEST_ATTACHMENT = 10 * 2**20
SECONDS_A_MINUTE = 12
#: A search of our own lists is short. Beyond this, it was waiting for the worker or the compiler.
_MOST_CHARGED = 4
_MOST_JOBS_EACH = 2
_MOST_JOBS = 30


class Searches:
    """Sends people's jobs to the worker, and refuses those who have had their share."""

    def __init__(self, worker: Worker, source: EnableSource) -> None:
        self._worker, self._source = worker, source
        self._time = Cooldowns(SECONDS_A_MINUTE * SECOND, 60)
        self._waiting: Counter[int] = Counter()

    def admit(self, person: int) -> None:
        """Refuse a person who has had their share. Before deferring, that takes one request."""
        if wait := self._time.wait(person):
            raise InputError(f"That was a lot of searching. Try again in {wait + 1:.0f} seconds.")
        self._check_room(person, 1)

    async def in_list(
        self, person: int, words: str | discord.Attachment, job: Callable[[Lexicon], T]
    ) -> SearchResult[T]:
        """Run a search on a named list, or on an attached one."""
        self.admit(person)
        if isinstance(words, str):
            return await self.run(person, partial(ListChoice(self._source, words).search, job))
        async with self._attached(person, words, LARGEST_ATTACHMENT) as data:
            search = partial(ListChoice(self._source, data).search, job)
            return await self._charged(person, search, math.inf)

    async def in_tiles(self, person: int, job: Callable[[Lexicon], T]) -> T:
        """The result of a search on the `tiles` list."""
        return (await self.in_list(person, "tiles", job)).result

    async def on_file(
        self, person: int, file: discord.Attachment, limit: int, job: Callable[[Lexicon, bytes], T]
    ) -> T:
        """Run a job on the `tiles` list and on a file's bytes, which are not kept."""
        self.admit(person)
        async with self._attached(person, file, limit) as data:
            search = partial(ListChoice(self._source, "tiles").search, partial(_on, job, data))
            return (await self._charged(person, search)).result

    async def run(self, person: int, job: Callable[[], T]) -> T:
        """Run a job. It is charged for, but not refused for the time that has been spent."""
        with self._counted(person, 1):
            return await self._charged(person, job)

    async def _charged(self, person: int, job: Callable[[], T], most: float = _MOST_CHARGED) -> T:
        return await self._worker.run(
            job, lambda took: self._time.spend(person, int(min(took, most) * SECOND))
        )

    @asynccontextmanager
    async def _attached(
        self, person: int, file: discord.Attachment, limit: int
    ) -> AsyncIterator[bytes]:
        """A file's bytes. It takes all of a person's room, so they have one file at a time."""
        if file.size > limit:
            size = f"{limit // 10**6} MB" if limit % 2**20 else f"{limit >> 20} MiB"
            raise InputError(f"That file is over {size}, which is the limit here.")
        with self._counted(person, _MOST_JOBS_EACH):
            yield await file.read()

    def _check_room(self, person: int, jobs: int) -> None:
        if self._waiting[person] + jobs > _MOST_JOBS_EACH:
            raise InputError("I'm still working on your last request. Try again in a moment.")
        if self._waiting.total() >= _MOST_JOBS:
            raise InputError("I'm busy with other searches. Try again in a moment.")

    @contextmanager
    def _counted(self, person: int, jobs: int) -> Iterator[None]:
        self._check_room(person, jobs)
        self._waiting[person] += jobs
        try:
            yield
        finally:
            self._waiting -= Counter({person: jobs})


def _on(job: Callable[[Lexicon, bytes], T], data: bytes, words: Lexicon) -> T:
    return job(words, data)


def chosen_list(
    name: str | None, file: discord.Attachment | None, default: str
) -> str | discord.Attachment:
    """The list that a command's options ask for."""
    if name and file:
        raise InputError("Choose a list or attach one, not both.")
    return file or name or default
