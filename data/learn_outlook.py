"""Fit the weights of bot/solver/engine/outlook.py to playouts. learn_leaves.py runs this."""

import numpy as np

from bot.solver import Board
from bot.solver.engine.compiled.anagrams import AnagramIndex
from bot.solver.engine.compiled.playouts import GAME_OVER
from bot.solver.engine.compiled.state import BAG_RING, MatchState
from bot.solver.engine.compiled.structs import Array
from bot.solver.engine.leaves import PRE_ENDGAME_BAG, Leaves
from bot.solver.engine.lookahead import run_playouts
from bot.solver.engine.outlook import features
from bot.solver.engine.situation import Situation
from bot.solver.tiles.games import FULL_RACK, TileGame
from data.selfplay import SelfPlay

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
    players = SelfPlay(index, game, leaves)
    situation = Situation(index, Board.empty(game.name), "", leaves)
    inputs, targets = [], []
    for _ in range(games):
        turns = players.play(random)
        for state in turns["state"][turns["in_bag"] > 0].view(np.recarray):
            _see_as_mover(situation, state)
            choices = situation.choices()[1:]
            if len(choices) < CANDIDATES:
                continue
            best = choices.take(np.argsort(-choices["equity"], kind="stable")[:CANDIDATES])
            shuffles = LATE_SHUFFLES if state.in_bag <= PRE_ENDGAME_BAG else SHUFFLES
            results = run_playouts(situation, best, shuffles, random)
            gains = results["gain"] - np.where(results["in_bag"] == GAME_OVER, 0, leaves.tempo)
            rows, surprises = features(situation, best), gains.mean(axis=1) - best["equity"]
            inputs.append(rows - rows.mean(axis=0))
            targets.append(surprises - surprises.mean())
    known = np.vstack(inputs)
    products = known.T @ known + RIDGE * np.eye(known.shape[1])
    return np.linalg.solve(products, known.T @ np.hstack(targets)).round(2)


def _see_as_mover(situation: Situation, state: MatchState) -> None:
    """Point a Situation at a self-played state, as the player who is to move sees it.

    That player becomes player 0, and the bag and the other rack become the unseen tiles.
    """
    bag = state.bag[(state.bag_front + np.arange(state.in_bag)) % BAG_RING]
    state.racks = state.racks[[state.mover, 1 - state.mover]]
    situation.state = state
    situation.unseen = [*bag.tolist(), *state.racks[1, :FULL_RACK].tolist()]
    state.held[1] = state.mover = state.margin = state.bag_front = 0
