"""Which of our words the newspaper's missing answers are likely to be."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from bot.bee.rules.hints import Slot, slot_of
from bot.newspaper.rules.page import HintsPage, length_points
from bot.newspaper.rules.remainder import shortage, without
from bot.newspaper.rules.weighing import WordGroup, chances
from bot.solver.hive.honeycomb import HONEYCOMB_LETTERS, PANGRAM_BONUS, SHORTEST_WORD, is_pangram

#: The odds that a slot holds an answer which our list lacks.
_UNKNOWN_ODDS = 0.001
#: The lengths that such an answer may have, when no grid gives them.
_USUAL_LENGTHS = range(SHORTEST_WORD, 10)


@dataclass(frozen=True)
class Candidate:
    """One of our words that fits what is left of a page, and its chance of being an answer.

    The words that are `chosen` fit together: they are the best guess at all the missing answers.
    """

    word: str
    chance: float
    chosen: bool


def candidates(left: HintsPage, odds: Mapping[str, float]) -> list[Candidate]:
    """Return words with their chances of being a newspaper's missing answers, likeliest first.

    `left` is the hints page less the found words, and must have a grid or a two-letter list. `odds`
    has each word that fits those counts when it is taken alone, with its odds of being an answer.
    """
    exact: dict[Hashable, int] = dict([*left.grid.items(), *left.pairs.items()])
    loose = _loose_counts(left)
    chance = chances(_groups(left, odds, {*exact, *loose}), exact, loose)
    result = []
    for word in sorted(odds, key=lambda word: (-round(chance[word], 9), -odds[word], word)):
        has_room = not shortage(left, word)
        if has_room:
            left = without(left, word)
        result.append(Candidate(word, chance[word], has_room))
    return result


def _loose_counts(left: HintsPage) -> dict[Hashable, int]:
    """Return those of a hints page's totals that say more than its grid and two-letter list do.

    They are its pangrams, its perfect pangrams and its points, by name. A grid and the pangrams fix
    the points, so those count only where there is no grid.
    """
    counts: dict[Hashable, int] = {}
    if left.totals:
        counts["pangrams"] = left.totals.pangrams
        if left.totals.perfect is not None:
            counts["perfect"] = left.totals.perfect
        if not left.grid:
            counts["points"] = left.totals.points
    return counts


def _groups(left: HintsPage, odds: Mapping[str, float], counts: set[Hashable]) -> list[WordGroup]:
    """Group possible answers by their first two letters, their length, and being a pangram.

    Each group notes what one of its words takes off the page's counts that are named in `counts`.
    Every start and length that the page `left` has room for gets a group, even with no words, since
    its answer may not be in our list. The groups are in alphabetical order.
    """
    words: defaultdict[tuple[Slot, bool], dict[str, float]] = defaultdict(dict)
    for word, word_odds in odds.items():
        words[slot_of(word), is_pangram(word)][word] = word_odds
    open_slots = {(slot, False) for slot in _open_slots(left)}
    return [
        WordGroup(
            {name: amount for name, amount in _uses(*kind).items() if name in counts},
            words[kind],
            _UNKNOWN_ODDS if kind in open_slots else 0,
        )
        for kind in sorted(words.keys() | open_slots)
    ]


def _open_slots(left: HintsPage) -> list[Slot]:
    """List each start and length that a missing answer could have, by a hints page's counts.

    The start is two letters, or one if the page has no two-letter list.
    """
    cells = [cell for cell, count in left.grid.items() if count]
    if not left.pairs:
        return [Slot(letter, length) for letter, length in cells]
    pairs = [pair for pair, count in left.pairs.items() if count]
    if not left.grid:
        return [Slot(pair, length) for pair in pairs for length in _USUAL_LENGTHS]
    return [Slot(pair, length) for pair in pairs for letter, length in cells if letter == pair[0]]


def _uses(slot: Slot, is_a_pangram: bool) -> Counter[Hashable]:
    """Return what a word with this start and length takes off each count of a hints page."""
    uses = Counter[Hashable]([slot.start, (slot.start[0], slot.length)])
    uses["points"] = length_points(slot.length)
    if is_a_pangram:
        uses["points"] += PANGRAM_BONUS
        uses["pangrams"] = 1
        if slot.length == HONEYCOMB_LETTERS:
            uses["perfect"] = 1
    return uses
