"""Running the search of compiled/negamax.py from Python, which watches the clock for it."""

from time import monotonic

import numpy as np

from bot.solver.engine.compiled.movelists import INFINITE
from bot.solver.engine.compiled.negamax import OPEN, resume_search
from bot.solver.engine.compiled.state import MatchState
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.compiled.tree import NO_HINT, NO_HORIZON, ROOM_FOR_MOVES, Frame, SearchTree
from bot.solver.engine.situation import Situation

_NODES_PER_CLOCK_READING = 300


class OutOfTimeError(Exception):
    """The deadline has passed, and the search must unwind."""


class EndgameSolver:
    """Searches endgames that follow from one situation, with one transposition table for all."""

    def __init__(self, situation: Situation, deadline: float) -> None:
        """Allocate the memory for searches that must stop at `deadline`, on the monotonic clock."""
        self._situation, self.deadline = situation, deadline
        self._tree = SearchTree.new()
        self._tree.room = ROOM_FOR_MOVES
        #: The node at which each search starts, which then holds its result.
        self.root: Frame = self._tree.frames.view(np.recarray)[0]
        self.root.horizon = NO_HORIZON

    def start_at(self, state: MatchState) -> None:
        """Set the position, with an empty bag, from which the next endgame searches start."""
        root = self.root
        root.state, root.hint = state, NO_HINT
        root.middle = root.end = 0

    def search(
        self, width: int, breadth: int = 1, alpha: int = -INFINITE, beta: int = INFINITE
    ) -> int:
        """Search the endgame, and return the net points that the player to move gains by its end.

        At most `width` moves are tried in a position, and `breadth` times as many in the first. A
        gain outside the window from `alpha` to `beta` is only a bound. Raises OutOfTimeError at the
        deadline.
        """
        situation, tree, root = self._situation, self._tree, self.root
        root.step, root.alpha, root.beta = OPEN, alpha, beta
        root.width, root.most_tries = width, width * breadth
        root.tried = tree.depth = 0
        while monotonic() < self.deadline:
            if resume_search(
                situation.index, situation.rules, situation.search, tree, _NODES_PER_CLOCK_READING
            ):
                return int(root.value)
        raise OutOfTimeError

    @property
    def root_moves(self) -> Array:
        """The moves of the endgame's first position, each with its estimated and greatest gain."""
        return self._tree.moves[: self.root.middle]
