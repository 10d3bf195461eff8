"""The screen of /rack, which shows a rack's words a page at a time."""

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
    """Make the screen for one page of a rack's words, with a legend, paging and a Define menu."""
    found = search.result
    query, words = found.query, found.words
    head = _heading(found)
    notes = [*_legend(found, search.mark_meaning), page_note(found.page, found.pages)]
    footer = " · ".join(filter(None, [*notes, search.credit]))
    body = "\n".join(_word_line(word, query.leave(word)) for word in words) or found.advice
    if sure := found.best_sure:
        body += f"\n\nBest sure word:\n{_word_line(sure, query.leave(sure))}"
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


def _heading(found: RackPage) -> str:
    """Write the line above a rack's words: how many there are, the game, and each filter."""
    parts = [count(found.total, "word"), tile_game(found.query.game).title]
    for option, value in found.query.filters.items():
        parts.append(option if value is True else plain(f"{option} {cut(str(value), 30)}"))
    return " · ".join(parts)


def _legend(found: RackPage, mark_meaning: str) -> list[str]:
    """List the notes that explain the marks on a page of words, and any slurs that it hides."""
    notes = []
    if any(word.blanks for word in found.words):
        notes.append("(brackets): blank")
    if any(word.on_board for word in found.words):
        notes.append("bold: on the board")
    if any(word.bonus for word in found.words):
        notes.append("🎉 includes the all-tiles bonus")
    if any(word.marked for word in found.words):
        notes.append(f"† {mark_meaning}, so check it")
    if found.hidden:
        notes.append(f"{count(found.hidden, 'slur')} not shown")
    return notes


def _word_line(word: RackWord, leave: str | None) -> str:
    """Write one word's line: its points, its letters with their marks, and the tiles it keeps."""
    letters = "".join(
        f"**{letter}**" if place in word.on_board else bracketed(letter)
        for place, letter in enumerate(word.written)
    )
    letters = letters.replace("****", "")  # Bold letters side by side share one pair of marks.
    line = f"`{word.points:>3}` {letters}"
    if word.marked:
        line += " †"
    if word.bonus:
        line += f" 🎉 +{word.bonus}"
    if leave:
        line += f" · keeps {censored(leave)}"
    return line
