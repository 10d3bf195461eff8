"""Working out where on a board the words that somebody played must have gone."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.solver.errors import InputError
from bot.solver.tiles.board import Board, Start, Tiles
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.games import BLANK, with_blanks
from bot.solver.words.lexicon import Lexicon


@dataclass(frozen=True)
class Placement:
    """A legal place for a word. `unknown` are the cross-words there that the list lacks."""

    at: str
    written: str
    points: int
    tiles: Tiles
    unknown: tuple[str, ...]


def placements(
    words: Lexicon,
    board: Board,
    written: str,
    points: int | None = None,
    also: Collection[str] = (),
) -> list[Placement]:
    """Return the legal places for a word on a board, likeliest first, or raise InputError if none.

    If `points` is given, only the places that score it are returned, allowing for one blank that
    the player did not mark. Places with a cross-word that is in neither `words` nor `also` come
    last. Those with several such words are returned only when there is nothing better.
    """
    fitting = []
    for start, tiles in fitting_starts(board, written):
        crossing = (word for word in board.words_made(tiles) if word != written.upper())
        unknown = tuple(word for word in crossing if word not in words and word not in also)
        fitting.append(Placement(str(start), written, board.points(tiles), tiles, unknown))
        if points is not None and not unknown:
            fitting += _with_a_blank(board, fitting[-1])
    if not fitting:
        raise InputError(f"{written.upper()} doesn't fit anywhere on this board.")
    scoring = [place for place in fitting if points in (None, place.points)]
    if not scoring:
        raise InputError(
            f"{written.upper()} doesn't score {points} anywhere. If it has blanks, mark them like "
            "PIZ(Z)A, or leave the score out to see every place."
        )
    likely = [place for place in scoring if len(place.unknown) <= 1] or scoring
    return sorted(likely, key=lambda at: (len(at.unknown), at.written != written, -at.points))


def lay_together(board: Board, entries: Sequence[PlayedWord]) -> tuple[Tiles, list[PlayedWord]]:
    """Lay on a board all the typed words whose squares are given, whatever their order.

    Returns the new tiles that connect to the center, and the words still to be placed: those with
    no square, and those that nothing joins to the board yet.
    """
    whole = board
    for entry in entries:
        if entry.at:
            # A blank counts wherever it is marked, though a word that crosses it leaves that out.
            tiles = zip(entry.at.squares(len(entry.written)), entry.written, strict=True)
            blanks = {at: tile for at, tile in tiles if tile.islower() and at not in board.tiles}
            whole = whole.with_tiles({**whole.missing_tiles(entry.at, entry.written), **blanks})
    joined = whole.joined()
    left = [e for e in entries if not e.at or (e.at.row, e.at.column) not in joined]
    return {at: whole.tiles[at] for at in sorted(joined - board.tiles.keys())}, left


def fitting_starts(board: Board, written: str) -> Iterator[tuple[Start, Tiles]]:
    """Yield each start at which a word can legally be laid, with the tiles that it would add.

    Cross-words are not checked for spelling.
    """
    for lane in range(board.game.size):
        for offset in range(board.game.size - len(written) + 1):
            for start in (Start(lane, offset, across=True), Start(offset, lane, across=False)):
                with suppress(InputError):
                    yield start, board.new_tiles(start, written)


def _with_a_blank(board: Board, place: Placement) -> Iterator[Placement]:
    """Yield a copy of a placement for each of its new tiles, rescored with that tile as a blank.

    Nothing is yielded if all of the game's blanks are on the board already.
    """
    unseen = board.with_tiles(place.tiles).unseen()
    if unseen is not None and not unseen[BLANK]:
        return
    for index, square in enumerate(Start.parse(place.at).squares(len(place.written))):
        if place.tiles.get(square, "").isupper():
            tiles = {**place.tiles, square: place.tiles[square].lower()}
            written = with_blanks(place.written, (index,))
            yield Placement(place.at, written, board.points(tiles), tiles, ())
