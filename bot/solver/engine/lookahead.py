"""Looking ahead by Monte Carlo simulation: the best few choices are tried against likely racks.

A `RackSampler` guesses the opponent's rack and the bag, a playout plays on from each candidate, a
`Valuer` says how good its end is, and a `Simulation` weighs the results. This module shares out the
time. A candidate is dropped once it is clearly behind, and those still in doubt are played deeper.
"""

from time import monotonic
from typing import NamedTuple

import numpy as np

from bot.solver.engine.compiled.generating import Choice
from bot.solver.engine.compiled.playouts import Playout, PlayoutResult, play_out
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.leaves import PRE_ENDGAME_BAG
from bot.solver.engine.sampling import RackSampler
from bot.solver.engine.simulation import Doubts, Simulation
from bot.solver.engine.situation import Situation
from bot.solver.engine.valuers import PointsValuer, Valuer, WinValuer

#: More rounds than any game has.
_TO_THE_END = 100


class _Plan(NamedTuple):
    """How to look ahead at one stage of a game."""

    #: How many choices are candidates: the fewest with little time, and the most with a second.
    fewest: int
    most: int
    doubts: Doubts
    #: Playouts get an extra round after this many shuffles, by when most candidates are gone.
    deep_after: int

    def candidates_in(self, seconds: float) -> int:
        """Return how many of the best choices to simulate, given so many seconds to do it."""
        return max(self.fewest, int(self.most * min(seconds, 1)))


_MIDGAME_PLAN = _Plan(fewest=24, most=24, doubts=Doubts(static=4, shallow=1.5), deep_after=128)
#: With this many tiles in the bag or fewer, it matters who is going to empty it. Static equity says
#: little of that, so more choices are tried, and the extra round comes sooner.
_LATE_BAG = 25
_LATE_PLAN = _Plan(fewest=24, most=48, doubts=Doubts(static=6, shallow=3), deep_after=32)
#: These playouts reach the end of the game with no extra round.
_PRE_ENDGAME_PLAN = _Plan(fewest=40, most=120, doubts=Doubts(static=10, shallow=0), deep_after=0)

#: No candidate is dropped before it has had this many playouts.
_FEWEST_PLAYOUTS = 16
#: With this many, what is still in doubt is a small part of a point.
_MOST_PLAYOUTS = 10_000
#: The clock is read about this often.
_BATCH_SECONDS = 0.02


class Estimate(NamedTuple):
    """A candidate's equity, chance to win and the opponent's average reply, after playouts.

    `chance` is None when the score is not known.
    """

    equity: float
    chance: float | None
    reply: float


def look_ahead(
    situation: Situation, ranked: Array, lead: int | None, deadline: float, sampler: RackSampler
) -> list[Estimate]:
    """Simulate the turns after each of the best few choices, and return an Estimate for each.

    The estimates are in the order of `ranked`. It stops at the deadline, or as soon as one choice
    is clearly best. If there was no time for any simulation, the list is empty.
    """
    plan, leaves = _plan_for(situation.state.in_bag), situation.leaves
    started = now = monotonic()
    candidates, random = ranked[: plan.candidates_in(deadline - now)], np.random.default_rng(0)
    valuer = PointsValuer(leaves) if lead is None else WinValuer(leaves, lead)
    simulation = Simulation(candidates["equity"], valuer, plan.doubts)
    count = 1
    while now < deadline and count:
        is_deep = simulation.done >= plan.deep_after
        live, shuffles = candidates[simulation.live], sampler.shuffles(count, random)
        results = run_playouts(situation, live, shuffles, extra_rounds=1 if is_deep else 0)
        simulation.add(results, is_deep=is_deep)
        before, now = now, monotonic()
        if simulation.done >= _FEWEST_PLAYOUTS:
            # The field also narrows with time, so that the last fifth of it goes to two candidates.
            spent = min((now - started) / (deadline - started) / 0.8, 1)
            simulation.narrow(round(len(candidates) ** (1 - spent) * 2**spent))
            if len(simulation.live) == 1:
                break
        seconds_per_shuffle = max(now - before, 1e-6) / results.size * len(simulation.live)
        if not is_deep and simulation.done >= plan.deep_after:
            seconds_per_shuffle *= 2
        batch_seconds = max(min(_BATCH_SECONDS, (deadline - started) / 10), seconds_per_shuffle)
        affordable = int(min(batch_seconds, deadline - now) / seconds_per_shuffle)
        count = min(affordable, 2 * simulation.done, _MOST_PLAYOUTS - simulation.done)
    return _estimates(simulation, candidates, valuer) if simulation.done else []


def run_playouts(
    situation: Situation, candidates: Array, shuffles: Array, rounds: int = 1, extra_rounds: int = 0
) -> Array:
    """Simulate the turns after each candidate move, once for each order of the unseen tiles.

    Returns a `PlayoutResult` by candidate and shuffle. Play goes on for `rounds` of the opponent's
    reply and the answer to it, or to the end of the game if the bag is nearly empty. A result's
    `deep` is how the game stands after `extra_rounds` more.
    """
    playout = Playout.new()
    playout.rounds = _TO_THE_END if situation.state.in_bag <= PRE_ENDGAME_BAG else rounds
    playout.extra_rounds = extra_rounds
    results = np.zeros((len(candidates), len(shuffles)), PlayoutResult.dtype)
    play_out(
        index=situation.index,
        rules=situation.rules,
        root=situation.state,
        playout=playout,
        search=situation.search,
        best=np.zeros(1, Choice.dtype),
        candidates=candidates,
        shuffles=shuffles,
        results=results,
    )
    return results


def _plan_for(in_bag: int) -> _Plan:
    """Return how many choices to simulate, and how deeply, with so many tiles in the bag."""
    if in_bag <= PRE_ENDGAME_BAG:
        return _PRE_ENDGAME_PLAN
    return _LATE_PLAN if in_bag <= _LATE_BAG else _MIDGAME_PLAN


def _estimates(simulation: Simulation, candidates: Array, valuer: Valuer) -> list[Estimate]:
    """Return each candidate move's value, chance to win and average reply, as simulated so far.

    Candidates that were dropped early are included. The values, in points, are shifted so that
    their mean is what it was before the simulation.
    """
    advantages = simulation.advantages()
    equities = advantages - advantages.mean() + candidates["equity"].mean()
    chances = [None] * len(candidates)
    if isinstance(valuer, WinValuer):
        leaders, slopes = valuer.chances(simulation.leaders_standings)
        chances = (leaders.mean() + advantages * slopes.mean()).clip(0, 1).tolist()
    return list(map(Estimate, equities.tolist(), chances, simulation.replies().tolist()))
