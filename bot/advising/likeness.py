"""Telling whether a board that somebody asks about is one that is being played.

Boards are compared by the letters on their squares, so neither a blank written as a plain letter
nor another game's name disguises one. Words read the same after a board is mirrored across its
diagonal, so both ways are tried.

Two unrelated games may open with the same word, but they almost never go on alike. So one word
proves nothing, and neither do a few letters that two crowded boards share by chance.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from bot.solver import Board
from bot.solver.tiles.board import Square, Start, Tiles
from bot.solver.tiles.games import FULL_RACK

Letters = frozenset[tuple[Square, str]]

#: Shared tiles outside any one row or column that show more than a common opening.
_BEYOND_OPENING = 3
#: More shared tiles than chance gives to a small board and a crowded one.
_BEYOND_CHANCE = 12
#: Two boards that are the same can still be a coincidence if they have fewer tiles than this.
_FEWEST_TO_TELL = 6
_SHORTEST_OWN_MATCH = 3


class AskedBoard:
    """A board that somebody wants advice on, ready to be compared with the tiles of one in play."""

    def __init__(self, board: Board) -> None:
        self._board = board
        letters = _letters_of(board.tiles)
        mirrored = frozenset(((column, row), letter) for (row, column), letter in letters)
        self._ways = (letters, mirrored)

    def moves(self) -> Iterator[tuple[str, str]]:
        """Yield the word and the start, like `8D`, of each move that may have led to this board.

        A later move can lengthen a word, so each part of a word is yielded, and its mirror image.
        """
        tiles = self._board.tiles
        for run in self._board.runs(tiles):
            across = run[0][0] == run[1][0]
            spelled = "".join(tiles[square] for square in run).upper()
            for first, last in combinations(range(len(run)), 2):
                row, column = run[first]
                yield spelled[first : last + 1], str(Start(row, column, across))
                yield spelled[first : last + 1], str(Start(column, row, not across))

    def is_surely(self, played: Tiles) -> bool:
        """Return whether this board shares too many tiles with `played` to be from another game."""
        theirs = _letters_of(played)
        return any(_is_beyond_chance(ours, theirs) for ours in self._ways)

    def is_probably(self, played: Tiles) -> bool:
        """Return whether this board seems to be `played`, a board of the asker's own game.

        A person has few games, so even the same opening is evidence enough.
        """
        theirs = _letters_of(played)
        for ours in self._ways:
            shared, smaller = len(ours & theirs), min(len(ours), len(theirs))
            has_the_smaller = shared >= max(_SHORTEST_OWN_MATCH, smaller - 1)
            if (ours and ours == theirs) or (has_the_smaller and _is_within_a_turn(ours, theirs)):
                return True
        return self.is_surely(played)

    def is_within_a_turn_of(self, played: Tiles) -> bool:
        """Return whether this and a played board differ by no more tiles than one turn lays."""
        theirs = _letters_of(played)
        return any(_is_within_a_turn(ours, theirs) for ours in self._ways)


def _letters_of(tiles: Tiles) -> Letters:
    """Return each tile of a board as its square and its letter, whether or not it is a blank."""
    return frozenset((square, tile.upper()) for square, tile in tiles.items())


def _is_within_a_turn(ours: Letters, theirs: Letters) -> bool:
    """Return whether two boards differ by a rack's worth of tiles at most."""
    return len(ours ^ theirs) <= FULL_RACK


def _is_beyond_chance(ours: Letters, theirs: Letters) -> bool:
    """Return whether two boards have too many tiles in common to be from unrelated games.

    That takes half of the larger board or most of the smaller, and more than one row or column.
    """
    shared = [square for square, _ in ours & theirs]
    smaller, larger = sorted((len(ours), len(theirs)))
    if len(shared) < max(_FEWEST_TO_TELL, min(larger / 2, max(_BEYOND_CHANCE, smaller * 2 / 3))):
        return False
    rows, columns = Counter(row for row, _ in shared), Counter(column for _, column in shared)
    beyond_opening = len(shared) - max(*rows.values(), *columns.values())
    return beyond_opening >= (1 if ours == theirs else _BEYOND_OPENING)
