"""The memory of an endgame search: its stack of nodes, their moves, and the transposition table."""

import numpy as np

from bot.solver.engine.compiled.generating import Choice
from bot.solver.engine.compiled.jit import inner
from bot.solver.engine.compiled.movelists import INFINITE, ListedMove
from bot.solver.engine.compiled.playing import hash64
from bot.solver.engine.compiled.state import MatchState
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.compiled.threats import Threats
from bot.solver.engine.encoding import TILE_BITS

#: More than any endgame has. The longest lays 14 tiles singly, each after five passes, and then
#: has six passes.
MOST_TURNS = 96
#: The width of a search with no limit. The table stores it with a proven value.
FULL_WIDTH = 1 << 30
NO_HORIZON = MOST_TURNS
ROOM_FOR_MOVES = 1 << 20
NO_HINT = -1
#: A move with this as the most that it can gain is never tried.
EXCLUDED = -INFINITE
_TABLE_SIZE = 1 << 19


class Frame(Struct):
    """One node of the search. Its value is what its mover gains by the end of the game."""

    state: MatchState = field(MatchState.dtype)
    step: int = field()
    alpha: int = field()
    beta: int = field()
    #: The width that it shares out, and how many of its own moves it may try.
    width: int = field()
    most_tries: int = field()
    #: How many more turns a proof may take from here, or NO_HORIZON.
    horizon: int = field()
    #: The result, and the moves that bring it about if it fell inside the window.
    value: int = field()
    proven: int = field()
    variation: Array = field(np.int64, MOST_TURNS)
    turns: int = field()

    #: The node's hash, its alpha when it was opened, and its best move so far, to be tried first.
    key: int = field()
    first_alpha: int = field()
    hint: int = field()
    #: The move that last ended the search of a node at this depth, which may well do so again.
    killer: int = field()
    #: The place of the move in hand, what it gains, and whether its search is a cheap first look.
    place: int = field()
    gain: int = field()
    probing: int = field()
    #: In a node with no horizon: the one that the move in hand is given for its proof.
    next_horizon: int = field()
    #: How many moves have been tried, were given up at the horizon, and are still in its heap.
    tried: int = field()
    given_up: int = field()
    waiting: int = field()
    #: In the tree's `moves`, the mover's run from `start` to `middle`, and the opponent's from
    #: there to `end`. A list is empty until it is made, and then has at least the pass.
    start: int = field()
    middle: int = field()
    end: int = field()


class TableEntry(Struct):
    """An entry of the transposition table: bounds on a value, found at some width."""

    key: int = field()
    move: int = field()
    width: int = field(np.int32)
    least: int = field(np.int16)
    most: int = field(np.int16)


class SearchTree(Struct):
    """All that an endgame search keeps. Most of it is room that is seldom touched."""

    #: The nodes from the root down, and the number of the one being searched, or -1 when done.
    frames: Array = field(Frame.dtype, MOST_TURNS + 1)
    depth: int = field()
    #: How many moves may be listed, and whether any were left out. Nothing is proven after that.
    room: int = field()
    has_overflowed: int = field()
    threats: Threats = field(Threats.dtype)
    table: Array = field(TableEntry.dtype, _TABLE_SIZE)
    #: The moves of every frame, and at the same places the heap of those that it has yet to try.
    moves: Array = field(ListedMove.dtype, ROOM_FOR_MOVES)
    heaps: Array = field(np.int64, ROOM_FOR_MOVES)
    generated: Array = field(Choice.dtype, ROOM_FOR_MOVES)


@inner
def look_up(tree: SearchTree, frame: Frame) -> bool:
    """Look a search node up in the transposition table, and return whether that settles its value.

    Any stored best move becomes the node's `hint`, to be tried first.
    """
    frame.key = _key_of(frame.state)
    stored = tree.table[frame.key & _TABLE_SIZE - 1]
    if stored.key != frame.key:
        return False
    frame.hint = stored.move
    is_outside = stored.least >= frame.beta or stored.most <= frame.alpha
    if stored.width < frame.width or not is_outside:
        return False
    frame.value = stored.least if stored.least >= frame.beta else stored.most
    frame.proven = stored.width == FULL_WIDTH
    return True


@inner
def store(tree: SearchTree, frame: Frame) -> None:
    """Save a searched node's best move and the bounds on its value in the transposition table."""
    stored = tree.table[frame.key & _TABLE_SIZE - 1]
    width = FULL_WIDTH if frame.proven else min(frame.width, FULL_WIDTH - 1)
    if stored.key != frame.key or stored.width != FULL_WIDTH or not frame.proven:
        stored.least, stored.most = -INFINITE, INFINITE
    stored.key, stored.move, stored.width = frame.key, frame.hint, width
    if frame.value > frame.first_alpha:
        stored.least = frame.value
    if frame.value < frame.beta:
        stored.most = frame.value


@inner
def _key_of(state: MatchState) -> int:
    """Return a hash that identifies a position within one endgame search.

    It covers the tiles laid since the search began, both racks, whose turn it is, and how near the
    game's end is.
    """
    key = hash64((state.scoreless * MOST_TURNS + state.turns_left) * 2 + state.mover)
    for player in range(2):
        rack = 0
        for place in range(state.held[player]):
            rack = rack << TILE_BITS | state.racks[player, place]
        key = hash64(key + rack)
    return key + state.history
