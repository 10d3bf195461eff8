"""The bridge from Python to the compiled code: a board and a rack, as the structs that it reads."""

import threading
from collections import Counter
from collections.abc import Collection

import numpy as np

from bot.solver.engine.compiled.anagrams import AnagramIndex, amended, build_index
from bot.solver.engine.compiled.generating import MOST_WANTED, Choice, MoveSearch, generate
from bot.solver.engine.compiled.rules import rules_of
from bot.solver.engine.compiled.state import MatchState, set_up
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.encoding import rack_codes, tiles_of
from bot.solver.engine.leaves import MIDGAME, Leaves, leaves_of
from bot.solver.errors import InputError
from bot.solver.tiles.board import Board
from bot.solver.tiles.games import BLANK, FULL_RACK
from bot.solver.tiles.position import Position
from bot.solver.words.lexicon import Lexicon

_USUAL_MOVES = 1 << 16


class _Scratch(threading.local):
    """Working memory, which each thread keeps from one search to the next."""

    def __init__(self) -> None:
        """Allocate this thread's MoveSearch, and room for the choices of a usual position."""
        self.search = MoveSearch.new()
        self.choices = np.empty(_USUAL_MOVES, Choice.dtype)


_scratch = _Scratch()


def index_of(
    words: Lexicon, without: Collection[str] = (), also: Collection[str] = ()
) -> AnagramIndex:
    """Return a list's anagram index, with the words in `also` added and those `without` removed.

    The list's own index is built on first use and then kept.
    """
    return amended(words.index(build_index), without, also)


class Situation:
    """A board and a rack, ready to be searched, with player 0 holding the rack and to move.

    The bag and the opponent's rack are empty until `count_tiles` is called.
    """

    def __init__(
        self, index: AnagramIndex, board: Board, rack: str, leaves: Leaves | None = None
    ) -> None:
        """Encode a board and a rack, and work out which letters each empty square allows.

        `leaves` are the values of keeping tiles, by default those that are bundled for the game.
        """
        self.index, self.board, self.rack = index, board, rack
        self.leaves = leaves or leaves_of(board.game)
        self.rules = rules_of(board.game, self.leaves)
        self.state = MatchState.new()
        self.search = _scratch.search
        #: The codes of the unseen tiles. There are none if the game's tiles are not known.
        self.unseen: list[int] = []
        #: The codes of those among them that the opponent is known to hold.
        self.known: list[int] = []
        #: Whether the board and the rack have no more of any tile than the game does.
        self.counts_add_up = True
        #: Whether the bag is empty and the rack lacks a tile, which would pass for the other's.
        self.are_racks_mixed = False
        squares = np.frombuffer("".join(board.rows).encode(), np.int8)
        if len(squares) != board.game.size**2:  # compiled code would write past its arrays
            raise InputError(f"That is not a board of {board.game.title}, with the letters A to Z.")
        tiles = np.array(rack_codes(rack), np.int8)
        set_up(index, self.rules, self.state, squares, board.game.size, tiles)

    @classmethod
    def of(
        cls, index: AnagramIndex, position: Position, leaves: Leaves | None = None
    ) -> "Situation":
        """Encode all that the user knows of a position, with the unseen tiles counted."""
        situation = cls(index, position.board, position.rack, leaves)
        situation.count_tiles()
        situation.are_racks_mixed = position.bag == 0 and position.is_rack_short
        state = situation.state
        # At 0 to 0 a run can outgrow the limit, and one more turn is then like any other.
        state.scoreless = min(position.scoreless, position.board.game.ending.scoreless_turns)
        if position.late_turns and state.turns_left:
            state.turns_left = position.board.game.ending.last_turns - position.late_turns
        if position.their_rack:
            known = Counter(rack_codes(position.their_rack)) & Counter(situation.unseen)
            situation.known = list(known.elements())
        return situation

    def count_tiles(self) -> None:
        """Work out the unseen tiles, how full the bag is and, if it is empty, the other rack.

        If the game's set of tiles is not known, a full rack is taken to mean a well-filled bag.
        """
        state = self.state
        if not self.board.game.counts:
            state.in_bag = MIDGAME if len(self.rack) == FULL_RACK else 0
            return
        unseen = self.board.unseen_tiles(self.rack)
        surplus = self.board.tile_count + len(self.rack) + len(unseen) - self.board.game.tile_count
        self.counts_add_up = surplus == 0
        # A tile too many, such as a second Z, can only be a blank that nobody marked.
        self.unseen = rack_codes(unseen.replace(BLANK, "", surplus))
        state.in_bag = max(len(self.unseen) - FULL_RACK, 0)
        if len(self.unseen) <= FULL_RACK:
            state.racks[1, : len(self.unseen)] = self.unseen
            state.held[1] = len(self.unseen)
            # Only the player who emptied the bag can be short of tiles, and that player goes last.
            is_last = len(self.rack) < FULL_RACK
            state.turns_left = 1 if is_last else self.board.game.ending.last_turns

    @property
    def hidden(self) -> list[int]:
        """The codes of the unseen tiles, less any that the opponent is known to hold."""
        if not self.known:
            return self.unseen
        return list((Counter(self.unseen) - Counter(self.known)).elements())

    def shuffles(self, count: int, random: np.random.Generator) -> Array:
        """Return random orders of the unseen tiles, one to a row, with the opponent's rack last."""
        hidden = random.permuted(np.tile(np.array(self.hidden, np.int8), (count, 1)), axis=1)
        return np.hstack((hidden, np.tile(np.array(self.known, np.int8), (count, 1))))

    @property
    def opponent_rack(self) -> str:
        """The unseen tiles as text. Once the bag is empty, they are the opponent's rack."""
        return "".join(map(tiles_of, self.unseen))

    def choices(self, *, best_only: bool = False, wanted: int = 0) -> Array:
        """Generate the pass and then every swap and legal move, as an array of `Choice` structs.

        With `best_only`, the array has only the choice whose points plus the value of its kept
        tiles are highest. With `wanted`, it has the pass and only so many of the best, with any
        that tie with them. The thread's next search overwrites the array, so copy it to keep it.
        """
        if not 0 <= wanted <= MOST_WANTED:  # compiled code would write past its array
            raise ValueError(f"At most {MOST_WANTED} choices can be wanted, not {wanted}.")
        # A result may be completed later by another thread, which must not use `self.search`.
        search, choices = _scratch.search, _scratch.choices
        search.best_only, search.wanted = best_only, wanted
        try:
            count = generate(self.index, self.rules, self.state, search, choices)
            if count > len(choices):
                choices = np.empty(count, Choice.dtype)
                count = generate(self.index, self.rules, self.state, search, choices)
        finally:
            search.wanted = 0  # playouts and the endgame share the struct, and never set this
        return choices[:count]
