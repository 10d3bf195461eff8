"""Playing the daily position through the real cogs."""

from random import Random

import pytest

from bot.solver import Board, Lexicon, board_moves
from tests.world import labels, text


@pytest.fixture(autouse=True)
def seeded_positions(monkeypatch):
    dealer = Random(1)
    monkeypatch.setattr("cogs.play.daily.runner.SystemRandom", lambda: dealer)


def moves_now(world):
    """Every legal move of the latest position, best first."""
    ((board, rack, playable),) = world.query(
        "SELECT board, rack, playable FROM daily_positions ORDER BY id DESC LIMIT 1"
    )
    return board_moves(Lexicon.from_words(playable.split()), Board.parse(board), rack)


def position_posts(world, channel=None):
    return [post for post in world.posts(channel) if text(post).startswith("Daily position")]


def position_days(world):
    return [day for (day,) in world.query("SELECT day FROM daily_positions ORDER BY id")]


def tries_spent(world):
    return len(world.query("SELECT 1 FROM position_tries"))


async def open_form(world, by=None):
    player, message = by or world.ada, position_posts(world)[-1]
    if "See the board" in labels(message):
        message = (await player.click(message, label="See the board")).response
    return await player.click(message, label="Try a move")


async def type_move(world, typed, by=None):
    """Type a move in the form, and return the private screen that answers it."""
    opened = await open_form(world, by)
    return (await (by or world.ada).submit_modal(opened, {"word": typed})).response


async def confirm(world, preview, by=None):
    (label,) = [label for label in labels(preview) if label.startswith("Use try")]
    return await (by or world.ada).click(preview, label=label)


async def try_move(world, move, by=None):
    """Spend a try on a move, and return the player's screen after it."""
    preview = await type_move(world, f"{move.word} {move.at}", by)
    await confirm(world, preview, by)
    return preview


async def solve(world, by=None):
    await world.run("puzzle", by)
    return await try_move(world, moves_now(world)[0], by)
