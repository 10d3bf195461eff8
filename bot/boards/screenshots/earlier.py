"""Use the board before this one to settle what a screenshot leaves in doubt.

A played tile never moves. So if a screenshot shows a later turn of a game that the player has kept,
a square that is blurred or hidden now holds whatever it surely held then.
"""

from collections.abc import Sequence

from bot.solver.tiles.board import Board, Square, Tiles
from bot.solver.tiles.position import Position

#: Two games can begin alike, so a kept board must share this many tiles with the screenshot.
_FEWEST_SHARED = 3


def known_tiles(kept: Sequence[Position], shown: Board, doubtful: set[Square]) -> Tiles:
    """Return the tiles that an earlier board of the same game had on a screenshot's unsure squares.

    The earlier board is the fullest of the player's boards, `kept`, whose sure tiles the screenshot
    bears out wherever it is sure too. If none fits, the result is empty.
    """
    earlier: Tiles = {}
    for position in kept:
        tiles = position.board.tiles
        sure = {square: tiles[square] for square in tiles.keys() - position.doubtful}
        compared = sure.keys() - doubtful
        if (
            position.board.game == shown.game
            and len(compared) >= _FEWEST_SHARED
            and len(sure) > len(earlier)
            and all(shown.tiles.get(at, "").upper() == sure[at].upper() for at in compared)
        ):
            earlier = sure
    return {square: earlier[square] for square in doubtful & earlier.keys()}
