"""Whatever ends a game, every guess that was sent before then is scored first."""

import pytest

from bot.core.dbfile import back_up, restore
from cogs.channels.retrywindow import RETRY_WINDOW_SECONDS
from cogs.ui.retrying import TRIES
from tests.cogs.test_daily import days, schedule
from tests.world import WORDS, answers, text

FIVE = ["GRAM", "LOOM", "MALL", "MORAL", "MURAL"]
HISTORY = ("GET", "/channels/*/messages")


def dailys_answers(world):
    return answers(world.query("SELECT honeycomb FROM games ORDER BY id DESC")[0][0])


@pytest.mark.parametrize("heard", [True, False], ids=["in line", "still with the gateway"])
async def test_end_scores_what_was_sent_before_it(world, heard):
    asked = await world.ada.click(await world.bee(), label="End")
    if heard:
        sent = world.say_unseen(*FIVE)
    else:
        with world.gateway_down():
            sent = world.say_unseen(*FIVE)
    await world.ada.click(asked.response, label="End the game")
    assert [world.reactions(message) for message in sent] == ["✅"] * 5
    assert f"5 of {WORDS} words" in text(world.posts()[-1])
    assert f"5 of {WORDS} words" in text(world.posts()[0])


async def test_a_guess_after_the_deadline_is_told_so(world):
    await world.race(minutes=1)
    sent = []

    def meanwhile():
        sent.extend(world.say_unseen("gram"))
        world.env.backend.advance_clock(61)
        sent.extend(world.say_unseen("loom"))

    await world.restart(meanwhile)
    assert [world.reactions(message) for message in sent] == ["✅", "⌛"]


@pytest.mark.parametrize("ending", ["deadline", "daily"])
async def test_a_game_stays_open_while_its_history_fails(world, ending):
    if ending == "daily":
        await schedule(world, time="0:01")
    await (world.race(minutes=1) if ending == "deadline" else world.bee())
    world.env.inject_error(*HISTORY, status=503, times=3 * TRIES)

    def meanwhile():
        world.say_unseen(*FIVE)
        world.env.backend.advance_clock(120)

    await world.restart(meanwhile)
    assert (world.finds(), days(world)) == ([], ["🐝 Bee"])
    await world.env.advance_time(60)
    assert world.finds() == FIVE
    assert any("Found (5)" in text(post) for post in world.posts())
    assert len(days(world)) == 2 + (ending == "daily")


async def test_a_history_that_keeps_failing_is_given_up_on_aloud(world):
    await world.bee()
    world.env.inject_error(*HISTORY, status=503, times=None)
    await world.restart(lambda: world.say_unseen("moral", by=world.ben))
    live = await world.ada.send(world.channel, "gram")
    await world.env.advance_time(RETRY_WINDOW_SECONDS - 20)
    assert world.finds() == []
    await world.env.advance_time(40)
    assert (world.finds(), world.reactions(live)) == (["GRAM"], "✅")
    assert sum("won't let me read back" in post.content for post in world.posts()) == 1


async def test_a_missed_guess_keeps_its_place_before_a_live_one(world):
    await world.bee()
    world.env.inject_error(*HISTORY, status=503, times=TRIES)
    await world.restart(lambda: world.say_unseen("moral", by=world.ben))
    assert "Ben already found" in text(await world.run("guess", word="moral"))


async def test_a_reveal_that_was_never_recorded_is_not_doubled(world):
    await world.bee()
    await world.end()
    world.query("UPDATE games SET phase = 'ended', revealed_at = NULL")
    world.query("UPDATE venues SET stage = 'closing', closed_at = NULL")
    after = []
    await world.restart(lambda: after.extend(world.say_unseen("moral")))
    assert (days(world), world.reactions(after[0])) == (["🐝 Bee", "Game over"], "")


async def test_a_restored_game_that_has_been_revealed_since_is_over(world, tmp_path):
    path = world.bot.settings.database
    await world.bee()
    back_up(path, tmp_path / "backup.db")
    await world.say("moral")
    await world.end()
    await world.restart(lambda: restore(tmp_path / "backup.db", path))
    assert await world.say("mural") == ""
    assert (days(world), world.finds()) == (["🐝 Bee", "Game over"], ["MORAL"])


async def test_a_reply_that_was_never_recorded_is_not_repeated(world):
    await world.bee()
    message = await world.ada.send(world.channel, "gram loom")
    world.query("INSERT INTO unanswered VALUES (1, ?, 0, NULL)", message.id)
    await world.restart()
    assert sum("gram, loom" in post.content for post in world.posts()) == 1
    assert world.query("SELECT * FROM unanswered") == []


async def test_dailies_go_on_after_a_run_with_the_clock_a_year_fast(world):
    await schedule(world)
    await world.wait_until("2026-01-01 09:01")
    world.query("UPDATE games SET day = '2027-01-01'")
    world.query("UPDATE schedules SET next_at = next_at + 365 * 86400000")
    await world.restart()
    await world.wait_until("2026-01-02 09:01")
    assert days(world)[-1] == "🐝 Daily Bee · Jan 2"
    await world.skip_to("2027-01-01 09:01")  # that date has had its daily
    await world.skip_to("2027-01-02 09:01")
    assert world.query("SELECT max(day) FROM games") == [("2027-01-02",)]


async def test_a_wrong_clocks_run_of_future_dailies_is_stepped_over(world):
    await schedule(world)
    await world.wait_until("2026-01-05 09:01")
    world.query("UPDATE games SET day = date(day, '+6 days')")
    await world.wait_until("2026-01-06 09:01")
    assert days(world)[-1] == "🐝 Daily Bee · Jan 6"
    assert world.query("SELECT date(next_at / 1000, 'unixepoch') FROM schedules") == [
        ("2026-01-12",)
    ]


async def test_a_timed_games_failed_reveal_is_tried_again_before_its_deadline(world):
    await schedule(world, time="0:10")
    await world.race(minutes=600)
    world.env.inject_error("POST", "/channels/*/messages", status=400, code=40004)
    await world.wait_until("2026-01-01 00:12")
    assert days(world)[-1] == "🐝 Daily Bee · Jan 1"


async def test_a_reveal_that_replaced_a_buried_scoreboard_stays(world):
    scoreboard = await world.bee()
    await world.deny("send_messages")
    world.say_unseen(*["nice weather today"] * 16)
    await world.end()
    await world.env.advance_time(30)
    assert "Missed" in text(world.fresh(scoreboard))


async def test_the_dailys_role_mention_stays_and_notifies_once(world):
    role = world.guild.create_role("Bees", mentionable=True)
    await schedule(world, role=role)
    await world.wait_until("2026-01-01 09:01")
    await world.say(dailys_answers(world)[0])
    assert (role.mention in world.scoreboard().content, "1 of" in text(world.scoreboard())) == (
        True,
        True,
    )
    sent = [
        r.json["allowed_mentions"]
        for r in world.env.http_requests
        if "allowed_mentions" in str(r.json) and "/channels/" in r.path
    ]
    assert sum("roles" in allowed for allowed in sent) == 1


async def test_a_guess_whose_game_was_just_deleted_fails_alone(world):
    other = world.guild.create_text_channel("other")
    await world.bee()
    await world.bee(channel=other)
    world.query("DELETE FROM games WHERE id = 1")
    world.say_unseen("gram")
    (message,) = world.say_unseen("loom", channel=other)
    await world.env.settle()
    assert (world.reactions(message, other), world.finds()) == ("✅", ["LOOM"])


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_daily_comes_even_if_history_never_does(world, restarted):
    await schedule(world, time="0:01")
    await world.bee()
    world.env.inject_error(*HISTORY, status=503, times=None)
    await world.env.advance_time(61)
    if restarted:
        await world.restart()
    await world.env.advance_time(600)
    assert days(world) == ["🐝 Bee", "🌅 Making way for today's puzzle", "🐝 Daily Bee · Jan 1"]
    assert sum("won't let me read back" in post.content for post in world.posts()) == 1


async def test_a_game_that_is_slow_to_close_leaves_the_next_ones_guesses_alone(world):
    await world.bee()
    world.env.inject_error(*HISTORY, status=503, times=TRIES)
    await world.end()
    world.env.backend.advance_clock(1)
    await world.bee(letters="gamlour")
    sent = []
    await world.restart(lambda: sent.extend(world.say_unseen("gram")))
    assert (world.reactions(sent[0]), world.query("SELECT game_id FROM finds")) == ("✅", [(2,)])
    assert len(world.requests("PUT", "/reactions/")) == 1


async def test_an_edit_made_during_downtime_counts_from_when_it_was_made(world):
    await world.bee()

    def meanwhile():
        (chat,) = world.say_unseen("hello there")
        world.say_unseen("glamour", by=world.ben)
        world.env.backend.advance_clock(30)
        world.env.backend.edit_message(world.channel.id, chat.id, {"content": "glamour"})

    await world.restart(meanwhile)
    assert world.query("SELECT player_id FROM finds") == [(world.ben.id,)]


async def test_a_reply_that_came_after_the_reveal_is_not_given_again(world):
    await world.bee()
    (guess,) = world.say_unseen("moral mural")
    await world.env.settle()
    answer = world.posts()[-1]
    await world.end()
    await answer.delete()
    await (
        world.bot.get_channel(world.channel.id).get_partial_message(guess.id).reply(answer.content)
    )

    def as_if_killed_just_after_that_reply():
        world.query("UPDATE venues SET stage = 'closing', closed_at = NULL")
        world.query("INSERT INTO unanswered SELECT id, ?, 0, NULL FROM venues", guess.id)

    await world.restart(as_if_killed_just_after_that_reply)
    assert [post.content for post in world.posts() if post.content] == [answer.content]
