"""The endgame's search: negamax with alpha-beta pruning and a transposition table.

Compiled code cannot read the clock, so the search must be able to pause at any node. It keeps its
own stack of frames instead of recursing, and each frame notes the step that it will take next.

Every variation is played to the end of the game. What is limited is the width: a node tries that
many of its moves, best first, and its nth move gets 1/n of the width. So a width of 1 is a greedy
playout. A move that then looks best is searched again at the full width. A value that no limit
touched is proven.
"""

import numpy as np

from bot.solver.engine.compiled.anagrams import AnagramIndex
from bot.solver.engine.compiled.generating import MoveSearch, generate
from bot.solver.engine.compiled.jit import copy_record, entry, inner
from bot.solver.engine.compiled.playing import hash64, play
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import MatchState
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.compiled.threats import Threats, most_gain, note_threat

#: The longest endgame: 14 tiles laid one at a time, each after five passes, and then six passes.
MOST_TURNS = 96
INFINITE = 30_000
#: The width that the table stores with a proven value, which holds at any width.
_PROVEN_WIDTH = 1 << 62
#: A heap's item is a move's equity, above this many bits for its place in `choices`.
_PLACE_BITS = 24

# The steps that a frame goes through. Its `step` is the next of them.
OPEN = 0  # look the node up in the table
_FIND_BEST = 1  # generate only the move with the highest equity, which is often enough
_FIND_ALL = 2  # generate the other moves
_CHOOSE = 3  # pick the next move to try
_DESCEND = 4  # play that move, and search the node that it leads to
_CLOSE = 5  # store the result, and hand it to the parent


class Frame(Struct):
    """One node of the search. Its value is what its mover gains by the end of the game."""

    state: MatchState = field(MatchState.dtype)
    step: int = field()
    alpha: int = field()
    beta: int = field()
    width: int = field()
    #: The result, and the moves that bring it about if it fell inside a window wider than 1.
    value: int = field()
    proven: int = field()
    variation: Array = field(np.int64, MOST_TURNS)
    turns: int = field()

    #: The node's hash, its alpha when it was opened, and the points of its best move so far.
    key: int = field()
    first_alpha: int = field()
    best_points: int = field()
    #: The move in hand, what it gains, and whether its search is a cheap first look.
    move: int = field()
    points: int = field()
    gain: int = field()
    probing: int = field()
    #: How many moves have been tried, and the first, which is tried before the rest are listed.
    tried: int = field()
    first_move: int = field()
    #: Where its moves are in the shared lists, and how many of them are still in its heap.
    start: int = field()
    end: int = field()
    waiting: int = field()
    threats: Threats = field(Threats.dtype)


class TableEntry(Struct):
    """An entry of the transposition table: bounds on a value, found at some width."""

    key: int = field()
    width: int = field()
    move: int = field()
    points: int = field(np.int16)
    least: int = field(np.int16)
    most: int = field(np.int16)


@entry
def resume_search(
    index: AnagramIndex,
    rules: Rules,
    search: MoveSearch,
    frames: Array,
    table: Array,
    choices: Array,
    heaps: Array,
    depth: int,
    searches: int,
) -> int:
    """Continue the endgame search from `frames[depth]`, for about `searches` move generations.

    Returns the depth at which to resume, or -1 when the search is done and `frames[0]` has its
    result. `choices` and `heaps` are working memory that all the frames share.
    """
    while depth >= 0 and searches > 0:
        frame = frames[depth]
        if frame.step == OPEN:
            _open_node(frame, table)
        elif frame.step == _FIND_BEST or frame.step == _FIND_ALL:
            search.best_only = frame.step == _FIND_BEST
            count = generate(index, rules, frame.state, search, choices[frame.start :])
            _take_generated(frame, choices, heaps, count)
            searches -= 1 + count // 256
        elif frame.step == _CHOOSE:
            _choose_next_move(rules, frame, choices, heaps)
        elif frame.step == _DESCEND:
            depth += 1
            child = frames[depth]
            copy_record(child.state, frame.state)
            frame.gain = play(index, rules, child.state, frame.move, frame.points)
            _set_up_child(frame, child)
        else:
            _store_in_table(frame, table)
            depth -= 1
            if depth >= 0:
                _take_child_value(rules, frames[depth], frame)
    return depth


@inner
def _open_node(frame: Frame, table: Array) -> None:
    """Start the search of a node by resetting its frame and consulting the transposition table.

    A finished game, or a stored bound outside the window, settles the node at once. Otherwise the
    stored best move, if there is one, is tried first.
    """
    state = frame.state
    frame.value, frame.proven, frame.turns, frame.tried = 0, True, 0, 0
    frame.step, frame.end, frame.first_alpha = _CLOSE, frame.start, frame.alpha
    frame.threats.count = 0
    if state.over:
        return
    counters = (state.scoreless * MOST_TURNS + state.turns_left) * 2 + state.mover
    frame.key = state.history + hash64(~counters)
    stored = table[frame.key & len(table) - 1]
    frame.value, frame.step = -INFINITE, _FIND_BEST
    if stored.key != frame.key:
        return
    frame.move, frame.points, frame.step = stored.move, stored.points, _DESCEND
    # A wider window is searched even so, because its principal variation is wanted.
    is_usable = stored.width >= frame.width and frame.beta - frame.alpha == 1
    if is_usable and (stored.least >= frame.beta or stored.most <= frame.alpha):
        frame.value = stored.least if stored.least >= frame.beta else stored.most
        frame.proven, frame.step = stored.width == _PROVEN_WIDTH, _CLOSE


@inner
def _take_generated(frame: Frame, choices: Array, heaps: Array, count: int) -> None:
    """Hand a node the moves that were just generated for it.

    If only the best was asked for, it becomes the move to search. Otherwise all `count` of them go
    into a heap, ordered by equity.
    """
    if frame.step == _FIND_BEST:
        frame.move, frame.points = choices[frame.start].move, choices[frame.start].points
        frame.step = _DESCEND
        return
    room = max(len(choices) - MOST_TURNS - frame.start, 0)
    frame.proven &= count <= room
    frame.waiting = min(count, room)
    frame.end, frame.step = frame.start + frame.waiting, _CHOOSE
    for place in range(frame.start, frame.end):
        heaps[place] = np.int64(choices[place].equity * 16) << _PLACE_BITS | place
    for parent in range(frame.waiting // 2 - 1, -1, -1):
        _sift_down(heaps[frame.start :], frame.waiting, parent)


@inner
def _choose_next_move(rules: Rules, frame: Frame, choices: Array, heaps: Array) -> None:
    """Pop a search node's best untried move from its heap, and make it the one to search next.

    The move is skipped if a known way for the opponent to go out shows that it cannot beat alpha.
    The node is closed if it has no moves left, or has tried as many as it may (its width).
    """
    if frame.waiting == 0:
        frame.step = _CLOSE
        return
    chosen = choices[heaps[frame.start] & (1 << _PLACE_BITS) - 1]
    frame.waiting -= 1
    heaps[frame.start] = heaps[frame.start + frame.waiting]
    _sift_down(heaps[frame.start :], frame.waiting, 0)
    if chosen.move == frame.first_move:
        return
    most = most_gain(rules, frame.threats, frame.state, chosen.move, chosen.points)
    if most <= frame.alpha:
        frame.value = max(frame.value, most)
    elif frame.tried >= frame.width:
        frame.proven, frame.step = False, _CLOSE
    else:
        frame.move, frame.points = chosen.move, chosen.points
        frame.probing, frame.step = True, _DESCEND


@inner
def _sift_down(heap: Array, size: int, parent: int) -> None:
    """Move `heap[parent]` down a binary max-heap of `size` items until the heap is in order."""
    while 2 * parent + 1 < size:
        child = 2 * parent + 1
        child += child + 1 < size and heap[child + 1] > heap[child]
        if heap[parent] > heap[child]:
            return
        heap[parent], heap[child] = heap[child], heap[parent]
        parent = child


@inner
def _set_up_child(frame: Frame, child: Frame) -> None:
    """Give a child search node its alpha-beta window and its width, the most moves it may try.

    If the parent is only probing whether its move beats alpha, the child gets a null window and a
    share of the parent's width.
    """
    if frame.tried == 0:
        frame.first_move, frame.probing = frame.move, False
    child.step, child.start = OPEN, frame.end
    child.beta = frame.gain - frame.alpha
    child.alpha = child.beta - 1 if frame.probing else frame.gain - frame.beta
    child.width = max(frame.width // (frame.tried + 1), 1) if frame.probing else frame.width


@inner
def _take_child_value(rules: Rules, frame: Frame, child: Frame) -> None:
    """Update a node with the value of the child just searched, and set the node's next step.

    A probe that beat alpha is searched again in full. Otherwise the node's value and principal
    variation are updated, and it either closes or goes on to another move.
    """
    value = frame.gain - child.value
    is_final = child.state.over or (child.proven and value >= frame.beta)
    if frame.probing and value > frame.alpha and not is_final:
        frame.probing, frame.step = False, _DESCEND
        return
    frame.tried += 1
    frame.proven &= child.proven
    frame.value = max(frame.value, value)
    if value > frame.alpha or frame.tried == 1:
        frame.alpha = max(frame.alpha, value)
        frame.variation[0], frame.best_points, frame.turns = (
            frame.move,
            frame.points,
            child.turns + 1,
        )
        for turn in range(child.turns):
            frame.variation[turn + 1] = child.variation[turn]
    if value >= frame.beta:
        frame.proven, frame.step = child.proven, _CLOSE
    elif frame.width == 1:
        frame.proven, frame.step = False, _CLOSE
    else:
        if child.turns == 1:
            reply, points = child.variation[0], child.best_points
            note_threat(rules, frame.threats, frame.state, frame.move, child.state, reply, points)
        frame.step = _FIND_ALL if frame.tried == 1 else _CHOOSE


@inner
def _store_in_table(frame: Frame, table: Array) -> None:
    """Save a searched node's best move and the bounds on its value in the transposition table."""
    if frame.tried == 0:
        return
    stored = table[frame.key & len(table) - 1]
    stored.key, stored.move, stored.points = frame.key, frame.variation[0], frame.best_points
    stored.width = _PROVEN_WIDTH if frame.proven else frame.width
    stored.least = frame.value if frame.value > frame.first_alpha else -INFINITE
    stored.most = frame.value if frame.value < frame.beta else INFINITE
