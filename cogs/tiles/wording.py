"""How every tile feature puts words, moves and tiles into text."""

from bot.advising.grading import Grade
from bot.advising.naming import choice_name, played_name
from bot.solver import Advice, Board
from bot.solver.tiles.board import Start, Tiles
from bot.solver.tiles.entries import bracketed
from bot.solver.tiles.games import in_order
from bot.solver.tiles.position import Position
from cogs.ui.text import censored

WARNING = "⚠️"


def word(written: str) -> str:
    """Write a played word with its blanks in brackets, or dots if it is a slur."""
    return bracketed(censored(written))


def name_of(choice: Advice) -> str:
    """Name a choice in a few words, such as `HONEY 8F`, `Swap IIO` or `Pass`."""
    return choice_name(choice, word)


def name_of_played(grade: Grade) -> str:
    """Name the choice that was graded, such as `HONEY 8F` or `HOSUE 8F (challenged off)`."""
    return played_name(grade, word)


def name_with_points(choice: Advice) -> str:
    """Name a choice in bold, with its points if it is a move."""
    name = f"**{name_of(choice)}**"
    return f"{name} for {choice.move.points}" if choice.move else name


def move_name(board: Board, tiles: Tiles) -> str:
    """Name the move that lays some tiles, like `**HONEY** at 8F`, or raise InputError."""
    start, written = board.word_of(tiles)
    return f"**{word(written)}** at {start}"


def place_name(at: str) -> str:
    """Write where a word starts with its direction spelled out, like `F8 down`."""
    return f"{at} {'across' if Start.parse(at).across else 'down'}"


def spaced(tiles: str) -> str:
    """Write tiles with spaces between them, like `A E H N ?`."""
    return " ".join(censored(tiles))


def unseen_field(position: Position) -> dict[str, str]:
    """Return an embed's field that counts the tiles in the bag or on the opponent's rack.

    It maps the heading to the text, and is empty if the game's set of tiles is not known.
    """
    unseen = position.board.unseen(position.rack)
    if unseen is None:
        return {}
    # Without the sign, A7 would read as a square.
    tiles = " ".join(f"{tile}×{unseen[tile]}" for tile in in_order(unseen))
    return {f"Unseen tiles ({unseen.total()})": tiles}
