"""What guessing the opponent's rack from their last turn is worth, against each kind of player.

A match could not show so small a gain, so it is measured turn by turn. The best few choices are
played out once, and the results are averaged twice: as they are, and weighed by how well each rack
fits the last turn. Where the two averages choose differently, both choices are played out afresh
against the tiles that the opponent really kept. No clock is read, so every run gives the same.
"""

import math
import random
from functools import partial

import numpy as np

from benchmarks.report import ENABLE, figure
from bot.play.levels.choosing import PEOPLE, Level
from bot.solver import Lexicon
from bot.solver.engine.encoding import rack_codes
from bot.solver.engine.evaluating import evaluate_statically, ranked_choices
from bot.solver.engine.lookahead import run_playouts
from bot.solver.engine.sampling import TheirTurn, is_telling, likelihoods
from bot.solver.engine.situation import Situation, index_of
from bot.solver.engine.valuers import expected_gains
from bot.solver.tiles.games import leave_of, tile_game
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import Side

#: The likelihoods were not fitted to the games from this seed on.
FIRST_SEED = 8_000_000
#: With fewer tiles in the bag than this, the engine searches every draw.
FEWEST_IN_BAG = 4


def inference():
    """Points a game that inference gains over the same playouts without it."""
    words = Lexicon.from_file(ENABLE)
    for name, level, games in (
        ("easy", Level.EASY, 60),
        ("hard", Level.HARD, 40),
        ("the engine", None, 80),
    ):
        seeds = range(FIRST_SEED, FIRST_SEED + games)
        gains = [gain for seed in seeds for gain in gains_in_match(words, level, seed)]
        changed = [gain for gain in gains if gain is not None]
        seats = games if level else 2 * games
        error = math.hypot(*changed) / seats
        what = f"against {name}, {len(changed)} of {len(gains):,} turns changed, ±{error:.2f}"
        figure(what, sum(changed) / seats, "pts", at_least=round(-2 * error, 2))


def gains_in_match(words, level, seed):
    """Yield what inference gains at each turn of the engine's, or None if it changes nothing.

    The opponent plays at a level, or with None is the engine too. The match goes on without
    inference.
    """
    match, index = Match.deal(tile_game("wwf"), seed), index_of(words)
    levels_side, luck = (Side.ME, Side.THEM)[seed % 2], np.random.default_rng(seed)
    while not match.is_over and len(match.bag) >= FEWEST_IN_BAG:
        position = match.seen_by(match.mover)
        if level and match.mover is levels_side:
            noticing = random.Random(f"{seed} {len(match.history.turns)}")
            match = match.take(PEOPLE[level].choose(words, position, noticing))
            continue
        situation = Situation.of(index, position)
        ranked, place = ranked_choices(situation, is_pass_searched=False), 0
        if position.last_turn and is_telling(situation, position.last_turn):
            place, inferred = choose_both_ways(situation, position.last_turn, ranked, luck)
            pair, their_turn = ranked[[inferred, place]], match.history.turns[-1]
            yield None if inferred == place else true_gain(situation, their_turn, pair, luck)
        match = match.take(evaluate_statically(situation, ranked).advice_at(place).turn)


def choose_both_ways(situation, last_turn, ranked, luck):
    """The place of the best choice without inference, and with it, from the same playouts."""
    gains_of = partial(playout_gains, situation)
    leading = ranked[:12]
    rough = (leading["equity"] + gains_of(leading, situation.shuffles(32, luck)).mean(axis=1)) / 2
    places = [place for place in np.argsort(-rough)[:5] if rough[place] > rough.max() - 9]
    if len(places) == 1:
        return places[0], places[0]
    shuffles = situation.shuffles(500, luck)
    gains = gains_of(ranked[places], shuffles)
    weights = likelihoods(TheirTurn(situation, last_turn).regrets(shuffles))
    return places[gains.mean(axis=1).argmax()], places[(gains @ weights).argmax()]


def true_gain(situation, their_turn, pair, luck):
    """How many more points the first of two choices gains, given what the opponent really kept."""
    situation.known = rack_codes(leave_of(their_turn.rack, their_turn.used))
    first, second = playout_gains(situation, pair, situation.shuffles(300, luck), 2).mean(axis=1)
    return float(first - second)


def playout_gains(situation, choices, shuffles, rounds=1):
    """The points that each choice gains on each shuffle."""
    results = run_playouts(situation, choices, shuffles, rounds)
    return expected_gains(situation.leaves, results["shallow"])
