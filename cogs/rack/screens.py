"""The words of a rack, a page at a time."""

from bot.lookups.rack import RackPage
from bot.solver import RackWord
from bot.solver.tiles.entries import bracketed
from bot.solver.tiles.games import tile_game
from bot.words.choice import SearchResult
from cogs.rack.buttons import RackControl, pack_query
from cogs.ui.controls import SharedControl, button, define_menu, page_note, pager
from cogs.ui.screen import Screen, Upload, embed
from cogs.ui.text import censored, count, cut, plain


def rack_screen(search: SearchResult[RackPage], list_name: str, owner: int) -> Screen:
    """A page of words with what its marks mean."""
    found = search.result
    query, words = found.query, found.words
    filters = [
        f"{option} {cut(str(value), 30)}" if value is not True else option
        for option, value in query.filters.items()
    ]
    head = " · ".join(
        [count(found.total, "word"), tile_game(query.game).title, *map(plain, filters)]
    )
    legend = {
        "(brackets): blank": any(word.blanks for word in words),
        "bold: on the board": any(word.on_board for word in words),
        "🎉 includes the all-tiles bonus": any(word.bonus for word in words),
        f"† {search.mark_meaning}, so check it": any(word.marked for word in words),
        f"{count(found.hidden, 'slur')} not shown": bool(found.hidden),
    }
    notes = [note for note, applies in legend.items() if applies]
    footer = " · ".join(filter(None, [*notes, page_note(found.page, found.pages), search.credit]))
    body = "\n".join(_line(word, query.leave(word)) for word in words) or found.advice
    card = embed(f"Rack {' '.join(censored(query.tiles))}", f"{head}\n\n{body}", footer)
    controls = pager(
        found.page, found.pages, RackControl.RACK, list_name[:1], pack_query(query), owner=owner
    )
    if words:
        controls.append(button("Share", SharedControl.SHARE, owner=owner))
    return Screen(
        embed=card,
        upload=Upload("words.txt", found.everything) if found.everything else None,
        rows=[controls, define_menu(word.word for word in words)],
    )


def _line(word: RackWord, leave: str | None) -> str:
    letters = "".join(
        f"**{c}**" if i in word.on_board else bracketed(c) for i, c in enumerate(word.written)
    )
    notes = " †" * word.marked + (f" 🎉 +{word.bonus}" if word.bonus else "")
    if leave:
        notes += f" · keeps {censored(leave)}"
    return f"`{word.points:>3}` {letters.replace('****', '')}{notes}"
