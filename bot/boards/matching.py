"""Telling which of a player's boards a screenshot shows."""

from collections import Counter
from collections.abc import Sequence

from bot.boards.changes import board_after
from bot.boards.names import is_called, is_made_up
from bot.boards.saved import SavedBoard
from bot.solver import Board
from bot.solver.tiles.games import FULL_RACK, leave_of, tiles_used
from bot.solver.tiles.position import Position

#: A kept board may hold one move that was not played after all, and one tile that was misread.
_MOST_GONE = FULL_RACK + 1
#: A young board may have lost one tile, which was never played, for each so many that it keeps.
_TILES_FOR_A_SLIP = 4


def board_shown(mine: Sequence[SavedBoard], shown: Position, said: str) -> SavedBoard | None:
    """Return the board of the game that a screenshot shows, or None if it shows a new game.

    `mine` has the current board first, and `said` is the name in the caption, if there was one.
    A caption with another name rules a board out, unless too many tiles agree for a coincidence.
    Any game could have grown from an empty board. So an empty one is taken only if the caption
    names it, if its rack is this game's, or if it is current and the player has not named it.
    """
    boards = [saved for saved in mine if saved.board.game == shown.board.game]
    started = [saved for saved in boards if saved.board.tiles and is_same_game(saved, shown)]
    started = [saved for saved in started if _could_go_on(saved, shown.board)]
    if said:
        boards = [s for s in boards if is_called(s.name, said) or is_made_up(s.name)]
        certain = [s for s in started if _shared_tiles(s.board, shown.board) > _MOST_GONE]
        started = [saved for saved in started if saved in boards] or certain
    if started:
        return max(started, key=lambda saved: _likeness(saved, shown))
    empty = [saved for saved in boards if not saved.board.tiles]
    named = [saved for saved in empty if said and not is_made_up(saved.name)]
    dealt = [saved for saved in empty if _opens_with(saved.changes[-1].rack, shown)]
    unnamed = [saved for saved in empty if saved is mine[0] and is_made_up(saved.name)]
    return next(iter(dealt + named + unnamed), None)


def is_same_game(saved: SavedBoard, shown: Position) -> bool:
    """Return whether a position has grown from a kept board, allowing for slips in either.

    Squares that are in doubt or were corrected are not held against it. Boards with few tiles are
    often alike, so there any other difference needs a reason, such as a move that was not played.
    """
    kept, last = saved.board, saved.changes[-1]
    unsure = shown.doubtful | last.doubtful | saved.corrected.keys()
    now = shown.board.tiles
    gone = {at for at, t in kept.tiles.items() if now.get(at, "").upper() != t.upper()} - unsure
    shared = _shared_tiles(kept, shown.board)
    entered = saved.entered_turn
    if kept.game != shown.board.game:
        return False
    if kept.tiles and not shared:  # the player may have opened with another word than they entered
        if entered and entered.tiles == kept.tiles:
            return _opens_with(entered.rack, shown)
        return False
    if shared > _MOST_GONE:
        return len(gone) <= _MOST_GONE
    if entered:
        return gone <= entered.tiles.keys()
    if saved.may_show_unplayed and last.rack:
        return len(gone) <= FULL_RACK - len(last.rack)
    return gone.isdisjoint(now) and len(gone) <= shared // _TILES_FOR_A_SLIP


def is_outdated(saved: SavedBoard, shown: Position) -> bool:
    """Return whether a screenshot was taken before the last one that a board was given.

    It then has no new tile, and lacks some. A retake may lack tiles too: those that were laid but
    not played, which are back on the rack, and one that was misread.
    """
    seen = [index for index, change in enumerate(saved.in_force) if change.is_screenshot]
    if not seen or saved.board.game != shown.board.game:
        return False
    changes = saved.in_force[: seen[-1] + 1]
    kept, last, now = board_after(changes), changes[-1], shown.board.tiles
    shared, unsure = _shared_tiles(kept, shown.board), shown.doubtful | saved.corrected.keys()
    if any(kept.tiles.get(at, "").upper() != now[at].upper() for at in now.keys() - unsure):
        return False
    was_held = any(sorted(change.rack) == sorted(shown.rack) for change in changes if change.rack)
    if shared <= _MOST_GONE and not was_held:
        return False
    gone = [kept.tiles[at] for at in kept.tiles.keys() - now.keys() - last.doubtful - unsure]
    if Counter(last.rack) <= Counter(shown.rack):
        recalled = Counter(shown.rack) - Counter(last.rack)
        return (tiles_used(gone) - recalled).total() > 1
    return len(gone) > 1


def _opens_with(rack: str, shown: Position) -> bool:
    """Return whether a screenshot could show the start of a game in which the player drew `rack`.

    It could if its board has few tiles, and that full rack is still held or made the first word.
    """
    board = shown.board
    if len(rack) < FULL_RACK or board.tile_count > 2 * FULL_RACK:
        return False
    if sorted(rack) == sorted(shown.rack):
        return True
    for run in board.runs(board.tiles):
        laid = [board.tiles[square] for square in run]
        is_held = board.center in run and tiles_used(laid) <= Counter(rack)
        if is_held and Counter(leave_of(rack, laid)) <= Counter(shown.rack):
            return True
    return False


def _shared_tiles(kept: Board, shown: Board) -> int:
    """Count the squares on which two boards have the same letter."""
    return sum(shown.tiles.get(at, "").upper() == tile.upper() for at, tile in kept.tiles.items())


def _could_go_on(saved: SavedBoard, shown: Board) -> bool:
    """Return whether a screenshot may continue a saved board, as far as the game's end goes.

    It may not if the saved game is over and shares few tiles with it, since a new game may open
    with the same word.
    """
    return _shared_tiles(saved.board, shown) > _MOST_GONE or not saved.position.is_over


def _likeness(saved: SavedBoard, shown: Position) -> tuple[int, int]:
    """Rank a board's match with a screenshot, by shared tiles and then by shared rack tiles."""
    on_rack = Counter(saved.changes[-1].rack) & Counter(shown.rack)
    return _shared_tiles(saved.board, shown.board), on_rack.total()
