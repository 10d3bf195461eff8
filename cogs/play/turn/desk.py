"""A desk: one player's private view of a table, which is the board with their own rack."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.play.model import Table, side_of_turn
from bot.solver import InputError
from bot.solver.tiles.board import Start
from bot.solver.tiles.position import Position, Side


@dataclass(frozen=True)
class Desk:
    """A table as one of its players sees it."""

    table: Table
    player_id: int
    side: Side
    #: The player's tiles as they last shuffled them. It lapses once they hold other tiles.
    order: str = ""

    @cached_property
    def position(self) -> Position:
        """All that the player knows of the match, with their rack in the order that they chose."""
        seen = self.table.match.seen_by(self.side)
        return replace(seen, rack=self.order) if sorted(self.order) == sorted(seen.rack) else seen

    @property
    def is_to_move(self) -> bool:
        """Whether it is this player's turn."""
        return self.table.is_running and self.table.mover is self.side

    @property
    def can_swap(self) -> bool:
        """Whether the bag has enough tiles for a swap."""
        return len(self.table.match.bag) >= self.table.rules.bag_to_swap

    def has_taken(self, turn_number: int, at: str, letters: str) -> bool:
        """Return whether this player has already taken this very turn, as after a double tap.

        The turn is the word `letters` at the square `at`, or with no square a swap of `letters`, or
        with neither a pass.
        """
        if turn_number not in range(self.table.turn_number):
            return False
        turn = self.table.turns[turn_number]
        is_theirs = side_of_turn(turn_number) is self.side
        # A move of one tile makes two words, and is stored under only one of them.
        if at and turn.tiles:
            laid = dict(zip(Start.parse(at).squares(len(letters)), letters, strict=True))
            return is_theirs and turn.tiles.items() <= laid.items()
        return is_theirs and not (at or turn.tiles) and turn.swap == letters

    def check_turn(self, turn_number: int) -> None:
        """Raise InputError, saying why, unless the player may take the turn with this number."""
        self.table.check_running()
        if turn_number != self.table.turn_number:
            raise InputError("That was for an earlier turn, so it did nothing.")
        self.table.check_turn(self.player_id, turn_number)
