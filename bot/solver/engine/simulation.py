"""The statistics of a look-ahead: what the playouts so far say about each candidate.

Every candidate meets the same shuffles of the unseen tiles, so luck mostly cancels in the
difference between two of them. That difference is estimated in three steps. It starts from the
static equities. The playouts' first round corrects those, and their extra round corrects the first.
Each step sees further and is noisier than the one before, so it counts only as far as its number of
playouts warrants.
"""

from typing import NamedTuple

import numpy as np

from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.valuers import Valuer

#: A candidate is dropped when it is this many standard errors behind.
_CLEARLY = 2.8
#: Added to the variance of playouts, as a few of them may all miss a rare event.
_UNSEEN_VARIANCE = 60


class Doubts(NamedTuple):
    """The usual error, in points, of the difference between two candidates, apart from luck."""

    #: Of their static equities.
    static: float
    #: Of playouts with no extra round.
    shallow: float


class _Samples:
    """Running totals of one number from each playout, by candidate and by pair of candidates."""

    def __init__(self, candidates: int) -> None:
        """Start empty totals of simulation results for so many candidate moves."""
        self.counts = np.zeros(candidates, np.int64)
        self._sums = np.zeros(candidates)
        #: By pair: the sums of their differences and of the squares of those, on shared shuffles.
        self._differences = np.zeros((candidates, candidates))
        self._squares = np.zeros((candidates, candidates))

    def add(self, live: Array, numbers: Array) -> None:
        """Add a batch of simulation results to the totals.

        `numbers` has a row for each candidate move whose index is in `live`, and a column for each
        shuffle of the unseen tiles.
        """
        sums, products, pairs = numbers.sum(axis=1), numbers @ numbers.T, np.ix_(live, live)
        self.counts[live] += numbers.shape[1]
        self._sums[live] += sums
        self._differences[pairs] += np.subtract.outer(sums, sums)
        squares = products.diagonal()
        self._squares[pairs] += np.add.outer(squares, squares) - 2 * products

    def mean(self, which: Array) -> float:
        """Return the mean simulation result of the candidate moves at the indexes `which`."""
        return float(self._sums[which].sum() / self.counts[which].sum())

    def differences(self, leader: int, which: Array) -> tuple[Array, Array]:
        """Return the mean and variance of each candidate move's results less those of `leader`.

        `which` has the candidates' indexes, and `leader` must not have been dropped. Only the
        shuffles on which a candidate was played are compared. With none, both are 0.
        """
        counts = self.counts[which].clip(1)
        means = self._differences[which, leader] / counts
        return means, self._squares[which, leader] / counts - means**2


class Simulation:
    """The playouts so far of some candidates, and which of those are still in the running."""

    def __init__(self, equities: Array, valuer: Valuer, doubts: Doubts) -> None:
        """Start comparing candidate moves, from their values in points before any look-ahead.

        `valuer` scores the end of each simulated game, and `doubts` says how far to trust the
        starting values and the shorter simulations.
        """
        self._static, self._valuer, self._doubts = equities.astype(np.float64), valuer, doubts
        size = len(equities)
        #: The playouts' values, what one more point would add, and what the extra round added.
        self._values, self._slopes, self._extras = _Samples(size), _Samples(size), _Samples(size)
        self._replies = _Samples(size)
        self._standings: list[list[Array]] = [[] for _ in range(size)]
        #: The candidates that have not been dropped, leader first, and the shuffles played so far.
        self.live = np.arange(size)
        self.done = 0

    @property
    def leaders_standings(self) -> Array:
        """The gain and the bag's size at the end of each simulation of the leading move."""
        return np.concatenate(self._standings[self.live[0]])

    def add(self, results: Array, *, is_deep: bool) -> None:
        """Record a batch of simulated games, with a row for each move that is still in the running.

        `is_deep` says that they were played for an extra turn by each player.
        """
        values, slopes = self._valuer.values(results["shallow"])
        self._values.add(self.live, values)
        self._slopes.add(self.live, slopes)
        self._replies.add(self.live, results["reply"])
        if is_deep:
            deep_values, _ = self._valuer.values(results["deep"])
            self._extras.add(self.live, deep_values - values)
        for candidate, standings in zip(self.live.tolist(), results["deep"], strict=True):
            self._standings[candidate].append(standings)
        self.done += results.shape[1]

    def narrow(self, most: int) -> None:
        """Stop simulating the moves that are clearly behind, and all but the best `most`."""
        advantages, _ = self._advantages_over(self.live[0], self.live)
        advantages, errors = self._advantages_over(self.live[advantages.argmax()], self.live)
        behind = -advantages / errors
        order = behind.argsort(kind="stable")[:most]
        self.live = self.live[order[behind[order] < _CLEARLY]]

    def advantages(self) -> Array:
        """Return the advantage in points of every candidate, dropped or live, over the leader."""
        everyone = np.arange(len(self._static))
        advantages, _ = self._advantages_over(self.live[0], everyone)
        # One that was dropped can't be advised over those that outlasted it.
        dropped = np.isin(everyone, self.live, invert=True)
        advantages[dropped] = advantages[dropped].clip(max=advantages[self.live].max() - 0.01)
        return advantages

    def replies(self) -> Array:
        """Return the points of the opponent's average reply to every candidate."""
        differences, _ = self._replies.differences(self.live[0], np.arange(len(self._static)))
        replies: Array = self._replies.mean(self.live[:1]) + differences
        return replies.clip(0)

    def _advantages_over(self, leader: int, which: Array) -> tuple[Array, Array]:
        """Estimate by how many points each move in `which` beats the move `leader`.

        Moves are given by index. Returns the estimates and their standard errors.
        """
        static = self._static[which] - self._static[leader]
        shallow, variance = self._revised(static, self._doubts.static, self._values, leader, which)
        extra, extra_variance = self._revised(0, self._doubts.shallow, self._extras, leader, which)
        return shallow + extra, np.sqrt(variance + extra_variance)

    def _revised(
        self, guess: Array | float, doubt: float, samples: _Samples, leader: int, which: Array
    ) -> tuple[Array, Array]:
        """Revise a guess at how many points each move is ahead of `leader`, by simulation results.

        `which` has the moves' indexes. `doubt` is the guess's usual error. The guess and the
        samples are weighed by how precise each is. Returns the new estimates and their variances.
        """
        per_point = self._slopes.mean(self.live)
        means, variances = samples.differences(leader, which)
        explained = samples.counts[which] * doubt**2
        trust = explained / (explained + variances / per_point**2 + _UNSEEN_VARIANCE)
        return guess + trust * (means / per_point - guess), (1 - trust) * doubt**2
