"""A game as one player knows it: the board, their own tiles, the score and whether it is over.

That player is the user, whom `Side.ME` stands for. The other is the opponent.
"""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.solver.tiles.board import Board, Square, Tiles, square_name
from bot.solver.tiles.games import BLANK, FULL_RACK, in_order, tiles_used


class Side(StrEnum):
    """One of the two players: the user or their opponent."""

    ME = "me"
    THEM = "them"

    @property
    def other(self) -> "Side":
        """The side that plays against this one."""
        return Side.THEM if self is Side.ME else Side.ME


class EndCause(StrEnum):
    """Why a tile game is over."""

    WENT_OUT = "went out"
    SCORELESS = "scoreless turns"
    #: The players have had the turns that the game allows once its bag is empty.
    LAST_TURNS = "last turns"
    #: A record or a player says so, as after a resignation.
    DECLARED = "declared"


@dataclass(frozen=True)
class SeenTurn:
    """What both players see of a turn: the squares that it filled, or how many tiles it swapped.

    With neither, it was a pass.
    """

    #: Who took the turn, or None if nobody said.
    by: Side | None
    squares: frozenset[Square] = frozenset()
    swapped: int = 0

    def flipped(self) -> "SeenTurn":
        """Return the same turn with the opponent as the user."""
        return replace(self, by=self.by.other) if self.by else self


@dataclass(frozen=True)
class Position:
    """What the user knows of a game. Whatever they do not know is empty or None."""

    board: Board
    #: The tiles that the user is known to hold. After their move, these are the ones they kept.
    rack: str = ""
    #: The user's score, then the opponent's. While `turn` is None, the first is the next player's.
    scores: tuple[int, int] | None = None
    turn: Side | None = None
    #: The squares that may have been misread.
    doubtful: frozenset[Square] = frozenset()
    #: The tiles that the opponent is known to hold.
    their_rack: str = ""
    #: How many turns in a row have scored nothing.
    scoreless: int = 0
    #: How many tiles the user holds with the bag empty, if the turns so far show it.
    held: int | None = None
    #: How many turns are known to have been taken with the bag empty.
    late_turns: int = 0
    #: Whether the game is known to be over, with the leftover tiles counted in `scores` already.
    is_final: bool = False
    #: The turn that led here. It says something about the tiles that its player kept.
    last_turn: SeenTurn | None = None

    @property
    def lead(self) -> int | None:
        """The user's score less the opponent's, or None if the score is not known."""
        return self.scores[0] - self.scores[1] if self.scores else None

    @property
    def bag(self) -> int | None:
        """The number of tiles in the bag, or None if the game's set of tiles is not known.

        Both racks are taken to be as full as they can be.
        """
        total = self.board.game.tile_count
        return max(0, total - self.board.tile_count - 2 * FULL_RACK) if total else None

    @property
    def is_rack_short(self) -> bool:
        """Whether the user must hold more tiles than `rack` lists."""
        if self.held is not None:
            return len(self.rack) < self.held
        unseen = self.board.unseen(self.rack)
        has_drawn = unseen is None or unseen.total() > FULL_RACK
        return not self.rack or (len(self.rack) < FULL_RACK and has_drawn)

    @property
    def rack_sizes(self) -> tuple[int, int] | None:
        """How many tiles the user and the opponent hold, or None if there is no telling."""
        if not self.board.game.counts:
            return None
        off_board = self.board.game.tile_count - self.board.tile_count
        if off_board >= 2 * FULL_RACK:
            return FULL_RACK, FULL_RACK
        if self.held is not None:
            return self.held, max(0, off_board - self.held)
        unseen = self.board.unseen(self.rack) or Counter()
        is_whole = bool(self.rack) or unseen == Counter(self.their_rack)
        if is_whole and unseen.total() <= FULL_RACK:
            return len(self.rack), unseen.total()
        return None

    @property
    def racks(self) -> tuple[str, str]:
        """The known tiles of the user and the opponent.

        With the bag empty, one whole rack gives the other away.
        """
        sizes, mine, theirs = self.rack_sizes, self.rack, self.their_rack
        if self.bag == 0 and sizes:
            if len(mine) == sizes[0]:
                return mine, self._unseen_beside(mine)
            if len(theirs) == sizes[1]:
                return self._unseen_beside(theirs), theirs
        return mine, theirs

    @property
    def turns_with_no_bag(self) -> int:
        """How many turns have been taken since the bag was emptied, at the least.

        The player who is next after it empties has a full rack. So if the player to move is short
        of tiles, a turn has gone by.
        """
        sizes = self.rack_sizes
        is_short = sizes is not None and sizes[1 if self.turn is Side.THEM else 0] < FULL_RACK
        return max(self.late_turns, 1) if is_short else self.late_turns

    @property
    def end_cause(self) -> EndCause | None:
        """Why the game is over, or None if it goes on as far as is known."""
        rules = self.board.game.ending
        if rules.last_turns:
            if self.turns_with_no_bag >= rules.last_turns:
                return EndCause.LAST_TURNS
        elif 0 in (self.rack_sizes or ()):
            return EndCause.WENT_OUT
        if self.is_ended_by_run(self.scoreless):
            return EndCause.SCORELESS
        return EndCause.DECLARED if self.is_final else None

    @property
    def is_over(self) -> bool:
        """Whether the game is known to have ended."""
        return self.end_cause is not None

    @property
    def final_scores(self) -> tuple[int, int] | None:
        """The user's and the opponent's scores at the end, with the leftover tiles counted.

        It is None if the game goes on, or if the score or a rack that counts is not known.
        """
        cause, game = self.end_cause, self.board.game
        if cause is None or self.scores is None:
            return None
        if self.is_final:
            return self.scores
        (mine, theirs), racks = self.scores, self.racks
        my_tiles, their_tiles = (sum(map(game.value, rack)) for rack in racks)
        if cause is EndCause.WENT_OUT:
            moved = (their_tiles - my_tiles) * game.ending.out_times // 2
            return mine + moved, theirs - moved
        times = game.ending.stuck_times if cause is EndCause.SCORELESS else 0
        if times and tuple(map(len, racks)) != self.rack_sizes:
            return None
        return mine - times * my_tiles, theirs - times * their_tiles

    @property
    def is_unreachable(self) -> bool:
        """Whether no game could reach this board, whatever the racks are. `faults` says why."""
        return bool(Position(self.board).faults())

    @property
    def impossible_tiles(self) -> str:
        """Those of the opponent's known tiles that the board and the user's rack rule out."""
        unseen = self.board.unseen(self.rack)
        return "" if unseen is None else in_order((Counter(self.their_rack) - unseen).elements())

    def is_ended_by_run(self, scoreless: int) -> bool:
        """Return whether this many scoreless turns in a row would end the game on this board."""
        rules = self.board.game.ending
        if scoreless < rules.scoreless_turns:
            return False
        # Only blanks score nothing, so the board shows whether it is still 0 to 0.
        return not rules.goes_on_at_zero or any(map(str.isupper, self.board.tiles.values()))

    def flipped(self) -> "Position":
        """Return the same position with the opponent as the user."""
        sizes, scores = self.rack_sizes, self.scores
        if scores and self.turn:
            scores = scores[1], scores[0]
        return replace(
            self,
            rack=self.their_rack,
            their_rack=self.rack,
            scores=scores,
            turn=self.turn.other if self.turn else None,
            held=sizes[1] if sizes and self.bag == 0 else None,
            last_turn=self.last_turn.flipped() if self.last_turn else None,
        )

    def holding(self, rack: str, scores: tuple[int, int] | None = None) -> "Position":
        """Return the position with the user holding this rack, and with these scores if given.

        It becomes the user's turn, unless it is known to be the opponent's. A rack with more tiles
        than the turns so far allow is believed.
        """
        held = self.held if len(rack) <= (self.held or 0) else None
        turn = self.turn or Side.ME
        return replace(self, rack=rack, scores=scores or self.scores, turn=turn, held=held)

    def mover(self, tiles: Tiles) -> Side | None:
        """Guess which side laid these tiles, or return None if there is no telling.

        It is the opponent if the user's full rack could not have supplied them, and otherwise the
        side whose turn it is.
        """
        lacked = (tiles_used(tiles.values()) - Counter(self.rack)).total()
        could_not = len(self.rack) == FULL_RACK and lacked > self.rack.count(BLANK)
        return Side.THEM if could_not else self.turn

    def faults(self) -> list[str]:
        """Return a sentence for each reason why no real game could reach this position.

        The reasons are too many of some tile, an empty center, and tiles that are not connected.
        """
        board, game = self.board, self.board.game
        seen = tiles_used(board.tiles.values()) + Counter(self.rack)
        excess = [
            f"{seen[tile]} {'blanks' if tile == BLANK else f'of {tile}'}, and {game.title} has "
            f"{game.counts[tile]}"
            for tile in sorted(seen - Counter(game.counts) if game.counts else ())
        ]
        holder = "The board and rack have" if self.rack else "The board has"
        faults = [f"{holder} {too_many}." for too_many in excess[:3]]
        if impossible := self.impossible_tiles:
            faults.append(f"They can't hold {impossible}: the board and your rack leave too few.")
        if board.tiles and board.center not in board.tiles:
            faults.append(f"No tile covers the center, {square_name(board.center)}.")
        elif apart := sorted(board.tiles.keys() - board.joined()):
            names = ", ".join(map(square_name, apart[:6]))
            if len(apart) > 6:
                names += "…"
            faults.append(f"Nothing joins {names} to the other tiles.")
        return faults

    def _unseen_beside(self, rack: str) -> str:
        """Return, in order, the tiles that are neither on the board nor on this rack."""
        return in_order((self.board.unseen(rack) or Counter()).elements())


def opening(game: str) -> Position:
    """Return the position at the start of the named game: an empty board, at 0 to 0."""
    return Position(Board.empty(game), scores=(0, 0))
