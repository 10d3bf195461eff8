import asyncio
import multiprocessing
import os
import sys
import time
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from bot.core import worker as module
from bot.core.worker import Worker
from bot.solver import InputError
from bot.solver.engine.compiled.structs import Struct, field

limits_memory = pytest.mark.skipif(sys.platform != "linux", reason="no limit on memory here")


class Huge(Struct):
    """numpy's MemoryError names the type that it could not make, and this one does not pickle."""

    room = field(np.int8, 2**30)


@pytest.fixture
def worker():
    made = Worker(seconds=2, memory=2**29)
    yield made
    made.close()


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        (partial(time.sleep, 60), "took over 2 seconds"),
        (partial(os._exit, 1), "crashed"),
        pytest.param(partial(bytearray, 2**30), "too much memory", marks=limits_memory),
        pytest.param(Huge.new, "too much memory", marks=limits_memory),
    ],
)
async def test_a_bad_job_is_explained_and_the_next_gets_a_new_process(worker, job, cause):
    first = await worker.run(os.getpid)
    with pytest.raises(InputError, match=cause):
        await worker.run(job)
    assert await worker.run(os.getpid) == worker.pid not in (first, os.getpid())


def start_slowly(*_):
    time.sleep(20)


def fail_to_start(*_):
    os._exit(1)


async def test_closing_kills_a_process_that_is_still_starting(worker, monkeypatch):
    monkeypatch.setattr(module, "_set_up", start_slowly)
    others = set(multiprocessing.active_children())
    job = asyncio.create_task(worker.run(os.getpid))
    await asyncio.sleep(0)
    (child,) = set(multiprocessing.active_children()) - others
    job.cancel()
    worker.close()
    assert child.exitcode < 0  # by a signal, and not after its sleep


@pytest.mark.parametrize("set_up", [start_slowly, fail_to_start])
async def test_a_process_that_does_not_start_is_explained_and_replaced(worker, monkeypatch, set_up):
    with monkeypatch.context() as patch:
        patch.setattr(module, "_set_up", set_up)
        patch.setattr(module, "LONGEST_SECONDS", 2)
        with pytest.raises(InputError, match="could not start"):
            await worker.run(os.getpid)
    assert await worker.run(os.getpid) == worker.pid


async def test_it_exits_when_idle(worker, monkeypatch):
    monkeypatch.setattr(module, "IDLE_SECONDS", 0.05)
    pid = await worker.run(os.getpid)
    await asyncio.sleep(0.2)
    with pytest.raises(OSError, match="No such process"):
        os.kill(pid, 0)


def spin(seconds, then=float):
    """Use so much processor time, then call a function."""
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass
    return then()


async def test_a_job_is_charged_its_processor_time_and_not_its_waiting():
    with closing(Worker()) as worker:
        await worker.run(partial(spin, 0))  # which imports this file
        charges = []
        await worker.run(partial(time.sleep, 0.6), charges.append)
        await worker.run(partial(spin, 0.2), charges.append)
        with pytest.raises(ValueError, match="invalid literal"):
            await worker.run(partial(spin, 0.2, partial(int, "a")), charges.append)
        with pytest.raises(InputError, match="took over"):
            await worker.run(partial(time.sleep, 60), charges.append, seconds=0.6)
    assert charges == pytest.approx([0, 0.2, 0.2, 0], abs=0.1)


async def test_a_job_that_never_returns_is_charged_too():
    with closing(Worker()) as worker:
        await worker.run(partial(spin, 0))
        charges = []
        with pytest.raises(InputError, match="crashed"):
            await worker.run(partial(spin, 1, partial(os._exit, 1)), charges.append)
    assert charges[0] > 0.3


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has an idle class")
async def test_it_has_a_low_priority_and_not_an_idle_one(worker):
    pid = await worker.run(os.getpid)
    assert os.sched_getscheduler(pid) == os.sched_getscheduler(0)
    assert os.getpriority(os.PRIO_PROCESS, pid) == min(os.nice(0) + 5, 19)
