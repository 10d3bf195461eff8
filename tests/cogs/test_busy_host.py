"""Searches on a host whose other programs want all of its processor."""

import os
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import partial

import pytest

from bot.boards.loading import load
from bot.core.pool import WorkerPool
from bot.environment import EnableSource, ListSources
from cogs.ui.searches import Searches
from tests.drawn import GAME, saved, screenshot

PLAYER = 1


@pytest.fixture
def busy_cores():
    with ExitStack() as stack:
        for _ in range(os.cpu_count()):
            hog = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(hog.kill)
        yield


@pytest.mark.slow
async def test_four_screenshots_in_a_row_are_read_and_the_player_may_go_on(busy_cores, tmp_path):
    read = partial(load, given=saved(screenshot(GAME, "RETAINS", 1)), game=None)
    with closing(WorkerPool(1, os.getpid)) as workers:
        searches = Searches(
            workers, ListSources(EnableSource(str(tmp_path / "absent.txt"), tmp_path))
        )
        for _ in range(4):
            assert (await searches.in_any_game(PLAYER, read)).position.board == GAME
        searches.admit(PLAYER)
