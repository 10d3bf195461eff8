"""Expanding a node of the endgame search: listing its moves, and putting them in order."""

from bot.solver.engine.compiled.heaps import heap_item, heapify
from bot.solver.engine.compiled.jit import inner
from bot.solver.engine.compiled.movelists import (
    INFINITE,
    ListedMove,
    ends_game,
    first_of_equals,
    inherit_moves,
    list_choice,
)
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import rack_points, repeated_tiles
from bot.solver.engine.compiled.tree import EXCLUDED, MOST_TURNS, Frame, SearchTree

_KILLER_BONUS = 5
#: Of the moves that seem to beat beta by this much, the quickest to prove is wanted, not the best.
_SAFE_SURPLUS = 10


@inner
def list_moves(tree: SearchTree, frame: Frame, count: int) -> int:
    """Add one player's moves to a node of the endgame search, and return how many there are.

    The first call lists the moves of the player to move, and the second the opponent's. They are
    the `count` that were just generated, and those of the parent node that are still legal.
    """
    state, start, is_movers = frame.state, frame.end, frame.middle == frame.start
    old_start, old_end, kept = _inheritance(tree, is_movers)
    # There is always room for the pass, which is first, so every line can reach the game's end.
    if start + count + old_end - old_start > tree.room - 2 * MOST_TURNS:
        count, old_end, tree.has_overflowed = 1, old_start, True
    for place in range(count):
        list_choice(state, tree.generated[place], tree.moves[start + place])
    count += inherit_moves(state, tree.moves[old_start:old_end], kept, tree.moves[start + count :])
    frame.end = start + count
    if is_movers:
        frame.middle = frame.end
    return count


@inner
def _inheritance(tree: SearchTree, is_movers: bool) -> tuple[int, int, int]:
    """Return the range of `tree.moves` that held a player's moves one turn ago, and a rack mask.

    The mask is of the tiles that they still hold. The player is the one to move now if `is_movers`,
    or else their opponent. At the search's root all three numbers are 0.
    """
    if tree.depth == 0:
        return 0, 0, 0
    parent = tree.frames[tree.depth - 1]
    state = parent.state
    if is_movers:
        return parent.middle, parent.end, (1 << state.held[1 - state.mover]) - 1
    kept = ((1 << state.held[state.mover]) - 1) ^ tree.moves[parent.place].subset
    return parent.start, parent.middle, first_of_equals(kept, repeated_tiles(state, state.mover))


@inner
def take_endings(rules: Rules, tree: SearchTree, frame: Frame) -> bool:
    """Value a search node by its moves that end the game. Return True if that settles the node.

    It is if one of them reaches beta, or if no other move could beat alpha.
    """
    state = frame.state
    theirs = rack_points(rules, state, 1 - state.mover)
    passing, scoreless_left = tree.moves[frame.start], rules.scoreless_turns - state.scoreless
    is_run_near_end = scoreless_left <= 2 and state.has_scored and not rules.last_turns
    if is_run_near_end and passing.most != EXCLUDED:
        # A pass ends the game, or else the opponent's can, so it gains no more than that ending.
        gain = rules.stuck_times * (theirs - rack_points(rules, state, state.mover))
        passing.estimate = passing.most = gain
        if scoreless_left <= 1:
            _take_ending(frame, passing, gain)
    most = -INFINITE
    for place in range(frame.start, frame.middle):
        listed = tree.moves[place]
        if ends_game(rules, state, state.mover, listed) and listed.most != EXCLUDED:
            _take_ending(frame, listed, listed.points + rules.out_times * theirs)
        most = max(most, listed.most)
    if most <= frame.alpha:
        frame.value = most
    return most <= frame.alpha or frame.value >= frame.beta


@inner
def _take_ending(frame: Frame, listed: ListedMove, gain: int) -> None:
    """Note what a move that ends the game gains, and make it the node's best if it beats alpha."""
    listed.estimate = listed.most = gain
    frame.value = max(frame.value, gain)
    if gain > frame.alpha:
        frame.alpha, frame.variation[0], frame.turns = gain, listed.move, 1


@inner
def queue_moves(tree: SearchTree, frame: Frame) -> None:
    """Put the moves that might beat alpha in the node's heap, in the order to try them."""
    heap = tree.heaps[frame.start :]
    frame.waiting = 0
    for place in range(frame.start, frame.middle):
        listed = tree.moves[place]
        if listed.most <= frame.alpha:
            frame.value = max(frame.value, listed.most)
        else:
            heap[frame.waiting] = heap_item(_priority(frame, listed), place)
            frame.waiting += 1
    heapify(heap, frame.waiting)


@inner
def _priority(frame: Frame, listed: ListedMove) -> int:
    """Return a move's priority in a search node, in eighths of a point. The highest is tried first.

    The best move that an earlier search found there outranks all others.
    """
    if listed.move == frame.hint:
        return 8 * INFINITE
    bonus = listed.haste + (_KILLER_BONUS if listed.move == frame.killer else 0)
    needed = min(listed.estimate, frame.beta + _SAFE_SURPLUS)
    return 8 * (needed + bonus) + listed.estimate - needed
