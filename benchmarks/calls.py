"""Whole calls to the solver, and their cost. This module also runs on the last release."""

import time
from functools import cache
from itertools import islice

from bot.solver import Board, Lexicon, advise, board_moves


@cache
def _words(path):
    """Read a word list once."""
    return Lexicon.from_file(path)


def best_advice(words, text, rack):
    """Return a call that advises on a parsed board, and reads the first choice."""
    board = Board.parse(text)
    return lambda: advise(words, board, rack, seconds=0)[:1]


def ten_of_advice(words, text, rack):
    """Return a call that advises on a parsed board, and reads the first ten choices."""
    board = Board.parse(text)
    return lambda: advise(words, board, rack, seconds=0)[:10]


def top_ten(words, text, rack):
    """Return a call that parses a board, and reads its ten highest-scoring moves."""
    return lambda: board_moves(words, Board.parse(text), rack)[:10]


def processor_seconds(make_call, path, cases):
    """Return the mean processor time of one call on each case. Every board is a new object."""
    calls = [make_call(_words(path), text, rack) for text, rack in cases]
    started = time.process_time()
    for call in calls:
        call()
    return (time.process_time() - started) / len(calls)


def results(path, text, rack):
    """Return a position's first choices with their reasons, their worths, and its first moves.

    The pass and the reasons for swaps are left out, because the release treats those differently.
    """
    words, board = _words(path), Board.parse(text)
    choices = advise(words, board, rack, seconds=0)
    first = list(islice((choice for choice in choices if choice.move or choice.swap), 40))
    return (
        [*((repr(c.move), c.reason) if c.move else c.swap for c in first), len(choices)],
        [each.worth for each in first],
        list(map(repr, islice(board_moves(words, board, rack), 40))),
    )
