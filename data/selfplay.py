"""Matches that the engine plays against itself, with what the learning needs from each turn."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bot.solver.engine.compiled.anagrams import AnagramIndex
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.encoding import CELL_SHIFT, tiles_of
from bot.solver.engine.leaves import MIDGAME, Leaves
from bot.solver.engine.moves import decode_move
from bot.solver.engine.situation import Situation
from bot.solver.tiles.games import FULL_RACK, TileGame, leave_of
from bot.solver.tiles.match import play_match
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import Turn


class TurnFigures(NamedTuple):
    """The numbers about one turn to which the stages of the leaves are fitted."""

    in_bag: int
    laid: int
    kept: int
    kept_points: int
    leave_value: float
    #: The value of the leave that the opponent last kept.
    other_value: float
    #: What the player gained from the end of this turn to the end of the game.
    future: int


class SelfPlayedGame(NamedTuple):
    """For each turn of a match: what its player saw, and how it turned out."""

    situations: list[Situation]
    figures: list[TurnFigures]


def self_play(
    index: AnagramIndex, game: TileGame, leaves: Leaves, random: np.random.Generator
) -> SelfPlayedGame:
    """Play one match in which both sides always take the choice with the highest equity."""
    situations = []

    def choose(position: Position) -> Turn:
        """Return the choice with the highest equity, and keep the situation that it was made in."""
        situations.append(Situation.of(index, position, leaves))
        encoded, _, points, _ = situations[-1].choices(best_only=True).item(0)
        if encoded >> CELL_SHIFT == 0:
            return Turn(None, swap=tiles_of(encoded))
        return Turn(None, decode_move(position.board, position.rack, encoded, points).tiles)

    stages = list(play_match(game, int(random.integers(2**63)), (choose, choose)))
    first, second = stages[-1].position.final_scores or (0, 0)
    figures: list[TurnFigures] = []
    for before, after in pairwise(stages):
        turn = after.history.turns[-1]
        kept = leave_of(turn.rack, turn.used)
        # The leftover tiles count as part of the turn that ends the game.
        gain = 0 if after.is_over else first - second - (after.position.lead or 0)
        figures.append(
            TurnFigures(
                in_bag=len(before.bag),
                laid=len(turn.tiles),
                kept=len(kept),
                kept_points=sum(map(game.value, kept)),
                leave_value=leaves.value(kept),
                other_value=figures[-1].leave_value if figures else 0,
                future=gain if turn.by is Side.ME else -gain,
            )
        )
    return SelfPlayedGame(situations, figures)


def best_equities(situation: Situation, racks: Array) -> list[float]:
    """Return the equity of the best choice for each sorted rack, on a situation's board.

    The bag is taken to be well filled. The situation's own rack is overwritten.
    """
    situation.state.in_bag, equities = MIDGAME, []
    for rack in racks:
        situation.state.racks[0, :FULL_RACK] = rack
        equities.append(situation.choices(best_only=True)["equity"].item())
    return equities
