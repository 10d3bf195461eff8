"""A turn as the last release chooses it. This module runs on the release, in its own process."""

import time
from functools import cache

from bot.solver import Board, Lexicon, advise
from bot.solver.engine import prepare


@cache
def _prepared(path):
    """Read a word list and get the engine ready for it, once."""
    words = Lexicon.from_file(path)
    prepare(words)
    return words


def first_advice(path, game, grid, rack, lead, seconds):
    """Return the tiles that the first advice lays, those that it swaps, and its processor time."""
    words, board = _prepared(path), Board.parse(grid, game)
    started = time.process_time()
    best = advise(words, board, rack, lead, seconds)[0]
    return dict(best.move.tiles) if best.move else {}, best.swap, time.process_time() - started
