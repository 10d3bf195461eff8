import asyncio
from types import SimpleNamespace

import pytest

from bot.core import timer as module
from bot.core.timer import Timer


@pytest.fixture
def failures():
    return []


@pytest.fixture
def timer(failures, monkeypatch):
    monkeypatch.setattr(module, "RETRY_SECONDS", 0.001)
    return Timer(lambda: SimpleNamespace(delay=lambda: 0), lambda what, _: failures.append(what))


async def test_one_run_at_a_time_for_a_key_and_one_more_if_it_was_set_meanwhile(timer):
    events, release = [], asyncio.Event()

    async def job(key):
        events.append(f"+{key}")
        await release.wait()
        events.append(f"-{key}")

    timer.register("job", job)
    for key in 1, 2, 1, 1:
        timer.set("job", key)
        await asyncio.sleep(0)
    assert events == ["+1", "+2"]
    release.set()
    await timer.stop(5)
    assert [event for event in events if "1" in event] == ["+1", "-1", "+1", "-1"]


async def test_a_failed_job_is_logged_and_run_again(timer, failures):
    done = asyncio.Event()

    async def job(key):
        if len(failures) < 2:
            raise OSError
        done.set()

    timer.register("try game", job)
    timer.set("try game", 7)
    await asyncio.wait_for(done.wait(), 5)
    assert failures == ["try game 7"] * 2
