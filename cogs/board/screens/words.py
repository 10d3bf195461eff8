"""The screens for the words that a player's app refuses and accepts."""

import math
from collections.abc import Sequence

from bot.advising.differences import AppWords
from bot.boards.saved import SavedBoard
from bot.solver.tiles.games import TileGame
from cogs.board.ids import BoardControl
from cogs.ui.controls import MOST_OPTIONS, button, menu, nearest_page, page_note, pager
from cogs.ui.screen import Screen, embed
from cogs.ui.text import censored


def which_refused(saved: SavedBoard, rack: str, words: Sequence[str]) -> Screen:
    """Return a menu that asks which of a move's words the app would not take."""
    options, action = [(word, word) for word in words], BoardControl.REFUSE_WORD
    row = menu(
        "The refused word…", options, action, saved.id, saved.revision, rack, owner=saved.player_id
    )
    return Screen("That move makes several words. Which one did the app refuse?", rows=[row])


def my_words(game: TileGame, mine: AppWords, page: int, owner: int) -> Screen:
    """Return a page of a player's words, with the ways to add one and to take one off."""
    every = [*mine.refused, *mine.accepted]
    pages = math.ceil(len(every) / MOST_OPTIONS)
    page = nearest_page(pages, page)
    shown = every[page * MOST_OPTIONS : (page + 1) * MOST_OPTIONS]
    card = embed(
        f"Your words in {game.title}",
        "" if every else "None yet. I learn the words that are played on your boards.",
        page_note(page, pages),
        Refused=censored(", ".join(word for word in shown if word in mine.refused)),
        Accepted=", ".join(word for word in shown if word in mine.accepted),
    )
    options, reset = [(censored(word), word) for word in shown], BoardControl.RESET_WORD
    taking_off = menu("Take a word off…", options, reset, game.name, page, owner=owner)
    buttons = [button("Add words", BoardControl.ASK_WORDS, game.name, owner=owner)]
    buttons += pager(page, pages, BoardControl.MY_WORDS_PAGE, game.name, owner=owner)
    return Screen(embed=card, rows=[taking_off, buttons])
