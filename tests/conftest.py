import gc
import logging
import os
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from bot.advising.compiling import compile_engine, needs_compiling
from bot.solver import Lexicon
from tests.play.games import SEED
from tests.shared import shared_file
from tests.workers import SharingWorker
from tests.world import open_world

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), max_examples=3000, derandomize=False
)
settings.load_profile("quick")

# Each test has its own data folder, and would otherwise compile the move engine again.
COMPILED = Path(__file__).parents[1] / ".pytest_cache" / "compiled"
os.environ["NUMBA_CACHE_DIR"] = str(COMPILED)

gc.set_threshold(20_000)  # as in the running bot, collect garbage less often than Python would


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One worker more than there are cores, because many tests spend most of their time waiting."""
    return os.cpu_count() + 1


def pytest_sessionstart(session):
    """Compile the move engine once, before any test waits for it."""
    if not hasattr(session.config, "workerinput") and needs_compiling(COMPILED):
        compile_engine(COMPILED)


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the developer's settings, data folder or network."""
    for name in list(os.environ):
        if name.startswith(("WORDHIVE_", "DISCORD_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORDHIVE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("WORDHIVE_OFFLINE", "1")
    monkeypatch.setenv("WORDHIVE_EDIT_DELAY", "0")
    monkeypatch.setenv("WORDHIVE_THINKING_SECONDS", "0.1")
    monkeypatch.setenv("WORDHIVE_REQUEST_RATE", "100000")


@pytest.fixture(scope="session")
def enable_file():
    return shared_file("words/enable1.txt")


@pytest.fixture(scope="session")
def enable(enable_file):
    return Lexicon.from_file(enable_file)


@pytest.fixture
def with_enable(isolated, enable_file, monkeypatch):
    monkeypatch.setenv("WORDHIVE_ENABLE", str(enable_file))


@pytest.fixture
async def world(isolated, caplog, monkeypatch):
    """The real bot in a simulated server. Any ERROR in its log fails the test."""
    monkeypatch.setattr("bot.core.pool.Worker", SharingWorker)
    monkeypatch.setattr("bot.core.sizing.MOST_WORKERS", 1)  # a second would only slow a test down
    monkeypatch.setattr("bot.core.pool.QUIET_SECONDS", 0)
    monkeypatch.setattr("bot.core.worker.NICENESS", 0)  # other tests should not slow it down
    dealer = Random(0)
    monkeypatch.setattr("bot.bee.starting.SystemRandom", lambda: dealer)
    monkeypatch.setattr("bot.play.starting.new_seed", lambda: SEED)
    await SharingWorker.start_spare()
    async with open_world() as made:
        yield made
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []
