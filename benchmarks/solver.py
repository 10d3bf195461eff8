"""The solver beside its plain-Python baselines. Each pair must agree before it is timed."""

import json
import random
import statistics
import time
from collections import Counter
from functools import partial

import numpy as np

from benchmarks import baselines
from benchmarks.report import ENABLE, SHARED, figure, ratio, seconds
from bot.solver import Board, Lexicon, best_honeycombs, board_moves, rack_words
from bot.solver.engine.leaves import leaves_of
from bot.solver.engine.lookahead import run_playouts
from bot.solver.engine.situation import Situation, index_of
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import Side
from data.selfplay import self_play

WWF = tile_game("wwf")


def honeycombs():
    """From the ENABLE file to the top ten, nothing cached; the baseline finds only the best."""

    def ours():
        return list(best_honeycombs(Lexicon.from_file(ENABLE), top=10))

    best = ours()[0]
    assert baselines.best_honeycomb(ENABLE) == (best.points, best.letters, best.center)
    ratio("top ten", seconds(ours, 15), seconds(lambda: baselines.best_honeycomb(ENABLE)), 8)


def racks():
    """Seven tiles scored and ranked, first 20 words; the mean of 40 racks drawn from a bag."""
    words, rng = Lexicon.from_file(ENABLE), random.Random(0)
    trie = baselines.make_trie(words)
    bag = [tile for tile in Counter(WWF.counts).elements() if tile != "?"]

    def ours(rack):
        return [word.points for word in rack_words(words, rack)[:20]]

    def baseline(rack):
        return [points for points, _ in baselines.rack_words(trie, rack, WWF)[:20]]

    for blanks, target in enumerate((2, 8, 14)):
        drawn = ["".join(rng.sample(bag, 7 - blanks)) + "?" * blanks for _ in range(40)]
        assert list(map(ours, drawn)) == list(map(baseline, drawn))
        means = (
            statistics.mean(seconds(partial(way, rack), 9) for rack in drawn)
            for way in (ours, baseline)
        )
        ratio(f"blanks: {blanks}", *means, target)


def boards():
    """From a typed board to its top ten, and its best move; the mean of 12 positions each."""
    words = Lexicon.from_file(ENABLE)
    positions = json.loads((SHARED / "games/wwf_positions.json").read_text())
    trie, started = baselines.make_trie(words), time.perf_counter()
    index = index_of(words)
    figure("building the index", (time.perf_counter() - started) * 1000, "ms")
    figure("its size", sum(array.nbytes for array in index[:-1]) / 2**20, "MB", at_most=60)

    def ours(text, rack):
        return [move.points for move in board_moves(words, Board.parse(text), rack)[:10]]

    def baseline(text, rack):
        return baselines.board_moves(trie, text, rack, WWF)[:10]

    def best_only(board, rack):
        situation = Situation(index, board, rack)
        situation.state.in_bag = 50
        return situation.choices(best_only=True)

    def mean(way, cases, repeat):
        return statistics.mean(seconds(partial(way, *case), repeat) for case in cases)

    for blanks, (ten, one) in enumerate(((46, 145), (140, 400), (250, 1000))):
        cases = [
            ("\n".join(p["board"]), p["rack"]) for p in positions if p["rack"].count("?") == blanks
        ]
        assert [ours(*case) for case in cases] == [baseline(*case) for case in cases]
        plain, parsed = mean(baseline, cases, 1), [(Board.parse(t), rack) for t, rack in cases]
        ratio(f"top ten, blanks: {blanks}", mean(ours, cases, 7), plain, ten)
        ratio(f"best move, blanks: {blanks}", mean(best_only, parsed, 7), plain, one)

    rng, start = np.random.default_rng(0), Match.deal(WWF, 0).seen_by(Side.ME)
    opening = Situation.of(index, start)
    first = opening.choices(best_only=True).copy()
    thousand = seconds(lambda: run_playouts(opening, first, opening.shuffles(1000, rng), 100), 3)
    figure("whole games as compiled playouts, a second", round(1000 / thousand))
    hundred = seconds(lambda: [self_play(index, WWF, leaves_of(WWF), rng) for _ in range(100)], 3)
    figure("self-played matches, a second", round(100 / hundred), at_least=300)
