"""A short run of what `make bench ONLY=chaos` does at length."""

import pytest

from tests.loopback.chaos import STOPS, run_chaos


async def test_nothing_is_lost_doubled_or_unanswered(home):
    faults, tally = await run_chaos(home, STOPS)
    assert faults == []
    assert tally["guesses"] > 100
    assert tally["between a commit and its reaction"] == tally["during catch-up"] == 1


@pytest.mark.parametrize(
    ("sabotage", "complaint"),
    [("never_give_feedback", "unanswered"), ("never_look_for_a_post", "2 scoreboards")],
)
async def test_the_judge_fails_a_broken_bot(home, sabotage, complaint):
    faults, _ = await run_chaos(home, ["as a daily appears"], sabotage=sabotage, patience=5)
    assert any(complaint in fault for fault in faults)
