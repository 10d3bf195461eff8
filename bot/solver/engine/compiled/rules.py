"""A game's rules and leaves, laid out for compiled code."""

from functools import lru_cache
from itertools import product

import numpy as np

from bot.solver.engine.compiled.records import Array, Record, field
from bot.solver.engine.encoding import CELLS, TILE, cell_of
from bot.solver.engine.leaves import GROUPS, MIDGAME, Leaves
from bot.solver.tiles.board import Start
from bot.solver.tiles.games import FULL_RACK, TileGame
from bot.solver.words.letters import ALPHABET


class Rules(Record):
    """The fields of `TileGame`, `EndingRules` and `Leaves`, with squares as cells."""

    #: Both are 0 at a wall.
    letter_times: Array = field(np.int8, CELLS)
    word_times: Array = field(np.int8, CELLS)
    twins: Array = field(np.int16, CELLS)
    center: int = field()
    #: By tile.
    points: Array = field(np.int8, TILE + 1)
    all_tiles_bonus: int = field()
    bag_to_swap: int = field()

    scoreless_turns: int = field()
    last_turns: int = field()
    out_times: int = field()
    stuck_times: int = field()

    groups: Array = field(np.float32, GROUPS)
    balance: Array = field(np.float32, FULL_RACK + 1, FULL_RACK + 1)
    stages: Array = field(np.float32, MIDGAME + 1, 3)


@lru_cache(maxsize=8)
def rules_of(game: TileGame, leaves: Leaves) -> Rules:
    """A game, played with these leaves."""
    rules = Rules.new()
    for row, column, across in product(range(game.size), range(game.size), (True, False)):
        cell = cell_of(Start(row, column, across))
        rules.letter_times[cell], rules.word_times[cell] = game.multipliers(row, column)
        rules.twins[cell] = cell_of(Start(row, column, not across))
    rules.center = cell_of(Start(game.size // 2, game.size // 2, across=True))
    rules.points[1:27] = [game.values[letter] for letter in ALPHABET]
    rules.all_tiles_bonus, rules.bag_to_swap = game.all_tiles_bonus, game.bag_to_swap
    rules.scoreless_turns, rules.last_turns = game.ending.scoreless_turns, game.ending.last_turns
    rules.out_times, rules.stuck_times = game.ending.out_times, game.ending.stuck_times
    rules.groups, rules.balance, rules.stages = leaves.groups, leaves.balance, leaves.stages
    return rules
