"""A short run of the tile games in `make bench ONLY=chaos`, and proof that their judge can fail."""

import pytest

from tests.loopback.chaos import TILE_STOPS, run_tile_chaos

AS_A_MENTION_APPEARS = "as a turn's mention appears"
#: Each way to break the bot, with what the judge must then say.
COMPLAINTS = {
    "miscount_points": "wrong score",
    "drop_a_tile_at_each_draw": "tiles in the bag, not",
    "trade_the_kept_tiles": ", then ",
    "take_stale_turns": "doubled or stale",
    "keep_old_boards": " boards",
    "start_two_threads": "2 threads",
    "never_look_for_a_post": "mentioned 2 times",
    "name_a_rack_in_public": "a rack was public",
    "draw_a_rack_in_public": "not of the bare board",
    "log_racks": "a rack was logged",
    "never_reply": "the bot's reply is lost",
    "forget_turns": "acknowledged, and is lost",
}


async def test_no_turn_is_lost_or_doubled(home):
    stops = ["between a turn's commit and its receipt", "as a result appears"]
    faults, tally = await run_tile_chaos(home, stops, turns=6)
    assert faults == []
    assert [tally[stop] for stop in stops] == [1, 1]
    assert tally["double taps"] > 0
    assert tally["stale confirmations"] > 0


async def test_the_judge_finds_several_faults_in_one_run(home):
    broken = ["miscount_points", "drop_a_tile_at_each_draw", "never_look_for_a_post", "log_racks"]
    stops, sabotage = [AS_A_MENTION_APPEARS], ",".join(broken)
    faults, _ = await run_tile_chaos(home, stops, turns=2, sabotage=sabotage, patience=2)
    assert [name for name in broken if COMPLAINTS[name] not in str(faults)] == []


@pytest.mark.slow
async def test_every_aimed_kill_strikes_and_does_no_harm(home):
    faults, tally = await run_tile_chaos(home, TILE_STOPS, turns=6)
    assert faults == []
    assert tally["at random"] == 0


@pytest.mark.slow
@pytest.mark.parametrize(("sabotage", "complaint"), COMPLAINTS.items())
async def test_the_judge_fails_a_broken_bot(home, sabotage, complaint):
    stops = [AS_A_MENTION_APPEARS]
    faults, _ = await run_tile_chaos(home, stops, turns=8, sabotage=sabotage, patience=2)
    assert any(complaint in fault for fault in faults), faults
