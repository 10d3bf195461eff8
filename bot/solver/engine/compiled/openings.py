"""What the board offers the next player after a move, counted without knowing their rack.

Each run of cells where a word could go is an opening. It is tallied by how many tiles it takes and
by what ordinary tiles would score there. It counts by its ease, which is 1 for a run of free cells
and less for each tile to play through or cross-check to meet.

A move changes only a few lanes, and many moves change a lane in the same way. So each version of a
lane is tallied once, and is then found again by its hash.
"""

import math
import random

import numpy as np

from bot.solver.engine.compiled.jit import inner, lowest_bit
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import NO_CROSS_WORD, MatchState
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.encoding import CELLS, LANE, LETTER, RACK_BLANK, TILE_BITS
from bot.solver.tiles.games import FULL_RACK

#: Openings are counted in this many bands of score, each this many points wide.
BANDS = 12
BAND_POINTS = 8
#: The points of an ordinary tile, and what a letter premium adds for each extra time that it counts
#: one. That is more, because players put their high tiles there.
_TILE_POINTS = 2.0
_POINTS_PER_EXTRA_TIME = 4.0
#: A run with no more ease than this is not counted.
_NEGLIGIBLE = 0.002
#: A tile that follows another on the board is this much as easy to play through.
_EASE_AFTER_A_TILE = 0.3
#: An unseen blank counts as this share of a tile for each letter that a cross-check allows.
_BLANK_SHARE = 1 / 8
#: A rack has several tiles to try, so a cross-check's ease is this power of the share that fit.
_FIT_POWER = 0.75
#: A tally has a count for each number of tiles and, within that, for each band.
TALLY_SIZE = FULL_RACK * BANDS
_SLOT_BITS = 10
_SLOTS = 1 << _SLOT_BITS
_random = random.Random(0)
#: By cell: two random numbers, from which a lane's hash is made.
_CELL_KEYS = np.array([[_random.getrandbits(64) - 2**63 for _ in range(CELLS)] for _ in range(2)])


class OpeningSurvey(Struct):
    """Working memory for counting openings. `start_survey` prepares it."""

    #: The unseen tiles' counts by code, and their total.
    unseen: Array = field(np.float64, LETTER + 1)
    total: int = field()
    #: The board to count them on.
    state: MatchState = field(MatchState.dtype)
    #: By place in one lane: how easy it is to fill or play through, and what its tile, or a likely
    #: one, adds to the main word and scores in a cross-word.
    ease: Array = field(np.float64, LANE)
    main: Array = field(np.float64, LANE)
    crossing: Array = field(np.float64, LANE)
    #: By cell: the latest cross-check that it was rated with, and that rating's ease and points.
    rated: Array = field(np.int64, CELLS)
    ratings: Array = field(np.float64, CELLS, 2)
    #: By the top bits of a hash: the latest lane that had them, as its whole hash and its tally.
    hashes: Array = field(np.int64, _SLOTS)
    tallies: Array = field(np.float64, _SLOTS, TALLY_SIZE)


@inner
def start_survey(survey: OpeningSurvey, unseen: Array) -> None:
    """Reset the working memory for counting places where a word could go, and count `unseen` in it.

    `unseen` has the codes of the tiles in the bag and on the opponent's rack.
    """
    for slot in range(_SLOTS):
        survey.hashes[slot] = 0
    for cell in range(CELLS):
        survey.rated[cell] = -1
    for code in range(LETTER + 1):
        survey.unseen[code] = 0
    for place in range(len(unseen)):
        survey.unseen[unseen[place]] += 1
    survey.total = len(unseen)


@inner
def tally_openings(rules: Rules, survey: OpeningSurvey, tally: Array) -> None:
    """Count the runs of squares where a word could go on the board in `survey.state`.

    Each adds how easy it is to use, from 0 to 1, to `tally[(tiles taken - 1) * BANDS + band]`,
    where `band` is the range that its likely score falls in.
    """
    state = survey.state
    for lane in range(CELLS // LANE):
        if state.attaching[lane] == 0:
            continue
        lane_hash = _hash_lane(state, lane)
        slot = lane_hash >> 64 - _SLOT_BITS & _SLOTS - 1
        lane_tally = survey.tallies[slot]
        if survey.hashes[slot] != lane_hash:
            survey.hashes[slot] = lane_hash
            _tally_lane(rules, survey, lane, lane_tally)
        for place in range(TALLY_SIZE):
            tally[place] += lane_tally[place]


@inner
def _hash_lane(state: MatchState, lane: int) -> int:
    """Return a hash of a row or column: its number, its tiles and what its squares allow.

    It is odd, so that it never equals the 0 of an empty slot.
    """
    total = 0
    for place in range(LANE):
        cell = lane * LANE + place & CELLS - 1
        tile_and_points = state.cross_points[cell] << TILE_BITS | state.tiles[cell]
        total += state.allowed[cell] * _CELL_KEYS[0, cell] + tile_and_points * _CELL_KEYS[1, cell]
    return total | 1


@inner
def _tally_lane(rules: Rules, survey: OpeningSurvey, lane: int, tally: Array) -> None:
    """Overwrite `tally` with counts of the places for a word in one row or column (`lane`).

    They are filed by the tiles that they take and by their likely score.
    """
    for place in range(TALLY_SIZE):
        tally[place] = 0
    filled = _rate_lane(rules, survey, lane * LANE)
    # A word starts after no tile, and near enough to a cell that would attach it.
    starts = 0
    for distance in range(FULL_RACK + 1):
        starts |= survey.state.attaching[lane] >> distance
    starts &= ~(filled << 1)
    while starts:
        _tally_from(rules, survey, lane, lowest_bit(starts), filled, tally)
        starts &= starts - 1


@inner
def _rate_lane(rules: Rules, survey: OpeningSurvey, first: int) -> int:
    """Store in `survey` how easy each square of a row or column is to use, and what it would score.

    `first` is the line's first cell. Returns a mask of the places that have a tile.
    """
    state, filled = survey.state, 0
    for place in range(LANE):
        cell = first + place & CELLS - 1
        letter, word = rules.letter_multiplier[cell], rules.word_multiplier[cell]
        ease = 1.0 if word else 0.0
        main, crossing = _TILE_POINTS + (letter - 1) * _POINTS_PER_EXTRA_TIME, 0.0
        if state.tiles[cell]:
            filled |= 1 << place
            # A letter's points say how few words have it, and fewer still have a run.
            ease = 1 / math.sqrt(rules.points[state.tiles[cell] & LETTER])
            ease *= _EASE_AFTER_A_TILE if state.tiles[cell - 1] else 1.0
            main = rules.points[state.tiles[cell]]
        elif state.cross_points[cell] != NO_CROSS_WORD:
            if survey.rated[cell] != state.allowed[cell]:
                _rate_cross_check(rules, survey, cell)
            ease, points = survey.ratings[cell, 0], survey.ratings[cell, 1]
            main = _TILE_POINTS + (letter - 1) * points
            crossing = (state.cross_points[cell] + letter * points) * word
        survey.ease[place], survey.main[place], survey.crossing[place] = ease, main, crossing
    return filled


@inner
def _rate_cross_check(rules: Rules, survey: OpeningSurvey, cell: int) -> None:
    """Store in `survey.ratings` how easily an unseen tile fits a square beside a word, from 0 to 1.

    A tile fits if it makes a valid cross-word. The likely points of such a tile are stored too.
    """
    letters = survey.rated[cell] = survey.state.allowed[cell]
    fitting, points_sum, squares_sum = 0.0, 1e-9, 0.0
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        fitting += survey.unseen[letter] + survey.unseen[RACK_BLANK] * _BLANK_SHARE
        points_sum += survey.unseen[letter] * rules.points[letter]
        squares_sum += survey.unseen[letter] * rules.points[letter] ** 2
    survey.ratings[cell, 0] = min(fitting / survey.total, 1.0) ** _FIT_POWER
    # Players put their high tiles on hooks, so each tile is weighted by its own points.
    survey.ratings[cell, 1] = squares_sum / points_sum


@inner
def _tally_from(
    rules: Rules, survey: OpeningSurvey, lane: int, start: int, filled: int, tally: Array
) -> None:
    """Count in `tally` each run of squares from `start` in a row or column that a word could fill.

    Each is filed by the tiles that it takes and its likely score, and adds how easy it is to use,
    from 0 to 1. `filled` is a mask of the places that have a tile.
    """
    attached_from = start + lowest_bit(survey.state.attaching[lane] >> start)
    size, times, ease, main, crossing = 0, 1, 1.0, 0.0, 0.0
    for place in range(start, LANE):
        if filled >> place & 1 == 0:
            # A word could end before this empty square.
            if size and place > attached_from and place > start + 1:
                bonus = rules.all_tiles_bonus if size == FULL_RACK else 0
                band = min(int((main * times + crossing + bonus) / BAND_POINTS), BANDS - 1)
                tally[np.uint64((size - 1) * BANDS + band)] += ease
            if size == FULL_RACK or ease * survey.ease[place & LANE - 1] <= _NEGLIGIBLE:
                return
            size += 1
            times *= rules.word_multiplier[lane * LANE + place & CELLS - 1]
        ease *= survey.ease[place & LANE - 1]
        main += survey.main[place & LANE - 1]
        crossing += survey.crossing[place & LANE - 1]
