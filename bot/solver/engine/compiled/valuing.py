"""Every subset of the mover's rack: what its tiles add to a word, and what the rest are worth.

A move's equity is its points plus a credit for the tiles that it keeps. The credit depends only on
which tiles are laid, so it is worked out once for each of the rack's 128 subsets.

A subset is a mask of seven bits, one for each place on the rack. Each table is filled by doubling:
the subsets that have a tile are those that lack it, plus that tile.
"""

import math

import numpy as np

from bot.solver.engine.compiled.anagrams import LETTER_KEYS
from bot.solver.engine.compiled.jit import count_bits, inner
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import MatchState, rack_points, repeated_tiles
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.encoding import RACK_BLANK
from bot.solver.engine.leaves import BAG_EMPTIED, GROUP_BASE, LARGEST_GROUP, MIDGAME, VOWELS
from bot.solver.tiles.games import FULL_RACK
from bot.solver.words.letters import mask_of

SUBSETS = 1 << FULL_RACK
#: A rack has at most this many subsets of one size.
MOST_OF_A_SIZE = math.comb(FULL_RACK, FULL_RACK // 2)
VOWEL_MASK = mask_of(VOWELS)


class Subsets(Struct):
    """Tables that describe each subset of one rack, indexed by the subset's mask."""

    #: The subset of all tiles, and that of the blanks.
    whole: int = field()
    blanks: int = field()
    #: The key of its letters.
    keys: Array = field(np.int64, SUBSETS)
    #: The points of its tiles in all, and of its highest tile.
    points: Array = field(np.int32, SUBSETS)
    highest: Array = field(np.int32, SUBSETS)
    #: Its value as a leave in the middle of a game, and its number as a group of `Leaves`.
    values: Array = field(np.float32, SUBSETS)
    groups: Array = field(np.int64, SUBSETS)
    #: What is added to the points of a move that lays it, to make that move's equity. It is
    #: set only for the distinct subsets.
    credits: Array = field(np.float32, SUBSETS)
    #: By size: the subsets that differ in their tiles, and how many there are.
    distinct: Array = field(np.int8, FULL_RACK + 1, MOST_OF_A_SIZE)
    counts: Array = field(np.int64, FULL_RACK + 1)


@inner
def list_subsets(rules: Rules, state: MatchState, subsets: Subsets) -> None:
    """Fill `subsets` with what the move generator needs to know of each subset of the rack.

    That is its anagram hash, its tiles' points, its value if it is kept, and what the rest of the
    rack adds to a move's equity if it is played.
    """
    mover = state.mover
    subsets.whole = (1 << state.held[mover]) - 1
    vowels = blanks = 0
    subsets.values[0] = 0
    for place in range(state.held[mover]):
        tile, bit = state.racks[mover, place], 1 << place
        vowels |= (VOWEL_MASK >> tile & 1) << place
        blanks |= (tile == RACK_BLANK) << place
        for rest in range(bit):
            subsets.keys[bit + rest] = subsets.keys[rest] + LETTER_KEYS[tile]
            subsets.points[bit + rest] = subsets.points[rest] + rules.points[tile]
            subsets.highest[bit + rest] = max(subsets.highest[rest], rules.points[tile])
            group = subsets.groups[rest] * GROUP_BASE + tile
            subsets.groups[bit + rest] = group
            is_small = count_bits(rest) < LARGEST_GROUP
            subsets.values[bit + rest] = rules.groups[group] if is_small else 0
    subsets.blanks = blanks
    _value_leaves(rules, subsets, vowels)
    for size in range(FULL_RACK + 1):
        subsets.counts[size] = 0
    repeats = repeated_tiles(state, mover)
    for subset in range(1, subsets.whole + 1):
        # Of equal tiles, a distinct subset takes the first ones.
        if subset & repeats & ~(subset << 1) == 0:
            size = count_bits(subset)
            subsets.distinct[size, subsets.counts[size]] = subset
            subsets.counts[size] += 1
            subsets.credits[subset] = credit_for(rules, state, subsets, subset, size)


@inner
def _value_leaves(rules: Rules, subsets: Subsets, vowels: int) -> None:
    """Work out in `subsets.values` what each subset of the rack is worth to keep, in points.

    On entry, the array has the learned weight of each small group of tiles. A subset's value is the
    sum for all the groups within it, plus a weight for its numbers of vowels and consonants.
    `vowels` is a bit mask of the rack's vowels.
    """
    bit = 1
    while bit <= subsets.whole:
        subset = bit
        while subset <= subsets.whole:
            subsets.values[subset & SUBSETS - 1] += subsets.values[(subset ^ bit) & SUBSETS - 1]
            subset = subset + 1 | bit  # the next subset that has this tile
        bit *= 2
    consonants = ~(vowels | subsets.blanks)
    for subset in range(subsets.whole + 1):
        balance = rules.balance[count_bits(subset & vowels), count_bits(subset & consonants)]
        subsets.values[subset] += balance


@inner
def credit_for(rules: Rules, state: MatchState, subsets: Subsets, used: int, laid: int) -> float:
    """Return what the tiles kept after a turn are worth in points, given how full the bag is.

    `used` is a bit mask of the tiles that leave the rack, and `laid` is how many go on the board,
    which is 0 for a swap. A move that goes out gets what the opponent's tiles give it instead.
    """
    kept = subsets.whole ^ used
    if state.in_bag:
        stage = min(BAG_EMPTIED + state.in_bag - laid, MIDGAME)
    elif kept:
        stage = count_bits(kept)
    else:
        return rules.out_times * rack_points(rules, state, 1 - state.mover)
    constant, per_value = rules.stages[stage, 0], rules.stages[stage, 1]
    per_point = rules.stages[stage, 2]
    return float(constant + per_value * subsets.values[kept] + per_point * subsets.points[kept])
