"""A board's picture as an attachment, with its alt text."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.advising.picture import Outline, draw_board
from bot.solver import Advice
from bot.solver.tiles.board import Tiles
from bot.solver.tiles.position import Position
from cogs.tiles.wording import spaced
from cogs.ui.screen import Upload
from cogs.ui.text import censored, count


@dataclass(frozen=True)
class Highlights:
    """What a picture shows besides its position: lit tiles and outlines."""

    lit: Tiles = field(default_factory=dict)
    outlines: Sequence[Outline] = ()
    #: A sentence about them, which ends the picture's alt text.
    about: str = ""

    @classmethod
    def of_choice(cls, choice: Advice | None) -> "Highlights":
        """Return the tiles to light on a board for a move, or none for a swap, a pass or None."""
        if choice and (move := choice.move):
            return cls(move.tiles, about=f"{move.word} is highlighted at {move.at}.")
        return cls()


def board_picture(position: Position, highlights: Highlights) -> Upload:
    """Draw a board and rack as an attachment with alt text. Call this off the event loop."""
    board = position.board
    sentences = [f"A {board.game.title} board with {count(board.tile_count, 'tile')}."]
    if position.rack:
        sentences.append(f"Rack {spaced(position.rack)}.")
    alt = censored(" ".join([*sentences, highlights.about]).strip())
    drawn = draw_board(position, highlights.lit, highlights.outlines)
    return Upload("board.png", drawn, alt, leads=True)
