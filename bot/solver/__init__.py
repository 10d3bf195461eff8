"""Words only: lists, honeycombs, racks and boards. What `__all__` names is a stable interface."""

from bot.solver.board import Board
from bot.solver.errors import InputError
from bot.solver.honeycomb import Solution, solve_honeycomb
from bot.solver.lexicon import Lexicon
from bot.solver.moves import Move, board_moves
from bot.solver.rack import RackWord, rack_words
from bot.solver.table import ScoredHoneycomb, best_honeycombs

__all__ = [
    "Board",
    "InputError",
    "Lexicon",
    "Move",
    "RackWord",
    "ScoredHoneycomb",
    "Solution",
    "best_honeycombs",
    "board_moves",
    "rack_words",
    "solve_honeycomb",
]
