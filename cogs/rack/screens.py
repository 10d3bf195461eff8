"""The words of a rack, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.solver import InputError, Lexicon, RackWord
from bot.solver.bundled import blocked_words
from bot.solver.racks.query import RackQuery
from bot.solver.racks.search import SORTS
from bot.solver.tiles.games import tile_game, tile_games
from bot.words.library import mark_meaning
from cogs.ui.actions import STALE, Act, button, define_menu, page_of, pager
from cogs.ui.screen import Screen, Upload, embed
from cogs.ui.text import censored, count, cut, plain

PAGE = 12
MOST_IN_FILE = 50_000


@dataclass(frozen=True)
class RackPage:
    """Everything on one page, so that the slow part can be done off the event loop."""

    query: RackQuery
    total: int
    hidden: int
    page: int
    pages: int
    words: Sequence[RackWord]
    advice: str
    mark_meaning: str
    everything: Upload | None


def pack(query: RackQuery) -> str:
    """A tidied query, short enough for a button's id."""
    game, sort = list(tile_games()).index(query.game), SORTS.index(query.sort)
    flags = f"{game}{sort}{query.exact:d}{query.length or 0}"
    return ",".join(
        [flags, query.tiles, query.board, query.pattern, query.starts, query.ends, query.contains]
    )


def unpack(packed: str) -> RackQuery:
    """The query that `pack` wrote."""
    try:
        flags, tiles, board, pattern, starts, ends, contains = packed.split(",")
        game, sort = list(tile_games())[int(flags[0])], SORTS[int(flags[1])]
        length, exact = int(flags[3:]) or None, flags[2] == "1"
    except (ValueError, IndexError):
        raise InputError(STALE) from None
    return RackQuery(
        tiles, game, board, pattern, starts, ends, contains, length, exact, sort
    ).tidied()


def find_page(words: Lexicon, query: RackQuery, page: int, *, as_file: bool) -> RackPage:
    """Search. A list that is not kept cannot be paged, so its other pages go into a file."""
    total, shown = len(query.run(words)), query.run(words, blocked_words())
    pages = max(1, -(-len(shown) // PAGE))
    page, everything = page_of(pages, page), None
    if as_file and pages > 1:
        lines = (f"{word.points:>3} {word.written}\n" for word in shown[:MOST_IN_FILE])
        everything, pages = Upload("words.txt", "".join(lines).encode()), 1
    on_page = shown[page * PAGE : (page + 1) * PAGE]
    advice = "" if total else query.advice(words)
    return RackPage(
        query,
        total,
        total - len(shown),
        page,
        pages,
        on_page,
        advice,
        mark_meaning(words),
        everything,
    )


def rack_screen(found: RackPage, credit: str, list_name: str, owner: int) -> Screen:
    """A page of words with what its marks mean."""
    query, words = found.query, found.words
    filters = [
        f"{option} {cut(str(value), 30)}" if value is not True else option
        for option, value in query.filters.items()
    ]
    head = " · ".join(
        [count(found.total, "word"), tile_game(query.game).title, *map(plain, filters)]
    )
    legend = {
        "lower case: blank": any(word.blanks for word in words),
        "bold: on the board": any(word.on_board for word in words),
        "🎉 includes the all-tiles bonus": any(word.bonus for word in words),
        f"† {found.mark_meaning}, so check it": any(word.marked for word in words),
        f"{count(found.hidden, 'slur')} not shown": bool(found.hidden),
    }
    paging = f"Page {found.page + 1} of {found.pages} · " if found.pages > 1 else ""
    footer = " · ".join([*(note for note, applies in legend.items() if applies), paging + credit])
    body = "\n".join(map(_line, words)) or found.advice
    card = embed(f"Rack {' '.join(censored(query.tiles))}", f"{head}\n\n{body}", footer)
    controls = pager(found.page, found.pages, Act.RACK, list_name[:1], pack(query), owner=owner)
    if words:
        controls.append(button("Share", Act.SHARE, owner=owner))
    return Screen(
        embed=card,
        upload=found.everything,
        rows=[controls, define_menu(word.word for word in words)],
    )


def _line(word: RackWord) -> str:
    letters = "".join(f"**{c}**" if i in word.on_board else c for i, c in enumerate(word.written))
    notes = " †" * word.marked + (f" 🎉 +{word.bonus}" if word.bonus else "")
    return f"`{word.points:>3}` {letters.replace('****', '')}{notes}"
