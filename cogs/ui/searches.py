"""Each person's fair share of the worker processes."""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import discord

from bot.core.pool import JobPriority, WorkerPool
from bot.core.times import SECOND
from bot.environment import ListSources
from bot.solver import InputError, Lexicon
from bot.words.choice import ListChoice, SearchResult, with_tile_lists
from bot.words.library import WordsOfGame
from cogs.ui.cooldowns import Cooldowns

T = TypeVar("T")

LARGEST_ATTACHMENT = 10 * 2**20
#: The processor time that one person may use in a minute, on average.
SECONDS_A_MINUTE = 12
#: They may use the time of so many minutes at once, which is enough for twenty screenshots.
_MINUTES_AT_ONCE = 4
#: A job on our own lists is short. Any more time went on compiling, which no player pays for.
_MOST_SECONDS_CHARGED = 4
_MOST_JOBS_EACH = 2
#: How many people can have their turn at once. The rest wait, and download no file meanwhile.
_MOST_TURNS = 30
#: With so many people's jobs in the queue, one that does not wait for a turn is refused.
_MOST_PEOPLE = 60
#: How many of one person's requests and files may be waiting for their turn.
LONGEST_LINE = 30
_STILL_WORKING = "I'm still working on your last request. Try again in a moment."

#: Whether the running code is inside `Searches.turn_of`, where no job is refused.
_has_turn = ContextVar("has_turn", default=False)


class Searches:
    """Sends people's jobs to the workers, and refuses those who have had their share."""

    def __init__(self, workers: WorkerPool, sources: ListSources) -> None:
        self._workers, self._sources = workers, sources
        self._time_spent = Cooldowns(
            SECONDS_A_MINUTE * _MINUTES_AT_ONCE * SECOND, 60 * _MINUTES_AT_ONCE
        )
        self._waiting: Counter[int] = Counter()
        self._in_line: Counter[int] = Counter()
        self._in_background: Counter[int] = Counter()
        self._lines: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._turns = asyncio.Semaphore(_MOST_TURNS)

    def admit(self, person: int) -> None:
        """Raise an InputError if a person has used up their time, or too many jobs are waiting.

        Call this before deferring an interaction, so that a refusal takes one request and not two.
        """
        if not _has_turn.get():
            self._check_time(person)
            self._check_room(person, 1)

    @asynccontextmanager
    async def turn_of(
        self, person: int, *, is_search: bool = True, requests: int = 1
    ) -> AsyncIterator[None]:
        """Run a block after the person's earlier ones, and refuse none of the jobs in it.

        A request of several jobs is then refused whole or not at all. One that searches is refused
        if the person has used up their time when it arrives, and not when its turn comes.
        `requests` is how many the block answers, as for a message with several files.
        """
        if is_search:
            self._check_time(person)
        if (waiting := self._in_line[person]) + requests > LONGEST_LINE:
            raise InputError(f"I have {waiting} requests of yours. Wait for their answers.")
        self._in_line[person] += requests
        token = _has_turn.set(True)
        try:
            async with self._lines.setdefault(person, asyncio.Lock()), self._turns:
                yield
        finally:
            _has_turn.reset(token)
            self._in_line -= Counter({person: requests})

    async def in_list(
        self,
        person: int,
        words: str | discord.Attachment,
        job: Callable[[Lexicon], T],
        game: str = "wwf",
    ) -> SearchResult[T]:
        """Run `job` in a worker process on a named word list or an attached one, for a person.

        The name `tiles` means the list of `game`. Return the result with notes on the list. Raise
        InputError if the person has used up their time.
        """
        self.admit(person)
        if isinstance(words, str):
            return await self.run(
                person, partial(ListChoice(self._sources, words, game).search, job)
            )
        async with self._downloaded(person, words, LARGEST_ATTACHMENT) as data:
            search = partial(ListChoice(self._sources, data).search, job)
            return await self._workers.run(search, partial(self._charge, person, most=math.inf))

    async def in_tiles(
        self, person: int, game: str, job: Callable[[Lexicon], T], *, topic: Hashable = None
    ) -> T:
        """Run `job` in a worker process on a tile game's word list, and return its result.

        Jobs with the same `topic` run in the same process, so one can use what another left there.
        """
        self.admit(person)
        with self._places_in_queue(person, 1):
            search = self._on_tile_list(game, job)
            return await self._workers.run(search, partial(self._charge, person), topic=topic)

    async def in_background(
        self, person: int, game: str, jobs: Iterable[Callable[[Lexicon], T]]
    ) -> list[T]:
        """Run a person's long work on a tile game's word list, and return each job's result.

        Any other work goes first, but can't interrupt a job, so each job must be short. The work is
        refused whole or not at all.
        """
        self._check_time(person)
        if self._in_background[person] >= _MOST_JOBS_EACH:
            raise InputError(_STILL_WORKING)
        self._in_background[person] += 1
        charge, results = partial(self._charge, person), []
        try:
            for job in jobs:
                search = self._on_tile_list(game, job)
                result = await self._workers.run(search, charge, priority=JobPriority.BACKGROUND)
                results.append(result)
        finally:
            self._in_background -= Counter({person: 1})
        return results

    async def for_bot(
        self, game: str, job: Callable[[Lexicon], T], *, is_background: bool = False
    ) -> T:
        """Run a job of the bot's own on a tile game's word list. Nobody is charged or refused.

        It goes before people's jobs. A background job goes after them instead, and must be short.
        """
        priority = JobPriority.BACKGROUND if is_background else JobPriority.BOT
        return await self._workers.run(self._on_tile_list(game, job), priority=priority)

    async def in_any_game(self, person: int, job: Callable[[WordsOfGame], T]) -> T:
        """Run `job` in a worker process, given a function that returns any game's word list."""
        self.admit(person)
        return await self.run(person, partial(with_tile_lists, self._sources, job))

    async def on_file(
        self,
        person: int,
        file: discord.Attachment,
        limit: int,
        job: Callable[[WordsOfGame, bytes], T],
    ) -> T:
        """Download an attachment of up to `limit` bytes, and return what `job` makes of it.

        The job runs in a worker process. It is given a function that returns any game's word
        list, and the file's bytes.
        """
        self.admit(person)
        async with self._downloaded(person, file, limit) as data:
            search = partial(with_tile_lists, self._sources, partial(_call_with_file, job, data))
            return await self._workers.run(search, partial(self._charge, person))

    async def run(self, person: int, job: Callable[[], T]) -> T:
        """Run a job in a worker process, and take its processor time off a person's allowance.

        It runs even if that allowance is used up.
        """
        with self._places_in_queue(person, 1):
            return await self._workers.run(job, partial(self._charge, person))

    def _on_tile_list(self, game: str, job: Callable[[Lexicon], T]) -> Callable[[], T]:
        """Return a job for a worker, which opens a tile game's word list and calls `job` on it."""
        return partial(with_tile_lists, self._sources, partial(_call_with_list, job, game))

    def _charge(self, person: int, seconds: float, most: float = _MOST_SECONDS_CHARGED) -> None:
        """Take a job's processor time off a person's allowance, up to `most` seconds."""
        self._time_spent.spend(person, math.ceil(min(seconds, most) * SECOND))

    @asynccontextmanager
    async def _downloaded(
        self, person: int, file: discord.Attachment, limit: int
    ) -> AsyncIterator[bytes]:
        """Download an attachment. While the block runs, its sender can start no other job."""
        if file.size > limit:
            size = f"{limit // 10**6} MB" if limit % 2**20 else f"{limit >> 20} MiB"
            raise InputError(f"That file is over {size}, which is the limit here.")
        with self._places_in_queue(person, _MOST_JOBS_EACH):
            yield await file.read()

    def _check_time(self, person: int) -> None:
        """Raise an InputError if a person has used up their processor time for now."""
        if wait := self._time_spent.wait(person):
            raise InputError(f"That was a lot of searching. Try again in {wait + 1:.0f} seconds.")

    def _check_room(self, person: int, jobs: int) -> None:
        """Raise an InputError if the queue has no room for so many more of a person's jobs."""
        if self._waiting[person] + jobs > _MOST_JOBS_EACH:
            raise InputError(_STILL_WORKING)
        if len(self._waiting) >= _MOST_PEOPLE:
            raise InputError("I'm busy with other searches. Try again in a moment.")

    @contextmanager
    def _places_in_queue(self, person: int, jobs: int) -> Iterator[None]:
        """Hold places in the queue for a person's jobs while the block runs."""
        if not _has_turn.get():
            self._check_room(person, jobs)
        self._waiting[person] += jobs
        try:
            yield
        finally:
            self._waiting -= Counter({person: jobs})


def _call_with_list(job: Callable[[Lexicon], T], game: str, words: WordsOfGame) -> T:
    """Call a job with one game's word list. Unlike a lambda, a partial of this pickles."""
    return job(words(game))


def _call_with_file(job: Callable[[WordsOfGame, bytes], T], data: bytes, words: WordsOfGame) -> T:
    """Call a job with the lists and a file's bytes. Unlike a lambda, a partial of this pickles."""
    return job(words, data)


def chosen_list(
    name: str | None, file: discord.Attachment | None, default: str
) -> str | discord.Attachment:
    """Return the list that a command's options ask for: an attachment, a name or the default."""
    if name and file:
        raise InputError("Choose a list or attach one, not both.")
    return file or name or default
