"""The pool's queue, with workers that a test steps by hand, and then with real processes."""

import asyncio
import multiprocessing
import os
import threading
import time
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from bot.core import pool as module
from bot.core.pool import JobPriority, WorkerPool
from bot.solver import InputError

WARM_UP = "warm up"


class SteppedPool:
    """A pool whose jobs are names. Each runs until the test ends it, and returns its worker."""

    def __init__(self, size, monkeypatch):
        running, started = {}, []
        self.running, self.started, self.asked = running, started, {}

        class SteppedWorker:
            is_started = False

            async def run(self, job, charge, seconds):
                self.is_started = True
                started.append(job)
                running[job] = asyncio.Event()
                await running[job].wait()
                return self

            def close(self):
                self.is_started = False

        monkeypatch.setattr(module, "Worker", SteppedWorker)
        monkeypatch.setattr(module, "time", SimpleNamespace(sleep=self.pause))
        #: While the test holds this, no pause ends.
        self.pauses = threading.Lock()
        self.pool = WorkerPool(size, WARM_UP)

    def pause(self, _):
        with self.pauses:
            pass

    async def ask(self, *names, **terms):
        for name in names:
            self.asked[name] = asyncio.create_task(self.pool.run(name, **terms))
        await self.settle()

    async def end(self, *names):
        for name in names:
            self.running.pop(name).set()
            await self.settle()

    async def settle(self):
        for _ in range(10):
            await asyncio.sleep(0)
        if self.pool._is_pausing and not self.pauses.locked():
            await asyncio.sleep(0.001)
            await self.settle()

    def worker_of(self, name):
        return self.asked[name].result()


@pytest.fixture
def one(monkeypatch):
    return SteppedPool(1, monkeypatch)


@pytest.fixture
async def two(monkeypatch):
    """A pool with room for two workers, both of which have started."""
    made = SteppedPool(2, monkeypatch)
    await made.ask("first", "second")
    await made.end(WARM_UP, "first", "second")
    return made


async def test_the_bot_goes_first_and_background_work_last(one):
    await one.ask("step 1", "step 2", priority=JobPriority.BACKGROUND)
    await one.ask("ada", "ben")
    await one.ask("reply", priority=JobPriority.BOT)
    await one.end("step 1", "reply", "ada", "ben")
    assert one.started == ["step 1", "reply", "ada", "ben", "step 2"]


async def test_background_work_does_not_come_between_the_jobs_of_a_request(one):
    with one.pauses:
        await one.ask("read")
        await one.ask("step", priority=JobPriority.BACKGROUND)
        await one.end("read")
        await one.ask("search")
        await one.end("search")
        assert one.started == ["read", "search"]
    await one.settle()
    assert list(one.running) == ["step"]


async def test_several_reviews_leave_the_other_worker_free(two):
    await two.ask("ada's step", "ben's step", priority=JobPriority.BACKGROUND)
    await two.ask("screenshot")
    assert list(two.running) == ["ada's step", "screenshot"]
    await two.end("screenshot")
    assert two.worker_of("screenshot") is two.worker_of("first")


async def test_background_work_leaves_the_last_worker_alone_while_another_job_runs(two):
    await two.ask("search")
    await two.ask("step", priority=JobPriority.BACKGROUND)
    assert list(two.running) == ["search"]


async def test_background_work_need_not_wait_if_it_leaves_a_worker_free(two):
    with two.pauses:
        await two.ask("step", priority=JobPriority.BACKGROUND)
        assert list(two.running) == ["step"]


async def test_it_grows_one_worker_at_a_time_and_only_for_an_urgent_job(monkeypatch):
    three = SteppedPool(3, monkeypatch)
    await three.ask("a")
    await three.ask("step", priority=JobPriority.BACKGROUND)
    assert list(three.running) == ["a"]
    await three.ask("b", "c", "d", "e")
    assert list(three.running) == ["a", WARM_UP]
    await three.end("a")
    assert list(three.running) == [WARM_UP, "b"]
    await three.end(WARM_UP, WARM_UP)
    assert list(three.running) == ["b", "c", "d"]


async def test_a_process_that_cannot_start_is_not_tried_again_until_a_job_ends(monkeypatch):
    pool, tries = SteppedPool(2, monkeypatch), []

    async def fail_to_start(job, charge, seconds):
        tries.append(job)
        raise BlockingIOError("Resource temporarily unavailable")

    pool.pool._workers[1].run = fail_to_start
    await pool.ask("a", "b", "c")
    await pool.ask("d")
    assert tries == [WARM_UP]
    await pool.end("a")
    assert (tries, list(pool.running)) == ([WARM_UP, WARM_UP], ["b"])


async def test_nothing_starts_beside_a_job_that_runs_alone(monkeypatch):
    pool = SteppedPool(2, monkeypatch)
    await pool.ask("compile", priority=JobPriority.ALONE)
    await pool.ask("ada", "ben")
    assert pool.started == ["compile"]
    await pool.end("compile")
    assert list(pool.running) == ["ada", WARM_UP]


async def test_a_topic_waits_for_its_own_worker_and_holds_up_nobody(two):
    await two.ask("other")
    await two.ask("page 1", topic="board")
    await two.end("page 1")
    await two.ask("long")
    await two.end("other")
    await two.ask("page 2", topic="board")
    await two.ask("quick")
    assert list(two.running) == ["long", "quick"]
    await two.end("quick", "long", "page 2")
    assert two.worker_of("page 2") is two.worker_of("page 1") is not two.worker_of("quick")


async def test_a_topic_whose_worker_has_ended_takes_a_living_one(two):
    await two.ask("other")
    await two.ask("page 1", topic="board")
    await two.end("page 1", "other")
    two.worker_of("page 1").close()
    await two.ask("page 2", topic="board")
    await two.end("page 2")
    assert two.worker_of("page 2") is two.worker_of("other")


async def test_a_cancelled_job_is_dropped_if_it_waits_and_keeps_its_worker_if_it_runs(one):
    await one.ask("running", "waiting", "next")
    one.asked["running"].cancel()
    one.asked["waiting"].cancel()
    await one.settle()
    assert one.started == ["running"]
    await one.end("running")
    assert one.started == ["running", "next"]


async def test_a_crash_or_a_timeout_harms_no_other_job_and_closing_leaves_no_process():
    before = set(multiprocessing.active_children())
    with closing(WorkerPool(2, os.getpid)) as pool:
        sleeper = asyncio.create_task(pool.run(partial(time.sleep, 60), seconds=60))
        await asyncio.sleep(0)
        crashed, slow, after = await asyncio.gather(
            pool.run(partial(os._exit, 1)),
            pool.run(partial(time.sleep, 60), seconds=0.1),
            pool.run(os.getpid),
            return_exceptions=True,
        )
        assert (type(crashed), type(slow), sleeper.done()) == (InputError, InputError, False)
        processes = set(multiprocessing.active_children()) - before
        assert (len(processes), after in [process.pid for process in processes]) == (2, True)
        waiting = asyncio.create_task(pool.run(os.getpid, priority=JobPriority.BACKGROUND))
        await asyncio.sleep(0)
    await asyncio.wait([sleeper, waiting])
    assert (sleeper.cancelled(), waiting.cancelled()) == (True, True)
    assert set(multiprocessing.active_children()) <= before


async def test_closing_ends_a_process_that_is_still_starting():
    before = set(multiprocessing.active_children())
    with closing(WorkerPool(1, os.getpid)) as pool:
        job = asyncio.create_task(pool.run(os.getpid))
        await asyncio.sleep(0.01)
    await asyncio.wait([job])
    assert set(multiprocessing.active_children()) <= before
