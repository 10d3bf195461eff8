"""A player's board: its name and its changes, and all that is worked out from them.

A `SavedBoard` is a value. Changing one returns a draft, which `Boards.save` stores once the answer
to the player is ready. So a request that fails on the way changes nothing.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.boards.changes import (
    BoardChange,
    ChangeKind,
    board_after,
    history_of,
    in_force,
    position_after,
    starting_from,
)
from bot.solver import Board, InputError
from bot.solver.tiles.board import Tiles
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.history import History
from bot.solver.tiles.position import Position, Side, opening
from bot.solver.tiles.turns import Turn

#: A game needs far fewer. Past this many, the older half becomes the starting position.
MOST_CHANGES = 200


@dataclass(frozen=True)
class SavedBoard:
    """One of a player's games in another app."""

    player_id: int
    name: str
    changes: tuple[BoardChange, ...]
    #: It is 0 until the board is first saved.
    id: int = 0
    #: It rises each time that a change or an undo is saved, so that an old button can tell.
    revision: int = 0
    #: Whether this is a draft with a change or an undo that has not been saved.
    is_changed: bool = False
    #: When it last changed, in Unix milliseconds, if that is known.
    changed_at: int | None = None
    #: Words that were entered together, and are still to be placed.
    waiting: tuple[PlayedWord, ...] = ()

    @classmethod
    def empty(cls, player_id: int, name: str, game: str) -> "SavedBoard":
        """Return a new board with no tiles, at 0 to 0."""
        return cls(player_id, name, (starting_from(opening(game)),))

    @cached_property
    def in_force(self) -> list[BoardChange]:
        """The board's changes that still count, as no later one replaced them or began afresh."""
        return in_force(self.changes)

    @cached_property
    def board(self) -> Board:
        """The tiles on the board now."""
        return board_after(self.in_force)

    @cached_property
    def history(self) -> History:
        """The starting position and the turns since."""
        return history_of(self.in_force)

    @cached_property
    def position(self) -> Position:
        """All that is known of the game now."""
        return position_after(self.history, self.changes[-1])

    @property
    def can_undo(self) -> bool:
        """Whether the board has a change that Undo can take back."""
        return len(self.changes) > 1

    @property
    def may_show_unplayed(self) -> bool:
        """Whether the last change is a screenshot that may show tiles laid out but not yet played.

        The signs are a rack with too few tiles, and turns that could not be worked out.
        """
        last = self.changes[-1]
        return last.is_screenshot and last.has_gap and self.position.is_rack_short

    @property
    def entered_turn(self) -> Turn | None:
        """The turn in the board's last change, if the player entered it as their own, or else None.

        They may not have gone on to play it in their app.
        """
        last = self.changes[-1]
        if last.kind is ChangeKind.TURN and last.turns[0].by is Side.ME:
            return last.turns[0]
        return None

    @property
    def has_assumed_opening(self) -> bool:
        """Whether the only turn is a screenshot's first word, guessed to be the opponent's."""
        last, history = self.changes[-1], self.history
        if not last.is_screenshot or last.scores or history.start.board.tiles:
            return False
        is_theirs = [turn.by for turn in history.turns] == [Side.THEM]
        return is_theirs and not any(change.rack for change in self.changes[:-1])

    @property
    def has_open_turns(self) -> bool:
        """Whether the player may have to say which turns the last screenshot shows."""
        last = self.changes[-1]
        return last.is_screenshot and (last.has_gap or self.has_assumed_opening)

    @property
    def corrected(self) -> Tiles:
        """The squares that the player set by hand, and that are still as they set them."""
        typed = {at: tile for change in self.changes for at, tile in change.corrected.items()}
        rows = self.board.rows
        return {(r, c): tile for (r, c), tile in typed.items() if rows[r][c] == tile}

    @property
    def learned(self) -> set[str]:
        """The unlisted words that have been played on this board, and whose tiles are unchanged.

        The player's app is taken to accept them.
        """
        taught = (word for change in self.in_force for word in change.learned)
        return {word.written for word in taught if self._still_shows(word)}

    def last_turns(self) -> list[tuple[Board, Turn]]:
        """Return the turns that the last change added, each with the board as it was before."""
        history = self.history
        first = len(history.turns) - len(self.changes[-1].turns)
        indexes = range(first, len(history.turns))
        return [(history.positions[index].board, history.named_turns[index]) for index in indexes]

    def changed(self, change: BoardChange) -> "SavedBoard":
        """Return an unsaved copy of the board with one more change.

        Any typed words that were still to be placed are dropped.
        """
        changes = _trimmed((*self.changes, change))
        return replace(self, changes=changes, is_changed=True, waiting=())

    def undone(self) -> "SavedBoard":
        """Return an unsaved copy of the board without its last change, or raise InputError."""
        if not self.can_undo:
            raise InputError("There is nothing to undo on this board.")
        return replace(self, changes=self.changes[:-1], is_changed=True, waiting=())

    def with_last(self, change: BoardChange) -> "SavedBoard":
        """Return an unsaved copy of the board with `change` in place of its last change.

        Undo cannot bring back the one that is replaced.
        """
        return replace(self, changes=(*self.changes[:-1], change))

    def holding(self, rack: str, scores: tuple[int, int] | None = None) -> "SavedBoard":
        """Return an unsaved copy of the board with the player's rack set, and the score if given.

        If the game's turns have ended it, the rack is ignored and the score is taken as final.
        """
        last = self.changes[-1]
        if self.history.turns and self.history.position.is_over:
            return self.with_last(replace(last, scores=scores, is_final=True)) if scores else self
        return self.with_last(replace(last, rack=rack, scores=scores or last.scores))

    def _still_shows(self, word: PlayedWord) -> bool:
        """Return whether a word's tiles are all still on this board, at the word's square.

        Return False too if the player has lengthened it with a tile added in a correction.
        """
        if word.at is None:
            return False
        squares = word.at.squares(len(word.written) + 1)
        row, column = squares[0]
        before = (row, column - 1) if word.at.across else (row - 1, column)
        after = squares.pop()
        spelled = "".join(self.board.tiles.get(square, "") for square in squares).upper()
        added = self.corrected.keys() & self.board.tiles.keys()
        return spelled == word.written and added.isdisjoint((before, after))


def _trimmed(changes: tuple[BoardChange, ...]) -> tuple[BoardChange, ...]:
    """Return a board's changes, with the oldest folded into one position if there are too many.

    No change that is kept may replace one that has been folded.
    """
    if len(changes) <= MOST_CHANGES:
        return changes
    replacing = [index + 1 for index, change in enumerate(changes) if change.replaces]
    cut = max([MOST_CHANGES // 2, *replacing])
    folded = in_force(changes[:cut])
    position = position_after(history_of(folded), folded[-1])
    learned = tuple(word for change in folded for word in change.learned)
    return replace(starting_from(position), learned=learned), *changes[cut:]
