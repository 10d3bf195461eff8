"""The ways that the last few tiles can fall, and the endgame that each leads to after a choice.

With one to three tiles in the bag, a guess at them is also a guess at the opponent's rack, which is
all of the other unseen tiles. A move that empties the bag then leads straight to an endgame. After
any other choice, each player takes the turn with the highest equity until the bag is empty. That
rests only on the board and their own rack, so neither uses what they could not know.
"""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

import numpy as np

from bot.solver.engine.compiled.generating import Choice, generate
from bot.solver.engine.compiled.playing import play
from bot.solver.engine.compiled.state import MatchState
from bot.solver.engine.sampling import RackSampler
from bot.solver.engine.situation import Situation
from bot.solver.tiles.games import FULL_RACK

_SAMPLES = 4096


class BagDraw(NamedTuple):
    """One guess at where the unseen tiles are, as their codes."""

    #: The tiles that the user's choice draws come first.
    bag: tuple[int, ...]
    their_rack: tuple[int, ...]
    #: In how many ways the hidden tiles can fall like this, when equal tiles are told apart.
    ways: int
    #: How likely it is beside the other draws, given what the opponent's last turn suggests.
    weight: float


def possible_draws(situation: Situation, sampler: RackSampler) -> list[list[BagDraw]]:
    """List each way to split the unseen tiles between the bag and the opponent's rack.

    Item n of the result is the list for a turn that draws n tiles, in which it also matters which
    tiles are drawn. `sampler` is used to say how likely each way is.
    """
    in_bag, unseen = int(situation.state.in_bag), tuple(sorted(situation.unseen))
    bags = Counter(combinations(sorted(situation.hidden), in_bag))
    weights = _weights_of(bags, situation, sampler)
    by_drawn: list[list[BagDraw]] = [[] for _ in range(in_bag + 1)]
    for bag, ways in bags.items():
        their_rack = _without(unseen, bag)
        for drawn, draws in enumerate(by_drawn):
            for taken, times in Counter(combinations(bag, drawn)).items():
                in_order = taken + _without(bag, taken)
                draws.append(BagDraw(in_order, their_rack, ways * times, weights[bag] * times))
    return by_drawn


def _weights_of(
    bags: Counter[tuple[int, ...]], situation: Situation, sampler: RackSampler
) -> Counter[tuple[int, ...]]:
    """Return the relative likelihood of each set of tiles that could be in the bag.

    `bags` has the number of ways in which each set can occur. If `sampler` infers something from
    the opponent's last turn, the number of times that it deals each set is added.
    """
    if sampler is situation:
        return bags
    dealt = sampler.shuffles(_SAMPLES, np.random.default_rng(0))[:, :-FULL_RACK]
    return bags + Counter(map(tuple, np.sort(dealt).tolist()))


def _without(tiles: tuple[int, ...], taken: tuple[int, ...]) -> tuple[int, ...]:
    """Return sorted tiles less some of them."""
    return tuple((Counter(tiles) - Counter(taken)).elements())


def play_to_endgame(
    situation: Situation, state: MatchState, draw: BagDraw, move: int, points: int
) -> None:
    """Play an encoded move on one guess at the hidden tiles, and go on until the bag is empty.

    `draw` is the guess at the bag and the opponent's rack. `state` is a copy of the situation's
    state, and is left with an empty bag or a finished game, and the user's gain as its `margin`.
    """
    index, rules, search = situation.index, situation.rules, situation.search
    state.bag[: len(draw.bag)] = draw.bag
    state.racks[1, :FULL_RACK], state.held[1] = draw.their_rack, FULL_RACK
    play(index, rules, state, move, points)
    while state.in_bag and not state.over:
        best, search.best_only = np.zeros(1, Choice.dtype), True
        generate(index, rules, state, search, best)
        play(index, rules, state, best["move"].item(), best["points"].item())
