"""Regret: how much equity a turn gave up, supposing that its player held a certain rack."""

from bot.solver.engine.compiled.anagrams import AnagramIndex
from bot.solver.engine.compiled.generating import MoveSearch, generate
from bot.solver.engine.compiled.jit import entry
from bot.solver.engine.compiled.rules import Rules
from bot.solver.engine.compiled.state import MatchState
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.compiled.valuing import credit_for
from bot.solver.tiles.games import FULL_RACK


@entry
def measure_regrets(
    index: AnagramIndex,
    rules: Rules,
    state: MatchState,
    search: MoveSearch,
    best: Array,
    points: int,
    laid: int,
    racks: Array,
    used: Array,
    regrets: Array,
) -> None:
    """Write to `regrets` how far one turn falls short of the best choice of each full rack.

    `state` is the position before the turn, which scored `points` and put `laid` tiles on the
    board. Each rack is sorted, and its item of `used` is a bit mask of the tiles that the turn
    took from it. `best` is working memory for one Choice.
    """
    search.best_only = True
    state.held[state.mover] = FULL_RACK
    for row in range(len(racks)):
        for place in range(FULL_RACK):
            state.racks[state.mover, place] = racks[row, place]
        generate(index, rules, state, search, best)
        played = points + credit_for(rules, state, search.subsets, used[row], laid)
        regrets[row] = max(best[0].equity - played, 0)
