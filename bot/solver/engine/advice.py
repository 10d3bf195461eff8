"""Advice: every move, swap and pass, ranked by how much it helps to win.

Each choice starts from its static equity, which is its points plus the value of its leave,
corrected by the outlook. Given time, playouts refine the best few while the bag has tiles, and a
search to the end of the game replaces them once it is empty. docs/engine.md follows one rack
through all of this.

The modules that need numba are imported inside the functions, so that a process which only shows
advice never loads it.
"""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.solver.engine.encoding import CELL_SHIFT, PASS, tiles_of
from bot.solver.engine.moves import Move, decode_move
from bot.solver.engine.reasons import NOTABLE, endgame_reason, move_reason
from bot.solver.errors import InputError
from bot.solver.ranked import Ranked
from bot.solver.tiles.board import Board
from bot.solver.tiles.games import FULL_RACK, read_rack
from bot.solver.words.lexicon import Lexicon

if TYPE_CHECKING:
    from bot.solver.engine.endgame import Variation
    from bot.solver.engine.situation import Situation


@dataclass(frozen=True)
class Advice:
    """One choice for a turn: a `move`, or else the tiles to `swap`, or with neither a pass.

    `worth` is its equity: its points plus the value of its leave, corrected for what it sets up. In
    a searched endgame it is what the player gains from here to the end.
    """

    move: Move | None
    swap: str
    worth: float
    reason: str
    #: After playouts: the chance to win if the score is known, and the opponent's average reply.
    chance: float | None = None
    reply: float | None = None
    #: In an endgame: the turns that follow, the opponent's first, with None for a pass.
    line: tuple[Move | None, ...] = ()
    #: The player's lead at the end of that line, and whether that is certain with best play.
    margin: int | None = None
    proven: bool = False


class _Evaluation(NamedTuple):
    """What one method of search makes of the ranked choices."""

    #: The number to sort by, for each choice.
    worths: NDArray[np.float64]
    #: Makes the Advice for the choice at an index. It is called only for those that are looked at.
    advice_at: Callable[[int], Advice]


def advise(
    words: Lexicon,
    board: Board,
    tiles: str,
    lead: int | None = 0,
    seconds: float = 0,
    *,
    without: Collection[str] = (),
    also: Collection[str] = (),
) -> Sequence[Advice]:
    """Return every move, swap and pass for a rack on a board, best first, each with a reason.

    `lead` is the player's score less the opponent's, or None if that is not known. `seconds` is the
    most time to take, apart from the work of `prepare`, and with 0 there is no look-ahead. The
    words in `also` count as if the list had them, and those in `without` as if it did not.
    """
    rack = read_rack(tiles, FULL_RACK)
    if not 0 <= seconds < math.inf:
        raise InputError(f"The time to think must be 0 or more seconds, not {seconds}.")
    from bot.solver.engine.situation import Situation, index_of

    if seconds:
        prepare(words)
    deadline = monotonic() + seconds
    situation = Situation(index_of(words, without, also), board, rack)
    situation.count_tiles()
    ranked = _ranked_choices(situation)
    if not seconds or not situation.unseen:
        worths, advice_at = _evaluate_statically(situation, ranked)
    elif situation.state.in_bag:
        worths, advice_at = _evaluate_by_playouts(situation, ranked, lead, deadline)
    else:
        worths, advice_at = _evaluate_endgame(situation, ranked, lead, deadline)
    order = np.argsort(-worths, kind="stable")
    return Ranked(order, lambda places: list(map(advice_at, places.tolist())))


def prepare(words: Lexicon) -> None:
    """Compile or load the whole engine and index a list, so that no later search has to wait."""
    from bot.solver.engine.loading import load_engine
    from bot.solver.engine.situation import index_of

    index_of(words)
    load_engine()


def _ranked_choices(situation: "Situation") -> NDArray[Any]:
    """Return every move, swap and pass as `Choice` structs, with the highest equity first.

    Equity is a choice's points plus the value of the tiles that it keeps. For the best few, it is
    adjusted for the board that they leave and the tiles that they may draw.
    """
    from bot.solver.engine.outlook import CORRECTED_CHOICES, corrections

    choices = situation.choices()
    if len(situation.rack) < FULL_RACK:
        # With tiles in the bag, this is only part of a rack, and a swap would seem to refill it.
        choices = choices[(choices["move"] >> CELL_SHIFT != 0) | (choices["move"] == PASS)]
    equities = choices["equity"]
    # A pass has the same choices a turn later, so it is worth the best of them less one turn.
    equities[0] = equities[1:].max() - situation.leaves.turn if len(equities) > 1 else 0
    ranked = choices.take(np.lexsort((choices["move"], -equities)))
    if situation.unseen and situation.state.in_bag:
        corrected = np.flatnonzero(ranked["move"][:CORRECTED_CHOICES] != PASS)
        if len(corrected):
            ranked["equity"][corrected] += corrections(situation, ranked[corrected])
    return ranked.take(np.argsort(-ranked["equity"], kind="stable"))


def _evaluate_statically(situation: "Situation", ranked: NDArray[Any]) -> _Evaluation:
    """Value each choice at its equity (its points plus its kept tiles), with no look-ahead."""
    worths = ranked["equity"].astype(np.float64)
    return _Evaluation(worths, partial(_static_advice, situation, ranked))


def _static_advice(
    situation: "Situation", ranked: NDArray[Any], place: int, low_reply: float | None = None
) -> Advice:
    """Make the Advice for `ranked[place]`, with its static equity and a reason.

    `low_reply` is the opponent's average reply, if the reason should mention it.
    """
    encoded, equity, points, _ = ranked.item(place)
    if encoded >> CELL_SHIFT == 0:
        swap = tiles_of(encoded)
        return Advice(None, swap, equity, f"Swap {swap}" if swap else "Pass")
    move = decode_move(situation.board, situation.rack, encoded, points)
    reason = move_reason(move, bag_is_empty=situation.state.in_bag == 0, low_reply=low_reply)
    return Advice(move, "", equity, reason)


def _evaluate_by_playouts(
    situation: "Situation", ranked: NDArray[Any], lead: int | None, deadline: float
) -> _Evaluation:
    """Value the best few choices by simulating the next turns, until the deadline.

    The rest keep their equity, which is their points plus the value of the tiles that they keep.
    """
    from bot.solver.engine.lookahead import look_ahead

    estimates = look_ahead(situation, ranked, lead, deadline)
    worths = ranked["equity"].astype(np.float64)
    worths[: len(estimates)] = [estimate.equity for estimate in estimates]

    def advice_at(place: int) -> Advice:
        """Make a choice's Advice, with its chance and average reply if it was played out."""
        if place >= len(estimates):
            return _static_advice(situation, ranked, place)
        equity, chance, reply = estimates[place]
        top_scoring = estimates[ranked["points"][: len(estimates)].argmax()]
        low_reply = reply if reply <= top_scoring.reply - NOTABLE else None
        advice = _static_advice(situation, ranked, place, low_reply)
        return replace(advice, worth=equity, chance=chance, reply=reply)

    return _Evaluation(worths, advice_at)


def _evaluate_endgame(
    situation: "Situation", ranked: NDArray[Any], lead: int | None, deadline: float
) -> _Evaluation:
    """Value the choices by what they gain to the end of the game, searching until the deadline.

    Those with a principal variation rank first, then the others that were searched, then the rest.
    """
    from bot.solver.engine.endgame import Endgame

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
        """Make a choice's Advice, with its principal variation if the search found one."""
        advice = replace(_static_advice(situation, ranked, place), worth=worths.item(place))
        if place not in variations:
            return advice
        return _with_variation(situation, advice, variations[place], lead)

    return _Evaluation(worths, advice_at)


def _with_variation(
    situation: "Situation", advice: Advice, variation: "Variation", lead: int | None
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
