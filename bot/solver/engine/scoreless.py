"""Valuing a pass or a swap when a run of scoreless turns is about to end the game.

If this turn would complete the run, its worth has nothing to do with the tiles that it keeps: it
wins or it loses. If the opponent's next turn would complete it, they will pass whenever that suits
them. Either way the chance of winning such an ending is turned into points, so that it can be
ranked among the moves.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bot.solver.engine.choices import Advice
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.encoding import CELL_SHIFT, rack_codes, tiles_of
from bot.solver.engine.evaluating import Evaluation
from bot.solver.engine.situation import Situation
from bot.solver.engine.valuers import LOGISTIC_SCALE
from bot.solver.tiles.games import FULL_RACK, leave_of
from bot.solver.tiles.position import Position

_SHUFFLES = 2_000
#: A chance is kept this far from 0 and 1 when it is turned into points.
_LEAST_DOUBT = 0.01


class _Prospect(NamedTuple):
    """How the game would come out if it ended after one pass or swap."""

    #: None if the score is not known.
    chance: float | None
    is_certain: bool = False
    #: The final lead, if only one is possible.
    margin: int | None = None


def with_scoreless_ending(
    situation: Situation, position: Position, ranked: Array, evaluation: Evaluation
) -> Evaluation:
    """Revalue the pass and the swaps if one or two more scoreless turns would end the game.

    They are then valued by the chance of winning that ending. Otherwise `evaluation` is returned as
    it is.
    """
    if not position.is_ended_by_run(position.scoreless + 2):
        return evaluation
    ends_now = position.is_ended_by_run(position.scoreless + 1)
    if position.lead is None and not ends_now:
        return evaluation
    is_move = ranked["move"] >> CELL_SHIFT != 0
    endings, worths = _Endings(situation, position.lead), evaluation.worths.copy()
    playing_on = np.flatnonzero(is_move) if is_move.any() else np.arange(len(ranked))
    best = evaluation.advice_at(playing_on.item(worths[playing_on].argmax()))
    revalued = {}
    for place in np.flatnonzero(~is_move).tolist():
        swap = tiles_of(ranked["move"].item(place))
        prospect = endings.after(swap)
        if prospect.chance is None:  # nobody should end a game without knowing who wins
            worth = evaluation.worths.min() - 1
        else:
            worth = endings.worth(prospect, best)
        if swap:
            worth -= 0.5  # of a pass and a swap that are as good, the pass is simpler
        if ends_now or worth < worths[place]:
            worths[place], revalued[place] = worth, (swap, prospect)

    def advice_at(place: int) -> Advice:
        """Make `ranked[place]`'s Advice, which says so if the game's end decided its value."""
        if place not in revalued:
            return evaluation.advice_at(place)
        swap, prospect = revalued[place]
        name = f"Swap {swap}" if swap else "Pass"
        advice = Advice(None, swap, worths.item(place), name, prospect.chance)
        if not ends_now:
            return replace(advice, reason=f"{name}, which lets them end the game with a pass")
        reason = f"{name}, which ends the game{_result_text(prospect)}"
        return replace(advice, reason=reason, margin=prospect.margin, proven=prospect.is_certain)

    return Evaluation(worths, advice_at)


class _Endings:
    """Works out who would win if the game ended now by scoreless turns."""

    def __init__(self, situation: Situation, lead: int | None) -> None:
        """Deal the unseen tiles many times over, with a fixed seed, and note their points."""
        self._situation, self._lead = situation, lead
        self._points = situation.rules.points.astype(np.int64)
        self._dealt = self._points[situation.shuffles(_SHUFFLES, np.random.default_rng(0))]

    def after(self, swap: str) -> _Prospect:
        """Return the chance to win if the game ended after swapping these tiles, or after a pass.

        An empty `swap` is the pass. The result also says whether the outcome is certain, and has
        the final lead if only one is possible.
        """
        if self._lead is None:
            return _Prospect(None)
        situation, times = self._situation, self._situation.board.game.ending.stuck_times
        kept = self._points[rack_codes(leave_of(situation.rack, swap))].sum()
        theirs = self._dealt[:, -FULL_RACK:].sum(axis=1)
        # If only part of the rack is known, the rest of it could be any tiles, as a draw could.
        missing = min(FULL_RACK - len(situation.rack), int(situation.state.in_bag))
        drawing = len(swap) + missing
        drawn = self._dealt[:, :drawing].sum(axis=1)
        margins = self._lead + times * (theirs - kept - drawn)
        chance = float(np.mean((1 + np.sign(margins)) / 2))
        least, most = (self._lead + times * int(edge - kept) for edge in self._extremes(drawing))
        is_certain = least > 0 or most < 0 or least == most
        return _Prospect(chance, is_certain, least if least == most else None)

    def worth(self, prospect: _Prospect, best: Advice) -> float:
        """Convert the chance of winning by ending the game now into points, to rank among moves.

        `prospect` holds that chance, for one pass or swap. The result is the value in points of
        `best`, the best way to play on, plus the extra lead that would make it win as often. A
        certain win always comes out above `best`, and a certain loss below.
        """
        leaves, chance = self._situation.leaves, prospect.chance or 0
        scale = float(leaves.spread(self._situation.state.in_bag) * LOGISTIC_SCALE)
        if best.chance is None:
            odds = ((self._lead or 0) + best.worth - leaves.tempo) / scale
        else:
            odds = _log_odds(best.chance)
        gain = scale * (_log_odds(chance) - odds)
        if prospect.is_certain and chance == 1:
            gain = max(gain, 1)
        elif prospect.is_certain and chance == 0:
            gain = min(gain, -leaves.turn)
        return best.worth + gain

    def _extremes(self, drawing: int) -> tuple[int, int]:
        """Return the least and the most that the opponent's rack can exceed a draw by, in points.

        The draw is of `drawing` tiles from the bag.
        """
        known = self._points[self._situation.known].sum()
        unknown = FULL_RACK - len(self._situation.known)
        rising = np.sort(self._points[self._situation.hidden])
        falling = rising[::-1]
        least = known + rising[:unknown].sum() - falling[:drawing].sum()
        most = known + falling[:unknown].sum() - rising[:drawing].sum()
        return least, most


def _log_odds(chance: float) -> float:
    """Return the logarithm of a chance's odds, which is finite even for 0 and 1."""
    chance = min(max(chance, _LEAST_DOUBT), 1 - _LEAST_DOUBT)
    return math.log(chance / (1 - chance))


def _result_text(prospect: _Prospect) -> str:
    """Return words like " and should win" for ending the game now, or "" with no known score."""
    if prospect.chance is None:
        return ""
    if not prospect.is_certain:
        return " and should win" if prospect.chance > 0.5 else " and may well lose"
    if prospect.margin == 0:
        return " in a tie"
    return " and wins for certain" if prospect.chance == 1 else " and loses for certain"
