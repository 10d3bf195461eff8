"""A server's daily position, the tries at it, and the rules by which a try counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.daily.days import PositionDay
from bot.play.daily.dealing import Deal
from bot.solver import InputError
from bot.solver.tiles.board import Start, Tiles
from bot.solver.tiles.match import check_held
from bot.solver.tiles.turns import Turn

MOST_TRIES = 3


@dataclass(frozen=True)
class PositionMessage:
    """Where a position's public message is, or is to be posted."""

    server_id: int
    channel_id: int
    #: It was posted after this Discord id, so a lost copy is looked for from there.
    after_id: int
    #: Whether it leaves out the board, so as not to push the daily Bee off a phone's screen.
    is_brief: bool = False
    id: int | None = None


@dataclass(frozen=True)
class DailyPosition:
    """One server's position for one day. Its deal is a secret until the day has closed."""

    id: int
    server_id: int
    day: PositionDay
    deal: Deal
    #: Whether its closing has been stored, after which its message shows the answer.
    is_revealed: bool
    #: Whether it has been posted with the daily Bee.
    was_announced: bool
    message: PositionMessage | None
    version: int
    shown_version: int

    @property
    def is_stale(self) -> bool:
        """Whether the position has changed since its public message was drawn."""
        return self.shown_version < self.version

    def is_open(self, now: int) -> bool:
        """Say whether this /puzzle still takes moves: it has not closed, nor shown its answer."""
        return self.day.is_open(now) and not self.is_revealed


@dataclass(frozen=True)
class PositionTry:
    """One legal move that a player has spent a try on."""

    at: str
    word: str
    points: int


@dataclass(frozen=True)
class Attempt:
    """One player's tries at one position, in order."""

    position: DailyPosition
    tries: Sequence[PositionTry]

    @property
    def is_solved(self) -> bool:
        """Whether one of the player's tries scored as much as the position's top-scoring move."""
        return any(made.points == self.position.deal.best.points for made in self.tries)

    @property
    def tries_left(self) -> int:
        """How many more tries the player may make while the day lasts."""
        return 0 if self.is_solved else MOST_TRIES - len(self.tries)

    def share_of(self, made: PositionTry) -> int:
        """Return a try's points as a percentage of the top possible score, rounded down."""
        return 100 * made.points // self.position.deal.best.points

    def has_tried(self, at: str, word: str) -> bool:
        """Say whether the player has already tried the move that plays `word` at the square `at`.

        An illegal move raises InputError.
        """
        return legal_try(self.position.deal, at, word) in self.tries

    def can_try(self, now: int) -> bool:
        """Say whether this /puzzle is still open, and the player has a try left at it."""
        return self.position.is_open(now) and self.tries_left > 0

    def check_can_try(self, now: int) -> None:
        """Raise InputError if this /puzzle has closed, or if the player has no try left at it."""
        if not self.position.is_open(now):
            raise InputError("That position has closed. Run /puzzle for today's.")
        if self.is_solved:
            raise InputError("You have solved this one.")
        if not self.tries_left:
            raise InputError("You have used your three tries.")


@dataclass(frozen=True)
class Entrant:
    """A player who has tried a position, with no word of what they tried."""

    name: str
    tries: int
    has_solved: bool
    #: The days in a row that they have solved, up to this one.
    streak: int


@dataclass(frozen=True)
class PositionRecord:
    """How a player has done at one server's positions."""

    tried: int
    solved: int
    streak: int
    longest_streak: int


def legal_try(deal: Deal, at: str, word: str) -> PositionTry:
    """Score `word` at the square `at` on a /puzzle board, or raise InputError if it is illegal.

    Its words must be among those stored with the deal. One tile that makes two words can be named
    by either, and gives the same try.
    """
    board = deal.board
    tiles: Tiles = board.new_tiles(Start.parse(at), word.upper())
    check_held(deal.rack, Turn(None, tiles))
    if not deal.playable.issuperset(board.words_made(tiles)):
        raise InputError("That makes a word which is not in the word list.")
    start, whole = board.word_of(tiles)
    return PositionTry(str(start), whole, board.points(tiles))
