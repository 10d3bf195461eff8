"""The three ways to value ranked choices: as they stand, by playouts, or by an endgame search."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.solver.engine.choices import Advice
from bot.solver.engine.compiled.generating import Choice
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.encoding import CELL_SHIFT, PASS, tiles_of
from bot.solver.engine.endgame import Endgame, Variation
from bot.solver.engine.lookahead import look_ahead
from bot.solver.engine.moves import decode_move
from bot.solver.engine.outlook import CORRECTED_CHOICES, corrections
from bot.solver.engine.reasons import NOTABLE, endgame_reason, move_reason, swap_reason, why_swap
from bot.solver.engine.sampling import RackSampler
from bot.solver.engine.situation import Situation
from bot.solver.tiles.games import FULL_RACK


class Evaluation(NamedTuple):
    """What one method of search makes of the ranked choices."""

    #: The number to sort by, for each choice.
    worths: NDArray[np.float64]
    #: Makes the Advice for the choice at an index. It is called only for those that are looked at.
    advice_at: Callable[[int], Advice]


def ranked_choices(situation: Situation, *, is_pass_searched: bool) -> Array:
    """Return every move, swap and pass as `Choice` structs, with the highest equity first.

    Equity is a choice's points plus the value of the tiles that it keeps. For the best few, it is
    adjusted for the board that they leave and the tiles that they may draw. Only a search to the
    end of the game can show that a pass is right, so without one the pass comes last.
    """
    choices = situation.choices()
    if len(situation.rack) < FULL_RACK:
        # With tiles in the bag, this is only part of a rack, and a swap would seem to refill it.
        choices = choices[(choices["move"] >> CELL_SHIFT != 0) | (choices["move"] == PASS)]
    return _ranked(situation, choices, is_pass_searched=is_pass_searched)


def leading_choices(situation: Situation) -> Array:
    """Return the best few moves and swaps in order, without listing every move.

    They are the start of what `ranked_choices` returns. There may be none. If there are any, the
    best move is among them.
    """
    if len(situation.rack) < FULL_RACK:
        return np.empty(0, Choice.dtype)
    found = situation.choices(wanted=CORRECTED_CHOICES)
    # No choice that was left out has more equity than this, and none of them is corrected.
    threshold = found["equity"][1:].min(initial=np.inf)
    ranked = _ranked(situation, found, is_pass_searched=False)[:-1]
    leading = ranked[: np.count_nonzero(ranked["equity"] > threshold)]
    return leading if (leading["move"] >> CELL_SHIFT).any() else leading[:0]


def _ranked(situation: Situation, choices: Array, *, is_pass_searched: bool) -> Array:
    """Sort choices by their points plus the value of their kept tiles, highest first.

    The best few are first adjusted for the board that they leave and the tiles that they may draw.
    The first of `choices` must be the pass. It is put last, unless `is_pass_searched` says that a
    later search will value it.
    """
    equities = choices["equity"]
    # A pass has the same choices a turn later, so it is worth the best of them less one turn.
    equities[0] = equities[1:].max() - situation.leaves.turn if len(equities) > 1 else 0
    ranked = choices.take(np.lexsort((choices["move"], -equities)))
    if situation.unseen and situation.state.in_bag:
        corrected = np.flatnonzero(ranked["move"][:CORRECTED_CHOICES] != PASS)
        if len(corrected):
            ranked["equity"][corrected] += corrections(situation, ranked.take(corrected))
    if len(ranked) > 1 and not is_pass_searched:
        is_pass = ranked["move"] == PASS
        ranked["equity"][is_pass] = min(equities[0], ranked["equity"][~is_pass].min() - 1)
    return ranked.take((-ranked["equity"]).argsort(kind="stable"))


def evaluate_statically(situation: Situation, ranked: Array) -> Evaluation:
    """Value each choice at its equity (its points plus its kept tiles), with no look-ahead."""
    worths = ranked["equity"].astype(np.float64)
    return Evaluation(worths, partial(_static_advice, situation, ranked))


def _static_advice(
    situation: Situation, ranked: Array, place: int, low_reply: float | None = None
) -> Advice:
    """Make the Advice for `ranked[place]`, with a reason and its value before any look-ahead.

    `low_reply` is the opponent's average reply, if the reason should mention it.
    """
    encoded, equity, points, _ = ranked.item(place)
    if encoded >> CELL_SHIFT == 0:
        swap = tiles_of(encoded)
        return Advice(None, swap, equity, swap_reason(situation.rack, swap) if swap else "Pass")
    move = decode_move(situation.board, situation.rack, encoded, points)
    is_endgame = situation.state.in_bag == 0 and not situation.are_racks_mixed
    reason = move_reason(move, tiles_of(encoded), bag_is_empty=is_endgame, low_reply=low_reply)
    return Advice(move, "", equity, reason)


def evaluate_by_playouts(
    situation: Situation, ranked: Array, lead: int | None, deadline: float, sampler: RackSampler
) -> Evaluation:
    """Value the best few choices by simulating the next turns, until the deadline.

    The rest keep their equity, which is their points plus the value of the tiles that they keep.
    """
    estimates = look_ahead(situation, ranked, lead, deadline, sampler)
    worths = ranked["equity"].astype(np.float64)
    worths[: len(estimates)] = [estimate.equity for estimate in estimates]

    def advice_at(place: int) -> Advice:
        """Make `ranked[place]`'s Advice, with any simulated chance to win and average reply."""
        if place >= len(estimates):
            return _static_advice(situation, ranked, place)
        equity, chance, reply = estimates[place]
        top_scoring = estimates[ranked["points"][: len(estimates)].argmax()]
        low_reply = reply if reply <= top_scoring.reply - NOTABLE else None
        advice = _static_advice(situation, ranked, place, low_reply)
        return replace(advice, worth=equity, chance=chance, reply=reply)

    return Evaluation(worths, advice_at)


def evaluate_endgame(
    situation: Situation, ranked: Array, lead: int | None, deadline: float
) -> Evaluation:
    """Value the choices by what they gain to the end of the game, searching until the deadline.

    Those for which a whole line of play was found rank first, then the others that were searched,
    then the rest.
    """
    search = Endgame(situation, ranked, deadline)
    search.solve()
    variations, worths = search.variations, ranked["equity"].astype(np.float64)
    if variations:
        best_gains = [variation.gain for variation in variations.values()]
        worths += min(search.gains.values()) - 1 - worths.max()
        worths[list(search.gains)] = list(search.gains.values())
        worths = np.minimum(worths, min(best_gains) - 0.5)
        worths[list(variations)] = best_gains

    def advice_at(place: int) -> Advice:
        """Make `ranked[place]`'s Advice, with the best play to follow if the search found it."""
        advice = replace(_static_advice(situation, ranked, place), worth=worths.item(place))
        if place not in variations:
            return advice
        return _with_variation(situation, advice, variations[place], lead)

    return Evaluation(worths, advice_at)


def _with_variation(
    situation: Situation, advice: Advice, variation: Variation, lead: int | None
) -> Advice:
    """Return endgame advice with the turns that follow it, the final margin, and a new reason."""
    board, turns = situation.board, [advice.move]
    movers_rack, other_rack = situation.rack, situation.opponent_rack
    for encoded in variation.moves:
        if last := turns[-1]:
            board, movers_rack = board.with_tiles(last.tiles), last.leave
        movers_rack, other_rack = other_rack, movers_rack
        if encoded == PASS:
            turns.append(None)
        else:
            move = decode_move(board, movers_rack, encoded, points=0)
            turns.append(replace(move, points=board.points(move.tiles)))
    margin = (lead or 0) + variation.gain
    proven = variation.proven and situation.counts_add_up
    return replace(
        advice,
        reason=endgame_reason(turns, margin, proven=proven, scored=lead is not None),
        line=tuple(turns[1:]),
        margin=margin,
        proven=proven,
    )


def with_swaps_explained(situation: Situation, ranked: Array, evaluation: Evaluation) -> Evaluation:
    """Return an evaluation in which each swap that beats every move says why it does."""

    def advice_at(place: int) -> Advice:
        """Make `ranked[place]`'s Advice. A swap that beats every move gets the reason why."""
        advice = evaluation.advice_at(place)
        if not advice.swap or advice.draws:
            return advice
        moves = np.flatnonzero(ranked["move"] >> CELL_SHIFT)
        if len(moves) == 0:
            return replace(advice, reason=f"{advice.reason}: there is no move")
        best = evaluation.advice_at(moves.item(evaluation.worths[moves].argmax()))
        if best.move is None or best.worth >= advice.worth:
            return advice
        return replace(advice, reason=f"{advice.reason}: {why_swap(advice.swap, best.move)}")

    return Evaluation(evaluation.worths, advice_at)
