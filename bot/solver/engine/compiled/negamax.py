"""The endgame's search: negamax with alpha-beta pruning and a transposition table.

Compiled code cannot read the clock, so the search must be able to pause at any node. It keeps its
own stack of frames instead of recursing, and each frame notes the step that it will take next.

Every variation is played to the end of the game. What may be limited is the width: a node tries
that many of its moves, best first, and its nth move gets 1/n of the width. So a width of 1 is a
single line of play. A move that then looks best is searched again at the node's whole width. A
value that no limit touched is proven.

At FULL_WIDTH the aim is proof, and a short proof is far cheaper than a long one. So the question
whether a move beats alpha is first asked with a horizon of two turns, and then of four, and so on.
A node that cannot be settled within its horizon is given up, and its parent tries another way.
"""

from bot.solver.engine.compiled.anagrams import AnagramIndex
from bot.solver.engine.compiled.expanding import list_moves, queue_moves, take_endings
from bot.solver.engine.compiled.generating import MoveSearch, generate
from bot.solver.engine.compiled.heaps import pop_place
from bot.solver.engine.compiled.jit import copy_record, entry, inner
from bot.solver.engine.compiled.movelists import INFINITE
from bot.solver.engine.compiled.playing import play
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.threats import weigh_moves
from bot.solver.engine.compiled.tree import (
    FULL_WIDTH,
    NO_HINT,
    NO_HORIZON,
    Frame,
    SearchTree,
    look_up,
    store,
)

# The steps that a frame goes through. Its `step` is the next of them.
OPEN = 0  # look the node up in the table
_LIST = 1  # list the mover's moves, or after those the opponent's
_TAKE_ENDINGS = 2  # value the moves that end the game, which is often enough
_WEIGH = 3  # bound and estimate the other moves by the opponent's replies
_QUEUE = 4  # put them in order
_CHOOSE = 5  # pick the next move to try
_DESCEND = 6  # play that move, and search the node that it leads to
_STORE = 7  # put the result in the table
_CLOSE = 8  # hand the result to the parent

_HORIZON_STEP = 2
#: A node is given up when this many of its moves have been.
_MOST_GIVEN_UP = 12
#: This many listed moves take about as long as the rest of a node.
_MOVES_PER_NODE = 64


@entry
def resume_search(
    index: AnagramIndex, rules: Rules, search: MoveSearch, tree: SearchTree, nodes: int
) -> bool:
    """Continue the endgame search for about so many nodes, and return whether it is done.

    The result is then in `tree.frames[0]`, the root node. That node keeps its moves, and what was
    learned of each, so it can be searched again with other limits.
    """
    # The large functions are all called from here. Each function between would compile them again.
    search.best_only = False
    while tree.depth >= 0 and nodes > 0:
        frame = tree.frames[tree.depth]
        state = frame.state
        if frame.step == OPEN:
            _open_node(tree, frame)
            nodes -= 1
        elif frame.step == _LIST:
            mover, is_movers = state.mover, frame.middle == frame.start
            state.mover = mover if is_movers else 1 - mover
            count = generate(index, rules, state, search, tree.generated)
            state.mover = mover
            nodes -= list_moves(tree, frame, count) // _MOVES_PER_NODE
            frame.step = _TAKE_ENDINGS if is_movers else _WEIGH
        elif frame.step == _TAKE_ENDINGS:
            next_step = _LIST if frame.end == frame.middle else _QUEUE
            frame.step = _STORE if take_endings(rules, tree, frame) else next_step
        elif frame.step == _WEIGH:
            ours, theirs = (
                tree.moves[frame.start : frame.middle],
                tree.moves[frame.middle : frame.end],
            )
            weigh_moves(rules, state, ours, theirs, tree.threats, tree.heaps[frame.middle :])
            frame.step = _QUEUE
        elif frame.step == _QUEUE:
            queue_moves(tree, frame)
            frame.step = _CHOOSE
        elif frame.step == _CHOOSE:
            _choose_next_move(tree, frame)
        elif frame.step == _DESCEND:
            child, listed = _descend(tree, frame), tree.moves[frame.place]
            frame.gain = play(index, rules, child.state, listed.move, listed.points)
            _set_limits(frame, child)
        elif frame.step == _STORE:
            _store_result(tree, frame)
        else:
            _close_node(tree, frame)
    return tree.depth < 0


@inner
def _open_node(tree: SearchTree, frame: Frame) -> None:
    """Start the search of a node. A finished game or a stored bound settles it at once."""
    frame.proven, frame.first_alpha = True, frame.alpha
    frame.turns = frame.tried = frame.given_up = 0
    if frame.state.over:
        frame.value, frame.step = 0, _CLOSE
    elif look_up(tree, frame):
        frame.step = _CLOSE
    else:
        frame.value = -INFINITE
        frame.step = _LIST if frame.middle == frame.start else _TAKE_ENDINGS


@inner
def _choose_next_move(tree: SearchTree, frame: Frame) -> None:
    """Take a node's best untried move from its heap, and search it next if it might beat alpha.

    The node is finished if it has no moves left, or has reached its limit on the moves to try or
    the turns to look ahead.
    """
    if frame.waiting == 0:
        frame.step = _STORE
        return
    frame.place = pop_place(tree.heaps[frame.start :], frame.waiting)
    frame.waiting -= 1
    listed = tree.moves[frame.place]
    # Once one move has been given up, only a move that reaches beta can settle the node.
    is_hopeless = frame.given_up > 0 and listed.estimate < frame.beta
    is_beyond_horizon = frame.horizon == 0 or frame.given_up == _MOST_GIVEN_UP or is_hopeless
    if listed.most <= frame.alpha:
        frame.value = max(frame.value, listed.most)
    elif frame.tried >= frame.most_tries or is_beyond_horizon:
        frame.proven, frame.step = False, _STORE
    else:
        frame.probing = frame.tried > 0 or frame.turns > 0
        frame.next_horizon, frame.step = _HORIZON_STEP, _DESCEND


@inner
def _descend(tree: SearchTree, frame: Frame) -> Frame:
    """Go down to a new node and return it, with a copy of the state in which to play a move."""
    tree.depth += 1
    child: Frame = tree.frames[tree.depth]
    copy_record(child.state, frame.state)
    for lane in range(len(child.state.settled)):
        child.state.settled[lane] = -1
    child.step, child.hint = OPEN, NO_HINT
    child.start = child.middle = child.end = frame.end
    return child


@inner
def _set_limits(frame: Frame, child: Frame) -> None:
    """Give a child node its alpha-beta window, and its limits on moves tried and turns ahead.

    If the parent is only probing whether its move beats alpha, the child gets a null window and a
    share of the parent's allowance of moves.
    """
    child.beta = frame.gain - frame.alpha
    child.alpha = child.beta - 1 if frame.probing else frame.gain - frame.beta
    child.width, child.horizon = frame.width, NO_HORIZON
    if frame.width < FULL_WIDTH:
        if frame.probing:
            child.width = max(frame.width // (frame.tried + 1), 1)
    elif frame.horizon < NO_HORIZON:
        child.horizon = frame.horizon - 1
    elif child.alpha == child.beta - 1:
        child.horizon = frame.next_horizon
    child.most_tries = child.width


@inner
def _is_given_up(frame: Frame) -> bool:
    """Return whether a search node is unproven within its limit on turns, and so has no value."""
    return frame.horizon < NO_HORIZON and not frame.proven


@inner
def _store_result(tree: SearchTree, frame: Frame) -> None:
    """Put a finished search node's result in the transposition table.

    A node that could not be proven within its limit on turns ahead is not stored.
    """
    frame.proven &= not tree.has_overflowed
    if not _is_given_up(frame):
        store(tree, frame)
    frame.step = _CLOSE


@inner
def _close_node(tree: SearchTree, child: Frame) -> None:
    """Go back up from a finished node, and set its parent's next step from its result.

    A child that was not proven within its limit on turns ahead is searched again with a higher
    limit, if the parent set it. A null-window probe that beat alpha is searched again in full.
    """
    tree.depth -= 1
    if tree.depth < 0:
        return
    frame = tree.frames[tree.depth]
    value = frame.gain - child.value
    is_final = child.state.over or (child.proven and value >= frame.beta)
    if _is_given_up(child) and frame.horizon == NO_HORIZON:
        frame.next_horizon += _HORIZON_STEP
        frame.step = _DESCEND
    elif _is_given_up(child):
        frame.given_up += 1
        frame.proven, frame.step = False, _CHOOSE
    elif frame.probing and value > frame.alpha and not is_final:
        frame.probing, frame.step = False, _DESCEND
    else:
        _take_value(tree, frame, child, value)
        frame.step = _STORE if value >= frame.beta else _CHOOSE


@inner
def _take_value(tree: SearchTree, frame: Frame, child: Frame, value: int) -> None:
    """Update a search node's value and best line of play, given its latest move's `value`."""
    listed = tree.moves[frame.place]
    frame.tried += 1
    frame.proven &= child.proven
    frame.value, listed.estimate = max(frame.value, value), value
    if value > frame.alpha:
        frame.alpha, frame.hint = value, listed.move
        frame.variation[0], frame.turns = listed.move, child.turns + 1
        for turn in range(child.turns):
            frame.variation[turn + 1] = child.variation[turn]
    if value >= frame.beta:
        frame.proven, frame.killer = child.proven, listed.move
    elif child.proven:
        listed.most = value
