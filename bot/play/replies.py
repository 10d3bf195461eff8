"""The worker's job that chooses the bot's reply at a table."""

import time
from collections.abc import Callable
from functools import partial

from bot.advising.advice import Allowance
from bot.play.levels import Level, Sight, choose_turn
from bot.play.levels.choosing import LONGEST_THOUGHT
from bot.play.model import Table
from bot.solver import Lexicon
from bot.solver.tiles.turns import Turn


def reply_job(table: Table, level: Level, seconds: float) -> Callable[[Lexicon], Turn]:
    """Return a function for the worker process, which chooses the bot's turn from a word list.

    It holds only what the bot may know. The bot thinks for up to `seconds`, and for less if the job
    has had to wait for the worker.
    """
    allowance = Allowance(min(seconds, LONGEST_THOUGHT), time.time())
    return partial(_choose, Sight.of(table.match), level, table.id, allowance)


def _choose(sight: Sight, level: Level, seed: int, allowance: Allowance, words: Lexicon) -> Turn:
    """Choose the bot's turn from what it may know of the game, within the time that is left."""
    return choose_turn(words, sight, level, seed, allowance.left())
