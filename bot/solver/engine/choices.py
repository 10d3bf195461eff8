"""What `advise` returns: each choice for a turn as Advice, and all of them in order."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from bot.solver.engine.encoding import CELL_SHIFT, TILE_BITS, TILES, packed
from bot.solver.engine.moves import Move
from bot.solver.ranked import Ranked
from bot.solver.tiles.games import FULL_RACK, in_order
from bot.solver.tiles.turns import Turn


@dataclass(frozen=True)
class DrawCount:
    """In how many of the ways that the last tiles can fall a choice wins, ties and loses."""

    wins: int
    ties: int
    losses: int
    #: How many tiles are in the bag, and how many of them the choice draws.
    in_bag: int
    drawn: int
    #: Whether the counts are certain, with best play by both players.
    is_proven: bool

    @property
    def total(self) -> int:
        """The number of ways in which the last tiles can fall, whether won, tied or lost."""
        return self.wins + self.ties + self.losses

    @property
    def share(self) -> float:
        """The share of the possible draws that the player wins, with a tie as half a win."""
        return (self.wins + self.ties / 2) / self.total


@dataclass(frozen=True)
class Advice:
    """One choice for a turn: a `move`, or else the tiles to `swap`, or with neither a pass.

    `worth` is its equity: its points plus the value of its leave, corrected for what it sets up. In
    a searched endgame it is what the player gains from here to the end.
    """

    move: Move | None
    swap: str
    worth: float
    reason: str
    #: After playouts: the chance to win if the score is known, and the opponent's average reply.
    chance: float | None = None
    reply: float | None = None
    #: In an endgame: the turns that follow, the opponent's first, with None for a pass.
    line: tuple[Move | None, ...] = ()
    #: The player's lead at the end of that line, and whether that is certain with best play.
    margin: int | None = None
    proven: bool = False
    #: With the last few tiles in the bag and the score known: how the possible draws come out.
    draws: DrawCount | None = None

    @property
    def turn(self) -> Turn:
        """The choice as a turn, to be taken by whoever is to move."""
        return Turn(None, self.move.tiles if self.move else {}, self.swap)


def place_of(
    turn: Turn, encoded: NDArray[np.int64], advice_at: Callable[[int], Advice]
) -> int | None:
    """Return the index of the encoded choice that lays or swaps just what a turn does, if any.

    `advice_at` builds the Advice for an index of `encoded`.
    """
    laid = "".join(tile for _, tile in sorted(turn.tiles.items()))
    same_tiles = np.flatnonzero(encoded & TILES == packed(laid or in_order(turn.swap))).tolist()
    return next((place for place in same_tiles if advice_at(place).turn.tiles == turn.tiles), None)


class Choices(Ranked[Advice]):
    """Every choice for a turn, best first. One can be looked up without building the others."""

    def __init__(
        self,
        encoded: NDArray[np.int64],
        worths: NDArray[np.float64],
        advice_at: Callable[[int], Advice],
        find_whole: Callable[[], Self] | None = None,
    ) -> None:
        """Sort encoded moves, swaps and passes by `worths`, their values in points.

        `advice_at` builds the Advice for an index of `encoded`. If `find_whole` is given, these are
        only the best choices, and calling it returns all of them.
        """
        order = (-worths).argsort(kind="stable")
        super().__init__(order, lambda places: list(map(advice_at, places.tolist())), find_whole)
        self._encoded, self._worths = encoded[order], worths[order]

    @classmethod
    def none(cls) -> "Choices":
        """Return the choices in a game that is over, of which there are none."""
        no_advice: list[Advice] = []
        return cls(np.zeros(0, np.int64), np.zeros(0), no_advice.__getitem__)

    def find(self, turn: Turn) -> Advice | None:
        """Return the choice that lays or swaps just what a turn does, or None if there is none."""
        place = place_of(turn, self._whole._encoded, self.__getitem__)
        return None if place is None else self[place]

    def rank_of(self, worth: float) -> int:
        """Return the rank, from 1, of a choice whose value in points is `worth`. Ties share it."""
        return 1 + int((self._whole._worths > worth).sum())

    def best_with_all_tiles(self) -> Advice | None:
        """Return the highest-ranked move that lays seven tiles, or None if there is none."""
        encoded = self._whole._encoded
        has_seventh = (encoded & TILES) >> TILE_BITS * (FULL_RACK - 1) != 0
        places = np.flatnonzero(has_seventh & (encoded >> CELL_SHIFT != 0))
        return self[places.item(0)] if len(places) else None
