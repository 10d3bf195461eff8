"""A game's rules and its learned leave values, copied into one struct for compiled code."""

from functools import lru_cache
from itertools import product

import numpy as np

from bot.solver.engine.compiled.structs import Array, Struct, field
from bot.solver.engine.encoding import CELLS, LAST_LETTER, TILE, cell_of, rack_codes
from bot.solver.engine.leaves import GROUP_BASE, GROUPS, MIDGAME, Leaves
from bot.solver.tiles.board import Start
from bot.solver.tiles.games import FULL_RACK, TileGame
from bot.solver.words.letters import ALPHABET


class Rules(Struct):
    """What compiled code needs of `TileGame`, `EndingRules` and `Leaves`, with cells for squares.

    A field with no comment is explained under the same name in one of those classes.
    """

    #: By cell: its premium, as two multipliers. Both are 0 at a wall.
    letter_multiplier: Array = field(np.int8, CELLS)
    word_multiplier: Array = field(np.int8, CELLS)
    #: By cell: the cell of the same square, read in the other direction.
    twins: Array = field(np.int16, CELLS)
    #: The cell of the middle square, reading across.
    center: int = field()
    #: By tile code: its points.
    points: Array = field(np.int8, TILE + 1)
    all_tiles_bonus: int = field()
    bag_to_swap: int = field()

    scoreless_turns: int = field()
    goes_on_at_zero: int = field()
    last_turns: int = field()
    out_times: int = field()
    stuck_times: int = field()

    #: By the code of a tile on a rack: its share of a full bag.
    shares: Array = field(np.float64, GROUP_BASE)

    groups: Array = field(np.float32, GROUPS)
    balance: Array = field(np.float32, FULL_RACK + 1, FULL_RACK + 1)
    stages: Array = field(np.float32, MIDGAME + 1, 3)


@lru_cache(maxsize=16)
def rules_of(game: TileGame, leaves: Leaves) -> Rules:
    """Build the struct that gives compiled code a game's rules and the values of kept tiles."""
    rules = Rules.new()
    for row, column, across in product(range(game.size), range(game.size), (True, False)):
        cell = cell_of(Start(row, column, across))
        rules.letter_multiplier[cell], rules.word_multiplier[cell] = game.multipliers(row, column)
        rules.twins[cell] = cell_of(Start(row, column, not across))
    rules.center = cell_of(Start(game.size // 2, game.size // 2, across=True))
    rules.points[1 : LAST_LETTER + 1] = [game.values[letter] for letter in ALPHABET]
    rules.all_tiles_bonus, rules.bag_to_swap = game.all_tiles_bonus, game.bag_to_swap
    rules.scoreless_turns, rules.last_turns = game.ending.scoreless_turns, game.ending.last_turns
    rules.goes_on_at_zero = game.ending.goes_on_at_zero
    rules.out_times, rules.stuck_times = game.ending.out_times, game.ending.stuck_times
    for tile, count in game.counts.items():
        rules.shares[rack_codes(tile)] = count / game.tile_count
    rules.groups, rules.balance, rules.stages = leaves.groups, leaves.balance, leaves.stages
    return rules
