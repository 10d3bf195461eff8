"""The value of a leave, which is the tiles that a move keeps. data/learn_leaves.py learns it.

A leave's value is a sum. It has a weight for each group of one, two or three of its tiles, and one
for its numbers of vowels and consonants. So QU is worth more than its Q and its U apart.

As the bag runs out, a leave matters less and its tiles' points start to count against it. A move's
stage says how near the end it is, and each stage has its own rescaling.
"""

import json
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.solver.bundled import DATA
from bot.solver.engine.encoding import RACK_BLANK, rack_codes
from bot.solver.tiles.games import BLANK, FULL_RACK, TileGame, read_rack, tile_game

VOWELS = "AEIOU"
LARGEST_GROUP = 3
#: A group's number has its tiles' codes as digits in this base, in order.
GROUP_BASE = RACK_BLANK + 1
GROUPS = GROUP_BASE**LARGEST_GROUP

# With the bag empty, a move's stage is the number of tiles that it keeps. Before that, it is
# BAG_EMPTIED plus the tiles in the bag less those laid, up to MIDGAME.
BAG_EMPTIED = 2 * FULL_RACK
#: Every move that leaves two racks of tiles in the bag, or more, has this stage.
MIDGAME = BAG_EMPTIED + 2 * FULL_RACK

#: The pre-endgame starts with this many tiles in the bag. Its playouts go to the end of the game.
PRE_ENDGAME_BAG = 9

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Leaves:
    """The leave values of one game, and the other numbers that were learned with them."""

    #: Weights by a group's number, and by the numbers of vowels and consonants.
    groups: Floats
    balance: Floats
    #: By stage: a constant, and what to multiply the leave's value and its tiles' points by.
    stages: Floats
    #: The weights of the features in compiled/features.py.
    outlook: Floats
    #: The equity of an average turn.
    turn: float
    #: What the player to move can expect to gain in the rest of the game, leaves apart.
    tempo: float
    #: The variance of that gain with the bag just empty, and what each tile in the bag adds.
    variance: tuple[float, float]

    def spread(self, in_bag: ArrayLike) -> Floats:
        """Return the standard deviation of how far the lead will yet change, by the bag's size."""
        return np.sqrt(self.variance[0] + self.variance[1] * np.asarray(in_bag, np.float64))

    def value(self, tiles: str) -> float:
        """Return the value in points of keeping these tiles while the bag is well filled."""
        codes = rack_codes(tiles)
        vowels = sum(map(tiles.count, VOWELS))
        consonants = len(tiles) - vowels - tiles.count(BLANK)
        groups = _group_digits(len(codes)).dot(np.array(codes, np.intp))
        return float(self.groups.take(groups).sum() + self.balance[vowels, consonants])


#: Values that make every leave worth nothing, so that a move's equity is its points.
NO_LEAVES = Leaves(
    groups=np.zeros(GROUPS),
    balance=np.zeros((FULL_RACK + 1, FULL_RACK + 1)),
    stages=np.zeros((MIDGAME + 1, 3)),
    outlook=np.zeros(0),
    turn=0,
    tempo=0,
    variance=(0, 0),
)


@cache
def _group_digits(tiles: int) -> NDArray[np.intp]:
    """Return a matrix that finds the learned weights for a rack of so many tiles.

    Multiplied by the rack's sorted tile codes, it gives the index in `Leaves.groups` of each
    combination of one, two or three of them.
    """
    sizes = range(1, LARGEST_GROUP + 1)
    groups = [group for size in sizes for group in combinations(range(tiles), size)]
    digits = np.zeros((len(groups), tiles), np.intp)
    for row, group in enumerate(groups):
        digits[row, group] = GROUP_BASE ** np.arange(len(group))[::-1]
    return digits


@cache
def group_number(tiles: str) -> int:
    """Return the index in `Leaves.groups` of the weight for a group of one to three tiles."""
    return sum(code * GROUP_BASE**place for place, code in enumerate(reversed(rack_codes(tiles))))


@cache
def leaves_of(game: TileGame) -> Leaves:
    """Load a game's learned values of keeping tiles on the rack, from data/leaves.

    They may be borrowed from another game.
    """
    learned = json.loads((DATA / "leaves" / f"{game.leaves}.json").read_text(encoding="utf-8"))
    groups = np.zeros(GROUPS)
    groups[list(map(group_number, learned["groups"]))] = list(learned["groups"].values())
    return Leaves(
        groups=groups,
        balance=np.array(learned["balance"]),
        stages=np.array(learned["stages"]),
        outlook=np.array(learned["outlook"]),
        turn=learned["turn"],
        tempo=learned["tempo"],
        variance=tuple(learned["variance"]),
    )


def leave_value(game: TileGame | str, tiles: str) -> float:
    """Return how many points it is worth to keep some tiles, rather than draw a new rack.

    The tiles are read as a rack is, so any that could not be on one raise InputError.
    """
    leaves = leaves_of(tile_game(game) if isinstance(game, str) else game)
    return leaves.value(read_rack(tiles, FULL_RACK) if tiles else "")
