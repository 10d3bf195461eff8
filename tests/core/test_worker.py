import asyncio
import os
import sys
import time
from functools import partial

import pytest

from bot.core import worker as module
from bot.core.worker import Worker
from bot.solver import InputError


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
        pytest.param(
            partial(bytearray, 2**30),
            "too much memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="no limit on memory here"),
        ),
    ],
)
async def test_a_bad_job_is_explained_and_the_next_gets_a_new_process(worker, job, cause):
    first = await worker.run(os.getpid)
    failed, second = await asyncio.gather(
        worker.run(job), worker.run(os.getpid), return_exceptions=True
    )
    assert (type(failed), cause in str(failed)) == (InputError, True)
    assert second == worker.pid not in (first, os.getpid())


async def test_it_exits_when_idle(worker, monkeypatch):
    monkeypatch.setattr(module, "IDLE_SECONDS", 0.05)
    pid = await worker.run(os.getpid)
    await asyncio.sleep(0.2)
    with pytest.raises(OSError, match="No such process"):
        os.kill(pid, 0)
