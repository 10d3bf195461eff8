"""Guessing the opponent's rack, for the playouts to play against.

With nothing to go on, every rack of the unseen tiles is as likely as its tiles make it. But a turn
says something about the tiles that were kept: few people play for 12 points while they hold an easy
40. So each leave that they may have is weighed by its regret, which is how much their turn would
have given up if they had held it. docs/lookahead.md has an example and the measurements.
"""

from time import monotonic
from typing import Protocol

import numpy as np

from bot.solver.engine.compiled.generating import Choice
from bot.solver.engine.compiled.regrets import measure_regrets
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.encoding import rack_codes
from bot.solver.engine.situation import Situation
from bot.solver.tiles.games import EMPTY, FULL_RACK
from bot.solver.tiles.position import Position, SeenTurn, Side
from bot.solver.tiles.turns import Turn

#: A careful turn and a casual one: how much each counts, and the regret in points that
#: makes it e times less likely.
_CARE = ((1.0, 3.0), (0.08, 80.0))
#: Inference takes at most this share of the time, and tries at most this many racks.
_SHARE_OF_TIME = 0.1
_MOST_RACKS = 2048
#: The clock is read after each batch of racks.
_BATCH = 64
#: Fewer racks than this would stand for the rest so badly that it is better to infer nothing.
_FEWEST_RACKS = 128


class RackSampler(Protocol):
    """A way to guess where the unseen tiles are. A `Situation` is one, which infers nothing."""

    def shuffles(self, count: int, random: np.random.Generator) -> Array:
        """Return random orders of the unseen tiles, one to a row, with the opponent's rack last."""


class TheirTurn:
    """The opponent's last turn, set up so that it can be tried with any rack."""

    def __init__(self, situation: Situation, turn: SeenTurn) -> None:
        """Rebuild the board and the bag's size as they were before the opponent's last turn."""
        tiles = {square: situation.board.tiles[square] for square in turn.squares}
        board = situation.board.with_tiles(dict.fromkeys(tiles, EMPTY))
        self._before = Situation(situation.index, board, "", situation.leaves)
        self._before.state.in_bag = situation.state.in_bag + len(tiles)
        self._points = board.points(tiles)
        self._laid = np.array(rack_codes(Turn(None, tiles).used), np.int8)
        #: How many tiles they put back, and how many they kept.
        self.swapped = turn.swapped
        self.kept = FULL_RACK - len(tiles) - turn.swapped

    def regrets(self, shuffles: Array) -> Array:
        """Return how far the opponent's last turn fell short of their best, for each guessed rack.

        Turns are compared by their points plus the value of the tiles kept. Each row of `shuffles`
        is an order of the unseen tiles: its last are taken to be those that were kept, and after a
        swap its first are those that were put back.
        """
        laid = np.tile(self._laid, (len(shuffles), 1))
        racks = np.hstack((shuffles[:, -self.kept :], shuffles[:, : self.swapped], laid))
        is_used = racks.argsort(axis=1) >= self.kept
        regrets = np.zeros(len(shuffles))
        measure_regrets(
            index=self._before.index,
            rules=self._before.rules,
            state=self._before.state,
            search=self._before.search,
            best=np.zeros(1, Choice.dtype),
            points=self._points,
            laid=len(self._laid),
            racks=np.sort(racks, axis=1),
            used=is_used @ (1 << np.arange(FULL_RACK)),
            regrets=regrets,
        )
        return regrets


class InferredRacks:
    """A sampler that picks a leave by how well it fits the opponent's turn, and fills the rack."""

    def __init__(self, turn: TheirTurn, shuffles: Array, regrets: Array) -> None:
        """Weigh guesses at the opponent's tiles by how well each explains their last turn.

        `shuffles` are random orders of the unseen tiles, and `regrets` has the points that the turn
        would have given up with each.
        """
        self._turn, self._shuffles = turn, shuffles
        weights = likelihoods(regrets)
        self._chances = weights / weights.sum()

    def shuffles(self, count: int, random: np.random.Generator) -> Array:
        """Return random orders of the unseen tiles, one to a row, with the opponent's rack last."""
        picked: Array = random.choice(self._shuffles, count, p=self._chances)
        # They drew from the tiles that they neither kept nor swapped. Then the bag was mixed.
        drawable, bag = picked[:, self._turn.swapped : -self._turn.kept], picked[:, :-FULL_RACK]
        random.permuted(drawable, axis=1, out=drawable)
        random.permuted(bag, axis=1, out=bag)
        return picked


def sampler_for(situation: Situation, position: Position, deadline: float) -> RackSampler:
    """Return an object that deals guesses at the opponent's rack and the bag.

    It favors racks that fit the opponent's last turn, if that turn tells anything and a tenth of
    the time left is enough to work it out. Otherwise it deals at random.
    """
    seen = position.last_turn
    if seen is None or not is_telling(situation, seen):
        return situation
    now = monotonic()
    stop = now + _SHARE_OF_TIME * (deadline - now)
    turn, random = TheirTurn(situation, seen), np.random.default_rng(1)
    shuffles: list[Array] = []
    regrets: list[Array] = []
    while len(shuffles) * _BATCH < _MOST_RACKS and monotonic() < stop:
        shuffles.append(situation.shuffles(_BATCH, random))
        regrets.append(turn.regrets(shuffles[-1]))
    if len(shuffles) * _BATCH < _FEWEST_RACKS:
        return situation
    return InferredRacks(turn, np.vstack(shuffles), np.hstack(regrets))


def likelihoods(regrets: Array) -> Array:
    """Return the relative likelihood that a player takes a turn, by the points that it gives up.

    `regrets` are those points, measured against the best turn. A likelihood is never 0, because
    anybody may overlook a move or not know its word.
    """
    by_kind = [weight * np.exp(-regrets / points) for weight, points in _CARE]
    total: Array = np.sum(by_kind, axis=0)
    return total


def is_telling(situation: Situation, turn: SeenTurn) -> bool:
    """Return whether the last turn can tell anything about the opponent's rack.

    It must be theirs, be possible in this position, and have kept a tile that is not known.
    """
    kept = FULL_RACK - len(turn.squares) - turn.swapped
    return (
        turn.by is not Side.ME
        and kept > len(situation.known)
        and turn.swapped <= situation.state.in_bag
        and turn.squares <= situation.board.tiles.keys()
    )
