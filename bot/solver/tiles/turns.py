"""A turn, and what it does to a position.

`after_turn` is the only place where a turn changes the score, the racks and whose turn it is. It
works with whatever is known, so it serves both a match and a game that is followed from outside.
"""

from dataclasses import dataclass, field, replace

from bot.solver.errors import InputError
from bot.solver.tiles.board import Board, Tiles
from bot.solver.tiles.games import BLANK, FULL_RACK, leave_of
from bot.solver.tiles.position import Position, SeenTurn, Side

#: Stands in a swap for each tile that is not known. One alone may stand for any number of them.
UNKNOWN_TILE = "_"


@dataclass(frozen=True)
class Turn:
    """A move that lays `tiles`, a swap that puts `swap` back, or with neither a pass."""

    #: Who took the turn, or None if nobody said.
    by: Side | None
    tiles: Tiles = field(default_factory=dict, hash=False)
    swap: str = ""
    #: The tiles that its player is known to have held before it.
    rack: str = ""
    #: Its points as a record gives them. With None, they are worked out from the board.
    points: int | None = None
    #: The position's scores after it, if somebody gave them. They overrule the sum of the points.
    scores: tuple[int, int] | None = None
    #: Whether this stands for any number of turns, of which only the changed squares are known.
    #: `by` is then whoever took the last of them.
    is_gap: bool = False
    #: The tiles of a play that was challenged off, which leaves this turn a pass.
    withdrawn: Tiles = field(default_factory=dict, hash=False)

    @property
    def next_after_gap(self) -> Side | None:
        """The side to move next, if this stands for a run of turns that were not seen one by one.

        If nobody said who took the last of them, it is the user if they gave the score, and else
        None.
        """
        if self.by:
            return self.by.other
        return Side.ME if self.scores else None

    @property
    def used(self) -> str:
        """The tiles that the turn takes from a rack, with `?` for each blank."""
        return (
            "".join(BLANK if tile.islower() else tile for tile in self.tiles.values()) + self.swap
        )

    def lacking_from(self, rack: str) -> str:
        """Return, in order, the tiles that the turn uses and a rack does not have."""
        return leave_of(self.used.replace(UNKNOWN_TILE, ""), rack)

    def points_on(self, board: Board) -> int:
        """Return the points that the turn scores, given the board as it was before the turn."""
        return board.points(self.tiles) if self.points is None else self.points

    def flipped(self) -> "Turn":
        """Return the same turn with the opponent as the user."""
        by = Side.THEM if self.is_gap and self.next_after_gap is Side.ME else self.by
        if by is None:
            return self
        scores = (self.scores[1], self.scores[0]) if self.scores else None
        return replace(self, by=by.other, scores=scores)


def after_turn(position: Position, turn: Turn) -> Position:
    """Return the position after a turn. Whether the turn was legal is not checked.

    A turn that names no player goes to the side whose turn it is. Each player is then known to hold
    the tiles that they kept, but not those that they drew.
    """
    board = position.board.with_tiles(turn.tiles) if turn.tiles else position.board
    doubtful = position.doubtful.difference(turn.tiles)
    if turn.is_gap:
        return Position(board, scores=turn.scores, turn=turn.next_after_gap, doubtful=doubtful)
    by, points = turn.by or position.turn, turn.points_on(position.board)
    if by is Side.THEM:
        if turn.rack not in ("", position.their_rack):
            position = replace(position, their_rack=turn.rack)
        mine, theirs = position.rack, _kept(position.their_rack, turn)
    else:
        if turn.rack not in ("", position.rack):
            position = replace(position, rack=turn.rack)
        mine, theirs = _kept(position.rack, turn), position.their_rack
    return Position(
        board,
        rack=mine,
        scores=turn.scores or _scores_after(position, by, points),
        turn=by.other if by else None,
        doubtful=doubtful,
        their_rack=theirs,
        scoreless=0 if points else position.scoreless + 1,
        held=_held_after(position, by, len(turn.tiles)),
        late_turns=position.turns_with_no_bag + 1 if position.bag == 0 else 0,
        last_turn=_as_seen(turn, by),
    )


def their_turn(board: Board, before: Board | None, swapped: int) -> SeenTurn | None:
    """Work out the opponent's last turn from the board `before` it, or how many they `swapped`.

    With neither it is None. If no one turn fits what is given, InputError is raised.
    """
    if not 0 <= swapped <= FULL_RACK:
        raise InputError(f"A swap has 1 to {FULL_RACK} tiles, not {swapped}.")
    if before is None:
        return SeenTurn(Side.THEM, swapped=swapped) if swapped else None
    tiles = dict(board.tiles.items() - before.tiles.items())
    if not before.tiles.items() <= board.tiles.items():
        raise InputError("The board before their turn has tiles that the board now lacks.")
    if tiles and swapped:
        raise InputError("One turn can't both lay tiles and swap them.")
    if tiles:
        before.word_of(tiles)
    return SeenTurn(Side.THEM, frozenset(tiles), swapped)


def _as_seen(turn: Turn, by: Side | None) -> SeenTurn | None:
    """Return what both players see of a turn, or None if that would say nothing true of its rack.

    That is so for a swap whose size may not be known, and for a play that was challenged off.
    """
    if turn.swap == UNKNOWN_TILE or turn.withdrawn:
        return None
    return SeenTurn(by, frozenset(turn.tiles), len(turn.swap))


def _kept(rack: str, turn: Turn) -> str:
    """Return the tiles of a rack that its player is sure to have kept through a turn."""
    if UNKNOWN_TILE in turn.swap:
        return ""
    if not turn.tiles and not turn.swap:
        return rack
    return leave_of(rack, turn.used)


def _scores_after(position: Position, by: Side | None, points: int) -> tuple[int, int] | None:
    """Return a position's scores with a turn's points added, or None if they are not known.

    While nobody knows whose turn it is, the first score is that of the player to move.
    """
    if position.scores is None:
        return None
    first, second = position.scores
    if by is Side.ME:
        return first + points, second
    if position.turn is None:
        return second, first + points
    return first, second + points


def _held_after(position: Position, by: Side | None, laid: int) -> int | None:
    """Return how many tiles the user holds after a side lays some and draws.

    It is None while the bag still has tiles, and if the number cannot be told.
    """
    sizes, bag = position.rack_sizes, position.bag
    if sizes is None or bag is None or by is None or laid < bag:
        return None
    mine, theirs = sizes
    if by is Side.THEM:
        return mine if laid <= theirs else None
    return mine - laid + bag if laid <= mine else None
