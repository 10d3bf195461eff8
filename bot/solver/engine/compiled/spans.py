"""The places where a word could go, each with a ceiling on what the rack could score there.

A span is a run of cells in one lane that a whole word would fill. It touches the board's tiles, and
has no tile just before or after it. Its size is the number of its empty cells, which is how many
tiles a move there lays. Spans are listed before any word is looked up, so that a search for the
best move can skip each span whose ceiling is too low.
"""

import numpy as np

from bot.solver.engine.compiled.anagrams import LETTER_KEYS, TRIPLES, AnagramIndex
from bot.solver.engine.compiled.jit import inner, lowest_bit
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import NO_CROSS_WORD, MatchState
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.encoding import CELLS, DOWN, LANE, LETTER, LETTER_BITS, RACK_BLANK, TILE
from bot.solver.tiles.games import FULL_RACK
from bot.solver.words.letters import ANY_LETTER

_NOTHING_FITS = -1


class Span(Struct):
    """A run of cells that a whole word would fill, attached to the board's tiles.

    A move there scores `fixed`, plus its tiles' points multiplied by `times`, plus extra for the
    tiles that are on letter premiums or in cross-words.
    """

    #: The key of the letters that are there already.
    key: int = field()
    #: Its first cell, and the number of letters in a word that fills it.
    start: int = field(np.int16)
    length: int = field(np.int8)
    #: The points that the board's own tiles and the all-tiles bonus give, and the word multiplier.
    fixed: int = field(np.int32)
    times: int = field(np.int16)
    #: How many more times new tiles count for letter premiums and cross-words, summed over the
    #: cells, and the most extra points that this rack could get from that.
    extra_times: int = field(np.int16)
    extra: int = field(np.int32)
    #: No move of this rack scores more here.
    ceiling: int = field(np.int32)


class Spans(Struct):
    """All the spans that are open to the player to move, by size."""

    #: By size: the spans, and how many there are.
    by_size: Array = field(Span.dtype, FULL_RACK + 1, CELLS)
    counts: Array = field(np.int64, FULL_RACK + 1)
    #: By size: the most points that so many of the rack's tiles have.
    most_points: Array = field(np.int64, FULL_RACK + 1)
    #: By place in one lane: the points of the best tile that fits.
    best_fit: Array = field(np.int64, LANE)


@inner
def find_spans(
    index: AnagramIndex, rules: Rules, state: MatchState, spans: Spans, rack_word_lengths: int
) -> None:
    """Fill `spans` with every run of squares in which the mover's tiles might make a word.

    `rack_word_lengths` has a bit for each length of word that the rack may spell with no letter
    from the board. The caller must have filled `spans.most_points`.
    """
    held = state.held[state.mover]
    for size in range(FULL_RACK + 1):
        spans.counts[size] = 0
    for lane in range(CELLS // LANE):
        attaching = state.attaching[lane]
        if attaching & ~state.settled[lane] == 0:
            continue
        filled, unusable = _fit_rack_to_lane(rules, state, spans, lane * LANE)
        # A word starts after no tile, and near enough to a cell that would attach it.
        starts = near = (attaching | filled >> 1) & ~unusable
        for _ in range(held - 1):
            near = near >> 1 & ~unusable
            starts |= near
        starts &= ~(filled << 1)
        if state.settled[lane]:
            starts &= _cells_leading_to(~state.settled[lane], unusable)
        while starts:
            start = lane * LANE + lowest_bit(starts)
            _add_spans_from(index, rules, state, spans, start, rack_word_lengths)
            starts &= starts - 1


@inner
def _cells_leading_to(targets: int, unusable: int) -> int:
    """Return a mask of the squares in a line from which a word can run on to one of `targets`.

    It may not cross an `unusable` square. Both arguments are bit masks of one row or column.
    """
    cells = reached = targets & ~unusable & (1 << LANE) - 1
    while reached:
        reached = reached >> 1 & ~unusable & ~cells
        cells |= reached
    return cells


@inner
def _fit_rack_to_lane(rules: Rules, state: MatchState, spans: Spans, first: int) -> tuple[int, int]:
    """Store in `spans.best_fit` the points of the mover's best tile for each cell of a line.

    The line is the row or column that begins at the cell `first`. Returns a mask of its cells that
    have a tile, and a mask of the empty ones in which none of the mover's tiles is allowed.
    """
    mover = state.mover
    for place in range(LANE):
        spans.best_fit[place] = _NOTHING_FITS
    for slot in range(state.held[mover]):
        tile = state.racks[mover, slot]
        letters, points = ANY_LETTER if tile == RACK_BLANK else 1 << tile, rules.points[tile]
        for place in range(LANE):
            fit = points if state.allowed[first + place & CELLS - 1] & letters else _NOTHING_FITS
            spans.best_fit[place] = max(spans.best_fit[place], fit)
    filled = unusable = 0
    for place in range(LANE):
        filled |= (state.tiles[first + place & CELLS - 1] != 0) << place
        unusable |= (spans.best_fit[place] == _NOTHING_FITS) << place
    return filled, unusable & ~filled


@inner
def _add_spans_from(
    index: AnagramIndex,
    rules: Rules,
    state: MatchState,
    spans: Spans,
    start: int,
    rack_word_lengths: int,
) -> None:
    """Add to `spans` each run of squares from the cell `start` that a whole word could fill.

    Each is stored with its multipliers and the most that the rack could score there. The run grows
    by one empty cell at a time, until the rack is used up or no word could fit.
    """
    held, attaching = state.held[state.mover], state.attaching[start // LANE]
    unsettled = ~state.settled[start // LANE]
    # A word must reach both a cell that attaches it and one that is not settled.
    must_reach = start + max(
        lowest_bit(attaching >> start % LANE), lowest_bit(unsettled >> start % LANE)
    )
    key = size = on_board = cross_fixed = triple = 0
    letter_times = letter_extra = cross_times = cross_extra = 0
    # `lengths` is a mask of the lengths of word that the tiles met so far could be part of.
    cell, times, lengths = start, 1, -1
    while True:
        # Take in the board's tiles, up to the next empty cell.
        while state.tiles[cell & CELLS - 1]:
            tile = state.tiles[cell & CELLS - 1]
            key += LETTER_KEYS[tile & LETTER]
            on_board += rules.points[tile & TILE]
            triple = (triple << LETTER_BITS | tile & LETTER) & TRIPLES - 1
            lengths &= index.lengths[cell - start & LANE - 1, triple]
            cell += 1
        # A word could end here, so this may be a span. `key` is 0 if it has no tile of the board.
        possible = (lengths if key else rack_word_lengths) >> cell - start & 1
        # One tile that makes a word each way is one move, which reads across.
        repeated = size == 1 and start >= DOWN and cross_times != 0
        if size and cell > must_reach and possible and not repeated:
            span = spans.by_size[size, spans.counts[size] & CELLS - 1]
            spans.counts[size] += 1
            span.key, span.start, span.length = key, start, cell - start
            bonus = rules.all_tiles_bonus if size == FULL_RACK else 0
            span.fixed = on_board * times + cross_fixed + bonus
            span.times, span.extra_times = times, letter_times * times + cross_times
            span.extra = letter_extra * times + cross_extra
            span.ceiling = span.fixed + times * spans.most_points[size] + span.extra
        # Take in the empty cell, if the rack has a tile left that could go there.
        best, here = spans.best_fit[cell & LANE - 1], cell & CELLS - 1
        if size == held or best == _NOTHING_FITS or lengths >> cell - start == 0:
            return
        letter, word = rules.letter_multiplier[here], rules.word_multiplier[here]
        times *= word
        letter_times += letter - 1
        letter_extra += (letter - 1) * best
        if state.cross_points[here] != NO_CROSS_WORD:
            cross_fixed += state.cross_points[here] * word
            cross_times += letter * word
            cross_extra += letter * word * best
        cell, size, triple = cell + 1, size + 1, triple << LETTER_BITS
