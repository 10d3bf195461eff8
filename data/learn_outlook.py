"""Fit the weights of bot/solver/engine/outlook.py to playouts. learn_leaves.py runs this."""

import numpy as np

from bot.solver.engine.compiled.anagrams import AnagramIndex
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.leaves import PRE_ENDGAME_BAG, Leaves
from bot.solver.engine.lookahead import run_playouts
from bot.solver.engine.outlook import features
from bot.solver.engine.valuers import expected_gains
from bot.solver.tiles.games import TileGame
from data.selfplay import self_play

CANDIDATES = 14
#: Each candidate's playouts, in the middle of a game and near its end.
SHUFFLES, LATE_SHUFFLES = 4, 8
RIDGE = 50


def fit_outlook(
    index: AnagramIndex, game: TileGame, leaves: Leaves, games: int, random: np.random.Generator
) -> Array:
    """Fit and return the outlook's weights, from the turns of some self-played games.

    It is a ridge regression, among the best moves of each turn, from a move's features to how far
    its playouts differ from its static equity.
    """
    inputs, targets = [], []
    for _ in range(games):
        for situation in self_play(index, game, leaves, random).situations:
            in_bag, choices = situation.state.in_bag, situation.choices()[1:]
            if in_bag == 0 or len(choices) < CANDIDATES:
                continue
            best = choices.take(np.argsort(-choices["equity"], kind="stable")[:CANDIDATES])
            shuffles = LATE_SHUFFLES if in_bag <= PRE_ENDGAME_BAG else SHUFFLES
            results = run_playouts(situation, best, situation.shuffles(shuffles, random))
            gains = expected_gains(leaves, results["shallow"])
            rows, surprises = features(situation, best), gains.mean(axis=1) - best["equity"]
            inputs.append(rows - rows.mean(axis=0))
            targets.append(surprises - surprises.mean())
    known = np.vstack(inputs)
    products = known.T @ known + RIDGE * np.eye(known.shape[1])
    return np.linalg.solve(products, known.T @ np.hstack(targets)).round(2)
