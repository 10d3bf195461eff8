"""Put words that were entered together on a board, asking about one at a time."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from bot.solver import Board, InputError, Lexicon
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.placing import Placement, placements


def next_to_place(
    words: Lexicon, board: Board, waiting: Sequence[PlayedWord], also: Collection[str]
) -> tuple[PlayedWord, list[Placement]] | None:
    """The first word without a square that fits somewhere, preferably with no unknown word."""
    doubtful = None
    for entry in (entry for entry in waiting if entry.at is None):
        with suppress(InputError):
            fits = placements(words, board, entry.written, entry.points, also)
            if not fits[0].unknown:
                return entry, fits
            doubtful = doubtful or (entry, fits)
    return doubtful


def without(waiting: Sequence[PlayedWord], written: str) -> list[PlayedWord]:
    """The waiting words, less the first that has no square and is spelled so."""
    same = (e for e in waiting if e.at is None and e.written.upper() == written.upper())
    left = list(waiting)
    if entry := next(same, None):
        left.remove(entry)
    return left
