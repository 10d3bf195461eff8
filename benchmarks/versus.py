"""A match between today's engine and the last release's, with the same time for each turn.

Each shuffle of the bag is played twice, with the seats changed, and the luck of the draws is taken
off each margin. An error is the standard error over the pairs. Every core plays its own pairs, so
run this on a machine that is doing nothing else.
"""

import multiprocessing
import os
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from benchmarks.luck import first_players_luck
from benchmarks.release import RELEASE, last_release
from benchmarks.released_player import first_advice
from benchmarks.report import ENABLE, figure
from bot.solver import Lexicon
from bot.solver.engine import prepare
from bot.solver.engine.advice import advise_position
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.match import play_match
from bot.solver.tiles.turns import Turn

GAME = "wwf"
#: No weight or setting of the engine was chosen on the games from this seed on.
FIRST_SEED = 9_000_000


class Pair(NamedTuple):
    """Today's engine's results on one shuffle, each averaged over the two seats."""

    won: float
    margin: float
    luck: float
    #: The mean processor time of a turn of ours, and of the release's.
    our_seconds: float
    their_seconds: float


def release(seconds=0.2, pairs=400):
    """Today's engine against the last release's, at equal time."""
    prepare(Lexicon.from_file(ENABLE))  # so that the processes do not each compile the engine
    cores, seeds = min(os.cpu_count(), pairs), range(FIRST_SEED, FIRST_SEED + pairs)
    shares = [seeds[core::cores] for core in range(cores)]
    with ProcessPoolExecutor(cores, multiprocessing.get_context("spawn")) as pool:
        played = [
            pair for share in pool.map(partial(play_pairs, seconds), shares) for pair in share
        ]
    print(f"  {2 * pairs:,} games against {RELEASE}, at {seconds} s a turn")
    mean_figure("won", [pair.won for pair in played], "%")
    mean_figure("margin", [pair.margin for pair in played], "pts")
    mean_figure("luck of the draw, which should be about 0", [pair.luck for pair in played], "pts")
    skill = [pair.margin - pair.luck for pair in played]
    mean_figure("margin less luck", skill, "pts", at_least=5)
    figure("its standard error", standard_error(skill), "pts", at_most=1.5)
    mean_figure("a turn of ours", [1000 * pair.our_seconds for pair in played], "ms")
    mean_figure("a turn of the release's", [1000 * pair.their_seconds for pair in played], "ms")


def play_pairs(seconds, seeds):
    """Start the release in a process of its own, and play it twice on each seed."""
    words = Lexicon.from_file(ENABLE)
    prepare(words)
    with last_release() as call:
        return [play_pair(words, call, seconds, seed) for seed in seeds]


def play_pair(words, call, seconds, seed):
    """Play one shuffle from each seat. `call` runs a function on the release."""
    our_times, their_times = [], []

    def ours(position):
        started = time.process_time()
        turn = advise_position(words, position, seconds)[0].turn
        our_times.append(time.process_time() - started)
        return turn

    def theirs(position):
        grid, rack, lead = str(position.board), position.rack, position.lead
        tiles, swap, took = call(first_advice, ENABLE, GAME, grid, rack, lead, seconds)
        their_times.append(took)
        return Turn(None, tiles, swap)

    wins, margins, lucks = [], [], []
    for players, sign in (((ours, theirs), 1), ((theirs, ours), -1)):
        stages = list(play_match(tile_game(GAME), seed, players))
        first, second = stages[-1].position.final_scores
        margin = sign * (first - second)
        wins.append(50 if margin == 0 else 100 if margin > 0 else 0)
        margins.append(margin)
        lucks.append(sign * first_players_luck(words, stages))
    return Pair(*map(statistics.fmean, (wins, margins, lucks, our_times, their_times)))


def mean_figure(what, values, unit, at_least=None):
    """Print the mean of some values, with its standard error."""
    name = f"{what}, ±{standard_error(values):.2f}"
    figure(name, statistics.fmean(values), unit, at_least=at_least)


def standard_error(values):
    """The standard error of the mean of some values."""
    return statistics.stdev(values) / len(values) ** 0.5
