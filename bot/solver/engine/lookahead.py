"""Looking ahead by Monte Carlo simulation: the best few choices are tried against random racks.

Every candidate meets the same shuffles of the unseen tiles, so luck mostly cancels in the
difference between two of them. Each starts from its static equity, which playouts outweigh as they
add up. A candidate is dropped once it is clearly behind, so the time goes to those still in doubt.
"""

from time import monotonic
from typing import NamedTuple

import numpy as np

from bot.solver.engine.compiled.generating import Choice
from bot.solver.engine.compiled.playouts import GAME_OVER, Playout, PlayoutResult, play_out
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.leaves import PRE_ENDGAME_BAG, Leaves
from bot.solver.engine.situation import Situation

#: More rounds than any game has.
_TO_THE_END = 100


class _Plan(NamedTuple):
    """How many candidates to play out, and how far to trust their static equities."""

    candidates: int
    #: The usual error, in points, of the difference between two static equities.
    doubt: float


_MIDGAME_PLAN = _Plan(candidates=24, doubt=4)
_PRE_ENDGAME_PLAN = _Plan(candidates=40, doubt=10)

#: A candidate is dropped when it is this many standard errors behind, after this many playouts.
_CLEARLY = 2.8
_FEWEST_PLAYOUTS = 16
#: Added to the variance of playouts, as a few of them may all miss a rare event.
_UNSEEN_VARIANCE = 60
#: With this many, what is still in doubt is a small part of a point.
_MOST_PLAYOUTS = 10_000
#: The clock is read about this often.
_BATCH_SECONDS = 0.02
#: A playout's endgame is greedy, so its result is known only to within about this many points.
_ENDGAME_ERROR = 12
#: The scale of the logistic curve whose standard deviation is 1.
LOGISTIC_SCALE = np.sqrt(3) / np.pi
#: The chance to win that one point of margin is worth, so that a settled game is still played well.
_CHANCE_PER_POINT = 0.0003


class Estimate(NamedTuple):
    """A candidate's equity, chance to win and the opponent's average reply, after playouts.

    `chance` is None when the score is not known.
    """

    equity: float
    chance: float | None
    reply: float


def look_ahead(
    situation: Situation, ranked: Array, lead: int | None, deadline: float
) -> list[Estimate]:
    """Simulate the turns after each of the best few choices, and return an Estimate for each.

    The estimates are in the order of `ranked`. It stops at the deadline, or as soon as one choice
    is clearly best. If there was no time for any simulation, the list is empty.
    """
    plan = _PRE_ENDGAME_PLAN if situation.state.in_bag <= PRE_ENDGAME_BAG else _MIDGAME_PLAN
    simulation = _Simulation(situation, ranked[: plan.candidates], lead, plan)
    started = now = monotonic()
    shuffles = 1
    while now < deadline and shuffles and not simulation.is_settled:
        played = shuffles * len(simulation.live)
        simulation.run(shuffles)
        before, now = now, monotonic()
        if simulation.done >= _FEWEST_PLAYOUTS:
            # The field also narrows with time, so that the last fifth of it goes to two candidates.
            spent = min((now - started) / (deadline - started) / 0.8, 1)
            simulation.narrow(round(plan.candidates ** (1 - spent) * 2**spent))
        seconds_per_shuffle = max(now - before, 1e-6) / played * len(simulation.live)
        batch_seconds = max(min(_BATCH_SECONDS, (deadline - started) / 10), seconds_per_shuffle)
        affordable = int(min(batch_seconds, deadline - now) / seconds_per_shuffle)
        shuffles = min(affordable, 2 * simulation.done, _MOST_PLAYOUTS - simulation.done)
    return simulation.estimates() if simulation.done else []


def run_playouts(
    situation: Situation,
    candidates: Array,
    count: int,
    random: np.random.Generator,
    rounds: int = 1,
) -> Array:
    """Play each candidate out on the same `count` random shuffles of the unseen tiles.

    Returns a `PlayoutResult` for each candidate and shuffle. A playout has `rounds` of the
    opponent's reply and the answer to it, or in the pre-endgame the whole rest of the game.
    """
    playout = Playout.new()
    playout.rounds = _TO_THE_END if situation.state.in_bag <= PRE_ENDGAME_BAG else rounds
    results = np.zeros((len(candidates), count), PlayoutResult.dtype)
    play_out(
        index=situation.index,
        rules=situation.rules,
        root=situation.state,
        playout=playout,
        search=situation.search,
        best=np.zeros(1, Choice.dtype),
        candidates=candidates,
        shuffles=situation.shuffles(count, random),
        results=results,
    )
    return results


class _Simulation:
    """The playouts so far of some candidates, and which of those are still in the running."""

    def __init__(
        self, situation: Situation, candidates: Array, lead: int | None, plan: _Plan
    ) -> None:
        """Start a simulation with every candidate live, no playouts, and a fixed random seed."""
        self._situation, self._candidates = situation, candidates
        self._lead, self._plan = lead, plan
        self._static = candidates["equity"].astype(np.float64)
        self._random = np.random.default_rng(0)
        #: By measure (gain, chance, the chance's slope, reply), candidate and shuffle.
        self._results = np.zeros((4, len(candidates), _MOST_PLAYOUTS))
        self._counts = np.zeros(len(candidates), np.int64)
        #: The candidates that have not been dropped, and the number of shuffles played so far.
        self.live = np.arange(len(candidates))
        self.done = 0

    @property
    def is_settled(self) -> bool:
        """Whether only one candidate is left, with enough playouts to say how it fares."""
        return len(self.live) == 1 and self.done >= _FEWEST_PLAYOUTS

    def run(self, count: int) -> None:
        """Play each live candidate out on `count` new shuffles, and store the results."""
        results = run_playouts(self._situation, self._candidates[self.live], count, self._random)
        chances, slopes = _win_chances(self._situation.leaves, results, self._lead or 0)
        measures = results["gain"], chances, slopes, results["reply"]
        self._results[:, self.live, self.done : self.done + count] = measures
        self.done += count
        self._counts[self.live] = self.done

    def narrow(self, most: int) -> None:
        """Drop the candidates that are clearly behind the leader, and all but the best `most`."""
        advantages, _ = self._advantages_over(self.live[0], self.live)
        advantages, errors = self._advantages_over(self.live[advantages.argmax()], self.live)
        behind = -advantages / errors
        order = behind.argsort(kind="stable")[:most]
        self.live = self.live[order[behind[order] < _CLEARLY]]

    def estimates(self) -> list[Estimate]:
        """Return an Estimate for every candidate, dropped or live, from the playouts so far.

        The equities are shifted so that their mean is that of the static equities.
        """
        everyone, leader = np.arange(len(self._counts)), self.live[0]
        advantages, _ = self._advantages_over(leader, everyone)
        # One that was dropped can't be advised over those that outlasted it.
        dropped = np.isin(everyone, self.live, invert=True)
        advantages[dropped] = advantages[dropped].clip(max=advantages[self.live].max() - 0.01)
        equities = advantages - advantages.mean() + self._static.mean()
        _, chances, slopes, replies = self._results[:, :, : self.done]
        chances = chances[leader].mean() + advantages * slopes[leader].mean()
        replies = replies[leader].mean() + self._paired_differences(replies, leader, everyone)[0]
        rows = np.column_stack((equities, chances.clip(0, 1), replies.clip(0))).tolist()
        return [
            Estimate(equity, None if self._lead is None else chance, reply)
            for equity, chance, reply in rows
        ]

    def _advantages_over(self, leader: int, which: Array) -> tuple[Array, Array]:
        """Return each candidate's advantage over `leader` in points, and its standard error.

        The static equities and the playouts are weighed by how precise each is. With a known lead,
        a playout counts by its chance to win, converted to points.
        """
        gains, chances, slopes, _ = self._results[:, :, : self.done]
        if self._lead is not None:
            slope = slopes[self.live].mean() + _CHANCE_PER_POINT
            gains = (chances + _CHANCE_PER_POINT * gains) / slope
        means, variances = self._paired_differences(gains, leader, which)
        by_playouts = self._counts[which] / (variances + _UNSEEN_VARIANCE)
        precisions = by_playouts + self._plan.doubt**-2
        static = self._static[which] - self._static[leader]
        return static + (means - static) * by_playouts / precisions, precisions**-0.5

    def _paired_differences(self, results: Array, leader: int, which: Array) -> tuple[Array, Array]:
        """Return the mean and variance of each candidate's results less the leader's.

        Only the shuffles on which that candidate was played are compared.
        """
        counts = self._counts[which]
        met = np.arange(self.done) < counts[:, np.newaxis]
        differences = (results[which] - results[leader]) * met
        means = differences.sum(axis=1) / counts
        return means, (differences**2).sum(axis=1) / counts - means**2


def _win_chances(leaves: Leaves, results: Array, lead: int) -> tuple[Array, Array]:
    """Return the chance to win after each playout, and how much one more point would add to it.

    The chance is a logistic curve of the margin, which is flatter the more tiles are in the bag.
    """
    over = results["in_bag"] == GAME_OVER
    spread = np.where(over, _ENDGAME_ERROR, leaves.spread(results["in_bag"]))
    scale = spread * LOGISTIC_SCALE
    # A playout that stops early does so with the opponent to move, which is worth something.
    margins = lead + results["gain"] - np.where(over, 0, leaves.tempo)
    chances = (1 + np.tanh(margins / scale / 2)) / 2
    return chances, chances * (1 - chances) / scale
