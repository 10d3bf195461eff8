"""Whole calls to the solver, beside the same calls to the last release."""

import json
import math
import statistics

from benchmarks import calls
from benchmarks.release import RELEASE, last_release
from benchmarks.report import ENABLE, SHARED, figure
from benchmarks.strength import positions_of
from bot.solver import Lexicon

_GAMES = 10
_ROUNDS = 25
#: In a much shorter round, the change from one process to the other would be much of the time.
_CALLS_A_ROUND = 200


def speedup():
    """Processor time of a call with its first results read; the median of interleaved rounds."""
    words = Lexicon.from_file(ENABLE)
    shared = json.loads((SHARED / "games/wwf_positions.json").read_text())
    played = [position for seed in range(_GAMES) for position in positions_of(words, "wwf", seed)]
    sets = {
        "shared": [("\n".join(position["board"]), position["rack"]) for position in shared],
        "self-played": [(str(position.board), position.rack) for position in played],
    }
    with last_release() as call:
        for name, cases in sets.items():
            same = sum(_is_same(call, text, rack) for text, rack in cases)
            figure(f"{name}: positions with {RELEASE}'s results", same, at_least=len(cases))
            no_blank = [(text, rack) for text, rack in cases if "?" not in rack]
            _compare(call, "advice, its first choice", calls.best_advice, cases, 3)
            _compare(call, "advice, its first ten", calls.ten_of_advice, cases, 3)
            _compare(call, "a typed board's top ten, no blank", calls.top_ten, no_blank, 2)


def _is_same(call, text, rack):
    """Return whether the release gives the same first choices, worths and moves in a position."""
    choices, worths, moves = calls.results(ENABLE, text, rack)
    old_choices, old_worths, old_moves = call(calls.results, ENABLE, text, rack)
    if (choices, moves) != (old_choices, old_moves):
        return False
    pairs = zip(worths, old_worths, strict=True)
    return all(math.isclose(new, old, abs_tol=0.001) for new, old in pairs)


def _compare(call, what, make_call, cases, at_least):
    """Print how many times faster than the release one kind of call is."""
    cases = cases * max(1, _CALLS_A_ROUND // len(cases))
    ours, theirs = [], []
    for _ in range(_ROUNDS):
        theirs.append(call(calls.processor_seconds, make_call, ENABLE, cases))
        ours.append(calls.processor_seconds(make_call, ENABLE, cases))
    new, old = statistics.median(ours), statistics.median(theirs)
    times = f"{new * 1e6:.0f} µs against {old * 1e6:.0f}"
    figure(f"  {what}: {times}", old / new, "×", at_least=at_least)
