"""The state of a match inside the engine, with a cross-check for each cell of its board.

A cross-check is the set of letters that an empty square can take without spoiling the word that
crosses it. For example, only S can follow HONEY, so a word that reads down through the next square
must have an S there. Cross-checks are kept up to date as tiles are laid, so that the search for
moves never has to spell out a cross-word.
"""

import numpy as np

from bot.solver.engine.compiled.anagrams import (
    LETTER_KEYS,
    SHORT_WORD,
    TRIPLES,
    AnagramIndex,
    may_spell,
    rows_near,
)
from bot.solver.engine.compiled.jit import entry, inner, lowest_bit
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.encoding import CELLS, DOWN, LANE, LAST_LETTER, LETTER, LETTER_BITS, TILE
from bot.solver.tiles.games import FULL_RACK
from bot.solver.words.letters import ANY_LETTER

NO_CROSS_WORD = -1
#: The bag is a ring of this size, which holds any game's tiles.
BAG_RING = 128


class MatchState(Struct):
    """The board, both racks, the bag and the score: everything that a move changes.

    There is no undo. A move is tried on a copy, which takes 50 ns to make.
    """

    #: By cell: its tile or 0, and a mask of the letters that a word may have there.
    tiles: Array = field(np.int8, CELLS)
    allowed: Array = field(np.int32, CELLS)
    #: By empty cell: the points of the other tiles of its cross-word, or NO_CROSS_WORD.
    cross_points: Array = field(np.int16, CELLS)
    #: By lane: a bit for each cell that attaches a word, by a tile, a cross-word or the center.
    attaching: Array = field(np.int32, CELLS // LANE)
    #: By lane: a bit for each cell whose moves are known already. A word that lies wholly in such
    #: cells is not generated. Only the endgame sets them, and a tile clears those that it affects.
    settled: Array = field(np.int32, CELLS // LANE)

    #: By player: the codes of their tiles in ascending order, and how many they hold.
    racks: Array = field(np.int8, 2, FULL_RACK + 1)
    held: Array = field(np.int64, 2)
    #: The bag is the `in_bag` tiles from `bag_front` on, wrapping around at the array's end.
    bag: Array = field(np.int8, BAG_RING)
    bag_front: int = field()
    in_bag: int = field()

    #: The player to move, 0 or 1, and player 0's score less player 1's.
    mover: int = field()
    margin: int = field()
    #: How many turns in a row have scored nothing.
    scoreless: int = field()
    #: Whether either player has any points.
    has_scored: int = field()
    #: In a game that ends by `last_turns`: how many remain, once the bag is empty.
    turns_left: int = field()
    over: int = field()
    #: A hash of who has laid which tiles where since `set_up`.
    history: int = field()


@entry
def set_up(
    index: AnagramIndex, rules: Rules, state: MatchState, squares: Array, width: int, rack: Array
) -> None:
    """Fill a zeroed state with a board, the letters that each square allows, and player 0's rack.

    `squares` is the board as ASCII, one row of `width` squares after another.
    """
    for cell in range(CELLS):
        state.allowed[cell] = ANY_LETTER if rules.word_multiplier[cell] else 0
        state.cross_points[cell] = NO_CROSS_WORD
    laid = 0
    for row in range(width):
        for column in range(width):
            square = squares[row * width + column]
            if square >= ord("A"):
                # A letter's low six bits in ASCII are its tile's code, with lower case as a blank.
                put_tile(rules, state, (row + 1) * LANE + column, square & TILE)
                laid += 1
    if laid == 0:
        for cell in (rules.center, rules.center + DOWN):
            state.attaching[cell // LANE] = 1 << cell % LANE
    for cell in range(LANE, CELLS - 1):
        if state.tiles[cell] == 0 and state.tiles[cell - 1] | state.tiles[cell + 1]:
            update_cross_check(index, rules, state, cell)
    for place in range(len(rack)):
        state.racks[0, place] = rack[place]
    state.held[0] = len(rack)


@inner
def put_tile(rules: Rules, state: MatchState, cell: int, tile: int) -> None:
    """Put a tile on a square, in both of its cells: the one read across and the one read down.

    The caller must update which letters the empty squares around it allow.
    """
    if rules.points[tile]:
        state.has_scored = True
    for each in (cell, np.int64(rules.twins[cell])):
        state.tiles[each] = tile
        state.allowed[each] = 1 << (tile & LETTER)
        state.attaching[each // LANE] |= 1 << each % LANE
        # The moves through this cell and its two neighbours are no longer known.
        state.settled[each // LANE] &= ~(0b111 << each % LANE >> 1)


@inner
def update_cross_check(index: AnagramIndex, rules: Rules, state: MatchState, gap: int) -> None:
    """Work out which letters the empty cell `gap` can take, given the tiles on either side of it.

    Each square has a cell for reading across and one for reading down. The letters, and the points
    of those tiles, are stored on the square's other cell, since they bind the words that cross this
    line. A cell that is off the board is ignored.
    """
    if rules.word_multiplier[gap] == 0:
        return
    first, end = gap, gap + 1
    while state.tiles[first - 1]:
        first -= 1
    while state.tiles[end]:
        end += 1
    key = points = 0
    for cell in range(first, end):
        key += LETTER_KEYS[state.tiles[cell] & LETTER]
        points += rules.points[state.tiles[cell]]
    twin = rules.twins[gap]
    if end - first <= SHORT_WORD:
        state.allowed[twin] = _letters_for_short_gap(index, state, first, gap, end)
    else:
        state.allowed[twin] = _letters_for_gap(index, state, key, first, gap, end)
    state.cross_points[twin] = points
    state.attaching[twin // LANE] |= 1 << twin % LANE
    state.settled[twin // LANE] &= ~(1 << twin % LANE)


@inner
def _letters_for_short_gap(
    index: AnagramIndex, state: MatchState, first: int, gap: int, end: int
) -> int:
    """Return a mask of the letters that make a two- or three-letter word in the empty cell `gap`.

    The word's cells are `first` to `end`, which is exclusive. No word has to be looked up.
    """
    triple = allowed = 0
    for cell in range(first, end):
        triple = triple << LETTER_BITS | state.tiles[cell] & LETTER
    size, shift = end - first, LETTER_BITS * (end - 1 - gap)
    lengths = index.lengths[size - 1]
    for letter in range(1, LAST_LETTER + 1):
        allowed |= (lengths[(triple | letter << shift) & TRIPLES - 1] >> size & 1) << letter
    return allowed


@inner
def _letters_for_gap(
    index: AnagramIndex, state: MatchState, key: int, first: int, gap: int, end: int
) -> int:
    """Return a mask of the letters that make a word when put in the empty cell `gap`.

    The word's cells are `first` to `end`, which is exclusive. `key` is the anagram hash of the
    tiles that are in those cells already.
    """
    candidates = allowed = 0
    for letter in range(1, LAST_LETTER + 1):
        candidates |= may_spell(index, key + LETTER_KEYS[letter]) << letter
    while candidates:
        word_key = key + LETTER_KEYS[lowest_bit(candidates)]
        candidates &= candidates - 1
        low, high = rows_near(index, word_key)
        for row in range(low, high):
            if index.keys[row] == word_key:
                fits = 1
                for cell in range(first, end):
                    there = state.tiles[cell] & LETTER
                    fits &= (cell == gap) | (there == index.letters[row, cell - first])
                allowed |= fits << index.letters[row, gap - first]
    return allowed


@inner
def rack_points(rules: Rules, state: MatchState, player: int) -> int:
    """Return the total points of the tiles that a player holds."""
    points = 0
    for place in range(state.held[player]):
        points += rules.points[state.racks[player, place]]
    return points


@inner
def repeated_tiles(state: MatchState, player: int) -> int:
    """Return a mask of the places on a player's rack whose tile is the same as the one before."""
    repeats = 0
    for place in range(1, state.held[player]):
        repeats |= (state.racks[player, place] == state.racks[player, place - 1]) << place
    return repeats
