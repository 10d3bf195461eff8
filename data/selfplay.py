"""Whole games played inside compiled code, for learning leaves and for timing the engine."""

from collections import Counter

import numpy as np

from bot.solver import Board
from bot.solver.engine.compiled.anagrams import Anagrams
from bot.solver.engine.compiled.generating import Found, Search, generate
from bot.solver.engine.compiled.jit import copy_record, count_bits, entry
from bot.solver.engine.compiled.playing import draw, play
from bot.solver.engine.compiled.position import Position
from bot.solver.engine.compiled.records import Array, Record, field
from bot.solver.engine.compiled.rules import Rules, rules_of
from bot.solver.engine.encoding import CELL_SHIFT, rack_codes
from bot.solver.engine.leaves import MIDGAME, Leaves
from bot.solver.engine.situation import Situation
from bot.solver.tiles.games import FULL_RACK, TileGame

_ROOM_FOR_TURNS = 64


class Turn(Record):
    """One turn of a game, as its player saw it."""

    in_bag: int = field(np.int8)
    laid: int = field(np.int8)
    kept: int = field(np.int8)
    kept_points: int = field(np.int8)
    leave_value: float = field(np.float32)
    #: The value of the leave that the opponent last kept.
    other_value: float = field(np.float32)
    #: What the player gained from the end of this turn to the end of the game.
    future: int = field(np.int16)
    position: Position = field(Position.dtype)


class SelfPlay:
    """One game's rules and leaves, played against themselves."""

    def __init__(self, index: Anagrams, game: TileGame, leaves: Leaves) -> None:
        self._engine = index, rules_of(game, leaves), Search.new(), np.zeros(1, Found.dtype)
        self._start = Situation(index, Board.empty(game.name), "").position
        self._position, self._turns = Position.new(), np.zeros(_ROOM_FOR_TURNS, Turn.dtype)
        #: The codes of all of the game's tiles.
        self.tiles = np.array(rack_codes("".join(Counter(game.counts).elements())), np.int8)
        self._engine[2].best_only = True

    def play(self, random: np.random.Generator) -> Array:
        """The turns of one new game. The next game overwrites them."""
        bag = random.permutation(self.tiles)
        count = _play(*self._engine, self._start, self._position, bag, self._turns)
        return self._turns[:count]

    def best_worths(self, turns: Array, racks: Array) -> Array:
        """By turn and rack: the most that the sorted rack is worth on that turn's board."""
        worths = np.zeros(racks.shape[:2])
        _try_racks(*self._engine, turns, self._position, racks, worths)
        return worths


@entry
def _play(
    index: Anagrams,
    rules: Rules,
    search: Search,
    best: Array,
    start: Position,
    position: Position,
    bag: Array,
    turns: Array,
) -> int:
    copy_record(position, start)
    position.in_bag = len(bag)
    for place in range(len(bag)):
        position.bag[place] = bag[place]
    for player in range(2):
        draw(position, player)
    count = 0
    while not position.over and count < len(turns):
        generate(index, rules, position, search, best)
        turn, chosen = turns[count], best[0]
        kept = search.subsets.whole ^ chosen.subset
        copy_record(turn.position, position)
        turn.in_bag, turn.kept = position.in_bag, count_bits(kept)
        turn.laid = count_bits(chosen.subset) if chosen.move >> CELL_SHIFT else 0
        turn.kept_points = search.subsets.points[kept]
        turn.leave_value = search.subsets.values[kept]
        turn.other_value = turns[count - 1].leave_value if count else 0
        play(index, rules, position, chosen.move, chosen.points)
        turn.future = position.margin
        count += 1
    for number in range(count):
        turns[number].future = (position.margin - turns[number].future) * (-1) ** number
    return count


@entry
def _try_racks(
    index: Anagrams,
    rules: Rules,
    search: Search,
    best: Array,
    turns: Array,
    position: Position,
    racks: Array,
    worths: Array,
) -> None:
    for turn in range(len(racks)):
        copy_record(position, turns[turn].position)
        position.in_bag = MIDGAME
        for rack in range(racks.shape[1]):
            for place in range(FULL_RACK):
                position.racks[position.mover, place] = racks[turn, rack, place]
            generate(index, rules, position, search, best)
            worths[turn, rack] = best[0].worth
