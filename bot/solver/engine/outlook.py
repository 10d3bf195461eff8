"""The outlook: what a move is worth beyond its points and its leave.

Equity ignores two things. A move changes the board, and may open a triple word for the opponent. It
also draws tiles, and the unseen ones may be better or worse than a full bag's. The outlook is a
linear model of both, which data/learn_outlook.py fits to predict what playouts would find.
"""

import threading
from copy import copy

import numpy as np

from bot.solver.engine.compiled.features import ROW_SIZE, DrawSurvey, describe_moves
from bot.solver.engine.compiled.openings import TALLY_SIZE, OpeningSurvey
from bot.solver.engine.compiled.playing import play
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.encoding import PASS
from bot.solver.engine.situation import Situation
from bot.solver.tiles.games import FULL_RACK

#: How many of the best choices are corrected. The rest count as their average, which is zero.
CORRECTED_CHOICES = 30


class _Scratch(threading.local):
    """Working memory, which each thread keeps from one search to the next."""

    def __init__(self) -> None:
        """Allocate this thread's memory for rating the board and the draw that a move leaves."""
        self.openings, self.draw = OpeningSurvey.new(), DrawSurvey.new()


_scratch = _Scratch()


def corrections(situation: Situation, candidates: Array) -> Array:
    """Return the points to add to each candidate move's value for what its score and leave miss.

    A learned linear model estimates them from the places that the move opens for the opponent, and
    from the tiles that it may draw. If the opponent's whole rack is known, their best reply takes
    the place of those openings. The corrections are shifted to average zero.
    """
    rows, weights = features(situation, candidates), situation.leaves.outlook
    if len(situation.known) == FULL_RACK:
        added: Array = rows[:, TALLY_SIZE:] @ weights[TALLY_SIZE:]
        added -= _best_replies(situation, candidates)
    else:
        added = rows @ weights
    added -= added.sum() / len(added)
    return added


def features(situation: Situation, candidates: Array) -> Array:
    """Return a row for each candidate move, as input to the model that adjusts its value.

    A row counts the places that the move leaves open for the opponent's word, and describes the
    turn and the tiles that it may draw (see compiled/features.py). The counts are on a log scale,
    because a second place for a word adds less danger than the first.
    """
    rows = np.zeros((len(candidates), ROW_SIZE))
    unseen = np.frombuffer(bytes(situation.unseen), np.int8)
    hidden = np.frombuffer(bytes(situation.hidden), np.int8)
    index, rules, state = situation.index, situation.rules, situation.state
    openings, draw = _scratch.openings, _scratch.draw
    describe_moves(index, rules, state, openings, draw, unseen, hidden, candidates, rows)
    np.log1p(4 * rows[:, :TALLY_SIZE], out=rows[:, :TALLY_SIZE])
    return rows


def _best_replies(situation: Situation, candidates: Array) -> Array:
    """Return the value of the opponent's best reply to each candidate move, from their known rack.

    A reply's value is its points plus the value of the tiles that it keeps.
    """
    replying, equities = copy(situation), []
    for move, points in candidates[["move", "points"]].tolist():
        state = replying.state = copy(situation.state)
        state.bag[: state.in_bag] = situation.hidden
        state.racks[1, :FULL_RACK], state.held[1] = sorted(situation.known), FULL_RACK
        play(situation.index, situation.rules, state, move, points)
        reply = replying.choices(best_only=True)[0]
        equities.append(0 if state.over or reply["move"] == PASS else reply["equity"])
    return np.array(equities)
