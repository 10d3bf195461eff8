"""Whole games played inside compiled code, for learning leaves and for timing the engine."""

from collections import Counter

import numpy as np

from bot.solver import Board
from bot.solver.engine.compiled.anagrams import AnagramIndex
from bot.solver.engine.compiled.generating import Choice, MoveSearch, generate
from bot.solver.engine.compiled.jit import copy_record, count_bits, entry
from bot.solver.engine.compiled.playing import draw, play
from bot.solver.engine.compiled.rules import Rules, rules_of
from bot.solver.engine.compiled.state import MatchState
from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.encoding import CELL_SHIFT, rack_codes
from bot.solver.engine.leaves import MIDGAME, Leaves
from bot.solver.engine.situation import Situation
from bot.solver.tiles.games import FULL_RACK, TileGame

_ROOM_FOR_TURNS = 64


class SelfPlayTurn(Struct):
    """One turn of a self-played game, as its player saw it."""

    in_bag: int = field(np.int8)
    laid: int = field(np.int8)
    kept: int = field(np.int8)
    kept_points: int = field(np.int8)
    leave_value: float = field(np.float32)
    #: The value of the leave that the opponent last kept.
    other_value: float = field(np.float32)
    #: What the player gained from the end of this turn to the end of the game.
    future: int = field(np.int16)
    state: MatchState = field(MatchState.dtype)


class SelfPlay:
    """Plays games in which both sides always take the choice with the highest equity."""

    def __init__(self, index: AnagramIndex, game: TileGame, leaves: Leaves) -> None:
        """Set up an empty board, the game's tiles, and the working memory that each game reuses."""
        self._index, self._rules = index, rules_of(game, leaves)
        self._search, self._best = MoveSearch.new(), np.zeros(1, Choice.dtype)
        self._search.best_only = True
        self._start = Situation(index, Board.empty(game.name), "").state
        self._state, self._turns = MatchState.new(), np.zeros(_ROOM_FOR_TURNS, SelfPlayTurn.dtype)
        #: The codes of all of the game's tiles.
        self.tiles = np.array(rack_codes("".join(Counter(game.counts).elements())), np.int8)

    def play(self, random: np.random.Generator) -> Array:
        """Play one game from a shuffled bag and return its turns, which the next overwrites."""
        bag = random.permutation(self.tiles)
        count = _play_game(
            self._index,
            self._rules,
            self._search,
            self._best,
            self._start,
            self._state,
            bag,
            self._turns,
        )
        return self._turns[:count]

    def best_equities(self, turns: Array, racks: Array) -> Array:
        """Return the equity of the best choice for each sorted rack, on each turn's board.

        `racks` and the result are both indexed by turn and then by rack.
        """
        equities = np.zeros(racks.shape[:2])
        _try_racks(
            self._index, self._rules, self._search, self._best, turns, self._state, racks, equities
        )
        return equities


@entry
def _play_game(
    index: AnagramIndex,
    rules: Rules,
    search: MoveSearch,
    best: Array,
    start: MatchState,
    state: MatchState,
    bag: Array,
    turns: Array,
) -> int:
    """Play a whole game from `start` with this order of the bag, and return its number of turns.

    Each turn is written to `turns`. `state` and `best` are working memory.
    """
    copy_record(state, start)
    state.in_bag = len(bag)
    for place in range(len(bag)):
        state.bag[place] = bag[place]
    for player in range(2):
        draw(state, player)
    count = 0
    while not state.over and count < len(turns):
        generate(index, rules, state, search, best)
        turn, chosen = turns[count], best[0]
        kept = search.subsets.whole ^ chosen.subset
        copy_record(turn.state, state)
        turn.in_bag, turn.kept = state.in_bag, count_bits(kept)
        turn.laid = count_bits(chosen.subset) if chosen.move >> CELL_SHIFT else 0
        turn.kept_points = search.subsets.points[kept]
        turn.leave_value = search.subsets.values[kept]
        turn.other_value = turns[count - 1].leave_value if count else 0
        play(index, rules, state, chosen.move, chosen.points)
        turn.future = state.margin
        count += 1
    for number in range(count):
        gain = state.margin - turns[number].future  # for player 0, who has the even turns
        turns[number].future = -gain if number % 2 else gain
    return count


@entry
def _try_racks(
    index: AnagramIndex,
    rules: Rules,
    search: MoveSearch,
    best: Array,
    turns: Array,
    state: MatchState,
    racks: Array,
    equities: Array,
) -> None:
    """Fill `equities[turn, rack]` with that rack's best equity on that turn's board.

    The bag is taken to be well filled. `state` and `best` are working memory.
    """
    for turn in range(len(racks)):
        copy_record(state, turns[turn].state)
        state.in_bag = MIDGAME
        for rack in range(racks.shape[1]):
            for place in range(FULL_RACK):
                state.racks[state.mover, place] = racks[turn, rack, place]
            generate(index, rules, state, search, best)
            equities[turn, rack] = best[0].equity
