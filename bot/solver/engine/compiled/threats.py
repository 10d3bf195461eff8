"""Threats, which are the opponent's best replies in an endgame, and what they say of our moves.

A reply that the opponent has now is still there after any move that stays clear of its cells. If it
ends the game, that puts a bound on all of those moves without playing them, and most moves are
ruled out in this way. The others are tried in the order of an estimate, which sets a move and the
plan for its leave against the best reply that it does not block.
"""

import numpy as np

from bot.solver.engine.compiled.heaps import heap_item, heapify, pop_place
from bot.solver.engine.compiled.jit import count_bits, inner, lowest_bit
from bot.solver.engine.compiled.movelists import ListedMove, ends_game, lane_of
from bot.solver.engine.compiled.plans import Plans, make_plans, ways_out
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import MatchState
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.encoding import CELLS, LANE, PASS

#: How many replies are looked at, and how many of those may be ones that do not end the game.
_MOST_THREATS = 15
_MOST_OTHER_THREATS = 6
#: A reply that ends the game comes before any that does not.
_ENDING_FIRST = 10_000

# These only set the order of search, and were tuned for the time that a proof takes.
#: By the number of places in which a leave goes out: how often it will, and the move's haste.
_PERCENT_OUT = (0, 50, 75)
_HASTE_BY_WAYS = (0, 5, 12)
_HASTE_PER_TILE = 2
_WORTH_OF_A_WAY_OUT = 5


class Threat(Struct):
    """One of the opponent's replies."""

    #: Its place in their list, and whether it ends the game.
    place: int = field()
    is_final: int = field()
    #: What it gains if we go out straight after it, and if they have another turn.
    if_caught: int = field()
    if_free: int = field()


class Threats(Struct):
    """The opponent's best replies at one node, and both players' plans."""

    #: The best comes first, and the last is one that nothing blocks.
    listed: Array = field(Threat.dtype, _MOST_THREATS + 1)
    #: By cell: a mask of the threats that a tile there might spoil.
    blocked_by: Array = field(np.int16, CELLS)
    #: By player.
    plans: Array = field(Plans.dtype, 2)


@inner
def weigh_moves(
    rules: Rules, state: MatchState, ours: Array, theirs: Array, threats: Threats, heap: Array
) -> None:
    """Estimate what each endgame move gains by the end, against the best reply that it leaves open.

    If that reply ends the game, the estimate is also stored as the move's upper bound. `ours` and
    `theirs` are the two players' moves. Those of ours that end the game are left as they are.
    `threats` and `heap` are working memory.
    """
    if len(ours) == 1:
        return  # a lone pass has nothing to be weighed against
    for player in range(2):
        make_plans(
            rules, state, player, ours if player == state.mover else theirs, threats.plans[player]
        )
    plans = threats.plans[state.mover]
    _find_threats(rules, state, theirs, threats, heap)
    is_run_ending = state.scoreless + 1 >= rules.scoreless_turns
    for place in range(len(ours)):
        listed = ours[place]
        if ends_game(rules, state, state.mover, listed) or (listed.points == 0 and is_run_ending):
            continue
        threat, leave = _best_unblocked(threats, listed), plans.leave[listed.subset]
        if threat.is_final:
            listed.estimate = listed.points - threat.if_free - plans.penalty[leave]
            listed.most, listed.haste = min(listed.most, listed.estimate), 0
            continue
        ways, out_points = ways_out(plans, ours, listed)
        if_blocked = plans.one_more_turn[leave] - threat.if_free
        if_out = out_points - threat.if_caught
        later = if_blocked + (if_out - if_blocked) * _PERCENT_OUT[ways] // 100
        listed.estimate = listed.points + later
        listed.haste = _HASTE_BY_WAYS[ways] + _HASTE_PER_TILE * count_bits(listed.subset)


@inner
def _find_threats(
    rules: Rules, state: MatchState, theirs: Array, threats: Threats, heap: Array
) -> None:
    """Fill `threats` with the opponent's best endgame replies, and the squares that block each.

    `theirs` has all of their moves, and only one is kept for each place on the board. `heap` is
    working memory.
    """
    plans, size = threats.plans[1 - state.mover], 0
    for place in range(len(theirs)):
        reply = theirs[place]
        if ends_game(rules, state, 1 - state.mover, reply):
            heap[size] = heap_item(_ENDING_FIRST + reply.points, place)
            size += 1
        elif place == plans.best[reply.subset] or place == plans.spare[reply.subset]:
            heap[size] = heap_item(_promise(plans, theirs, reply), place)
            size += 1
    heapify(heap, size)
    for cell in range(CELLS):
        threats.blocked_by[cell] = 0
    count = others = 0
    while True:
        # The pass, which is first in their list, stands for all that there is no room for.
        is_full = size == 0 or count == _MOST_THREATS or others == _MOST_OTHER_THREATS
        place = 0 if is_full else pop_place(heap, size)
        size -= 1
        reply, threat = theirs[place], threats.listed[count]
        if _is_place_taken(threats, count, theirs, reply):
            continue
        threat.place, threat.is_final = place, ends_game(rules, state, 1 - state.mover, reply)
        threat.if_caught = reply.points - plans.penalty[plans.leave[reply.subset]]
        threat.if_free = reply.points if threat.is_final else _promise(plans, theirs, reply)
        if reply.move == PASS:
            return
        _mark_blocking_cells(rules, state, reply, threats.blocked_by, 1 << count)
        count += 1
        others += not threat.is_final


@inner
def _promise(plans: Plans, moves: Array, listed: ListedMove) -> int:
    """Return an endgame move's points, plus what the tiles that it keeps should gain next turn."""
    ways, out_points = ways_out(plans, moves, listed)
    if ways:
        return listed.points + out_points + _WORTH_OF_A_WAY_OUT * ways
    later: int = plans.one_more_turn[plans.leave[listed.subset]]
    return listed.points + later


@inner
def _is_place_taken(threats: Threats, count: int, theirs: Array, reply: ListedMove) -> bool:
    """Return whether any of the first `count` replies in `threats` fills just `reply`'s squares."""
    for number in range(count):
        other = theirs[threats.listed[number].place]
        if other.filled == reply.filled and lane_of(other) == lane_of(reply):
            return True
    return False


@inner
def _mark_blocking_cells(
    rules: Rules, state: MatchState, reply: ListedMove, blocked_by: Array, bit: int
) -> None:
    """Set `bit` in `blocked_by` for each square where a tile might spoil the opponent's `reply`.

    Those are the squares that it fills, and those at both ends of each word that it makes.
    """
    lane_start, rest = lane_of(reply) * LANE, reply.filled
    first = lane_start + lowest_bit(reply.word)
    _mark_square(rules, blocked_by, first - 1, bit)
    _mark_square(rules, blocked_by, first + count_bits(reply.word), bit)
    while rest:
        cell = lane_start + lowest_bit(rest)
        rest &= rest - 1
        _mark_square(rules, blocked_by, cell, bit)
        for step in (-1, 1):
            beside = rules.twins[cell] + step
            while state.tiles[beside]:
                beside += step
            _mark_square(rules, blocked_by, beside, bit)


@inner
def _mark_square(rules: Rules, blocked_by: Array, cell: int, bit: int) -> None:
    """Set `bit` in both of a square's entries in `blocked_by`: for reading across and down.

    For a cell off the board, the second entry is cell 0, where no tile can go.
    """
    blocked_by[cell] |= bit
    blocked_by[rules.twins[cell]] |= bit


@inner
def _best_unblocked(threats: Threats, listed: ListedMove) -> Threat:
    """Return the opponent's best reply in `threats` that the move `listed` is sure not to block."""
    lane_start, rest, blocked = lane_of(listed) * LANE, listed.filled, 0
    while rest:
        blocked |= threats.blocked_by[lane_start + lowest_bit(rest)]
        rest &= rest - 1
    threat: Threat = threats.listed[lowest_bit(~blocked)]
    return threat
