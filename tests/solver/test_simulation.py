"""The statistics of a look-ahead, against the same sums done from every playout."""

import numpy as np
import pytest

from bot.solver.engine.compiled.playouts import GAME_OVER, PlayoutResult
from bot.solver.engine.leaves import leaves_of
from bot.solver.engine.simulation import Doubts, Simulation
from bot.solver.engine.valuers import PointsValuer
from bot.solver.tiles.games import tile_game


def weighed(guess, doubt, differences):
    """The mean of a guess and of some samples, each weighted by the inverse of its variance."""
    precision = len(differences) / (differences.var() + 60)
    return np.average([guess, differences.mean()], weights=[doubt**-2, precision])


def test_each_candidate_is_compared_with_the_leader_on_the_shuffles_that_both_met():
    random, static = np.random.default_rng(0), np.array([3.0, 2, 0])
    results = np.zeros((3, 90), PlayoutResult.dtype)
    shallow = results["shallow"]["gain"] = random.normal([[0], [30], [-90]], 20, (3, 90))
    deep = results["deep"]["gain"] = shallow + random.normal([[4], [0], [0]], 9, (3, 90))
    results["shallow"]["in_bag"] = results["deep"]["in_bag"] = GAME_OVER
    simulation = Simulation(static, PointsValuer(leaves_of(tile_game("wwf"))), Doubts(2, 3))
    simulation.add(results[:, :10], is_deep=False)
    simulation.add(results[:, 10:20], is_deep=True)
    simulation.narrow(2)
    assert simulation.live.tolist() == [1, 0]
    simulation.add(results[[1, 0], 20:], is_deep=True)
    extra = deep - shallow
    expected = [
        weighed(static[each] - static[1], 2, (shallow[each] - shallow[1])[:met])
        + weighed(0, 3, (extra[each] - extra[1])[10:met])
        for each, met in enumerate((90, 90, 20))
    ]
    assert simulation.advantages() == pytest.approx(expected)
