"""Threats, which are the opponent's known ways to go out in one move.

Most of an endgame's variations end with such a move. If the opponent can go out with some word
after one of our moves, they can do so after any other move that stays clear of that word's cells.
So one known threat puts a bound on all of those moves, without playing them.
"""

import numpy as np

from bot.solver.engine.compiled.jit import inner
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import MatchState, rack_points
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.encoding import CELL_SHIFT, CELLS, LANE, TILE, TILE_BITS, TILES

_MOST_THREATS = 8
NO_BOUND = 1 << 20


class Threats(Struct):
    """The opponent's ways to go out that have been found at one node of the endgame search."""

    count: int = field()
    points: Array = field(np.int64, _MOST_THREATS)
    #: By threat and lane: a bit for each cell in or at an end of a word that the threat makes.
    needs: Array = field(np.int32, _MOST_THREATS, CELLS // LANE)


@inner
def note_threat(
    rules: Rules,
    threats: Threats,
    before: MatchState,
    move: int,
    after: MatchState,
    reply: int,
    points: int,
) -> None:
    """Add the opponent's `reply` to `threats`, if it goes out and does not depend on our `move`.

    `before` and `after` are the states on each side of our move, and `points` is the reply's score.
    """
    _, _, laid = _footprint(rules, after, reply)
    if rules.last_turns or laid < after.held[after.mover] or threats.count == _MOST_THREATS:
        return
    needs = threats.needs[threats.count]
    for lane in range(len(needs)):
        needs[lane] = 0
    cell, tiles = reply >> CELL_SHIFT, reply & TILES
    _mark_needed(rules, needs, cell - 1)
    while tiles or after.tiles[cell]:
        _mark_needed(rules, needs, cell)
        if after.tiles[cell] == 0:
            tiles >>= TILE_BITS
            for step in (-1, 1):
                beside = rules.twins[cell] + step
                _mark_needed(rules, needs, beside)
                while after.tiles[beside]:
                    beside += step
                    _mark_needed(rules, needs, beside)
        cell += 1
    _mark_needed(rules, needs, cell)
    cells, _, _ = _footprint(rules, before, move)
    if cells & needs[(move >> CELL_SHIFT) // LANE] == 0:
        threats.points[threats.count] = points
        threats.count += 1


@inner
def most_gain(rules: Rules, threats: Threats, state: MatchState, move: int, points: int) -> int:
    """Return an upper bound on what a move gains by the end of the game.

    `threats` are the opponent's known ways to go out in one move, and they are taken to play the
    best that this move does not block. If there is none, the bound is too high to matter.
    """
    cells, laid_points, laid = _footprint(rules, state, move)
    if points == 0 or laid == state.held[state.mover]:
        return NO_BOUND  # it may end the game first
    answer = -NO_BOUND
    for threat in range(threats.count):
        if cells & threats.needs[threat, (move >> CELL_SHIFT) // LANE] == 0:
            answer = max(answer, threats.points[threat])
    kept_points = rack_points(rules, state, state.mover) - laid_points
    return points - answer - rules.out_times * kept_points


@inner
def _footprint(rules: Rules, state: MatchState, move: int) -> tuple[int, int, int]:
    """Return a bit mask of the squares that a move fills, its tiles' points, and their number.

    The mask has a bit for each square of the move's row or column.
    """
    cell, tiles = move >> CELL_SHIFT, move & TILES
    cells = points = laid = 0
    while tiles:
        if state.tiles[cell] == 0:
            cells |= 1 << cell % LANE
            points += rules.points[tiles & TILE]
            laid += 1
            tiles >>= TILE_BITS
        cell += 1
    return cells, points, laid


@inner
def _mark_needed(rules: Rules, needs: Array, cell: int) -> None:
    """Mark a square in `needs`, the bit masks of the squares that an opponent's move relies on.

    It is marked in both its row and its column. A cell that is off the board also marks cell 0,
    where no tile can go.
    """
    needs[cell // LANE] |= 1 << cell % LANE
    needs[rules.twins[cell] // LANE] |= 1 << rules.twins[cell] % LANE
