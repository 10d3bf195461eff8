"""The numbers that describe a candidate move to the outlook's model, as one row for each move.

A row has three parts. The first counts the openings that the move leaves. The second describes the
turn and the tiles that it may draw. The third repeats the second in the pre-endgame, so that those
numbers can have other weights then, and is otherwise zero.
"""

import numpy as np

from bot.solver.engine.compiled.anagrams import AnagramIndex
from bot.solver.engine.compiled.generating import Choice
from bot.solver.engine.compiled.jit import copy_record, count_bits, entry, inner
from bot.solver.engine.compiled.openings import (
    BANDS,
    TALLY_SIZE,
    OpeningSurvey,
    start_survey,
    tally_openings,
)
from bot.solver.engine.compiled.playing import play
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import MatchState
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.compiled.valuing import VOWEL_MASK
from bot.solver.engine.encoding import CELL_SHIFT
from bot.solver.engine.leaves import GROUP_BASE, PRE_ENDGAME_BAG
from bot.solver.tiles.games import FULL_RACK

# The columns of a row's second part. The first three measure the draw, and one of the next seven
# is 1, for the number of tiles that are given up. Then come whether the turn lays no tile, its
# points, and the value of its leave.
_DRAWN_ALONE, _DRAWN_IN_PAIRS, _DRAWN_IMBALANCE, _ONE_TILE = range(4)
_NO_TILE, _POINTS, _LEAVE, _TURN_SIZE = range(_ONE_TILE + FULL_RACK, _ONE_TILE + FULL_RACK + 4)
ROW_SIZE = TALLY_SIZE + 2 * _TURN_SIZE
#: These only bring some columns to a like size, for the fit. The stored weights depend on them.
_IMBALANCE_SCALE = 5
_POINTS_UNIT = 10


class DrawSurvey(Struct):
    """How one drawn tile differs from one out of a full bag."""

    #: By tile code: how much likelier it is to be drawn.
    excess: Array = field(np.float64, GROUP_BASE)
    #: How much more it is worth in itself.
    alone: float = field(np.float64)
    #: By place on the rack: how much more it is worth as a pair with that tile, and how far it
    #: worsens the excess of vowels or of consonants that keeping that tile brings.
    in_pairs: Array = field(np.float64, FULL_RACK)
    imbalance: Array = field(np.float64, FULL_RACK)


@entry
def describe_moves(
    index: AnagramIndex,
    rules: Rules,
    root: MatchState,
    openings: OpeningSurvey,
    draw: DrawSurvey,
    unseen: Array,
    hidden: Array,
    candidates: Array,
    rows: Array,
) -> None:
    """Write to `rows` the numbers from which a learned model adjusts each candidate move's value.

    A row, which must start zeroed, counts the places that player 0's move leaves open for a word,
    and describes the turn and the tiles that it may draw. The places are filed by the tiles that
    they take, and then by the band of scores that they reach or pass, highest first. `unseen` has
    the codes of the unseen tiles, and `hidden` of those that may be drawn. `openings` and `draw`
    are working memory.
    """
    start_survey(openings, unseen)
    _survey_draw(rules, root, draw, hidden)
    for number in range(len(candidates)):
        candidate, row = candidates[number], rows[number]
        copy_record(openings.state, root)
        play(index, rules, openings.state, candidate.move, candidate.points)
        tally_openings(rules, openings, row)
        _accumulate_bands(row)
        _describe_turn(root, draw, candidate, row[TALLY_SIZE:])
        if root.in_bag <= PRE_ENDGAME_BAG:
            _describe_turn(root, draw, candidate, row[TALLY_SIZE + _TURN_SIZE :])


@inner
def _accumulate_bands(tally: Array) -> None:
    """Turn counts of places for a word by band of score into counts that reach at least each band.

    `tally` has a run of bands for each number of tiles laid. Each run is changed in place, and ends
    up with its highest band first.
    """
    for first in range(0, TALLY_SIZE, BANDS):
        for band in range(BANDS // 2):
            low, high = first + band, first + BANDS - 1 - band
            tally[low], tally[high] = tally[high], tally[low]
        for band in range(first + 1, first + BANDS):
            tally[band] += tally[band - 1]


@inner
def _survey_draw(rules: Rules, state: MatchState, draw: DrawSurvey, hidden: Array) -> None:
    """Store in `draw` how a tile from among the `hidden` differs from one out of a full bag."""
    for code in range(GROUP_BASE):
        draw.excess[code] = -rules.shares[code]
    for place in range(len(hidden)):
        draw.excess[hidden[place]] += 1 / len(hidden)
    draw.alone = usual_vowels = excess_vowels = 0.0
    for code in range(1, GROUP_BASE):
        draw.alone += rules.groups[code] * draw.excess[code]
        if VOWEL_MASK >> code & 1:
            usual_vowels += rules.shares[code]
            excess_vowels += draw.excess[code]
    for place in range(state.held[0]):
        tile = state.racks[0, place]
        lean_to_vowels = (VOWEL_MASK >> tile & 1) - usual_vowels
        draw.imbalance[place] = lean_to_vowels * excess_vowels * _IMBALANCE_SCALE
        draw.in_pairs[place] = 0
        for code in range(1, GROUP_BASE):
            pair = min(tile, code) * GROUP_BASE + max(tile, code)
            draw.in_pairs[place] += rules.groups[pair] * draw.excess[code]


@inner
def _describe_turn(state: MatchState, draw: DrawSurvey, candidate: Choice, part: Array) -> None:
    """Write a turn's points, tiles used, kept tiles' value and likely draw into `part`.

    `part` is a zeroed slice of the input to the model that adjusts a move's value.
    """
    used = count_bits(candidate.subset)
    drawn = min(used, state.in_bag)
    part[_DRAWN_ALONE] = drawn * draw.alone
    for place in range(state.held[0]):
        if candidate.subset >> place & 1 == 0:
            part[_DRAWN_IN_PAIRS] += drawn * draw.in_pairs[place]
            part[_DRAWN_IMBALANCE] += drawn * draw.imbalance[place]
    if used:
        part[_ONE_TILE + used - 1] = 1
    part[_NO_TILE] = candidate.move >> CELL_SHIFT == 0
    part[_POINTS] = candidate.points / _POINTS_UNIT
    part[_LEAVE] = (candidate.equity - candidate.points) / _POINTS_UNIT
