"""The move generator, which finds every legal move or only those with the highest equity.

It lists the rack's subsets and the board's spans, and groups the spans into families. For each
family and each subset, one look-up gives the words that the subset spells with the family's
letters, and the sieve gives the spans in which each word fits.

When only the best move is wanted, the best equity so far is a floor. Most spans and subsets cannot
reach it, and are skipped before any look-up. When the best ten are wanted, the floor is the tenth.
"""

import numpy as np

from bot.solver.engine.compiled.anagrams import (
    FILLING_KEYS,
    FILLING_LETTERS,
    LETTER_KEYS,
    AnagramIndex,
    fill_blanks,
    may_spell,
    rows_near,
)
from bot.solver.engine.compiled.families import Families, Family, add_to_sieve, group_spans, sift
from bot.solver.engine.compiled.jit import count_bits, entry, inner, lowest_bit, prefetch
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.spans import Span, Spans, find_spans
from bot.solver.engine.compiled.state import NO_CROSS_WORD, MatchState
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.compiled.valuing import (
    MOST_OF_A_SIZE,
    SUBSETS,
    Subsets,
    credit_for,
    list_subsets,
)
from bot.solver.engine.encoding import AS_BLANK, CELL_SHIFT, CELLS, LETTER, PASS, TILE_BITS
from bot.solver.tiles.games import FULL_RACK

#: An equity below that of any real choice.
WORTHLESS = -1e9
#: The most choices that a search for the best few can be asked for.
MOST_WANTED = 32
#: A search for the best few also keeps any choice that is this close, so that it loses no tie.
_NEAR_TIE = 0.001
#: The sizes that most often hold the best move come first, so that it rules out the others.
_SIZES = np.array([7, 4, 3, 5, 2, 6, 1])


class Choice(Struct):
    """A move, swap or pass, with its equity, its points and the subset of the rack that it uses."""

    move: int = field()
    equity: float = field(np.float32)
    points: int = field(np.int16)
    subset: int = field(np.int16)


class MoveSearch(Struct):
    """The move generator's working memory, which can be reused. A caller sets the first two."""

    best_only: int = field()
    #: How many of the best choices are wanted, or 0 for all.
    wanted: int = field()
    #: How many moves have been found, and the equity that the next must exceed.
    count: int = field()
    floor: float = field(np.float64)
    #: In a search for the best few: the highest equities so far, in order.
    highest: Array = field(np.float64, MOST_WANTED)
    subsets: Subsets = field(Subsets.dtype)
    spans: Spans = field(Spans.dtype)
    families: Families = field(Families.dtype)
    #: The look-ups that are worth making, each as `family * SUBSETS + subset`.
    tries: Array = field(np.int32, CELLS * MOST_OF_A_SIZE + 1)
    #: The choices of letters for a subset's blanks.
    fillings: Array = field(np.int16, len(FILLING_KEYS))
    #: For each tile of one move: how many times its points count.
    tile_times: Array = field(np.int64, FULL_RACK + 1)


@entry
def generate(
    index: AnagramIndex, rules: Rules, state: MatchState, search: MoveSearch, choices: Array
) -> int:
    """Write the mover's pass, swaps and legal moves to `choices`, and return how many there are.

    The count includes any that the array had no room for. The pass comes first, with an equity
    (points plus the value of the kept tiles) below any other. With `search.best_only`, only the
    choice with the highest equity is written. With `search.wanted`, the pass is followed by only so
    many of the best, and any that tie with them.
    """
    subsets, spans = search.subsets, search.spans
    list_subsets(rules, state, subsets)
    search.count, search.floor = 0, WORTHLESS
    for place in range(search.wanted):
        search.highest[place] = WORTHLESS
    _record_choice(search, choices, PASS, 0, WORTHLESS, 0)
    if state.in_bag >= rules.bag_to_swap:
        _add_swaps(rules, state, search, choices)
    rack_word_lengths = _survey_rack(index, subsets, spans)
    find_spans(index, rules, state, spans, rack_word_lengths)
    for size in _SIZES:
        best_credit = WORTHLESS
        for number in range(subsets.counts[size]):
            best_credit = max(best_credit, subsets.credits[subsets.distinct[size, number]])
        family_count = group_spans(search.families, spans, size, search.floor - best_credit)
        for each in range(_list_tries(index, search, size, family_count)):
            number, subset = divmod(search.tries[each], SUBSETS)
            family = search.families.listed[number]
            if family.ceiling + subsets.credits[subset] > search.floor:
                _try_subset(index, rules, state, search, choices, family, subset)
    if search.wanted and search.count <= len(choices):
        return _drop_outranked(choices, search.count, search.floor)
    return 1 if search.best_only else search.count


@inner
def _record_choice(
    search: MoveSearch, choices: Array, move: int, points: int, equity: float, subset: int
) -> None:
    """Append a move, swap or pass to `choices`, if there is room, and count it.

    With `search.best_only`, it replaces the best so far instead, and later ones must beat its
    equity.
    """
    if search.count < len(choices):
        kept = choices[search.count]
        kept.move, kept.points, kept.equity, kept.subset = move, points, equity, subset
    if search.best_only:
        search.floor = equity
    else:
        search.count += 1
        if search.wanted:
            _raise_floor(search, equity)


@inner
def _raise_floor(search: MoveSearch, equity: float) -> None:
    """Note a new choice's value (`equity`) in a search that keeps only the best few.

    `search.floor`, the value that later choices must beat, is set just below the lowest of those.
    """
    highest, place = search.highest, search.wanted - 1
    if equity > highest[place]:
        while place and equity > highest[place - 1]:
            highest[place] = highest[place - 1]
            place -= 1
        highest[place] = equity
        search.floor = highest[search.wanted - 1] - _NEAR_TIE


@inner
def _drop_outranked(choices: Array, count: int, floor: float) -> int:
    """Keep only the pass and the choices valued above `floor`, of the first `count` in the array.

    They are moved to its front, and their number is returned.
    """
    kept = 1
    for place in range(1, count):
        if choices[place].equity > floor:
            choices[kept] = choices[place]
            kept += 1
    return kept


@inner
def _add_swaps(rules: Rules, state: MatchState, search: MoveSearch, choices: Array) -> None:
    """Add to `choices` each distinct swap of tiles that the bag allows.

    If only the best choice is wanted, a swap that is no better than the best so far is skipped.
    """
    subsets = search.subsets
    for size in range(1, min(state.in_bag, FULL_RACK) + 1):
        for number in range(subsets.counts[size]):
            subset = subsets.distinct[size, number]
            equity = credit_for(rules, state, subsets, subset, 0)
            if equity > search.floor:
                tiles = 0
                for place in range(FULL_RACK - 1, -1, -1):
                    if subset >> place & 1:
                        tiles = tiles << TILE_BITS | state.racks[state.mover, place]
                _record_choice(search, choices, tiles, 0, equity, subset)


@inner
def _survey_rack(index: AnagramIndex, subsets: Subsets, spans: Spans) -> int:
    """Store in `spans.most_points` the most that any 1, 2, ... 7 of the rack's tiles are worth.

    Returns a mask of the lengths of word that the rack may spell with no letter from the board.
    """
    lengths = 0
    for size in range(1, FULL_RACK + 1):
        most = 0
        for number in range(subsets.counts[size]):
            subset = subsets.distinct[size, number]
            most = max(most, subsets.points[subset])
            spells = (subset & subsets.blanks != 0) | may_spell(index, subsets.keys[subset])
            lengths |= (spells & (size > 1)) << size
        spans.most_points[size] = most
    return lengths


@inner
def _list_tries(index: AnagramIndex, search: MoveSearch, size: int, family_count: int) -> int:
    """Queue the anagram look-ups for moves of `size` tiles in `search.tries`. Return how many.

    A look-up pairs some of the rack's tiles with one of `family_count` groups of places on the
    board that hold the same letters. A pair is left out if it surely spells no word, or cannot beat
    the choices kept so far. The index's rows are far apart in memory, so all are prefetched here.
    """
    subsets, count = search.subsets, 0
    for each in range(family_count):
        family = search.families.listed[each]
        on_board, needed = family.key, search.floor - family.ceiling
        for number in range(subsets.counts[size]):
            subset = subsets.distinct[size & FULL_RACK, number] & SUBSETS - 1
            spells = may_spell(index, on_board + subsets.keys[subset])
            search.tries[np.uint64(count)] = each * SUBSETS + subset
            count += (subsets.credits[subset] > needed) & (spells | (subset & subsets.blanks != 0))
    for each in range(count):
        number, subset = divmod(search.tries[each], SUBSETS)
        row, _ = rows_near(index, search.families.listed[number].key + subsets.keys[subset])
        prefetch(index.keys, row)
        prefetch(index.letters, row)
    return count


@inner
def _try_subset(
    index: AnagramIndex,
    rules: Rules,
    state: MatchState,
    search: MoveSearch,
    choices: Array,
    family: Family,
    subset: int,
) -> None:
    """Add to `choices` the moves that lay exactly these rack tiles in one group of places.

    `subset` is a bit mask of the rack's tiles. `family` is the runs of squares that take that many
    tiles and hold the same board letters, so one anagram look-up finds the words for all of them.
    """
    subsets, spans = search.subsets, search.spans.by_size[count_bits(subset)]
    points, highest = subsets.points[subset], subsets.highest[subset]
    needed, hopeful = search.floor - subsets.credits[subset], 0
    # `hopeful` becomes a mask of the spans in which these tiles could beat the floor.
    for member in range(family.count):
        span = spans[family.members[member] & CELLS - 1]
        extra = min(span.extra, span.extra_times * highest)
        hopeful |= (span.fixed + span.times * points + extra > needed) << member
    if hopeful == 0:
        return
    known, blanks = family.key + subsets.keys[subset], count_bits(subset & subsets.blanks)
    fillings = fill_blanks(index, known, blanks, search.fillings)
    if fillings and hopeful & ~family.sieved:
        add_to_sieve(state, search.families, family, spans, hopeful & ~family.sieved)
    for each in range(fillings):
        filling = search.fillings[each]
        key = known + FILLING_KEYS[filling]
        low, high = rows_near(index, key)
        for row in range(low, high):
            word = index.letters[row]
            fitting = hopeful if index.keys[row] == key else 0
            fitting &= sift(search.families, word, family.length)
            while fitting:
                span = spans[family.members[lowest_bit(fitting)] & CELLS - 1]
                fitting &= fitting - 1
                _record_word(rules, state, search, choices, span, word, subset, filling)


@inner
def _record_word(
    rules: Rules,
    state: MatchState,
    search: MoveSearch,
    choices: Array,
    span: Span,
    word: Array,
    subset: int,
    filling: int,
) -> None:
    """Score a word in a run of squares (`span`) that it fits, and add its moves to `choices`.

    There is a move for each way to place the blanks, and `filling` says which letters they are. If
    only the best is wanted, a move that is no better than the best so far is skipped.
    """
    move, full_points, laid, may_be_blank = span.start << CELL_SHIFT, span.fixed, 0, 0
    # First encode and score the move as if none of its tiles were a blank.
    for place in range(span.length):
        cell = span.start + place & CELLS - 1
        # Under a tile of the board the letter is taken as 0, which adds nothing.
        is_empty = state.tiles[cell] == 0
        letter = word[place] & LETTER if is_empty else 0
        crosses = state.cross_points[cell] != NO_CROSS_WORD
        cross_times = rules.word_multiplier[cell] if crosses else 0
        times = rules.letter_multiplier[cell] * (span.times + cross_times)
        search.tile_times[laid & FULL_RACK] = times
        full_points += times * rules.points[letter]
        may_be_blank |= (FILLING_LETTERS[filling] >> letter & is_empty) << laid
        move |= letter << TILE_BITS * laid
        laid += is_empty
    blanks, chosen = count_bits(subset & search.subsets.blanks), may_be_blank
    # Then try each set of its tiles that could be the blanks, and take their points off.
    while True:
        if count_bits(chosen) == blanks:
            marked, points, key, rest = move, full_points, 0, chosen
            while rest:
                tile = lowest_bit(rest)
                rest &= rest - 1
                letter = move >> TILE_BITS * tile & LETTER
                marked |= AS_BLANK << TILE_BITS * tile
                points -= search.tile_times[tile] * rules.points[letter]
                key += LETTER_KEYS[letter]
            equity = points + search.subsets.credits[subset]
            if key == FILLING_KEYS[filling] and equity > search.floor:
                _record_choice(search, choices, marked, points, equity, subset)
        if chosen == 0 or count_bits(may_be_blank) == blanks:
            return
        chosen = chosen - 1 & may_be_blank
