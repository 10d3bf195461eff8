"""Compiling the whole engine ahead of need, or loading it from the cache."""

import math
from functools import cache

import numpy as np

from bot.solver.engine.compiled.playing import play
from bot.solver.engine.encoding import PASS
from bot.solver.engine.endgame import Endgame
from bot.solver.engine.lookahead import run_playouts
from bot.solver.engine.outlook import features
from bot.solver.engine.sampling import TheirTurn
from bot.solver.engine.situation import Situation, index_of
from bot.solver.tiles.board import Board
from bot.solver.tiles.games import FULL_RACK
from bot.solver.tiles.position import SeenTurn
from bot.solver.words.lexicon import Lexicon


@cache
def load_engine() -> None:
    """Compile or load all of the engine's machine code, by running it once on a tiny position."""
    situation = Situation(index_of(Lexicon.from_words(["AA"])), Board.empty(), "AA")
    situation.unseen = [1] * FULL_RACK
    choices = situation.choices().copy()
    features(situation, choices)
    shuffles = situation.shuffles(1, np.random.default_rng(0))
    run_playouts(situation, choices, shuffles)
    TheirTurn(situation, SeenTurn(None)).regrets(shuffles)
    Endgame(situation, choices, math.inf).solve()
    play(situation.index, situation.rules, situation.state, PASS, 0)
