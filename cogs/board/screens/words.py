"""The words that a player's app refuses and accepts."""

from collections.abc import Sequence

from bot.boards.store.boards import SavedBoard
from bot.boards.store.words import AppWords
from bot.solver.tiles.games import TileGame
from cogs.board.names import Act
from cogs.ui.controls import MOST_OPTIONS, button, menu, nearest_page, page_note, pager
from cogs.ui.screen import Screen, embed
from cogs.ui.text import censored


def which_refused(saved: SavedBoard, rack: str, words: Sequence[str]) -> Screen:
    """Ask which of a move's words the app would not take."""
    options, state = [(word, word) for word in words], (saved.id, saved.revision, rack)
    row = menu("The refused word…", options, Act.REFUSED, *state, owner=saved.player_id)
    return Screen("That move makes several words. Which one did the app refuse?", rows=[row])


def my_words(game: TileGame, mine: AppWords, page: int, owner: int) -> Screen:
    """A page of a player's words, and the ways to add one and to take one off."""
    every = [*mine.refused, *mine.accepted]
    pages = -(-len(every) // MOST_OPTIONS)
    page = nearest_page(pages, page)
    shown = every[page * MOST_OPTIONS : (page + 1) * MOST_OPTIONS]
    card = embed(
        f"Your words in {game.title}",
        "" if every else "None yet. I learn the words that are played on your boards.",
        page_note(page, pages),
        Refused=censored(", ".join(word for word in shown if word in mine.refused)),
        Accepted=", ".join(word for word in shown if word in mine.accepted),
    )
    options = [(censored(word), word) for word in shown]
    taking_off = menu("Take a word off…", options, Act.RESET_WORD, game.name, page, owner=owner)
    controls = [button("Add words", Act.ADD_WORDS, game.name, owner=owner)]
    controls += pager(page, pages, Act.TURN_WORDS, game.name, owner=owner)
    return Screen(embed=card, rows=[taking_off, controls])
