"""Searching the draws against playouts alone, from positions with one to three tiles in the bag.

Each position is dealt several times, and each deal is played twice with the seats changed. An error
is the standard error over the positions.
"""

import math
import random
import statistics
from collections import defaultdict
from dataclasses import replace
from itertools import count, islice
from unittest.mock import patch

from benchmarks.report import ENABLE, figure
from benchmarks.strength import by_advice, on_processor_time
from bot.solver import Lexicon
from bot.solver.engine import preendgame, prepare
from bot.solver.engine.advice import advise_position
from bot.solver.tiles.games import in_order, tile_game
from bot.solver.tiles.match import play_match
from bot.solver.tiles.position import Side

POSITIONS = 120
DEALS = 8
#: A game with a larger lead than this is seldom in doubt.
MOST_LEAD = 60
#: The time for the first turn, for any other with tiles in the bag, and to value the endgame.
SECONDS, LATER_SECONDS, ENDGAME_SECONDS = 1.2, 0.15, 0.02


def late_stages(words, seeds):
    """From each self-played game that has one, its first close stage with one to three tiles."""
    for seed in seeds:
        for stage in play_match(tile_game("wwf"), seed, [by_advice(words, 0)] * 2):
            if 0 < len(stage.bag) <= preendgame.MOST_IN_BAG and not stage.is_over:
                if abs(stage.position.lead) <= MOST_LEAD:
                    yield stage
                break


def dealt_again(stage, luck):
    """The match with the tiles that its mover can't see shuffled between the bag and the rack."""
    tiles = list(stage.bag + stage.rack_of(stage.mover.other))
    luck.shuffle(tiles)
    bag, rack = "".join(tiles[: len(stage.bag)]), in_order(tiles[len(stage.bag) :])
    field = "their_rack" if stage.mover is Side.ME else "rack"
    return replace(stage, bag=bag, position=replace(stage.position, **{field: rack}))


def best_choice(words, stage, seconds, searches_draws):
    """The mover's first advice, with or without the search of the draws."""
    # The racks are dealt again at random, so the last turn says nothing about them.
    position = replace(stage.seen_by(stage.mover), last_turn=None)
    # The engine would leave three tiles to playouts in this time, and this shows why.
    least = SECONDS / 200 if searches_draws else math.inf
    with patch.object(preendgame, "_LEAST_SECONDS_PER_DRAW", least):
        return advise_position(words, position, seconds)[0]


def searchers_lead(words, stage, first_turn, searcher):
    """The final lead of the side that searches the draws, when a match goes on with a turn."""
    stage = stage.take(first_turn)
    while stage.bag and not stage.is_over:
        stage = stage.take(best_choice(words, stage, LATER_SECONDS, stage.mover is searcher).turn)
    if stage.is_over:
        mine, theirs = stage.position.final_scores
        return mine - theirs if searcher is Side.ME else theirs - mine
    margin, seconds = None, ENDGAME_SECONDS
    while margin is None:
        margin, seconds = best_choice(words, stage, seconds, False).margin, 2 * seconds
    return margin if stage.mover is searcher else -margin


def play_position(words, stage):
    """The searcher's first advice, whether playouts differ, and its lead in each game."""
    searched, played_out = (best_choice(words, stage, SECONDS, each) for each in (True, False))
    is_same = searched.turn == played_out.turn
    if is_same and len(searched.turn.tiles) >= len(stage.bag):
        return searched, False, [0]  # each pair would be the same endgame from both sides
    luck, leads = random.Random(stage.seed), []
    for _ in range(DEALS):
        deal = dealt_again(stage, luck)
        leads.append(searchers_lead(words, deal, searched.turn, stage.mover))
        leads.append(searchers_lead(words, deal, played_out.turn, stage.mover.other))
    return searched, not is_same, leads


def report(name, results):
    """Print the searcher's wins and margin over some positions, and how its advice came out."""
    wins = [statistics.fmean(50 * (1 + (m > 0) - (m < 0)) for m in leads) for *_, leads in results]
    margins = [statistics.fmean(leads) for *_, leads in results]
    name = f"{name}, {len(results)} positions"
    for what, values, unit in (("won", wins, "%"), ("margin", margins, "")):
        error = statistics.stdev(values) / len(values) ** 0.5
        figure(f"{name}: {what}, ±{error:.2f}", statistics.fmean(values), unit)
    proven = [bool(best.draws and best.draws.is_proven) for best, _, _ in results]
    figure(f"{name}: another choice", 100 * statistics.fmean(each[1] for each in results), "%")
    figure(f"{name}: the count is proven", 100 * statistics.fmean(proven), "%")


def preendgames():
    """Searching every draw of the last tiles, against playouts with the same time."""
    words, by_bag = Lexicon.from_file(ENABLE), defaultdict(list)
    prepare(words)
    with on_processor_time():
        for stage in islice(late_stages(words, count()), POSITIONS):
            by_bag[len(stage.bag)].append(play_position(words, stage))
    for in_bag, results in sorted(by_bag.items()):
        report(f"{in_bag} in the bag", results)
    report("all", [each for results in by_bag.values() for each in results])
