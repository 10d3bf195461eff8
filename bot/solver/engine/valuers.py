"""Valuing the position at which a playout stops: by points, or by the chance to win.

Each function here takes an array of `Standing` structs, which say how playouts stood at their end.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from bot.solver.engine.compiled.playouts import GAME_OVER
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.leaves import Leaves

#: The scale of the logistic curve whose standard deviation is 1.
LOGISTIC_SCALE = np.sqrt(3) / np.pi
#: A playout's endgame is greedy, so its result is known only to within about this many points.
_ENDGAME_ERROR = 12
#: The chance to win that one point of margin is worth, so that a settled game is still played well.
CHANCE_PER_POINT = 0.0003


class Valuer(Protocol):
    """A way to say how good the end of a playout is for the user."""

    def values(self, standings: Array) -> tuple[Array, Array]:
        """Return how good each simulated game's end is, in any unit, and what a point more adds."""


@dataclass(frozen=True)
class PointsValuer:
    """Values a playout by the points that it gains, for when the score is not known."""

    leaves: Leaves

    def values(self, standings: Array) -> tuple[Array, Array]:
        """Return each simulated game's expected gain in points, and what a point more adds: 1."""
        return expected_gains(self.leaves, standings), np.ones(standings.shape)


@dataclass(frozen=True)
class WinValuer:
    """Values a playout by its chance to win, so that a leader plays safe and a trailer gambles."""

    leaves: Leaves
    lead: int

    def values(self, standings: Array) -> tuple[Array, Array]:
        """Return how good each simulated game's end is, and what one more point would add.

        The value is the chance to win, plus a little for the margin.
        """
        chances, slopes = self.chances(standings)
        gains = expected_gains(self.leaves, standings)
        return chances + CHANCE_PER_POINT * gains, slopes + CHANCE_PER_POINT

    def chances(self, standings: Array) -> tuple[Array, Array]:
        """Return the chance to win where each simulated game stopped, and what a point more adds.

        The chance is a logistic curve of the margin, which is flatter the fuller the bag is.
        """
        in_bag = standings["in_bag"]
        spread = np.where(in_bag == GAME_OVER, _ENDGAME_ERROR, self.leaves.spread(in_bag))
        return chances_to_win(self.lead + expected_gains(self.leaves, standings), spread)


def chances_to_win(margins: Array, spread: Array | float) -> tuple[Array, Array]:
    """Return the chance to win with each expected margin, and what one more point adds to it.

    `spread` is the standard deviation of the final margin around the expected one.
    """
    scale = spread * LOGISTIC_SCALE
    chances = (1 + np.tanh(margins / scale / 2)) / 2
    return chances, chances * (1 - chances) / scale


def expected_gains(leaves: Leaves, standings: Array) -> Array:
    """Return the net points that each simulated game should gain the user by the game's end.

    One that stops before the end does so with the opponent to move, which is worth points to them.
    """
    gains: Array = standings["gain"] - np.where(standings["in_bag"] == GAME_OVER, 0, leaves.tempo)
    return gains
