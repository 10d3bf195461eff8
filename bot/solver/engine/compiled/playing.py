"""Playing a turn on a MatchState: laying or swapping tiles, drawing, and ending the game."""

from bot.solver.engine.compiled.anagrams import AnagramIndex
from bot.solver.engine.compiled.jit import entry, inner
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import (
    BAG_RING,
    MatchState,
    put_tile,
    rack_points,
    update_cross_check,
)
from bot.solver.engine.encoding import AS_BLANK, CELL_SHIFT, RACK_BLANK, TILE, TILE_BITS, TILES
from bot.solver.tiles.games import FULL_RACK

_RING = BAG_RING - 1


@entry
def play(index: AnagramIndex, rules: Rules, state: MatchState, move: int, points: int) -> int:
    """Apply a legal move, swap or pass to the state, refill the rack, and hand over the turn.

    Returns what the mover gains: `points`, plus what the tiles left over give if the game ends.
    """
    mover, cell, tiles = state.mover, move >> CELL_SHIFT, move & TILES
    bag_was_empty = state.in_bag == 0
    _take_from_rack(state, tiles)
    draw(state, mover)
    if cell:
        _lay_tiles(index, rules, state, cell, tiles)
    else:
        _put_back(state, tiles)
    state.scoreless = 0 if points else state.scoreless + 1
    gain = points + _end_if_due(rules, state, bag_was_empty)
    state.margin += -gain if mover else gain
    state.mover = 1 - mover
    return gain


@inner
def draw(state: MatchState, player: int) -> None:
    """Refill a player's rack from the bag, keeping the rack sorted.

    The players draw from opposite ends of the bag. So when two moves are tried on one shuffle, each
    player meets the same tiles after both.
    """
    while state.in_bag and state.held[player] < FULL_RACK:
        state.in_bag -= 1
        tile = state.bag[state.bag_front + player * state.in_bag & _RING]
        state.bag_front += 1 - player
        place = state.held[player]
        while place and state.racks[player, place - 1] > tile:
            state.racks[player, place] = state.racks[player, place - 1]
            place -= 1
        state.racks[player, place] = tile
        state.held[player] += 1


@inner
def hash64(number: int) -> int:
    """Return a well-mixed 64-bit hash of an integer."""
    number = (number + 1) * 0x2545F4914F6CDD1D
    number = (number ^ number >> 29) * 0x5851F42D4C957F2D
    return number ^ number >> 32


@inner
def _take_from_rack(state: MatchState, tiles: int) -> None:
    """Remove a move's packed tiles from the mover's rack. A played blank removes a blank."""
    mover = state.mover
    while tiles:
        tile = RACK_BLANK if tiles & AS_BLANK else tiles & TILE
        tiles >>= TILE_BITS
        state.held[mover] -= 1
        for place in range(state.held[mover]):
            if state.racks[mover, place] >= tile:
                state.racks[mover, place] = state.racks[mover, place + 1]


@inner
def _put_back(state: MatchState, tiles: int) -> None:
    """Put swapped tiles back into the bag, at places that look random but follow from the state."""
    while tiles:
        seed = hash64(tiles + state.history + state.bag[state.bag_front & _RING])
        state.bag_front -= 1
        state.in_bag += 1
        place = state.bag_front + seed % state.in_bag & _RING
        state.bag[state.bag_front & _RING] = state.bag[place]
        state.bag[place] = tiles & TILE
        tiles >>= TILE_BITS


@inner
def _lay_tiles(
    index: AnagramIndex, rules: Rules, state: MatchState, start: int, tiles: int
) -> None:
    """Put a move's packed tiles on the empty squares from the cell `start` on.

    The letters that the squares around them allow are updated, and so is the `history` hash.
    """
    cell = start
    while tiles or state.tiles[cell]:
        if state.tiles[cell] == 0:
            put_tile(rules, state, cell, tiles & TILE)
            before = after = rules.twins[cell]
            square = min(cell, before)
            state.history += hash64((square << TILE_BITS | tiles & TILE) * 2 + state.mover)
            tiles >>= TILE_BITS
            while state.tiles[before]:
                before -= 1
            while state.tiles[after]:
                after += 1
            update_cross_check(index, rules, state, before)
            update_cross_check(index, rules, state, after)
        cell += 1
    update_cross_check(index, rules, state, start - 1)
    update_cross_check(index, rules, state, cell)


@inner
def _end_if_due(rules: Rules, state: MatchState, bag_was_empty: bool) -> int:
    """Mark the game as over if the turn just played ends it by the game's rules.

    Returns the points that the tiles left on the racks then give the mover, or 0 if play goes on.
    """
    mover = state.mover
    if rules.last_turns:
        state.turns_left = state.turns_left - 1 if bag_was_empty else rules.last_turns
        if state.turns_left == 0:
            state.over = True
            return 0
    elif state.held[mover] == 0:
        state.over = True
        return rules.out_times * rack_points(rules, state, 1 - mover)
    if state.scoreless < rules.scoreless_turns:
        return 0
    if rules.goes_on_at_zero and not state.has_scored:
        return 0
    state.over = True
    theirs, ours = rack_points(rules, state, 1 - mover), rack_points(rules, state, mover)
    return rules.stuck_times * (theirs - ours)
