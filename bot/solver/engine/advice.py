"""Advice: every move, swap and pass, ranked by how much it helps to win.

Each choice starts from its static equity, which is its points plus the value of its leave,
corrected by the outlook. Given time, playouts refine the best few while the bag has tiles, and a
search to the end of the game replaces them once it is empty. docs/engine.md follows one rack
through all of this.

The modules that need numba are imported inside the functions, so that a process which only shows
advice never loads it.
"""

import math
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from bot.solver.engine.choices import Choices
from bot.solver.engine.leaves import PRE_ENDGAME_BAG
from bot.solver.errors import InputError
from bot.solver.tiles.board import Board
from bot.solver.tiles.games import FULL_RACK, read_rack
from bot.solver.tiles.position import EndCause, Position, Side
from bot.solver.tiles.turns import Turn, their_turn
from bot.solver.words.lexicon import Lexicon

if TYPE_CHECKING:
    from bot.solver.engine.situation import Situation


def advise(
    words: Lexicon,
    board: Board,
    tiles: str,
    lead: int | None = 0,
    seconds: float = 0,
    *,
    without: Collection[str] = (),
    also: Collection[str] = (),
    scoreless: int = 0,
    their_tiles: str = "",
    before: Board | None = None,
    their_swap: int = 0,
) -> Choices:
    """Return every move, swap and pass for a rack on a board, best first, each with a reason.

    `lead` is the player's score less the opponent's, or None if that is not known. `seconds` is the
    most time to take, apart from the work of `prepare`, and with 0 there is no look-ahead. The
    words in `also` count as if the list had them, and those in `without` as if it did not.
    `scoreless` turns have just been taken in a row, and the opponent holds `their_tiles`.

    A look-ahead guesses the opponent's rack from their last turn, if it is given: `before` is the
    board as it was before their move or pass, and `their_swap` is how many tiles they swapped.
    """
    position = Position(
        board,
        read_rack(tiles, FULL_RACK),
        scores=None if lead is None else (lead, 0),
        turn=Side.ME,
        their_rack=read_rack(their_tiles, FULL_RACK) if their_tiles else "",
        scoreless=scoreless,
        last_turn=their_turn(board, before, their_swap),
    )
    if scoreless < 0:
        raise InputError(f"The number of scoreless turns must be 0 or more, not {scoreless}.")
    if scoreless and position.end_cause is EndCause.SCORELESS:
        raise InputError(f"After {scoreless} scoreless turns, that game is over.")
    if their_tiles and position.impossible_tiles:
        raise InputError(" ".join(position.faults()))
    return _search(words, position, seconds, without, also)


def advise_position(
    words: Lexicon,
    position: Position,
    seconds: float = 0,
    *,
    without: Collection[str] = (),
    also: Collection[str] = (),
    graded: Turn | None = None,
) -> Choices:
    """Return every move, swap and pass for the user in a position, best first, with reasons.

    `seconds` is the most time to spend looking ahead. The words in `also` count as if the list had
    them, and those in `without` as if it did not. A finished game has no choices, and a board that
    no game could reach raises InputError. A search of the bag's last draws always takes in the
    `graded` turn, so that it is valued in the same way as the best choice.
    """
    if position.is_unreachable:
        raise InputError(f"No game could reach this board. {' '.join(position.faults())}")
    if position.is_over:
        return Choices.none()
    rack = read_rack(position.rack, FULL_RACK)
    position = replace(position.holding(rack), turn=Side.ME)
    return _search(words, position, seconds, without, also, graded)


def prepare(words: Lexicon) -> None:
    """Compile or load the move engine and index a word list, so that no later search waits."""
    from bot.solver.engine.loading import load_engine
    from bot.solver.engine.situation import index_of

    index_of(words)
    load_engine()


def _search(
    words: Lexicon,
    position: Position,
    seconds: float,
    without: Collection[str],
    also: Collection[str],
    graded: Turn | None = None,
) -> Choices:
    """Rank the user's moves, swaps and pass, looking ahead for up to `seconds`.

    The words in `also` count as if the list had them, and those in `without` as if it did not.
    """
    if not 0 <= seconds < math.inf:
        raise InputError(f"The time to think must be 0 or more seconds, not {seconds}.")
    from bot.solver.engine import evaluating
    from bot.solver.engine.situation import Situation, index_of

    if seconds:
        prepare(words)
    deadline = monotonic() + seconds
    situation = Situation.of(index_of(words, without, also), position)
    rank_all = partial(_rank_all, situation, position, seconds, deadline, graded)
    if seconds or position.is_ended_by_run(position.scoreless + 2):
        return rank_all()
    # Most callers read only the first few choices, so the rest are found when they are asked for.
    leading = evaluating.leading_choices(situation)
    evaluation = evaluating.evaluate_statically(situation, leading)
    evaluation = evaluating.with_swaps_explained(situation, leading, evaluation)
    return Choices(leading["move"], evaluation.worths, evaluation.advice_at, rank_all)


def _rank_all(
    situation: "Situation", position: Position, seconds: float, deadline: float, graded: Turn | None
) -> Choices:
    """List and rank every choice in a position, and look ahead until the deadline if `seconds`."""
    from bot.solver.engine import evaluating
    from bot.solver.engine.preendgame import can_search_draws, evaluate_by_draws
    from bot.solver.engine.sampling import sampler_for
    from bot.solver.engine.scoreless import with_scoreless_ending

    lead = position.lead
    looks_ahead = bool(seconds and situation.unseen) and not situation.are_racks_mixed
    in_bag = situation.state.in_bag
    ranked = evaluating.ranked_choices(
        situation, is_pass_searched=looks_ahead and in_bag <= PRE_ENDGAME_BAG
    )
    if looks_ahead and in_bag == 0:
        evaluation = evaluating.evaluate_endgame(situation, ranked, lead, deadline)
        return Choices(ranked["move"], evaluation.worths, evaluation.advice_at)
    if looks_ahead:
        sampler = sampler_for(situation, position, deadline)
        if can_search_draws(situation, seconds):
            evaluation = evaluate_by_draws(situation, ranked, lead, deadline, sampler, graded)
        else:
            evaluation = evaluating.evaluate_by_playouts(situation, ranked, lead, deadline, sampler)
    else:
        evaluation = evaluating.evaluate_statically(situation, ranked)
    evaluation = evaluating.with_swaps_explained(situation, ranked, evaluation)
    evaluation = with_scoreless_ending(situation, position, ranked, evaluation)
    return Choices(ranked["move"], evaluation.worths, evaluation.advice_at)
