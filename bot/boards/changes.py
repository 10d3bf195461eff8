"""The changes that a player has made to a board, and the game that they add up to.

A board is stored as a list of changes, and Undo drops the last one. Most changes add a turn or two.
One may also start the game afresh, replace the changes before it, or mend a letter that an earlier
one misread. Nothing is ever overwritten, so dropping a change brings back all that it altered.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from bot.solver import Board
from bot.solver.tiles.board import Square, Tiles
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.games import EMPTY
from bot.solver.tiles.history import History
from bot.solver.tiles.position import Position
from bot.solver.tiles.turns import Turn


class ChangeKind(StrEnum):
    """What the player did to make a change. The database holds these values."""

    TURN = auto()
    WORDS = auto()
    LOAD = auto()
    SCREENSHOT = auto()
    CORRECTION = auto()
    #: A correction of the latest screenshot, whose turns have been worked out again.
    CORRECTED_SCREENSHOT = auto()
    ENDING = auto()


@dataclass(frozen=True)
class BoardChange:
    """One step in a board's life, which one Undo takes back."""

    kind: ChangeKind
    #: A position from which the game starts afresh. A board's first change always has one.
    start: Position | None = None
    turns: tuple[Turn, ...] = ()
    #: How many of the changes in force it takes the place of, as when a move was not played.
    replaces: int = 0
    #: New letters for tiles that earlier changes laid.
    mended: Tiles = field(default_factory=dict)
    #: The squares that the player set by hand. Later screenshots do not overrule them.
    corrected: Tiles = field(default_factory=dict)
    #: The words that it showed and that the list lacked, each with its square.
    learned: tuple[PlayedWord, ...] = ()
    #: Each side's known tiles after it, and the squares that are then in doubt.
    rack: str = ""
    their_rack: str = ""
    doubtful: frozenset[Square] = frozenset()
    #: The score after it, if the player gave one.
    scores: tuple[int, int] | None = None
    #: Whether the game is said to be over after it, so that `scores` are the final ones.
    is_final: bool = False

    @property
    def is_screenshot(self) -> bool:
        """Whether this change's turns were worked out from a screenshot."""
        return self.kind in (ChangeKind.SCREENSHOT, ChangeKind.CORRECTED_SCREENSHOT)

    @property
    def has_gap(self) -> bool:
        """Whether this change adds or removes tiles without knowing which turns did so."""
        return any(turn.is_gap for turn in self.turns)


def starting_from(position: Position) -> BoardChange:
    """Return a change that starts the game afresh from a position."""
    return BoardChange(
        ChangeKind.LOAD,
        start=position,
        rack=position.rack,
        their_rack=position.their_rack,
        doubtful=position.doubtful,
        scores=position.scores if position.is_final else None,
        is_final=position.is_final,
    )


def in_force(changes: Sequence[BoardChange]) -> list[BoardChange]:
    """Return those of a board's changes that still count, with misread letters put right.

    A change stops counting when a later one replaces it or starts the game afresh.
    """
    kept: list[BoardChange] = []
    for change in changes:
        if change.start:
            kept.clear()
        elif change.replaces:
            del kept[-change.replaces :]
        if change.mended:
            kept = [with_letters(earlier, change.mended) for earlier in kept]
        kept.append(change)
    return kept


def with_letters(change: BoardChange, letters: Tiles) -> BoardChange:
    """Return a change to a board, with the tiles that it laid respelled as in `letters`.

    Squares on which the change laid no tile are ignored.
    """

    def mend(tiles: Tiles) -> Tiles:
        """Return some laid tiles with the new letters in place of the old."""
        return {at: tile if tile == EMPTY else letters.get(at, tile) for at, tile in tiles.items()}

    start = change.start
    if start:
        start = replace(start, board=start.board.with_tiles(mend(start.board.tiles)))
    turns = tuple(replace(turn, tiles=mend(turn.tiles)) for turn in change.turns)
    return replace(change, start=start, turns=turns)


def board_after(changes: Sequence[BoardChange]) -> Board:
    """Return the board that a list of changes leads to, without working out the score.

    `changes` must hold only those that still count, as `in_force` returns them.
    """
    laid = {at: t for change in changes for turn in change.turns for at, t in turn.tiles.items()}
    return _start_of(changes).board.with_tiles(laid)


def history_of(changes: Sequence[BoardChange]) -> History:
    """Return the starting position and the turns that a board's changes add up to.

    `changes` must hold only those that still count, as `in_force` returns them.
    """
    start, turns = _start_of(changes), list[Turn]()
    for change in changes:
        turns += change.turns
        if change.scores and not change.is_final:
            if turns:
                turns[-1] = replace(turns[-1], scores=change.scores)
            else:
                start = start.holding(start.rack, change.scores)
    last = changes[-1]
    return History(start, tuple(turns), last.scores if last.is_final else None)


def position_after(history: History, last: BoardChange) -> Position:
    """Return the position at the end of a game's history, completed from the board's last change.

    That change supplies both racks, the squares that may be misread, and whether the game is over.
    """
    position = replace(
        history.position,
        rack="",
        their_rack=last.their_rack,
        doubtful=last.doubtful,
        is_final=last.is_final,
    )
    if last.rack or last.scores:
        return position.holding(last.rack)
    return position


def _start_of(changes: Sequence[BoardChange]) -> Position:
    """Return the starting position, which the first of a board's changes holds."""
    start = changes[0].start
    assert start is not None, "a board's first change has a starting position"
    return start
