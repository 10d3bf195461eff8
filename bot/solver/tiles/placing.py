"""Work out where a word that somebody played must have gone."""

import re
from dataclasses import dataclass

from bot.solver.errors import InputError
from bot.solver.tiles.board import Board, Start, Tiles
from bot.solver.words.letters import read_letters
from bot.solver.words.lexicon import Lexicon


@dataclass(frozen=True)
class Placement:
    """A legal place for a word. `unknown` are the cross-words there that the list lacks."""

    at: str
    written: str
    points: int
    tiles: Tiles
    unknown: tuple[str, ...]


def read_played_word(text: str) -> str:
    """A word in any case, with `(z)`, `[z]` or `z?` marking a blank, as `Board.play` takes it."""
    marked = re.sub(r"[(\[] *(\w) *[)\]]", r"\1?", text)
    if re.search(r"[(\[]", marked):
        raise InputError("Mark each blank on its own, like PIZ(Z)A.")
    letters = read_letters(marked, "a word", also="?")
    written = re.sub(r"([A-Z])\?", lambda blank: blank[1].lower(), letters)
    if "?" in written:
        raise InputError("Say which letter a blank is, like PIZ(Z)A.")
    if not 2 <= len(written) <= 15:
        raise InputError("A word has 2 to 15 letters.")
    return written


def placement(words: Lexicon, board: Board, start: Start, written: str) -> Placement:
    """The word at one square, or an InputError that says why it can't go there."""
    tiles = board.new_tiles(start, written)
    crossing = (word for word in board.words_made(tiles) if word != written.upper())
    unknown = tuple(word for word in crossing if word not in words)
    return Placement(str(start), written, board.points(tiles), tiles, unknown)


def placements(
    words: Lexicon, board: Board, written: str, points: int | None = None
) -> list[Placement]:
    """Where a word fits, best first, for `points` if they are given.

    Places with cross-words that the list lacks come last. A long list of them is noise, so those
    with several are offered only when there is nothing better.
    """
    fitting = []
    for lane in range(board.game.size):
        for offset in range(board.game.size - len(written) + 1):
            for start in (Start(lane, offset, across=True), Start(offset, lane, across=False)):
                try:
                    fitting.append(placement(words, board, start, written))
                except InputError:
                    continue
    if not fitting:
        raise InputError(f"{written.upper()} doesn't fit anywhere on this board.")
    scoring = [place for place in fitting if points in (None, place.points)]
    if not scoring:
        raise InputError(
            f"{written.upper()} doesn't score {points} anywhere. If it has a blank, mark it like "
            "PIZ(Z)A, or leave the score out to see every place."
        )
    likely = [place for place in scoring if len(place.unknown) <= 1] or scoring
    return sorted(likely, key=lambda place: (len(place.unknown), -place.points))
