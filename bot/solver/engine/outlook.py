"""The outlook: what a move is worth beyond its points and its leave.

Equity ignores two things. A move changes the board, and may open a triple word for the opponent. It
also draws tiles, and the unseen ones may be better or worse than a full bag's. The outlook is a
linear model of both, which data/learn_outlook.py fits to predict what playouts would find.
"""

from copy import copy

import numpy as np

from bot.solver.engine.compiled.openings import BANDS, OpeningSurvey, tally_openings
from bot.solver.engine.compiled.playing import play
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.encoding import CELL_SHIFT, LETTER, PASS, rack_codes
from bot.solver.engine.leaves import GROUP_BASE, PRE_ENDGAME_BAG, VOWELS
from bot.solver.engine.situation import Situation
from bot.solver.tiles.games import FULL_RACK

#: How many of the best choices are corrected. The rest count as their average, which is zero.
CORRECTED_CHOICES = 30
_OPENING_FEATURES = FULL_RACK * BANDS
_IS_VOWEL = np.isin(np.arange(GROUP_BASE), rack_codes(VOWELS))


def corrections(situation: Situation, candidates: Array) -> Array:
    """Return the points to add to each candidate move's value for what its score and leave miss.

    A learned linear model estimates them from the places that the move opens for the opponent, and
    from the tiles that it may draw. If the opponent's whole rack is known, their best reply takes
    the place of those openings. The corrections are shifted to average zero.
    """
    rows, weights = features(situation, candidates), situation.leaves.outlook
    if len(situation.known) == FULL_RACK:
        added: Array = rows[:, _OPENING_FEATURES:] @ weights[_OPENING_FEATURES:]
        added -= _best_replies(situation, candidates)
    else:
        added = rows @ weights
    added -= added.mean()
    return added


def features(situation: Situation, candidates: Array) -> Array:
    """Return a row for each candidate move, as input to the model that adjusts its value.

    The columns describe the places that it leaves open for a word, the tiles that it may draw, and
    the turn itself. The last two kinds are repeated when the bag is nearly empty, so that they can
    have other weights then.
    """
    unseen = np.bincount(situation.unseen, minlength=LETTER + 1)
    hidden = np.bincount(situation.hidden, minlength=GROUP_BASE)
    used = np.bitwise_count(candidates["subset"])
    is_swap = candidates["move"] >> CELL_SHIFT == 0
    turn = np.column_stack(
        (
            _draw_features(situation, candidates, hidden, used),
            used[:, np.newaxis] == np.arange(1, FULL_RACK + 1),
            is_swap,
            candidates["points"] / 10,
            (candidates["equity"] - candidates["points"]) / 10,
        )
    )
    is_pre_endgame = situation.state.in_bag <= PRE_ENDGAME_BAG
    late_turn = turn if is_pre_endgame else np.zeros_like(turn)
    return np.hstack((_opening_features(situation, candidates, unseen), turn, late_turn))


def _best_replies(situation: Situation, candidates: Array) -> Array:
    """Return the equity of the opponent's best reply to each candidate, from their known rack."""
    replying, equities = copy(situation), []
    for move, points in candidates[["move", "points"]].tolist():
        state = replying.state = copy(situation.state)
        state.bag[: state.in_bag] = situation.hidden
        state.racks[1, :FULL_RACK], state.held[1] = sorted(situation.known), FULL_RACK
        play(situation.index, situation.rules, state, move, points)
        reply = replying.choices(best_only=True)[0]
        equities.append(0 if state.over or reply["move"] == PASS else reply["equity"])
    return np.array(equities)


def _opening_features(situation: Situation, candidates: Array, unseen: Array) -> Array:
    """Return, for each candidate move, how many places it leaves open for the next word.

    There is a column for each number of tiles that a place takes and each band of scores that it
    reaches. The counts are on a log scale, because a second place adds less danger than the first.
    """
    survey, tallies = OpeningSurvey.new(), np.zeros((len(candidates), FULL_RACK, BANDS))
    survey.unseen, survey.total = unseen, len(situation.unseen)
    tally_openings(situation.index, situation.rules, situation.state, survey, candidates, tallies)
    reaching: Array = np.log1p(4 * tallies[:, :, ::-1].cumsum(axis=2))
    return reaching.reshape(len(candidates), -1)


def _draw_features(situation: Situation, candidates: Array, unseen: Array, used: Array) -> Array:
    """Return three measures, for each candidate, of how its draw differs from a full bag's.

    They are the value of the likely tiles in themselves, their value in pairs with the kept tiles,
    and how far they worsen the leave's excess of vowels or of consonants. Each is multiplied by the
    number of tiles drawn. `unseen` counts by code the tiles that may be drawn, and `used` is how
    many each candidate gives up.
    """
    state, counts = situation.state, situation.board.game.counts
    usual = np.zeros(GROUP_BASE)
    usual[[rack_codes(tile)[0] for tile in counts]] = list(counts.values())
    # By tile: how much likelier it is to be drawn now than from a full bag.
    excess = unseen / unseen.sum() - usual / usual.sum()
    # The groups of up to two tiles are a square, in which row 0 has the single tiles.
    pairs = situation.leaves.groups[: GROUP_BASE**2].reshape(GROUP_BASE, GROUP_BASE)
    rack = state.racks[0, : state.held[0]]
    # By candidate and place on the rack: 1 if the tile is kept.
    kept = ~candidates["subset"][:, np.newaxis] >> np.arange(len(rack)) & 1
    # By place on the rack and tile: the weight of those two as a pair.
    beside = pairs[rack] + np.triu(pairs, 1).T[rack]
    vowels = _IS_VOWEL[rack] - usual @ _IS_VOWEL / usual.sum()
    per_tile = (
        np.full(len(kept), pairs[0] @ excess),
        kept @ (beside @ excess),
        kept @ vowels * (excess @ _IS_VOWEL) * 5,
    )
    drawn: Array = np.column_stack(per_tile) * np.minimum(used, state.in_bag)[:, np.newaxis]
    return drawn
