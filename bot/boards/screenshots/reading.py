"""A screenshot as a position, or a refusal that says what to do."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.boards.screenshots.earlier import known_tiles
from bot.boards.screenshots.empties import check_empties, with_twins_heard
from bot.boards.screenshots.grid import Grid, find_grid
from bot.boards.screenshots.network import NO_LETTER, Seen, cut, look
from bot.boards.screenshots.rack import find_rack
from bot.boards.screenshots.tiles import read_tiles, shows_values
from bot.solver import InputError
from bot.solver.tiles.board import square_name
from bot.solver.tiles.boardtext import EMPTY
from bot.solver.tiles.position import Position, Side
from bot.words.library import WordsOfGame

#: In pixels. Letters on a smaller square can't be told apart.
_SMALLEST_SQUARE = 12
#: The share of a square that may be cut off at the picture's edge.
_TRIMMED = 0.15
#: So many squares may be hidden, as by a pointer, and be asked about.
_MOST_HIDDEN = 2
_MOST_DOUBTFUL = 12

_NO_BOARD = (
    "I can't see a whole board of Words With Friends, Scrabble or Crossplay there. "
    "Zoom out, close anything that covers the board, and take another screenshot."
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
    grid = find_grid(picture)
    if grid is None or not _is_whole(grid, picture):
        raise InputError(_NO_BOARD)
    views = cut(picture, grid.spots())
    seen = with_twins_heard(grid.game, views, look(views))
    board, doubtful = read_tiles(grid.game, seen, words_of(grid.game.name))
    is_this_game, odd = check_empties(board, views)
    if not is_this_game or len(odd) > 3 * grid.game.size:
        raise InputError(_NO_BOARD)
    known = known_tiles(kept, board, doubtful | odd)
    board, doubtful, odd = board.with_tiles(known), doubtful - known.keys(), odd - known.keys()
    if len(odd) > _MOST_HIDDEN:
        raise InputError(
            f"Something covers the board around {square_name(sorted(odd)[len(odd) // 2])}. "
            "Close it, and take another screenshot."
        )
    if grid.width < _SMALLEST_SQUARE or len(doubtful) > _MOST_DOUBTFUL:
        raise InputError("That board is too small or blurred to read. Send it at its full size.")
    apart = board.tiles.keys() - board.joined()
    if apart - doubtful:
        raise InputError(
            f"The tile at {square_name(min(apart - doubtful))} isn't joined to the rest. Recall "
            "any tiles that you haven't played, uncover the board, and take another screenshot."
        )
    board = board.with_tiles(dict.fromkeys(apart, EMPTY))
    rack = find_rack(picture, grid)
    held = seen.letters[:, NO_LETTER] < 0.5
    notes = {
        "I'm not sure of every tile in the rack.": rack.tiles and not rack.is_sure,
        "I can't see the tiles' values, so I may have missed a blank on the board.": (
            not shows_values(Seen(seen.letters[held], seen.marks[held]))
        ),
    }
    position = Position(board, rack.tiles, turn=Side.ME, doubtful=frozenset(doubtful | odd))
    return Screenshot(position, tuple(note for note, applies in notes.items() if applies))


def _is_whole(grid: Grid, picture: Image.Image) -> bool:
    """Whether the board is all inside the picture."""
    size = grid.game.size
    return (
        min(grid.left, picture.width - grid.left - size * grid.width) > -_TRIMMED * grid.width
        and min(grid.top, picture.height - grid.top - size * grid.height) > -_TRIMMED * grid.height
    )
