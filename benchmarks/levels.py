"""The bot's levels against each other, on the word list that games in Discord use."""

import statistics
from collections import defaultdict
from itertools import pairwise
from random import Random

from benchmarks.report import ENABLE, figure
from benchmarks.strength import on_processor_time
from bot.play.levels import Level, Sight, choose_turn
from bot.solver import Lexicon
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import Side
from bot.words.tiles import build_tile_list

PAIRS = 500
THINKING_SECONDS = 0.01

_luck = Random("levels")


def play(words, seed, seats):
    """Play a match between the levels in two seats, and return it as it ended."""
    match = Match.deal(tile_game("wwf"), seed)
    while not match.is_over:
        level, its_seed = seats[match.mover], _luck.getrandbits(32)
        match = match.take(choose_turn(words, Sight.of(match), level, its_seed, THINKING_SECONDS))
    return match


def share_won(words, seed, upper, lower, points):
    """Play one shuffle from both seats, and return the upper level's share of the two wins.

    Each turn's points are added to its level's list in `points`.
    """
    shares = []
    for side in Side:
        seats = {side: upper, side.other: lower}
        match = play(words, seed, seats)
        for turn, before in zip(match.history.turns, match.history.positions, strict=False):
            points[seats[turn.by]].append(turn.points_on(before.board))
        scores = dict(zip(Side, match.position.final_scores, strict=True))
        lead = scores[side] - scores[side.other]
        shares.append(0.5 if lead == 0 else float(lead > 0))
    return statistics.fmean(shares)


def levels():
    """Each level against the one below it, and the points that each scores in a turn."""
    words, points = build_tile_list("wwf", Lexicon.from_file(ENABLE)), defaultdict(list)
    for lower, upper in pairwise(Level):
        with on_processor_time():
            wins = [100 * share_won(words, seed, upper, lower, points) for seed in range(PAIRS)]
        error = statistics.stdev(wins) / PAIRS**0.5
        name = f"{upper} against {lower}, {2 * PAIRS:,} games: won, ±{error:.2f}"
        figure(name, statistics.fmean(wins), "%", at_least=70)
    for level in Level:
        figure(
            f"{level}, {len(points[level]):,} turns: mean", statistics.fmean(points[level]), "pts"
        )
    easiest = statistics.fmean(points[Level.EASY])
    figure("the easiest level's mean is not too low", easiest, "pts", at_least=12)
    figure("the easiest level's mean is not too high", easiest, "pts", at_most=16)
