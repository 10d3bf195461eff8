"""The last of the pre-endgame: with one to three tiles in the bag, every draw can be searched.

Playouts first put the choices in order. Then each round searches the endgames of as many of the
best choices as it has time for, wider than the round before, and puts them in order again. The
last round tries to prove who wins each endgame. docs/endgame.md says what is assumed.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import NamedTuple

import numpy as np

from bot.solver.engine.choices import Advice, DrawCount, place_of
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.compiled.tree import FULL_WIDTH
from bot.solver.engine.draws import BagDraw, play_to_endgame, possible_draws
from bot.solver.engine.encoding import CELL_SHIFT, tiles_of
from bot.solver.engine.evaluating import Evaluation, evaluate_by_playouts
from bot.solver.engine.reasons import draws_reason
from bot.solver.engine.sampling import RackSampler
from bot.solver.engine.situation import Situation
from bot.solver.engine.solving import EndgameSolver, OutOfTimeError
from bot.solver.engine.valuers import CHANCE_PER_POINT, chances_to_win
from bot.solver.tiles.games import FULL_RACK
from bot.solver.tiles.turns import Turn

MOST_IN_BAG = 3
#: With less time than this for each set of tiles that could be in the bag, playouts get all of it.
_LEAST_SECONDS_PER_DRAW = 0.012
_SHARE_FOR_PLAYOUTS = 0.15
_ROOT_BREADTH = 2
#: A round that has time goes through at most this many choices, and a later one through this few.
_MOST_CHOICES = 200
_FEWEST_CHOICES = 3
#: What an opponent who is left with tiles in the bag gains by searching, over playing by equity.
_SEARCHERS_EDGE = 14
#: The error in points by which a chance to win is turned into worth, as it is after playouts.
_ERROR_FOR_WORTH = 12
#: Where a point changes little, a chance would be worth hundreds. So a choice is put no further
#: behind than this, plus a point for each percent that it gives up.
_MOST_BEHIND = 50


class _Round(NamedTuple):
    """One pass over the best choices."""

    width: int
    #: The usual error, in points, of an endgame's value at that width.
    error: float
    #: It starts on no more choices once this share of the search's time has gone.
    until: float


_ROUNDS = (_Round(4, 7, 0.45), _Round(16, 5, 0.65), _Round(64, 3, 0.8))


class DrawOutcomes(NamedTuple):
    """How one choice fares. Each array has an item for each of `draws`."""

    draws: list[BagDraw]
    #: The points that the user gains from here to the end of the game.
    gains: Array
    #: The chance to win, and whether it is proven, in which case it is 1, a half or 0.
    chances: Array
    proven: Array

    def mean(self, by_draw: Array) -> float:
        """Average one number for each possible draw of tiles, weighted by how likely each is."""
        return float(np.average(by_draw, weights=[draw.weight for draw in self.draws]))


def can_search_draws(situation: Situation, seconds: float) -> bool:
    """Return whether there is time to search an endgame for each possible content of the bag.

    That needs a full rack, and one to three tiles in the bag.
    """
    in_bag = situation.state.in_bag
    if not 0 < in_bag <= MOST_IN_BAG or len(situation.rack) < FULL_RACK:
        return False
    return seconds >= _LEAST_SECONDS_PER_DRAW * math.comb(len(situation.hidden), in_bag)


def evaluate_by_draws(
    situation: Situation,
    ranked: Array,
    lead: int | None,
    deadline: float,
    sampler: RackSampler,
    graded: Turn | None = None,
) -> Evaluation:
    """Value the best choices by searching the endgame after each possible draw from the bag.

    A short simulation first picks the choices to search, and the `graded` turn joins them. If the
    deadline leaves no time to compare two of them, the simulation's values are returned.
    """
    now = monotonic()
    playouts = evaluate_by_playouts(
        situation, ranked, lead, now + (deadline - now) * _SHARE_FOR_PLAYOUTS, sampler
    )
    search = PreEndgame(situation, ranked, playouts.worths, lead, deadline, sampler)
    search.solve(place_of(graded, ranked["move"], playouts.advice_at) if graded else None)
    if not search.finalists:
        return playouts
    # Callers keep advice, so `advice_at` must not refer to the search, which holds about 60 MB.
    worths, chances = search.worths, search.chances()
    counted = [] if lead is None else search.finalists
    counts = {place: search.count_draws(place) for place in counted}

    def advice_at(place: int) -> Advice:
        """Make `ranked[place]`'s Advice, with its won and lost draws if it was searched last."""
        advice = replace(playouts.advice_at(place), worth=worths.item(place))
        if lead is None:
            return advice
        if place not in chances:
            # Neither player sees the end coming in a playout, so its chance can't be compared.
            return replace(advice, chance=None)
        if place not in counts:
            # A narrower search may have thought more of it than the last does of the best choice.
            return replace(advice, chance=min(chances[place], chances[int(worths.argmax())]))
        count = counts[place]
        return replace(
            advice,
            reason=draws_reason(advice.move, advice.swap, count),
            chance=chances[place],
            proven=count.is_proven and count.total in (count.wins, count.ties, count.losses),
            draws=count,
        )

    return Evaluation(worths, advice_at)


class PreEndgame:
    """One search of the draws. It refers to each choice by its index in the ranked array."""

    def __init__(
        self,
        situation: Situation,
        ranked: Array,
        worths: Array,
        lead: int | None,
        deadline: float,
        sampler: RackSampler,
    ) -> None:
        """Set up a search of the endgames that the `ranked` choices lead to, until `deadline`.

        `worths` has a first estimate in points of each choice. `lead` is the user's score less the
        opponent's, if known, and `sampler` guesses the opponent's rack.
        """
        self._situation, self._ranked, self._lead = situation, ranked, lead
        self._solver = EndgameSolver(situation, deadline)
        self._draws = possible_draws(situation, sampler)
        self._outcomes: dict[int, DrawOutcomes] = {}
        self.worths = worths.copy()
        #: The choices of the latest round.
        self.finalists: list[int] = []

    def solve(self, graded: int | None = None) -> None:
        """Search the endgames after the best choices, and store their new values in `worths`.

        Each round searches more thoroughly than the last, and usually fewer choices. If the score
        is known, the last round tries to prove who wins. The choice at the index `graded` is in
        every round, however poor it seems.
        """
        started, deadline, most = monotonic(), self._solver.deadline, _MOST_CHOICES
        for width, error, until in _ROUNDS:
            places = (-self.worths).argsort(kind="stable")[:most].tolist()
            if graded is not None:  # second, since a round has time for two choices or none counts
                places = list(dict.fromkeys([places[0], graded, *places]))
            search = partial(self.search_draws, width=width, error=error)
            searched = self._run_round(places, search, started + (deadline - started) * until)
            if len(searched) < min(2, len(places)):
                break
            self._outcomes |= searched
            self.finalists, most = list(searched), max(len(searched) // 2, _FEWEST_CHOICES)
            self._rank_finalists()
        if self.finalists and self._lead is not None:
            places = [place for place in self.finalists if self._is_provable(place)]
            places.sort(key=lambda place: -self.worths[place])
            self._outcomes |= self._run_round(places, self._prove_draws, deadline)
            self._rank_finalists()

    def chances(self) -> dict[int, float]:
        """Return the chance to win with each choice that any round has searched, by its index."""
        return {place: each.mean(each.chances) for place, each in self._outcomes.items()}

    def count_draws(self, place: int) -> DrawCount:
        """Count the draws from the bag that win, tie and lose for the choice at an index."""
        outcomes, in_bag = self._outcomes[place], int(self._situation.state.in_bag)
        ways = np.array([draw.ways for draw in outcomes.draws])
        margins = outcomes.gains + self._lead
        return DrawCount(
            wins=int(ways[margins > 0].sum()),
            ties=int(ways[margins == 0].sum()),
            losses=int(ways[margins < 0].sum()),
            in_bag=in_bag,
            drawn=self._drawn_by(place),
            is_proven=bool(outcomes.proven.all()),
        )

    def _run_round(
        self, places: list[int], search: Callable[[int], DrawOutcomes], stop: float
    ) -> dict[int, DrawOutcomes]:
        """Call `search` on each choice's index in `places`, and return the results by index.

        No further choice is started after the time `stop`, once two are done. One that the search's
        own deadline cuts short is left out.
        """
        searched: dict[int, DrawOutcomes] = {}
        with suppress(OutOfTimeError):
            for place in places:
                if len(searched) >= 2 and monotonic() >= stop:
                    break
                searched[place] = search(place)
        return searched

    def search_draws(self, place: int, width: int, error: float) -> DrawOutcomes:
        """Return the gain and the chance to win of the choice at an index, for each possible draw.

        Each draw's endgame is searched with at most `width` moves tried in a position. `error` is
        the usual error in points of such a search, by which a gain becomes a chance.
        """
        draws, state = self._draws[self._drawn_by(place)], self._solver.root.state
        gains = np.zeros(len(draws), np.int64)
        for number, draw in enumerate(draws):
            self._reach_endgame(place, draw)
            movers_gain = self._solver.search(width, _ROOT_BREADTH)
            gains[number] = state.margin + (-movers_gain if state.mover else movers_gain)
        if not self._empties_bag(place):
            gains -= _SEARCHERS_EDGE
            error = _ERROR_FOR_WORTH
        chances, _ = chances_to_win(gains + (self._lead or 0), error)
        return DrawOutcomes(draws, gains, chances, np.zeros(len(draws), bool))

    def _prove_draws(self, place: int) -> DrawOutcomes:
        """Try to prove who wins after the move at an index, for each possible draw from the bag.

        Returns the move's earlier results, corrected where they had the wrong winner.
        """
        draws, gains, chances, proven = self._outcomes[place]
        gains, proven, lead = gains.copy(), proven.copy(), self._lead or 0
        for number, draw in enumerate(draws):
            self._reach_endgame(place, draw)
            expected = int(np.sign(gains[number] + lead))
            margin, proven[number] = self._prove_result(expected)
            if np.sign(margin) != expected:
                gains[number] = margin - lead
        chances = np.where(proven, (1 + np.sign(gains + lead)) / 2, chances)
        return DrawOutcomes(draws, gains, chances, proven)

    def _prove_result(self, expected: int) -> tuple[int, bool]:
        """Find who wins the endgame that the solver is set to, with the opponent to move.

        Returns a bound on the user's final lead, which is positive for a win, 0 for a tie and
        negative for a loss, and whether that is proven. `expected` is the sign to test first.
        """
        solver = self._solver
        lead = (self._lead or 0) + int(solver.root.state.margin)
        for sign in (1, -1) if expected > 0 else (-1, 1):
            # The user wins if the opponent gains less than the lead, and loses if they gain more.
            alpha = lead - 1 if sign > 0 else lead
            margin = lead - solver.search(FULL_WIDTH, alpha=alpha, beta=alpha + 1)
            if margin * sign > 0:
                return margin, bool(solver.root.proven)
        return 0, bool(solver.root.proven)

    def _reach_endgame(self, place: int, draw: BagDraw) -> None:
        """Set the solver to the endgame after the choice at an index, for one guess at the bag."""
        move, points = self._ranked["move"].item(place), self._ranked["points"].item(place)
        self._solver.start_at(self._situation.state)
        play_to_endgame(self._situation, self._solver.root.state, draw, move, points)

    def _drawn_by(self, place: int) -> int:
        """Return how many tiles a choice draws from the bag."""
        used = tiles_of(self._ranked["move"].item(place))
        return min(len(used), int(self._situation.state.in_bag))

    def _empties_bag(self, place: int) -> bool:
        """Return whether a choice is a move that draws all that is in the bag."""
        is_move = self._ranked["move"].item(place) >> CELL_SHIFT != 0
        return bool(is_move and self._drawn_by(place) == self._situation.state.in_bag)

    def _is_provable(self, place: int) -> bool:
        """Return whether the result of the choice at an index can be proven.

        It can if the move empties the bag, and no more of any tile is seen than the game has.
        """
        return self._empties_bag(place) and self._situation.counts_add_up

    def _value_of(self, place: int) -> float:
        """Return what a searched choice is ranked by.

        That is its chance to win plus a little for its gain, or its gain if the score is not known.
        """
        outcomes = self._outcomes[place]
        if self._lead is None:
            return outcomes.mean(outcomes.gains)
        return outcomes.mean(outcomes.chances + CHANCE_PER_POINT * outcomes.gains)

    def _rank_finalists(self) -> None:
        """Update each choice's value in points (`worths`) after a round of endgame searches.

        The best choice of that round gets the top value, and the round's others are put below it by
        the chance to win or the points that they give up. Choices that the round did not search are
        lowered, so that they stay below the one that led before it.
        """
        values = np.array([self._value_of(place) for place in self.finalists])
        behind, top = values.max() - values, self.worths.max()
        if self._lead is not None:
            best = self._outcomes[self.finalists[values.argmax()]]
            _, slopes = chances_to_win(best.gains + self._lead, _ERROR_FOR_WORTH)
            slope = best.mean(slopes) + CHANCE_PER_POINT
            behind = np.minimum(behind / slope, _MOST_BEHIND + 100 * behind)
        self.worths -= behind[self.worths[self.finalists].argmax()] + 0.01
        self.worths[self.finalists] = top - behind
