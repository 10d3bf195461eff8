"""A few worker processes for slow work and for users' files, so that the bot's own only waits.

Jobs wait in one queue, and the most urgent takes the next free worker. Nothing interrupts a running
job, so long work has to be sent as many short background jobs, which let all others in between.

The pool starts with no process. The first job starts one. When a job has to wait and the host has
room, another process is warmed up, and meanwhile the job takes whichever worker is free first. Each
process ends when it has been idle for a while.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from bot.core.worker import Worker

log = logging.getLogger(__name__)
T = TypeVar("T")

#: One request is several jobs in a row. Background work waits this long for the next of them.
QUIET_SECONDS = 0.1
_MOST_TOPICS = 256


class JobPriority(IntEnum):
    """How urgent a job is. A lower number goes first, and equals go in the order that they came."""

    #: No other job or process starts until this one has ended.
    ALONE = 0
    BOT = 1
    PLAYER = 2
    #: One of these runs at a time. It takes the last free worker only if no other job is near.
    BACKGROUND = 3


@dataclass(eq=False)
class _Request:
    """A job with the terms on which it is run, and the future that its caller waits for."""

    job: Callable[[], Any]
    priority: JobPriority
    charge: Callable[[float], object] | None = None
    topic: Hashable = None
    seconds: float | None = None
    result: asyncio.Future[Any] = field(default_factory=asyncio.Future)


class WorkerPool:
    """Runs jobs in up to `size` processes, one job at a time in each.

    `warm_up` is the first job of each process that starts beside another. It should load whatever
    would make that process slow to answer.
    """

    def __init__(self, size: int, warm_up: Callable[[], object]) -> None:
        self._workers = [Worker() for _ in range(size)]
        self._warm_up = warm_up
        self._waiting: list[_Request] = []
        self._running: dict[Worker, _Request] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._worker_of_topic: LRUCache[Hashable, Worker] = LRUCache(_MOST_TOPICS)
        #: How many jobs have ended, background ones apart, and how many had when the latest pause
        #: began. If the two are equal after that pause, the pool has been quiet throughout.
        self._ended = self._ended_before_pause = 0
        self._is_pausing = False
        #: Whether the last job to end was a warm-up that left no process, as on a host that has no
        #: room for one. Trying again at once would be a tight loop, so another job must end first.
        self._has_failed_to_grow = False

    async def run(
        self,
        job: Callable[[], T],
        charge: Callable[[float], object] | None = None,
        *,
        priority: JobPriority = JobPriority.PLAYER,
        topic: Hashable = None,
        seconds: float | None = None,
    ) -> T:
        """Run a job in a worker process and return its result. The job must pickle.

        Jobs with the same `topic` run in the same process for as long as it lives. `charge` is
        called with the processor seconds that the job used, and `seconds` is its time limit. If the
        caller is cancelled, a job that is still waiting is dropped, and one that has started runs
        to its end.
        """
        request = _Request(job, priority, charge, topic, seconds)
        self._waiting.append(request)
        self._dispatch()
        return cast("T", await request.result)

    def close(self) -> None:
        """End every worker process, and cancel every job. A later job starts a process again."""
        for request in [*self._waiting, *self._running.values()]:
            request.result.cancel()
        for task in self._tasks:
            task.cancel()
        for worker in self._workers:
            worker.close()

    def _dispatch(self) -> None:
        """Start every waiting job that can start, and another process if that would help."""
        self._waiting = [request for request in self._waiting if not request.result.cancelled()]
        for request in sorted(self._waiting, key=lambda request: request.priority):
            if self._is_running(JobPriority.ALONE):
                return
            if request.priority is JobPriority.BACKGROUND and not self._allows_background():
                break
            if worker := self._free_worker_for(request):
                self._waiting.remove(request)
                self._start(worker, request)
        if not self._is_running(JobPriority.ALONE):
            self._grow_if_needed()

    def _is_running(self, priority: JobPriority) -> bool:
        """Return whether a job of some priority is running."""
        return any(request.priority is priority for request in self._running.values())

    def _allows_background(self) -> bool:
        """Return whether a background job could start without holding up any other job.

        If the only doubt is that another job has ended lately, this starts a pause.
        """
        if self._is_running(JobPriority.BACKGROUND):
            return False
        if len(self._active()) - len(self._running) > 1:
            return True
        is_wanted = any(request.priority < JobPriority.BACKGROUND for request in self._waiting)
        if is_wanted or self._running or self._is_pausing:
            return False
        if self._ended != self._ended_before_pause:
            self._pause()
        return not self._is_pausing

    def _pause(self) -> None:
        """Hold background jobs back for a moment, in case a player's next job is about to come."""
        self._is_pausing, self._ended_before_pause = True, self._ended
        # A timer would not do, because the demo's clock can stand still while the bot has work.
        pause = asyncio.get_running_loop().run_in_executor(None, time.sleep, QUIET_SECONDS)
        pause.add_done_callback(self._end_pause)

    def _end_pause(self, _: object) -> None:
        """End the short hold on background jobs, and start any waiting job that can start."""
        self._is_pausing = False
        self._dispatch()

    def _active(self) -> list[Worker]:
        """Return the workers that have a process, or are starting one."""
        return [worker for worker in self._workers if worker in self._running or worker.is_started]

    def _free_worker_for(self, request: _Request) -> Worker | None:
        """Return the worker that should run a job now, or None if the job has to wait.

        The first free worker is chosen, because it has loaded the most, and so that the others can
        become idle and end. A background job leaves that one to others if it can.
        """
        suitable = self._active() or self._workers
        if (keeper := self._worker_of_topic.get(request.topic)) in suitable:
            suitable = [keeper]
        elif request.priority is JobPriority.BACKGROUND and self._active():
            suitable = suitable[::-1]
        return next((worker for worker in suitable if worker not in self._running), None)

    def _grow_if_needed(self) -> None:
        """Start one more worker process, if all are busy and a job that is not background waits."""
        is_needed = any(request.priority < JobPriority.BACKGROUND for request in self._waiting)
        is_growing = any(request.job is self._warm_up for request in self._running.values())
        has_free_worker = len(self._running) < len(self._active())
        if not is_needed or is_growing or has_free_worker or self._has_failed_to_grow:
            return
        if spare := next((worker for worker in self._workers if worker not in self._running), None):
            request = _Request(self._warm_up, JobPriority.PLAYER)
            request.result.add_done_callback(_log_failed_warm_up)
            self._start(spare, request)

    def _start(self, worker: Worker, request: _Request) -> None:
        """Give a job to a free worker, in a task that goes on if the job's caller is cancelled."""
        self._running[worker] = request
        if request.topic is not None:
            self._worker_of_topic[request.topic] = worker
        task = asyncio.create_task(_answer(worker, request))
        self._tasks.add(task)
        task.add_done_callback(partial(self._finish, worker))

    def _finish(self, worker: Worker, task: asyncio.Task[None]) -> None:
        """Free a worker whose job has ended, and start the next job."""
        self._tasks.remove(task)
        request = self._running.pop(worker)
        self._has_failed_to_grow = request.job is self._warm_up and not worker.is_started
        if task.cancelled():
            request.result.cancel()
        elif request.priority is not JobPriority.BACKGROUND:
            self._ended += 1
        self._dispatch()


async def _answer(worker: Worker, request: _Request) -> None:
    """Run a job, and hand its result or its error to the caller, if they are still waiting."""
    try:
        result = await worker.run(request.job, request.charge, seconds=request.seconds)
    except Exception as error:
        if not request.result.cancelled():
            request.result.set_exception(error)
    else:
        if not request.result.cancelled():
            request.result.set_result(result)


def _log_failed_warm_up(result: asyncio.Future[Any]) -> None:
    """Log any error of the job that preloads a new worker process, since no caller waits for it."""
    if not result.cancelled() and (error := result.exception()):
        log.warning("A worker process could not be warmed up: %s", error)
