"""Hold a reading to the number of each tile that its game has."""

from collections import Counter

import numpy as np

from bot.boards.screenshots.network import Seen
from bot.boards.screenshots.tiles import blank_chances, letter_chances
from bot.solver.tiles.board import Board, Square
from bot.solver.tiles.games import BLANK, tiles_used
from bot.solver.words.letters import ALPHABET

#: Once its letter is known to be one too many, a tile with this chance of being a blank is one.
_MAY_BE_BLANK = 0.1


def within_counts(board: Board, rack: str, seen: Seen) -> tuple[Board, set[Square]]:
    """Check a screenshot's board against how many of each tile its game has.

    Return the board, and the squares that this puts in doubt. If the board and the rack show a tile
    too often, the one on the board that the network's reading, `seen`, is least sure of is
    doubtful. It becomes a blank if it looks a little like one and a blank is left.
    """
    game = board.game
    if not game.counts or not board.tiles:
        return board, set()
    squares = list(board.tiles)
    held = [row * game.size + column for row, column in squares]
    tiles = Seen(seen.letters[held], seen.marks[held])
    letters = np.array([ALPHABET.index(board.tiles[square].upper()) for square in squares])
    as_blank = dict(zip(squares, blank_chances(game, tiles, letters), strict=True))
    chances = letter_chances(game, tiles)[np.arange(len(held)), letters]
    as_letter = {
        at: chance * (1 - as_blank[at]) for at, chance in zip(squares, chances, strict=True)
    }

    shown = tiles_used(board.tiles.values()) + Counter(rack)
    blanks_left = game.counts[BLANK] - shown[BLANK]
    doubtful = set()
    for tile, surplus in (shown - Counter(game.counts)).items():
        suspects = [square for square in squares if tile in tiles_used(board.tiles[square])]
        suspects.sort(key=as_blank.__getitem__ if tile == BLANK else as_letter.__getitem__)
        for square in suspects[:surplus]:
            doubtful.add(square)
            if blanks_left > 0 and as_blank[square] > _MAY_BE_BLANK:
                board = board.with_tiles({square: tile.lower()})
                blanks_left -= 1
    return board, doubtful
