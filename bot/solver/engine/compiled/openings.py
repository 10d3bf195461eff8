"""What the board offers the next player after a move, counted without knowing their rack.

Each run of cells where a word could go is an opening. It is tallied by how many tiles it takes and
by what ordinary tiles would score there. It counts by its ease, which is 1 for a run of free cells
and less for each tile to play through or cross-check to meet.
"""

import math

import numpy as np

from bot.solver.engine.compiled.anagrams import AnagramIndex
from bot.solver.engine.compiled.jit import copy_record, entry, inner, lowest_bit
from bot.solver.engine.compiled.playing import play
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import NO_CROSS_WORD, MatchState
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.encoding import CELLS, LANE, LETTER, RACK_BLANK
from bot.solver.tiles.games import FULL_RACK

#: Openings are counted in this many bands of score, each this many points wide.
BANDS = 12
BAND_POINTS = 8
#: The points of an ordinary tile, and of one that a player would put on a letter premium.
_TILE_POINTS = 2.0
_PREMIUM_TILE_POINTS = 4.0
_NEGLIGIBLE = 0.002


class OpeningSurvey(Struct):
    """Working memory for counting openings. The caller sets the unseen tiles' counts and total."""

    unseen: Array = field(np.float64, LETTER + 1)
    total: int = field()
    state: MatchState = field(MatchState.dtype)
    #: By place in one lane: how easy it is to fill or play through, and a likely tile's points.
    ease: Array = field(np.float64, LANE)
    points: Array = field(np.float64, LANE)


@entry
def tally_openings(
    index: AnagramIndex,
    rules: Rules,
    root: MatchState,
    survey: OpeningSurvey,
    candidates: Array,
    tallies: Array,
) -> None:
    """Play each candidate move on a copy of `root`, and count the openings that it leaves.

    An opening is a run of squares where the next word could go. Each adds how easy it is to use,
    from 0 to 1, to `tallies[candidate, tiles taken - 1, band of scores]`.
    """
    state = survey.state
    for candidate in range(len(candidates)):
        copy_record(state, root)
        play(index, rules, state, candidates[candidate].move, candidates[candidate].points)
        for lane in range(CELLS // LANE):
            if state.attaching[lane]:
                _rate_lane(rules, survey, lane * LANE)
                for start in range(lane * LANE, (lane + 1) * LANE - 1):
                    if state.tiles[start - 1] == 0:
                        _tally_from(rules, survey, start, tallies[candidate])


@inner
def _rate_lane(rules: Rules, survey: OpeningSurvey, first: int) -> None:
    """Store in `survey` how easy each square of a row or column is to play on or through.

    The points of a likely tile on each square are stored too. `first` is the line's first cell.
    """
    state, total = survey.state, survey.total
    for place in range(LANE):
        cell = first + place
        is_wall = rules.word_multiplier[cell] == 0
        ease, points = 0.0 if is_wall else 1.0, _PREMIUM_TILE_POINTS
        if state.tiles[cell]:
            # A letter's points say how few words have it, and fewer still have a run.
            ease = 1 / math.sqrt(rules.points[state.tiles[cell] & LETTER])
            ease *= 0.3 if state.tiles[cell - 1] else 1.0
        elif state.cross_points[cell] != NO_CROSS_WORD:
            letters, fitting, points_sum, squares_sum = state.allowed[cell], 0.0, 1e-9, 0.0
            while letters:
                letter = lowest_bit(letters)
                letters &= letters - 1
                fitting += survey.unseen[letter] + survey.unseen[RACK_BLANK] / 8
                points_sum += survey.unseen[letter] * rules.points[letter]
                squares_sum += survey.unseen[letter] * rules.points[letter] ** 2
            # Players put their high tiles on hooks, so each tile is weighted by its own points.
            ease, points = min(fitting / total, 1.0) ** 0.75, squares_sum / points_sum
        survey.ease[place], survey.points[place] = ease, points


@inner
def _tally_from(rules: Rules, survey: OpeningSurvey, start: int, tally: Array) -> None:
    """Count in `tally` each run of squares from `start` in which the next word could go.

    Each is filed by the tiles that it takes and its likely score, and adds how easy it is to use,
    from 0 to 1.
    """
    state = survey.state
    attached_from = start + lowest_bit(state.attaching[start // LANE] >> start % LANE)
    cell, size, times, ease, main, crossing = start, 0, 1, 1.0, 0.0, 0.0
    while ease > _NEGLIGIBLE and attached_from <= start + FULL_RACK:
        while state.tiles[cell]:
            ease *= survey.ease[cell % LANE]
            main += rules.points[state.tiles[cell]]
            cell += 1
        if size and cell > attached_from and cell > start + 1:
            bonus = rules.all_tiles_bonus if size == FULL_RACK else 0
            score = main * times + crossing + bonus
            tally[size - 1, min(int(score / BAND_POINTS), BANDS - 1)] += ease
        if size == FULL_RACK:
            return
        letter, word = rules.letter_multiplier[cell], rules.word_multiplier[cell]
        points = survey.points[cell % LANE]
        main += _TILE_POINTS + (letter - 1) * points
        if state.cross_points[cell] != NO_CROSS_WORD:
            crossing += (state.cross_points[cell] + letter * points) * word
        ease *= survey.ease[cell % LANE]
        cell, size, times = cell + 1, size + 1, times * word
