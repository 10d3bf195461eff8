"""Read a screenshot as a position, or refuse it with the cause and what to do."""

from collections.abc import Iterable, Sequence
from itertools import islice, tee
from typing import NamedTuple

from PIL import Image

from bot.boards.screenshots.causes import is_another_game, turned_by
from bot.boards.screenshots.counts import within_counts
from bot.boards.screenshots.earlier import known_tiles
from bot.boards.screenshots.empties import may_be_board
from bot.boards.screenshots.grid import Grid, likely_grids
from bot.boards.screenshots.network import NO_LETTER, Seen, cut
from bot.boards.screenshots.patches import patched_squares
from bot.boards.screenshots.rack import find_rack
from bot.boards.screenshots.sighting import Sighting, sight_views
from bot.boards.screenshots.tiles import shows_values
from bot.solver import InputError
from bot.solver.tiles.board import Board, Square, square_name
from bot.solver.tiles.games import EMPTY
from bot.solver.tiles.position import Position, Side
from bot.words.library import WordsOfGame

#: In pixels. Letters on a smaller square can't be told apart.
_SMALLEST_SQUARE = 12
#: So many squares may be hidden, as by a pointer, and be asked about.
_MOST_HIDDEN = 2
_MOST_DOUBTFUL = 12

_NO_BOARD = (
    "I can't see a whole board of Words With Friends, Scrabble or Crossplay there. "
    "Zoom out, close anything that covers the board, and take another screenshot."
)
_ANOTHER_GAME = (
    "That board's premium squares aren't laid out as in Words With Friends, Scrabble or Crossplay. "
    "I can't read other games, such as Wordfeud."
)


class Screenshot(NamedTuple):
    """What was read, and what the player should check besides its doubtful squares."""

    position: Position
    notes: tuple[str, ...]


def read_screenshot(
    picture: Image.Image, words_of: WordsOfGame, kept: Sequence[Position] = ()
) -> Screenshot:
    """Read the game, board and rack in a picture, or raise InputError to say why it can't be read.

    `kept` has the latest position of each of the player's boards. They and the game's word list
    settle only squares that the picture leaves in doubt.
    """
    grids, same_grids = tee(likely_grids(picture))
    sighting = _best_sighting(picture, grids, words_of)
    if sighting is None:
        raise InputError(_NO_BOARD)
    try:
        screenshot = _read_sighting(picture, sighting, kept)
    except InputError:
        _check_upright(picture, sighting, words_of)
        if is_another_game(picture, list(islice(same_grids, 2))):
            raise InputError(_ANOTHER_GAME) from None
        raise
    if screenshot.position.is_rack_short:
        _check_upright(picture, sighting, words_of)
    return screenshot


def _best_sighting(
    picture: Image.Image, grids: Iterable[Grid], words_of: WordsOfGame
) -> Sighting | None:
    """Read the picture at each grid, a guess at where the board is, until one shows a clear board.

    Return that reading. If none does, return the first grid's, or None if there are no grids.
    """
    likeliest = None
    for grid in grids:
        views = cut(picture, grid.spots())
        if likeliest is None or may_be_board(grid.game, views):
            sighting = sight_views(grid, views, words_of)
            if sighting.is_board and len(sighting.hidden) <= _MOST_HIDDEN:
                return sighting
            likeliest = likeliest or sighting
    return likeliest


def _read_sighting(
    picture: Image.Image, sighting: Sighting, kept: Sequence[Position]
) -> Screenshot:
    """Turn the raw reading of a board's squares into a position with its rack, or raise InputError.

    Squares in doubt are settled by the game's rules, and by the player's earlier boards, `kept`.
    """
    if not sighting.is_board or not sighting.grid.is_inside(picture):
        raise InputError(_NO_BOARD)
    rack = find_rack(picture, sighting.grid)
    board, surplus = within_counts(sighting.board, rack.tiles, sighting.seen)
    patched = patched_squares(board, sighting.views)
    doubtful = sighting.doubtful | sighting.hidden | patched | surplus
    known = known_tiles(kept, board, doubtful)
    _check_legible(sighting, set(known))
    board, doubtful = _connected(board.with_tiles(known), doubtful - known.keys())

    notes = []
    if rack.tiles and not rack.is_sure:
        notes.append("I'm not sure of every tile in the rack.")
    held = sighting.seen.letters[:, NO_LETTER] < 0.5
    if not shows_values(Seen(sighting.seen.letters[held], sighting.seen.marks[held])):
        notes.append("I can't see the tiles' values, so I may have missed a blank on the board.")
    position = Position(board, rack.tiles, turn=Side.ME, doubtful=frozenset(doubtful))
    return Screenshot(position, tuple(notes))


def _check_upright(picture: Image.Image, sighting: Sighting, words_of: WordsOfGame) -> None:
    """Raise InputError if the picture is sideways or upside down."""
    if degrees := turned_by(picture, sighting, words_of):
        lying = "upside down" if degrees == 180 else "sideways"
        raise InputError(f"That picture is {lying}. Rotate it upright, and send it again.")


def _check_legible(sighting: Sighting, known: set[Square]) -> None:
    """Raise InputError if a board is too small, or too many of its squares are hidden or blurred.

    The `known` squares, which an earlier board has settled, are not counted.
    """
    hidden = sorted(sighting.hidden - known)
    if len(hidden) > _MOST_HIDDEN:
        raise InputError(
            f"Something covers the board around {square_name(hidden[len(hidden) // 2])}. "
            "Close it, and take another screenshot."
        )
    if sighting.grid.width < _SMALLEST_SQUARE or len(sighting.doubtful - known) > _MOST_DOUBTFUL:
        raise InputError("That board is too small or blurred to read. Send it at its full size.")


def _connected(board: Board, doubtful: set[Square]) -> tuple[Board, set[Square]]:
    """Return a screenshot's board less any tiles not joined to the rest, and its unsure squares.

    A doubtful tile that is apart from the rest is dropped, and a sure one raises InputError. A word
    has two letters or more, so a letter that is alone on the center is the app's emblem, unless a
    square beside it may hide the rest of the word. Then it is doubtful.
    """
    apart = board.tiles.keys() - board.joined()
    if apart - doubtful:
        raise InputError(
            f"The tile at {square_name(min(apart - doubtful))} isn't joined to the rest. Recall "
            "any tiles that you haven't played, uncover the board, and take another screenshot."
        )
    board = board.with_tiles(dict.fromkeys(apart, EMPTY))
    row, column = board.center
    beside = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
    if board.tile_count > 1:
        return board, doubtful
    if beside.isdisjoint(doubtful):
        return board.with_tiles({board.center: EMPTY}), doubtful - {board.center}
    return board, doubtful | board.tiles.keys()
