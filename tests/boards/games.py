"""Whole games between two quick players, and what a phone would show of them."""

from functools import cache

from bot.solver import Lexicon
from bot.solver.engine.advice import advise_position
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.match import play_match
from bot.solver.tiles.position import Position, Side


def by_equity(position):
    return advise_position(Lexicon.standard(), position)[0].turn


@cache
def played(seed, game="wwf"):
    """A match as it is dealt and after each turn."""
    return list(play_match(tile_game(game), seed, (by_equity, by_equity)))


def on_screen(match, side=Side.ME):
    """All that a screenshot gives: the board and one rack."""
    seen = match.seen_by(side)
    return Position(seen.board, seen.rack)
