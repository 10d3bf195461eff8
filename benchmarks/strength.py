"""Matches between players, and the noise in the engine's values.

Each shuffle of the bag is played twice, with the seats changed, so that luck mostly cancels.
An error is the standard error over those pairs.
"""

import random
import statistics
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from unittest.mock import patch

from benchmarks.report import ENABLE, figure, percentile
from bot.advising import grading
from bot.advising.review import ENDGAME_SECONDS
from bot.solver import Lexicon, board_moves
from bot.solver.engine import prepare
from bot.solver.engine.advice import advise_position
from bot.solver.engine.leaves import PRE_ENDGAME_BAG
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.match import play_match
from bot.solver.tiles.turns import Turn

THINKING_SECONDS = 0.1
LONG_SECONDS = 1.5
NOISE_GAMES = 150


def by_points(words):
    """A player of the top score, who passes only with no move."""

    def choose(position):
        moves = board_moves(words, position.board, position.rack)
        return Turn(None, moves[0].tiles if moves else {})

    return choose


def by_advice(words, seconds, times=None):
    """A player of the first advice. How long each turn took is added to `times`."""

    def choose(position):
        started = time.perf_counter()
        best = advise_position(words, position, seconds)[0]
        if times is not None:
            times.append(time.perf_counter() - started)
        return best.turn

    return choose


def play_game(game, players, seed):
    """The first player's final lead in one match."""
    *_, last = play_match(tile_game(game), seed, players)
    first, second = last.position.final_scores
    return first - second


def positions_of(words, game, seed):
    """What the player to move saw at each turn of a self-played match."""
    stages = play_match(tile_game(game), seed, [by_advice(words, 0)] * 2)
    return [stage.seen_by(stage.mover) for stage in stages if not stage.is_over]


def match(game, ours, theirs, pairs, at_least=None):
    """Print our share of the wins, with a tie as half, and our mean margin."""
    margins = [
        (play_game(game, (ours, theirs), seed), -play_game(game, (theirs, ours), seed))
        for seed in range(pairs)
    ]
    wins = [statistics.mean(50 * (1 + (m > 0) - (m < 0)) for m in pair) for pair in margins]
    for what, values, unit, target in (
        ("won", wins, "%", at_least),
        ("margin", list(map(statistics.mean, margins)), "", None),
    ):
        error = statistics.stdev(values) / pairs**0.5
        name = f"{game}, {2 * pairs:,} games: {what}, ±{error:.2f}"
        figure(name, statistics.fmean(values), unit, at_least=target)


def strength():
    """Advice with no look-ahead, against the top score."""
    words = Lexicon.from_file(ENABLE)
    for game, pairs, target in (
        ("wwf", 5000, 64),
        ("scrabble", 1000, None),
        ("crossplay", 1000, None),
    ):
        match(game, by_advice(words, 0), by_points(words), pairs, target)


def lookahead():
    """Advice with a tenth of a second for each turn, against advice with none."""
    words, times = Lexicon.from_file(ENABLE), []
    prepare(words)
    match("wwf", by_advice(words, THINKING_SECONDS, times), by_advice(words, 0), 400, 53)
    overrun = percentile(times, 0.999) - THINKING_SECONDS
    figure("time past the bound, in all but one turn in 1,000", overrun * 1000, "ms", at_most=50)


def endgames():
    """The first turn with an empty bag in 100 self-played games, given a second and a half."""
    words, found = Lexicon.from_file(ENABLE), []
    for seed in range(100):
        for at in [at for at in positions_of(words, "wwf", seed) if at.bag == 0][:1]:
            with on_processor_time():
                best = advise_position(words, at, LONG_SECONDS)[0]
            found.append((best, board_moves(words, at.board, at.rack)))
    proven = [best.proven for best, _ in found]
    lesser = [
        bool(moves) and (not best.move or best.move.points < moves[0].points)
        for best, moves in found
    ]
    figure(f"of {len(found)} endgames, proven", 100 * statistics.fmean(proven), "%", at_least=80)
    figure("the advice is not the top score", 100 * statistics.fmean(lesser), "%")


def quick_losses(words, number):
    """From one self-played game, a turn of each stage: the quick grade of a long search's best."""
    positions = positions_of(words, ("wwf", "scrabble", "crossplay")[number % 3], number)
    for stage, bags in (
        ("midgame", range(PRE_ENDGAME_BAG + 1, 100)),
        ("pre-endgame", range(1, PRE_ENDGAME_BAG + 1)),
        ("endgame", [0]),
    ):
        if of_stage := [at for at in positions if at.bag in bags]:
            # With no score, both searches aim at points, and neither gambles or plays safe.
            at = replace(random.Random(number).choice(of_stage), scores=None)
            best = advise_position(words, at, LONG_SECONDS)[0].turn
            yield stage, grading.grade_turn(words, at, best).loss
            if stage == "endgame":
                yield "searched endgame", grading.grade_turn(words, at, best, ENDGAME_SECONDS).loss


@contextmanager
def on_processor_time():
    """Make the searches count processor time, so that a busy machine does not cut them short."""
    with ExitStack() as patches:
        for module in ("advice", "sampling", "lookahead", "preendgame", "endgame", "solving"):
            patches.enter_context(patch(f"bot.solver.engine.{module}.monotonic", time.process_time))
        yield


def noise():
    """The loss that a quick grade gives to the choice which a long search finds best."""
    words, losses = Lexicon.from_file(ENABLE), defaultdict(list)
    with on_processor_time():
        for number in range(NOISE_GAMES):
            for stage, loss in quick_losses(words, number):
                losses[stage].append(loss)
    for stage, allowed in (
        ("midgame", grading.MIDGAME_NOISE),
        ("pre-endgame", grading.PRE_ENDGAME_NOISE),
        ("endgame", grading.UNSEARCHED_ENDGAME_NOISE),
        ("searched endgame", grading.SEARCHED_ENDGAME_NOISE),
    ):
        name = f"{stage}, {len(losses[stage])} turns"
        figure(f"{name}: 95th percentile", percentile(losses[stage], 0.95), "pts")
        mistakes = statistics.fmean(loss > allowed for loss in losses[stage])
        figure(f"{name}: over the {allowed} allowed", 100 * mistakes, "%", at_most=8)
