"""What the bot may know of a match when it is to move.

A level is handed a `Sight` and never the match, so it cannot learn the player's rack, the tiles
that they swapped, or the order of the bag.
"""

from dataclasses import dataclass, replace

from bot.solver.tiles.history import History
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import UNKNOWN_TILE, Turn


@dataclass(frozen=True)
class Sight:
    """The position and the turns so far, as the player to move saw them. They are `Side.ME`."""

    position: Position
    history: History

    @classmethod
    def of(cls, match: Match) -> "Sight":
        """Return what the player to move knows of a match."""
        history = match.history if match.mover is Side.ME else match.history.flipped()
        turns = tuple(turn if turn.by is Side.ME else _as_watched(turn) for turn in history.turns)
        start = replace(history.start, their_rack="")
        return cls(match.seen_by(match.mover), History(start, turns))


def _as_watched(turn: Turn) -> Turn:
    """Return a turn as the other player saw it: with no rack, and only the size of a swap."""
    return Turn(turn.by, turn.tiles, UNKNOWN_TILE * len(turn.swap))
