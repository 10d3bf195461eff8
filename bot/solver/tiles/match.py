"""A match: a tile game with everything known, which is the bag, both racks and every turn.

A match never changes: each turn returns a new one. It deals the tiles and refuses illegal turns,
and leaves the score and the ending to `after_turn` and `Position`. Like a board, it knows no word
list. All of its luck comes from its seed, so the seed and the turns are enough to play it again.

`Side.ME` is the player who moves first.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from bot.solver.errors import InputError
from bot.solver.tiles.board import Board, Tiles
from bot.solver.tiles.games import FULL_RACK, TileGame, in_order
from bot.solver.tiles.history import History
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import UNKNOWN_TILE, Turn, after_turn

#: Chooses a turn from what its player can see. Only the turn's `tiles` and `swap` are read.
Strategy = Callable[[Position], Turn]


@dataclass(frozen=True)
class Match:
    """A tile game between two players. Start one with `Match.deal`."""

    seed: int
    #: The players draw from opposite ends, so one's choices seldom change the other's tiles.
    bag: str
    #: The board, the score and both whole racks, with the first player as the user.
    position: Position
    history: History

    @classmethod
    def deal(cls, game: TileGame, seed: int) -> "Match":
        """Shuffle a game's tiles and deal both racks, or raise InputError if they are not known."""
        if not game.counts:
            raise InputError(f"The tiles of {game.title} are not known, so I can't deal them.")
        # Of Random's methods, only `random` gives the same numbers in every version of Python.
        luck = Random(seed)
        tiles = in_order(Counter(game.counts).elements())
        bag = "".join(sorted(tiles, key=lambda _: luck.random()))
        first, bag = _draw(bag, "", Side.ME)
        second, bag = _draw(bag, "", Side.THEM)
        board = Board(game, ("." * game.size,) * game.size)
        start = Position(board, first, (0, 0), Side.ME, their_rack=second)
        return cls(seed, bag, start, History(start))

    @property
    def mover(self) -> Side:
        """The side whose turn it is."""
        return self.position.turn or Side.ME

    @cached_property
    def is_over(self) -> bool:
        """Whether the match has ended. `position.final_scores` then has the result."""
        return self.position.is_over

    def rack_of(self, side: Side) -> str:
        """Return the tiles that a side holds."""
        return self.position.rack if side is Side.ME else self.position.their_rack

    def seen_by(self, side: Side) -> Position:
        """Return what one side knows of the match, with that side as the user."""
        position = self.position if side is Side.ME else self.position.flipped()
        return replace(position, their_rack="")

    def play(self, tiles: Tiles) -> "Match":
        """Return the match after the mover lays these tiles, or raise InputError if they can't."""
        self.position.board.word_of(tiles)
        return self._after(tiles, "")

    def swap(self, tiles: str) -> "Match":
        """Return the match after the mover swaps these tiles, or raise InputError if they can't."""
        if UNKNOWN_TILE in tiles:
            raise InputError("Say which tiles to swap.")
        self.position.board.game.check_swap(tiles, len(self.bag))
        return self._after({}, in_order(tiles.upper()))

    def pass_turn(self) -> "Match":
        """Return the match after the mover passes."""
        return self._after({}, "")

    def take(self, turn: Turn) -> "Match":
        """Return the match after the mover makes a turn's move, swap or pass."""
        if turn.tiles:
            return self.play(turn.tiles)
        return self.swap(turn.swap) if turn.swap else self.pass_turn()

    def _after(self, tiles: Tiles, swap: str) -> "Match":
        """Return the match after the mover lays `tiles`, puts back `swap`, or with neither passes.

        Their rack is refilled before any swapped tiles go into the bag. Raise InputError if the
        match is over or they lack the tiles.
        """
        if self.is_over:
            raise InputError("That game is over.")
        turn = Turn(self.mover, dict(tiles), swap, self.rack_of(self.mover))
        check_held(turn.rack, turn)
        position = after_turn(self.position, turn)
        if self.mover is Side.ME:
            rack, bag = _draw(self.bag, position.rack, Side.ME)
            position = replace(position, rack=rack)
        else:
            rack, bag = _draw(self.bag, position.their_rack, Side.THEM)
            position = replace(position, their_rack=rack)
        if swap:
            bag = _put_back(bag, swap, Random(f"{self.seed} {len(self.history.turns)}"))
        return Match(self.seed, bag, position, self.history.then(turn))


def check_held(rack: str, turn: Turn) -> None:
    """Raise InputError, naming the missing tiles, unless a rack has all that a turn uses."""
    if lacking := turn.lacking_from(rack):
        raise InputError(f"That takes {lacking}, which the rack {rack} lacks.")


def play_match(game: TileGame, seed: int, players: Sequence[Strategy]) -> Iterator[Match]:
    """Play a whole match between two strategies. Yield it as dealt, and then after each turn."""
    match, strategies = Match.deal(game, seed), dict(zip(Side, players, strict=True))
    yield match
    while not match.is_over:
        choose = strategies[match.mover]
        match = match.take(choose(match.seen_by(match.mover)))
        yield match


def _draw(bag: str, kept: str, side: Side) -> tuple[str, str]:
    """Fill up the `kept` tiles from the bag, and return the new rack and the rest of the bag.

    The two sides draw from opposite ends of the bag.
    """
    count = min(FULL_RACK - len(kept), len(bag))
    if side is Side.ME:
        return in_order(kept + bag[:count]), bag[count:]
    rest = len(bag) - count
    return in_order(kept + bag[rest:]), bag[:rest]


def _put_back(bag: str, tiles: str, luck: Random) -> str:
    """Return the bag with each of these tiles put in at a random place."""
    for tile in tiles:
        place = int(luck.random() * (len(bag) + 1))
        bag = bag[:place] + tile + bag[place:]
    return bag
