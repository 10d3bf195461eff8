"""Screens that must fit a phone, measured in Chromium at a phone's width."""

import functools
import shutil

import pytest

from bot.solver.tiles.position import Side
from tests.boards.games import played
from tests.cogs.test_screenshots import shot
from tests.play.games import between_friends, board_of, place_of, play_out, take
from tests.world import labels

PHONE_HEIGHT = 720


@pytest.fixture
def shoot(monkeypatch):
    # Only `make test-slow` installs Playwright, and every run collects this file.
    from playwright.async_api import BrowserType

    from tests.screenshots import shoot

    launch = functools.partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    monkeypatch.setattr(BrowserType, "launch", launch)
    return shoot


@pytest.mark.slow
async def test_help_and_a_tile_games_board_fit_a_phone(world, shoot):
    shown = (await world.run("help")).response
    assert (await shoot(world, world.channel, world.ada, shown)).height <= PHONE_HEIGHT
    await between_friends(world)
    thread = await place_of(world)
    await take(world)
    for step in take, play_out:
        await step(world)
        assert (await shoot(world, thread, world.ada, await board_of(world))).height <= PHONE_HEIGHT


@pytest.mark.slow
async def test_each_answer_of_a_game_fits_a_phone(with_enable, world, shoot):
    for match in played(5)[1:-1:2]:
        picture = shot(match.position.board, match.rack_of(Side.THEM))
        score = "{}-{}".format(*match.seen_by(Side.THEM).scores)
        answer = (await world.run("board best", screenshot=picture, score=score)).response
        assert (await shoot(world, world.channel, world.ada, answer)).height <= PHONE_HEIGHT
        assert 3 <= len(labels(answer)) <= 5
    crowded = played(12)[1]  # a probable best move, a menu and three notes
    picture = shot(crowded.position.board, crowded.rack_of(Side.THEM))
    answer = (await world.run("board best", screenshot=picture)).response
    assert (await shoot(world, world.channel, world.ada, answer)).height <= PHONE_HEIGHT
