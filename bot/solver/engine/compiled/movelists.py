"""Both players' moves in an endgame, kept up to date as tiles land.

With the bag empty a rack only shrinks, and a turn changes only a few cells. So a node of the search
takes over each of its parent's moves that the turn left alone, and generates only the words that
run through a changed cell.
"""

import numpy as np

from bot.solver.engine.compiled.generating import Choice
from bot.solver.engine.compiled.jit import copy_record, count_bits, inner, lowest_bit
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import MatchState
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.encoding import CELL_SHIFT, DOWN, LANE, PASS, TILE_BITS, TILES

#: More than any game's margin.
INFINITE = 30_000


class ListedMove(Struct):
    """A move or the pass, with where it lies and what the search knows of it.

    The fields fill 24 bytes exactly. With padding at the end, numpy would take milliseconds to
    describe a long array of these at each call of compiled code.
    """

    move: int = field()
    points: int = field(np.int16)
    #: The tiles that it lays, as a mask of places on the rack. Of equal tiles it has the first.
    subset: int = field(np.int8)
    #: A bonus in the order of search, for bringing the end of the game nearer.
    haste: int = field(np.int8)
    #: Masks of the cells of its lane that its word covers, and that it fills.
    word: int = field(np.int16)
    filled: int = field(np.int16)
    #: Masks of the rows and the columns in which it lays a tile.
    rows: int = field(np.int16)
    columns: int = field(np.int16)
    #: What it seems to gain by the end of the game, and the most that it can gain.
    estimate: int = field(np.int16)
    most: int = field(np.int16)


@inner
def list_choice(state: MatchState, choice: Choice, listed: ListedMove) -> None:
    """Copy a newly generated move or pass into `listed`, with masks of the squares it covers."""
    start, tiles = choice.move >> CELL_SHIFT, choice.move & TILES
    cell, word, filled = start, 0, 0
    while tiles or state.tiles[cell]:
        word |= 1 << cell % LANE
        if state.tiles[cell] == 0:
            filled |= 1 << cell % LANE
            tiles >>= TILE_BITS
        cell += 1
    listed.move, listed.points, listed.subset = choice.move, choice.points, choice.subset
    listed.word, listed.filled = word, filled
    listed.haste, listed.estimate, listed.most = 0, 0, INFINITE
    lane = 1 << start % DOWN // LANE >> 1
    listed.rows, listed.columns = (lane, filled) if start < DOWN else (filled, lane)


@inner
def inherit_moves(state: MatchState, old: Array, kept: int, new: Array) -> int:
    """Copy the moves that the last turn left alone from `old` to `new`, and return their number.

    `kept` is a bit mask of the earlier rack's tiles that the player still holds. A move that needs
    any other tile is not copied, and nor is the pass.
    """
    count, is_same_rack = 0, kept & kept + 1 == 0
    for place in range(len(old)):
        listed = old[place]
        changed = ~state.settled[lane_of(listed)]
        if listed.subset & ~kept | listed.word & changed or listed.move == PASS:
            continue
        copy_record(new[count], listed)
        new[count].most = INFINITE
        if not is_same_rack:
            new[count].subset = _renumbered(listed.subset, kept)
        count += 1
    return count


@inner
def _renumbered(subset: int, kept: int) -> int:
    """Convert a bit mask of a rack's tiles to a mask of the same tiles once only `kept` remain."""
    result = 0
    while subset:
        result |= 1 << count_bits(kept & (1 << lowest_bit(subset)) - 1)
        subset &= subset - 1
    return result


@inner
def lane_of(listed: ListedMove) -> int:
    """Return the engine's number for the row or column that a move's word lies along."""
    return (listed.move >> CELL_SHIFT) // LANE


@inner
def first_of_equals(subset: int, repeats: int) -> int:
    """Return a bit mask of the same letters as `subset` that uses the first of any equal tiles.

    Both masks are of places on a sorted rack. `repeats` marks each tile that equals the one before.
    """
    while True:
        too_late = subset & repeats & ~(subset << 1)
        if too_late == 0:
            return subset
        subset ^= too_late | too_late >> 1


@inner
def ends_game(rules: Rules, state: MatchState, player: int, listed: ListedMove) -> bool:
    """Return whether a player's next turn is the game's last if it is this move.

    An ending by scoreless turns is not considered.
    """
    if rules.last_turns:
        return state.turns_left == (1 if player == state.mover else 2)
    return count_bits(listed.subset) == int(state.held[player])
