"""The endgame: once the bag is empty both racks are known, and best play can be worked out.

This module runs the first turn of the search, and watches the clock. compiled/negamax.py searches
the turns after it. The search is run again and again, each time four times as wide, until its
result is proven or the time is up. Any time that is left goes to the next best choices.
"""

from contextlib import suppress
from time import monotonic
from typing import NamedTuple

import numpy as np

from bot.solver.engine.compiled.generating import Choice
from bot.solver.engine.compiled.negamax import (
    INFINITE,
    MOST_TURNS,
    OPEN,
    Frame,
    TableEntry,
    resume_search,
)
from bot.solver.engine.compiled.playing import play
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.situation import Situation

#: How many of the best moves get a variation of their own, given time.
MOST_VARIATIONS = 10
_WIDTHS = [4**power for power in range(30)]
#: The first turn has this many times as many moves tried as the width allows elsewhere.
_ROOT_BREADTH = 64
_TABLE_SIZE = 1 << 18
_ROOM_FOR_MOVES = 1 << 20
_SEARCHES_PER_CLOCK_READING = 100


class Variation(NamedTuple):
    """A choice's principal variation: the best play that was found to follow it.

    `gain` is what the choice gains by the end of the game. `moves` are encoded, and the opponent's
    is first.
    """

    gain: int
    moves: tuple[int, ...]
    proven: bool


class _OutOfTimeError(Exception):
    """The deadline has passed, and the search must unwind."""


class Endgame:
    """One endgame search. It refers to each choice by its index in the ranked array it is given."""

    def __init__(self, situation: Situation, ranked: Array, deadline: float) -> None:
        """Allocate the memory for a search that must stop at `deadline`, on the monotonic clock."""
        self._situation, self._deadline = situation, deadline
        self._moves, self._points = ranked["move"].tolist(), ranked["points"].tolist()
        self._frames = np.zeros(MOST_TURNS + 1, Frame.dtype)
        self._root = self._frames.view(np.recarray)[0]
        self._table = np.zeros(_TABLE_SIZE, TableEntry.dtype)
        self._choices = np.empty(_ROOM_FOR_MOVES, Choice.dtype)
        self._heaps = np.empty(_ROOM_FOR_MOVES, np.int64)
        #: The best choices in order, and their variations.
        self.variations: dict[int, Variation] = {}
        #: For each choice that was reached: what it last seemed to gain, at most.
        self.gains: dict[int, int] = {}
        #: The width at which that was found. A proven gain holds at any.
        self._widths: dict[int, float] = {}

    def solve(self) -> None:
        """Search the endgame until best play is known for the ten best first moves, or time is up.

        The lines of play are left in `variations`, and the points that each move gains in `gains`.
        """
        rest = list(range(len(self._moves)))
        with suppress(_OutOfTimeError):
            while rest and len(self.variations) < MOST_VARIATIONS:
                if not any(self._search_round(rest, width) for width in _WIDTHS):
                    break
                del rest[0]
        # An unfinished search for a later variation might seem to beat a proven one.
        proven = {choice: each for choice, each in self.variations.items() if each.proven}
        self.variations = proven or self.variations

    def _search_round(self, choices: list[int], width: int) -> bool:
        """Search the endgame after these first moves, and return whether the best is now certain.

        `width` limits how many moves are tried in each position. `choices` is reordered with the
        best first, and that one's line of play is stored.
        """
        reached, leader = choices[: width * _ROOT_BREADTH], choices[0]
        best = self._search_choice(leader, -INFINITE, INFINITE, width)
        self.variations[leader] = best._replace(proven=False)
        for rank, choice in enumerate(reached[1:], 2):
            narrow = max(width // rank, 1)
            if self._is_no_better(choice, best.gain, narrow):
                continue
            # A cheap search with a null window asks only whether it beats the leader.
            if self._search_choice(choice, best.gain, best.gain + 1, narrow).gain <= best.gain:
                continue
            variation = self._search_choice(choice, best.gain, INFINITE, width)
            if variation.gain > best.gain:
                del self.variations[leader]
                leader, best = choice, variation
                self.variations[leader] = best._replace(proven=False)
        reached.sort(key=lambda choice: (choice != leader, -self.gains[choice]))
        choices[: len(reached)] = reached
        proven = all(self._is_no_better(choice, best.gain, np.inf) for choice in choices)
        self.variations[leader] = best._replace(proven=proven)
        return proven

    def _is_no_better(self, choice: int, gain: int, width: float) -> bool:
        """Return whether an earlier search found a first move to gain at most `gain` points.

        Only a search that tried up to `width` moves or more in each position counts.
        """
        return self._widths.get(choice, 0) >= width and self.gains[choice] <= gain

    def _search_choice(self, choice: int, alpha: int, beta: int, width: int) -> Variation:
        """Play one choice, search the rest of the game, and return the principal variation.

        A gain outside the window from `alpha` to `beta` is only a bound. Raises _OutOfTimeError at
        the deadline.
        """
        situation, root = self._situation, self._root
        root.state = situation.state
        move, points = self._moves[choice], self._points[choice]
        gain = play(situation.index, situation.rules, root.state, move, points)
        root.step, root.alpha, root.beta, root.width = OPEN, gain - beta, gain - alpha, width
        depth = 0
        while depth >= 0:
            if monotonic() >= self._deadline:
                raise _OutOfTimeError
            depth = resume_search(
                situation.index,
                situation.rules,
                situation.search,
                self._frames,
                self._table,
                self._choices,
                self._heaps,
                depth,
                _SEARCHES_PER_CLOCK_READING,
            )
        moves = tuple(root.variation[: root.turns].tolist())
        variation = Variation(gain - int(root.value), moves, bool(root.proven))
        if variation.gain < beta:
            self.gains[choice] = variation.gain
            self._widths[choice] = np.inf if variation.proven else width
        return variation
