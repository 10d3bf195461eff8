"""Families of spans, which share the work of finding words.

Spans of one size that hold the same letters have the same candidate words, wherever they are. So
they are grouped into a family, and each subset of the rack is looked up once for all of them.

A family's sieve says, for each place in a word and each letter, which of its spans allow that
letter there. Sets of spans are masks, so one AND for each letter tries a word in all of them.
"""

import numpy as np

from bot.solver.engine.compiled.jit import inner, lowest_bit
from bot.solver.engine.compiled.spans import Spans
from bot.solver.engine.compiled.state import MatchState
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.encoding import CELLS, LANE, LETTER

#: A larger family is split, so that a mask fits a signed integer.
_MOST_MEMBERS = 63
_TABLE_SIZE = 2 * CELLS


class Family(Struct):
    """Spans that take the same number of tiles and already hold the same letters."""

    key: int = field()
    #: A mask of the members that are in the sieve so far.
    sieved: int = field()
    #: The highest of the members' ceilings.
    ceiling: int = field(np.int32)
    length: int = field(np.int16)
    table_place: int = field(np.int16)
    #: How many spans it has, and each one's number among the spans of its size.
    count: int = field(np.int16)
    members: Array = field(np.int16, _MOST_MEMBERS)


class Families(Struct):
    """The families of one size of span, and the sieve of the family that is being searched."""

    listed: Array = field(Family.dtype, CELLS)
    #: A hash table from a key to 1 + the number of its family. It is empty between uses.
    table: Array = field(np.int16, _TABLE_SIZE)
    #: By place in a word and letter: a mask of the members that allow that letter there.
    sieve: Array = field(np.int64, LANE, LETTER + 1)


@inner
def group_spans(families: Families, spans: Spans, size: int, needed: float) -> int:
    """Group the places for a word that take `size` tiles by the board letters that they hold.

    Each place is a span, and each group a family, whose spans can share one look-up of words. The
    groups go in `families`, and their count is returned. A span that cannot score more than
    `needed` points is left out.
    """
    count = 0
    for number in range(spans.counts[size]):
        span = spans.by_size[size, number]
        if span.ceiling <= needed:
            continue
        # Find the family with this key and room to spare, or else a free place for a new one.
        place = span.key & _TABLE_SIZE - 1
        while families.table[place]:
            other = families.listed[families.table[place] - 1]
            if other.key == span.key and other.count < _MOST_MEMBERS:
                break
            place = place + 1 & _TABLE_SIZE - 1
        if families.table[place] == 0:
            new = families.listed[count]
            new.key, new.length, new.table_place = span.key, span.length, place
            new.count = new.ceiling = new.sieved = 0
            count += 1
            families.table[place] = count
        family = families.listed[families.table[place] - 1]
        family.members[family.count] = number
        family.count += 1
        family.ceiling = max(family.ceiling, span.ceiling)
    for each in range(count):
        families.table[families.listed[each].table_place] = 0
    return count


@inner
def add_to_sieve(
    state: MatchState, families: Families, family: Family, spans: Array, members: int
) -> None:
    """Record in `families.sieve` which letters some spans allow at each position in a word.

    A span is a run of squares that a word could fill, and a family is the spans that hold the same
    board letters. `members` is a bit mask of the family's spans to add. The first call for a family
    clears the table.
    """
    if family.sieved == 0:
        for place in range(family.length):
            for letter in range(LETTER + 1):
                families.sieve[place, letter] = 0
    family.sieved |= members
    while members:
        start, bit = spans[family.members[lowest_bit(members)]].start, members & -members
        members ^= bit
        for place in range(family.length):
            letters = state.allowed[start + place & CELLS - 1]
            for letter in range(LETTER + 1):
                families.sieve[place, letter] |= bit * (letters >> letter & 1)


@inner
def sift(families: Families, word: Array, length: int) -> int:
    """Return a bit mask of the places on the board (spans) where a word's letters are allowed.

    Only the spans that `add_to_sieve` has recorded are tested, all at once.
    """
    fitting = -1
    for place in range(length):
        fitting &= families.sieve[place, word[place] & LETTER]
    return fitting
