"""Playouts: playing a candidate move, and then some more turns, to see how it fares.

A shuffle of the unseen tiles gives the opponent a rack and puts the bag in order. After the
candidate, each player takes the choice with the highest equity. A round is a turn of the
opponent's and then one of the user's.
"""

import numpy as np

from bot.solver.engine.compiled.anagrams import AnagramIndex
from bot.solver.engine.compiled.generating import MoveSearch, generate
from bot.solver.engine.compiled.jit import copy_record, entry, inner
from bot.solver.engine.compiled.playing import draw, play
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import MatchState
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.encoding import PASS

#: A standing's `in_bag` when the playout has reached the end of the game.
GAME_OVER = -1


class Standing(Struct):
    """How a playout stands after some rounds."""

    #: Player 0's gain, with the leaves that the players were left holding.
    gain: float = field(np.float64)
    in_bag: int = field()


class PlayoutResult(Struct):
    """How one playout stood after its rounds, and after its extra rounds."""

    shallow: Standing = field(Standing.dtype)
    deep: Standing = field(Standing.dtype)
    #: The points of the opponent's first move.
    reply: int = field()


class Playout(Struct):
    """A playout's working memory. The caller sets only how far it is to go."""

    #: Once the bag is empty, play goes on to the end whatever these say.
    rounds: int = field()
    extra_rounds: int = field()
    state: MatchState = field(MatchState.dtype)
    #: The turns taken since the candidate, and the points of the first.
    turns: int = field()
    reply: int = field()
    #: What the tiles that each player last kept are worth.
    our_leave: float = field(np.float64)
    their_leave: float = field(np.float64)


@entry
def play_out(
    index: AnagramIndex,
    rules: Rules,
    root: MatchState,
    playout: Playout,
    search: MoveSearch,
    best: Array,
    candidates: Array,
    shuffles: Array,
    results: Array,
) -> None:
    """Simulate the turns that follow each candidate move, once for each order of unseen tiles.

    Play starts from `root`, and each outcome goes in `results[candidate, shuffle]`. `best` is
    working memory for one Choice.
    """
    state, all_rounds = playout.state, playout.rounds + playout.extra_rounds
    search.best_only = True
    for shuffle in range(len(shuffles)):
        for candidate in range(len(candidates)):
            copy_record(state, root)
            state.in_bag = shuffles.shape[1]
            for place in range(state.in_bag):
                state.bag[place] = shuffles[shuffle, place]
            draw(state, 1)
            result, first = results[candidate, shuffle], candidates[candidate]
            play(index, rules, state, first.move, first.points)
            playout.turns = playout.reply = 0
            _play_on(index, rules, playout, search, best, playout.rounds, result.shallow)
            _play_on(index, rules, playout, search, best, all_rounds, result.deep)
            result.reply = playout.reply


@inner
def _play_on(
    index: AnagramIndex,
    rules: Rules,
    playout: Playout,
    search: MoveSearch,
    best: Array,
    rounds: int,
    standing: Standing,
) -> None:
    """Continue a simulated game until each player has had `rounds` turns since the move on trial.

    Each takes the choice with the most points plus value of kept tiles, and with the bag empty they
    play to the end. The user's gain and the bag's size are written to `standing`.
    """
    state = playout.state
    while not state.over and (playout.turns < 2 * rounds or state.in_bag == 0):
        generate(index, rules, state, search, best)
        chosen = best[0]
        if state.mover:
            playout.their_leave = search.subsets.values[search.subsets.whole ^ chosen.subset]
        else:
            playout.our_leave = chosen.equity - chosen.points if chosen.move != PASS else 0.0
        if playout.turns == 0:
            playout.reply = chosen.points
        play(index, rules, state, chosen.move, chosen.points)
        playout.turns += 1
    standing.gain = state.margin + (0 if state.over else playout.our_leave - playout.their_leave)
    standing.in_bag = GAME_OVER if state.over else state.in_bag
