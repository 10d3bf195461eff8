"""A tile game as a starting position and the turns since, with whatever is known of each.

Only those facts are kept. The score, whose turn it is and the ending are worked out from them.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import Turn, after_turn


@dataclass(frozen=True)
class History:
    """The turns that were taken from a starting position, in order."""

    start: Position
    turns: tuple[Turn, ...] = ()
    #: The user's and the opponent's scores at the end, if a record or a player gave them.
    final_scores: tuple[int, int] | None = None

    @cached_property
    def named_turns(self) -> tuple[Turn, ...]:
        """The turns, with each missing player filled in wherever taking turns shows who it was.

        The turn before is asked first, and then the turn after. Nothing is inferred across a gap,
        which stands for an unknown number of turns.
        """
        named, expected = [], self.start.turn
        for turn in self.turns:
            if turn.is_gap:
                named.append(turn)
                expected = turn.next_after_gap
            else:
                by = turn.by or expected
                named.append(replace(turn, by=by))
                expected = by.other if by else None
        for index in reversed(range(len(named) - 1)):
            turn, following = named[index : index + 2]
            if turn.by is None and following.by and not (turn.is_gap or following.is_gap):
                named[index] = replace(turn, by=following.by.other)
        return tuple(named)

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        """The starting position, and then the position after each turn."""
        return tuple(accumulate(self.named_turns, after_turn, initial=self.start))

    @property
    def position(self) -> Position:
        """The position now."""
        last = self.positions[-1]
        if self.final_scores is None:
            return last
        return replace(last, scores=self.final_scores, turn=last.turn or Side.ME, is_final=True)

    def faced(self, index: int) -> Position:
        """Return what the player of `turns[index]` knew before it, with that player as the user.

        The other player's tiles are left out.
        """
        turn, before = self.named_turns[index], self.positions[:-1][index]
        if turn.by is Side.THEM:
            before = before.flipped()
        rack = turn.rack or before.racks[0]
        return replace(before.holding(rack), turn=Side.ME, their_rack="")

    def then(self, turn: Turn) -> "History":
        """Return the history with one more turn."""
        return History(self.start, (*self.turns, turn))

    def flipped(self) -> "History":
        """Return the same history with the opponent as the user."""
        turns = tuple(turn.flipped() for turn in self.named_turns)
        final = (self.final_scores[1], self.final_scores[0]) if self.final_scores else None
        return History(self.start.flipped(), turns, final)
