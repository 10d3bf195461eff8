"""Playouts: playing a candidate move, and then some more turns, to see how it fares.

A shuffle of the unseen tiles gives the opponent a rack and puts the bag in order. After the
candidate, each player takes the choice with the highest equity.
"""

import numpy as np

from bot.solver.engine.compiled.anagrams import AnagramIndex
from bot.solver.engine.compiled.generating import MoveSearch, generate
from bot.solver.engine.compiled.jit import copy_record, entry
from bot.solver.engine.compiled.playing import draw, play
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import MatchState
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.encoding import PASS

#: A result's `in_bag` when the playout reached the end of the game.
GAME_OVER = -1


class PlayoutResult(Struct):
    """How one playout ended."""

    #: Player 0's gain, with the leaves that the players were left holding.
    gain: float = field(np.float64)
    in_bag: int = field()
    #: The points of the opponent's first move.
    reply: int = field()


class Playout(Struct):
    """A playout's working memory, and how far it is to go."""

    #: Stop after this many turns of each player, unless the bag is empty by then.
    rounds: int = field()
    state: MatchState = field(MatchState.dtype)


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
    state = playout.state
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
            turns, our_leave, their_leave, result.reply = 0, 0.0, 0.0, 0
            while not state.over and (turns < 2 * playout.rounds or state.in_bag == 0):
                generate(index, rules, state, search, best)
                chosen = best[0]
                if state.mover:
                    their_leave = search.subsets.values[search.subsets.whole ^ chosen.subset]
                else:
                    our_leave = chosen.equity - chosen.points if chosen.move != PASS else 0.0
                if turns == 0:
                    result.reply = chosen.points
                play(index, rules, state, chosen.move, chosen.points)
                turns += 1
            result.gain = state.margin + (0 if state.over else our_leave - their_leave)
            result.in_bag = GAME_OVER if state.over else state.in_bag
