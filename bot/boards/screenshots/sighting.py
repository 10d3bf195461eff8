"""Read the squares at one place where a board may be, and judge whether a board is there."""

from dataclasses import dataclass

from PIL import Image

from bot.boards.screenshots.bubbles import without_bubbles
from bot.boards.screenshots.empties import check_empties, without_labels
from bot.boards.screenshots.grid import Grid
from bot.boards.screenshots.network import Pixels, Seen, cut, look
from bot.boards.screenshots.tiles import read_tiles
from bot.solver.tiles.board import Board, Square
from bot.words.library import WordsOfGame


@dataclass(frozen=True)
class Sighting:
    """What the squares of one grid show, before the game's rules are applied to it."""

    grid: Grid
    views: Pixels
    seen: Seen
    board: Board
    #: The squares that the network was unsure of.
    doubtful: set[Square]
    #: The squares that hold no letter, and do not look empty either.
    hidden: set[Square]
    #: Whether most of the squares are as the grid's game would have them.
    is_board: bool


def sight(picture: Image.Image, grid: Grid, words_of: WordsOfGame) -> Sighting:
    """Read every square of a grid in a picture, and judge whether a board is really there.

    The game's word list settles only a letter that is in doubt.
    """
    return sight_views(grid, cut(picture, grid.spots()), words_of)


def sight_views(grid: Grid, views: Pixels, words_of: WordsOfGame) -> Sighting:
    """Read a grid's tiles from its squares' pictures, and judge whether a board is really there."""
    seen, under_bubbles = without_bubbles(views, without_labels(grid.game, views, look(views)))
    board, doubtful = read_tiles(grid.game, seen, words_of(grid.game.name))
    doubtful |= {divmod(index, grid.game.size) for index in under_bubbles}
    is_this_game, hidden = check_empties(board, views)
    is_board = is_this_game and len(hidden) <= 3 * grid.game.size
    return Sighting(grid, views, seen, board, doubtful, hidden, is_board)
