"""What each part of a rack could do on a later turn of an endgame, going by the moves legal now.

An endgame is mostly a race to go out. A move is promising if the tiles that it keeps make a word
somewhere else, and more so if they do in two places, since one reply can seldom block both.
"""

import numpy as np

from bot.solver.engine.compiled.jit import inner, lowest_bit
from bot.solver.engine.compiled.movelists import ListedMove, first_of_equals
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import MatchState, repeated_tiles
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.compiled.valuing import SUBSETS

NO_MOVE = -1


class Plans(Struct):
    """Tables that describe each subset of one player's rack, indexed by the subset's mask.

    Where tiles are equal, moves are listed only for the subset that takes the first of them, so
    `best`, `spare` and `one_more_turn` hold only for such subsets. Each `leave` is one.
    """

    #: The subset that is kept when this one is laid.
    leave: Array = field(np.int64, SUBSETS)
    #: What its tiles cost if the other player goes out.
    penalty: Array = field(np.int64, SUBSETS)
    #: The place in the list of its highest move, and of the highest that is clear of that one.
    best: Array = field(np.int64, SUBSETS)
    spare: Array = field(np.int64, SUBSETS)
    #: The most that one more turn with these tiles scores, less the penalty for those still left.
    one_more_turn: Array = field(np.int64, SUBSETS)


@inner
def make_plans(rules: Rules, state: MatchState, player: int, moves: Array, plans: Plans) -> None:
    """Work out in `plans` what each combination of a player's tiles could score on a later turn.

    It goes by `moves`, their legal moves in the endgame now. Each combination gets its top-scoring
    move, the best one elsewhere on the board, and its cost if it is never played.
    """
    whole, repeats = (1 << state.held[player]) - 1, repeated_tiles(state, player)
    for subset in range(whole + 1):
        plans.leave[subset] = first_of_equals(whole ^ subset, repeats)
        plans.best[subset] = plans.spare[subset] = NO_MOVE
    for place in range(len(moves)):
        listed = moves[place]
        best = plans.best[listed.subset]
        if best == NO_MOVE or listed.points > moves[best].points:
            plans.best[listed.subset] = place
    for place in range(len(moves)):
        listed = moves[place]
        best, spare = plans.best[listed.subset], plans.spare[listed.subset]
        is_higher = spare == NO_MOVE or listed.points > moves[spare].points
        if is_higher and not are_close(listed, moves[best]):
            plans.spare[listed.subset] = place
    _plan_one_more_turn(rules, state, player, moves, plans)


@inner
def _plan_one_more_turn(
    rules: Rules, state: MatchState, player: int, moves: Array, plans: Plans
) -> None:
    """Store in `plans` what each combination of a player's tiles is worth at the end of the game.

    `penalty` is what the tiles cost if the opponent goes out. `one_more_turn` is the most that one
    move with them scores, less the penalty for any that are left.
    """
    for subset in range(1, 1 << state.held[player]):
        tile = state.racks[player, lowest_bit(subset)]
        penalty = rules.out_times * rules.points[tile]
        plans.penalty[subset] = plans.penalty[subset & subset - 1] + penalty
        best = plans.best[subset]
        gain = -plans.penalty[subset] if best == NO_MOVE else np.int64(moves[best].points)
        rest = subset
        while rest:
            bit = rest & -rest
            rest ^= bit
            gain = max(gain, plans.one_more_turn[subset ^ bit] - plans.penalty[bit])
        plans.one_more_turn[subset] = gain


@inner
def are_close(one: ListedMove, other: ListedMove) -> bool:
    """Return whether two moves lay tiles on or beside each other, so that one spoils the other."""
    rows = one.rows | one.rows << 1 | one.rows >> 1
    columns = one.columns | one.columns << 1 | one.columns >> 1
    same_rows, same_columns = one.rows & other.rows, one.columns & other.columns
    return bool((rows & other.rows and same_columns) or (same_rows and columns & other.columns))


@inner
def ways_out(plans: Plans, moves: Array, listed: ListedMove) -> tuple[int, int]:
    """Return in how many places, up to two, the tiles that a move keeps could all be played next.

    The points of the best such play are returned too, or 0 if there is none.
    """
    leave = plans.leave[listed.subset]
    ways = points = 0
    for place in (plans.spare[leave], plans.best[leave]):
        if place != NO_MOVE and not are_close(listed, moves[place]):
            ways, points = ways + 1, moves[place].points
    return ways, points
