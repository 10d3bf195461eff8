"""Word lists, honeycombs, racks and boards, with no knowledge of Discord or the database.

The names in `__all__` are a stable interface, which docs/solver.md and docs/advice.md describe.
"""

from bot.solver.engine.advice import advise
from bot.solver.engine.choices import Advice
from bot.solver.engine.moves import Move, board_moves
from bot.solver.errors import InputError
from bot.solver.hive.honeycomb import Solution, solve_honeycomb
from bot.solver.hive.table import ScoredHoneycomb, best_honeycombs
from bot.solver.racks.search import RackWord, rack_words
from bot.solver.tiles.board import Board
from bot.solver.words.lexicon import Lexicon

__all__ = [
    "Advice",
    "Board",
    "InputError",
    "Lexicon",
    "Move",
    "RackWord",
    "ScoredHoneycomb",
    "Solution",
    "advise",
    "best_honeycombs",
    "board_moves",
    "rack_words",
    "solve_honeycomb",
]
