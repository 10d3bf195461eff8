"""How well the engine plays. Every game is seeded and reads no clock, so each run is the same."""

import statistics

from benchmarks.strength import by_advice, by_points, play_game
from bot.solver import Lexicon

WORDS = Lexicon.standard()


def test_advice_beats_the_top_score_by_25_points_a_game():
    """The margin is 40 on these seeds. A change that plays as well moves it by about 8."""
    ours, theirs = by_advice(WORDS, 0), by_points(WORDS)
    margins = []
    for seed in range(40):
        margins.append(play_game("wwf", (ours, theirs), seed))
        margins.append(-play_game("wwf", (theirs, ours), seed))
    assert statistics.mean(margins) > 25
