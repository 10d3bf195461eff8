from types import SimpleNamespace

import pytest

from bot.solver.engine import advice, lookahead, sampling


@pytest.fixture
def clock(monkeypatch):
    """A clock on which each round of a playout takes 0.1 ms, so that look-ahead is repeatable."""
    clock = SimpleNamespace(now=0.0, playouts=lookahead.run_playouts)

    def timed(here, candidates, shuffles, extra_rounds=0):
        outcomes = clock.playouts(here, candidates, shuffles, extra_rounds=extra_rounds)
        clock.now += outcomes.size * (1 + extra_rounds) / 10_000
        return outcomes

    monkeypatch.setattr(lookahead, "run_playouts", timed)
    for module in advice, sampling, lookahead:
        monkeypatch.setattr(module, "monotonic", lambda: clock.now)
    return clock
