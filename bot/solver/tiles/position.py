"""A game as one player knows it: the board, their own tiles and the score.

That player is the user, whom `Side.ME` stands for. The other is the opponent.
"""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.solver.tiles.board import Board, Square, Tiles, square_name
from bot.solver.tiles.games import BLANK, FULL_RACK, tiles_used


class Side(StrEnum):
    """One of the two players: the user or their opponent."""

    ME = "me"
    THEM = "them"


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

    @property
    def lead(self) -> int | None:
        """The user's score less the opponent's, or None if the score is not known."""
        return self.scores[0] - self.scores[1] if self.scores else None

    @property
    def bag(self) -> int | None:
        """The number of tiles in the bag, or None if the game's set of tiles is not known.

        Both racks are taken to be as full as they can be.
        """
        total = sum(self.board.game.counts.values())
        return max(0, total - len(self.board.tiles) - 2 * FULL_RACK) if total else None

    @property
    def is_rack_short(self) -> bool:
        """Whether the user must hold more tiles than `rack` lists."""
        unseen = self.board.unseen(self.rack)
        has_drawn = unseen is None or unseen.total() > FULL_RACK
        return not self.rack or (len(self.rack) < FULL_RACK and has_drawn)

    @property
    def is_over(self) -> bool:
        """Whether the opponent has gone out: every tile is on the board or the user's rack."""
        return self.board.unseen(self.rack) == Counter()

    def holding(self, rack: str, scores: tuple[int, int] | None = None) -> "Position":
        """Return the position with the user holding this rack, and with these scores if given.

        It becomes the user's turn, unless it is known to be the opponent's.
        """
        return replace(self, rack=rack, scores=scores or self.scores, turn=self.turn or Side.ME)

    def mover(self, tiles: Tiles) -> Side | None:
        """Guess which side laid these tiles, or return None if there is no telling.

        It is the opponent if the user's full rack could not have supplied them, and otherwise the
        side whose turn it is.
        """
        lacked = (tiles_used(tiles.values()) - Counter(self.rack)).total()
        could_not = len(self.rack) == FULL_RACK and lacked > self.rack.count(BLANK)
        return Side.THEM if could_not else self.turn

    def after(self, tiles: Tiles, by: Side | None) -> "Position":
        """Return the position after a side lays these tiles, with the rack, score and turn updated.

        If `by` is None, the players are taken to alternate.
        """
        rack, scores, points = self.rack, self.scores, self.board.points(tiles)
        if by is not Side.THEM:
            rack = "".join((Counter(rack) - tiles_used(tiles.values())).elements())
        if scores:
            mine, theirs = scores
            if by is Side.ME:
                scores = mine + points, theirs
            elif by and self.turn:
                scores = mine, theirs + points
            else:
                scores = theirs, mine + points
        turn = {Side.ME: Side.THEM, Side.THEM: Side.ME, None: None}[by]
        doubtful = self.doubtful.difference(tiles)
        return Position(self.board.with_tiles(tiles), rack, scores, turn, doubtful)

    def corrected(self, tiles: Tiles, rack: str) -> "Position":
        """Return the position with the user's corrections to its squares and rack, and no doubts.

        If any square changes, the score is no longer known.
        """
        board = self.board.with_tiles(tiles)
        return Position(board, rack, self.scores if board == self.board else None, self.turn)

    def after_swapping(self, tiles: str) -> "Position":
        """Return the position after the user swaps these tiles, or passes if there are none."""
        kept = "".join((Counter(self.rack) - Counter(tiles)).elements())
        return replace(self, rack=kept, turn=Side.THEM)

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
        if board.tiles and board.center not in board.tiles:
            faults.append(f"No tile covers the center, {square_name(board.center)}.")
        elif apart := sorted(board.tiles.keys() - board.joined()):
            names = ", ".join(map(square_name, apart[:6]))
            if len(apart) > 6:
                names += "…"
            faults.append(f"Nothing joins {names} to the other tiles.")
        return faults


def opening(game: str) -> Position:
    """Return the position at the start of the named game: an empty board, at 0 to 0."""
    return Position(Board.empty(game), scores=(0, 0))
