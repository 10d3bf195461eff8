"""Find every legal move by growing all partial words together, one cell at a time.

A tile is six bits: its letter's code, plus 32 if it is a blank. A set of tiles is then a 64-bit
mask, and the tiles that a move lays are one integer, with the last in the lowest bits.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.solver.engine.lanes import Lanes, last_before
from bot.solver.engine.trie import ROOT, WORD_ENDS, Trie
from bot.solver.tiles.games import BLANK
from bot.solver.words.letters import ANY_LETTER, code

TILE_BITS = 6
AS_BLANK = 32

_BOTH_KINDS = 1 + (1 << AS_BLANK)
_SMALLER_LETTERS = np.array([(1 << tile % 32) - 1 & ANY_LETTER for tile in range(64)], np.uint32)

Ints = NDArray[np.int64]


class _Partial(NamedTuple):
    """Partial words: where each is in the trie, what is left of the rack, and the tiles laid."""

    node: Ints
    rack: Ints
    laid: Ints

    def take(self, which: Ints) -> "_Partial":
        return _Partial(self.node.take(which), self.rack.take(which), self.laid.take(which))


class _Racks:
    """Every sub-rack as a number, 0 for none left. Each kind of tile is one digit of it."""

    def __init__(self, rack: str) -> None:
        counts = Counter(rack)
        total = int(np.prod([count + 1 for count in counts.values()]))
        self.full = total - 1
        #: The tiles that each sub-rack can lay, and what laying a tile subtracts from a sub-rack.
        self.offers = np.zeros(total, np.int64)
        self.cost = np.zeros(64, np.int64)
        unit = 1
        for tile, count in counts.items():
            holds = np.arange(total) // unit % (count + 1) > 0
            if tile == BLANK:
                self.offers[holds] |= ANY_LETTER << AS_BLANK
                self.cost[AS_BLANK:] = unit
            else:
                self.offers[holds] |= 1 << code(tile)
                self.cost[code(tile)] = unit
            unit *= count + 1


def find_moves(trie: Trie, lanes: Lanes, rack: str) -> tuple[Ints, Ints]:
    """Each move as the cell just past its word, and the tiles that it lays."""
    racks = _Racks(rack)
    cells, words = _openings(trie, lanes, racks, len(rack))
    allowed = lanes.allowed.astype(np.int64) * np.where(lanes.empty, _BOTH_KINDS, 1)
    for_free = np.where(lanes.filled, -1, 0)
    from_rack, shift = np.where(lanes.empty, -1, 0), lanes.empty * TILE_BITS
    may_end = (~lanes.filled).astype(np.uint32)
    ends, moves = [cells[:0]], [cells[:0]]
    branches = trie.branches.take(words.node)
    while len(cells):
        offers = racks.offers.take(words.rack) | for_free.take(cells)
        parent, tile = _each_bit(_both_kinds(branches) & allowed.take(cells) & offers)
        node = _child(trie, words.node.take(parent), branches.take(parent), tile)
        cells = cells.take(parent)
        tile &= from_rack.take(cells)
        laid = words.laid.take(parent) << shift.take(cells) | tile
        words = _Partial(node, words.rack.take(parent) - racks.cost.take(tile), laid)
        cells += 1
        branches = trie.branches.take(node)
        done = np.flatnonzero((branches & may_end.take(cells) != 0) & (laid != 0))
        ends.append(cells.take(done))
        moves.append(laid.take(done))
    return np.concatenate(ends), np.concatenate(moves)


def _openings(trie: Trie, lanes: Lanes, racks: _Racks, tiles: int) -> tuple[Ints, _Partial]:
    """The partial words that arrive at each move's first anchor, and the cell where each goes on.

    What comes before that anchor is either tiles on the board, or tiles from the rack on cells that
    touch nothing. The second kind is the same everywhere, so it is grown once and shared.
    """
    anchors = np.flatnonzero(lanes.anchors & (lanes.allowed != 0))
    after_tiles = lanes.filled[anchors - 1]
    run_starts = last_before(~lanes.filled)[anchors[after_tiles]] + 1
    prefixes = _Partial(np.array([ROOT]), np.array([racks.full]), np.array([0]))
    cells, words = [run_starts], [prefixes.take(np.zeros_like(run_starts))]

    anchors = anchors[~after_tiles]
    room = anchors - last_before(lanes.anchors | ~lanes.empty)[anchors] - 1
    then = lanes.allowed | ~lanes.filled * np.uint32(WORD_ENDS)
    for length in range(min(tiles, room.max(initial=-1) + 1)):
        branches = trie.branches.take(prefixes.node)
        options = _both_kinds(branches) & racks.offers.take(prefixes.rack)
        letters = (options | options >> AS_BLANK).astype(np.uint32)
        here = anchors[room >= length, np.newaxis]
        fits = (letters & lanes.allowed[here] != 0) & (
            trie.ahead.take(prefixes.node) & then[here + 1] != 0
        )
        anchor, prefix = np.divmod(np.flatnonzero(fits), len(letters) or 1)
        cells.append(here.take(anchor))
        words.append(prefixes.take(prefix))
        if length + 1 < tiles and length < room.max():
            parent, tile = _each_bit(options)
            prefixes = _Partial(
                _child(trie, prefixes.node.take(parent), branches.take(parent), tile),
                prefixes.rack.take(parent) - racks.cost.take(tile),
                prefixes.laid.take(parent) << TILE_BITS | tile,
            )
    return np.concatenate(cells), _Partial(*map(np.concatenate, zip(*words, strict=True)))


def _both_kinds(letters: NDArray[np.uint32]) -> Ints:
    """A set of letters as the set of tiles, real or blank, that spell them."""
    return letters.astype(np.int64) * _BOTH_KINDS


def _child(trie: Trie, node: Ints, branches: NDArray[np.uint32], tile: Ints) -> Ints:
    smaller = np.bitwise_count(branches & _SMALLER_LETTERS.take(tile))
    child: Ints = np.add(trie.first.take(node), smaller, dtype=np.int64)
    return child


def _each_bit(masks: Ints) -> tuple[Ints, Ints]:
    """For every set bit of every mask: which mask, and which bit."""
    live = np.flatnonzero(masks != 0)
    octets = masks.take(live).astype("<i8", copy=False).view(np.uint8)
    bits = np.flatnonzero(np.unpackbits(octets, bitorder="little").view(np.bool_))
    return live.take(bits >> 6), bits & 63
