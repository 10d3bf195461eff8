"""The luck of the draw in a match, which can be taken off its result to leave the skill.

A draw's luck is the equity that the new rack has on its next turn, less the average of that over
the other draws that the bag could have given. The opponent's turn in between cannot depend on the
draw, so the luck averages exactly 0 whoever is playing. Taking it off a margin therefore changes
the noise and not the expected value. Statisticians call this a control variate.
"""

import random
import statistics
from dataclasses import replace

from bot.solver.engine.encoding import PASS
from bot.solver.engine.situation import Situation, index_of
from bot.solver.tiles.games import leave_of
from bot.solver.tiles.position import Side

OTHER_DRAWS = 64


def first_players_luck(words, stages):
    """The first player's luck less the second's, from a match as dealt and after each turn."""
    index, chance, total = index_of(words), random.Random(f"luck {stages[0].seed}"), 0
    for drawn_at, played_at in zip(stages, stages[2:-1], strict=False):
        side, turn = played_at.mover, played_at.history.turns[-2]
        position, kept = played_at.seen_by(side), leave_of(turn.rack, turn.used)
        count = len(position.rack) - len(kept)
        if 0 < count < len(drawn_at.bag):
            draws = ["".join(chance.sample(drawn_at.bag, count)) for _ in range(OTHER_DRAWS)]
            others = [best_equity(index, replace(position, rack=kept + draw)) for draw in draws]
            luck = best_equity(index, position) - statistics.fmean(others)
            total += luck if side is Side.ME else -luck
    return total


def best_equity(index, position):
    """The most that a turn's points and leave can come to, or 0 if only a pass is possible."""
    best = Situation.of(index, position).choices(best_only=True)[0]
    return 0 if best["move"] == PASS else float(best["equity"])
