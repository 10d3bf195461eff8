"""Telling which of a player's boards a screenshot shows."""

from collections import Counter
from collections.abc import Sequence

from bot.boards.names import is_called, is_made_up
from bot.boards.saved import SavedBoard
from bot.solver import Board
from bot.solver.tiles.games import FULL_RACK
from bot.solver.tiles.position import Position

#: A kept board may hold one move that was not played after all, and one tile that was misread.
_MOST_GONE = FULL_RACK + 1
#: Two games seldom share so many tiles by chance.
_FEWEST_SHARED = 4


def board_shown(mine: Sequence[SavedBoard], shown: Position, said: str) -> SavedBoard | None:
    """Return the board of the game that a screenshot shows, or None if it shows a new game.

    `mine` has the current board first, and `said` is the name in the caption, if there was one.
    Any game could have grown from an empty board. So an empty one is taken only if the caption
    names it, or if it is the current one and has no name of the player's.
    """
    boards = [saved for saved in mine if saved.board.game == shown.board.game]
    if said:
        boards = [
            saved for saved in boards if is_called(saved.name, said) or is_made_up(saved.name)
        ]
    started = [s for s in boards if s.board.tiles and is_same_game(s.board, shown.board)]
    started = [saved for saved in started if _could_go_on(saved, shown.board)]
    if started:
        return max(started, key=lambda saved: _likeness(saved, shown))
    empty = [saved for saved in boards if not saved.board.tiles]
    named = [saved for saved in empty if said and not is_made_up(saved.name)]
    unnamed = [saved for saved in empty if saved is mine[0] and is_made_up(saved.name)]
    return next(iter(named + unnamed), None)


def is_same_game(kept: Board, shown: Board) -> bool:
    """Return whether one board has grown from another, allowing for a move that was not played."""
    shared = _shared_tiles(kept, shown)
    gone = len(kept.tiles) - shared
    # A misread letter, or a tile that was not played, may come as early as the first move.
    allowed = _MOST_GONE if shared > _MOST_GONE else (shared // _FEWEST_SHARED)
    return kept.game == shown.game and gone <= allowed


def _shared_tiles(kept: Board, shown: Board) -> int:
    """Count the squares on which two boards have the same letter."""
    return sum(shown.tiles.get(at, "").upper() == tile.upper() for at, tile in kept.tiles.items())


def _could_go_on(saved: SavedBoard, shown: Board) -> bool:
    """Return False for a short game that is over, since a new one may open with the same word."""
    return _shared_tiles(saved.board, shown) > _MOST_GONE or not saved.position.is_over


def _likeness(saved: SavedBoard, shown: Position) -> tuple[int, int]:
    """Rank a board by the tiles that it shares with a screenshot, and then by those on its rack."""
    on_rack = Counter(saved.changes[-1].rack) & Counter(shown.rack)
    return _shared_tiles(saved.board, shown.board), on_rack.total()
