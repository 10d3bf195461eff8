"""The endgame: once the bag is empty both racks are known, and best play can be worked out.

A few narrow searches find a good move, and one at full width then tries to prove which is best. If
that takes too long, the last of the time goes to ever wider searches instead. If it succeeds, any
time that is left goes to the next best choices. docs/endgame.md describes the search.
"""

from collections.abc import Iterable
from time import monotonic
from typing import NamedTuple

from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.compiled.tree import EXCLUDED, FULL_WIDTH
from bot.solver.engine.situation import Situation
from bot.solver.engine.solving import EndgameSolver, OutOfTimeError

#: How many of the best moves get a variation of their own, given time.
MOST_VARIATIONS = 10
_WIDTHS_FOR_PROOF = (1, 4, 16, FULL_WIDTH)
_WIDTHS_WITHOUT_PROOF = tuple(4**power for power in range(3, 15))
#: The share of the time after which the best move's proof is abandoned.
_SHARE_FOR_PROOF = 0.85
#: The first turn has this many times as many moves tried as the width allows elsewhere.
_ROOT_BREADTH = 16


class Variation(NamedTuple):
    """A choice's principal variation: the best play that was found to follow it.

    `gain` is what the choice gains by the end of the game. `moves` are encoded, and the opponent's
    is first.
    """

    gain: int
    moves: tuple[int, ...]
    proven: bool


class Endgame:
    """One endgame search. It refers to each choice by its index in the ranked array it is given."""

    def __init__(self, situation: Situation, ranked: Array, deadline: float) -> None:
        """Set up an endgame search of the `ranked` choices, to stop at a monotonic `deadline`."""
        self._solver, self._deadline = EndgameSolver(situation, deadline), deadline
        self._solver.start_at(situation.state)
        self._places = {move: place for place, move in enumerate(ranked["move"].tolist())}
        #: The best choices in order, and their variations. Only a lone one can be unproven.
        self.variations: dict[int, Variation] = {}
        #: For each choice, once there is a variation: what it last seemed to gain.
        self.gains: dict[int, int] = {}

    def solve(self) -> None:
        """Search the endgame until best play is known for the ten best first moves, or time is up.

        The lines of play are left in `variations`, and the points that each move gains in `gains`.
        """
        solver, started = self._solver, monotonic()
        solver.deadline = started + (self._deadline - started) * _SHARE_FOR_PROOF
        is_proven = self._find_next_best(_WIDTHS_FOR_PROOF)
        solver.deadline = self._deadline
        is_proven = is_proven or self._find_next_best(_WIDTHS_WITHOUT_PROOF)
        while is_proven and len(self.variations) < min(MOST_VARIATIONS, len(self._places)):
            is_proven = self._find_next_best(_WIDTHS_FOR_PROOF)
        if self.variations:
            moves = solver.root_moves
            places = [self._places[move] for move in moves["move"].tolist()]
            self.gains = dict(zip(places, moves["estimate"].tolist(), strict=True))

    def _find_next_best(self, widths: Iterable[int]) -> bool:
        """Search for the best first move among those whose result is not yet proven.

        A width limits how many moves are tried in each position, and `widths` are used in turn.
        Return True as soon as the move is proven, and False if the widths or the time run out.
        """
        solver, root = self._solver, self._solver.root
        for width in widths:
            try:
                solver.search(width, _ROOT_BREADTH)
            except OutOfTimeError:
                # The best move so far is tried first, so any that has replaced it is better.
                if root.tried:
                    self._keep_best_line(proven=False)
                return False
            self._keep_best_line(proven=bool(root.proven))
            if root.proven:
                moves = solver.root_moves
                moves["most"][moves["move"] == root.variation[0]] = EXCLUDED
                return True
        return False

    def _keep_best_line(self, *, proven: bool) -> None:
        """Store the best first move found so far, and the turns after it, in `variations`.

        It replaces any line of play that is not proven. An unproven line is not kept beside a
        proven one, which it might seem to beat.
        """
        root = self._solver.root
        self.variations = {place: each for place, each in self.variations.items() if each.proven}
        if proven or not self.variations:
            first, *rest = root.variation[: root.turns].tolist()
            self.variations[self._places[first]] = Variation(int(root.alpha), tuple(rest), proven)
