"""A page of the words that a rack makes."""

import math
from dataclasses import dataclass

from bot.advising.differences import AppWords
from bot.lookups.validity import NO_LIST_CHANGES, with_changes
from bot.solver import Lexicon, RackWord
from bot.solver.bundled import blocked_words
from bot.solver.racks.query import RackQuery

WORDS_PER_PAGE = 12
MOST_IN_FILE = 50_000


@dataclass(frozen=True)
class RackPage:
    """One page of a rack's words. `hidden` counts the slurs, which are in `total` but not shown."""

    query: RackQuery
    total: int
    hidden: int
    page: int
    pages: int
    words: list[RackWord]
    #: The best word that is sure, if this is the first page and all of its words are marked.
    best_sure: RackWord | None
    advice: str
    #: All of the words as a text file, when the pages can't be turned.
    everything: bytes | None


def find_page(
    words: Lexicon, query: RackQuery, page: int, changes: AppWords, *, as_file: bool
) -> RackPage:
    """Search for a rack's words, and return the wanted page of them, or the nearest that exists.

    `changes` are the player's own, and overrule the list. An attached list is not kept, so its
    pages can't be turned. `as_file` then adds all of the words as a text file.
    """
    if changes != NO_LIST_CHANGES:
        words = with_changes(query.within_reach(words), changes)
    total = len(query.run(words))
    shown = query.run(words, blocked_words())
    pages = max(1, math.ceil(len(shown) / WORDS_PER_PAGE))
    page = max(0, min(page, pages - 1))
    everything = None
    if as_file and pages > 1:
        lines = (f"{word.points:>3} {word.written}\n" for word in shown[:MOST_IN_FILE])
        everything = "".join(lines).encode()
        pages = 1
    on_page = list(shown[page * WORDS_PER_PAGE : (page + 1) * WORDS_PER_PAGE])
    best_sure = None
    if page == 0 and all(word.marked for word in on_page):
        best_sure = next((word for word in shown if not word.marked), None)
    advice = "" if total else query.suggest_change(words)
    return RackPage(
        query, total, total - len(shown), page, pages, on_page, best_sure, advice, everything
    )
