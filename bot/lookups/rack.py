"""A page of the words that a rack makes."""

from dataclasses import dataclass

from bot.solver import Lexicon, RackWord
from bot.solver.bundled import blocked_words
from bot.solver.racks.query import RackQuery

PAGE = 12
MOST_IN_FILE = 50_000


@dataclass(frozen=True)
class RackPage:
    """Everything on one page. `hidden` counts the slurs, which are in `total` and not shown."""

    query: RackQuery
    total: int
    hidden: int
    page: int
    pages: int
    words: list[RackWord]
    advice: str
    #: Every page as text, where there is no way to turn to them.
    everything: bytes | None


def find_page(words: Lexicon, query: RackQuery, page: int, *, as_file: bool) -> RackPage:
    """Search. A list that is not kept cannot be paged, so its other pages go into a file."""
    total, shown = len(query.run(words)), query.run(words, blocked_words())
    pages = max(1, -(-len(shown) // PAGE))
    page, everything = max(0, min(page, pages - 1)), None
    if as_file and pages > 1:
        lines = (f"{word.points:>3} {word.written}\n" for word in shown[:MOST_IN_FILE])
        everything, pages = "".join(lines).encode(), 1
    on_page = list(shown[page * PAGE : (page + 1) * PAGE])
    advice = "" if total else query.suggest_change(words)
    return RackPage(query, total, total - len(shown), page, pages, on_page, advice, everything)
