"""A timed round in a server: its lobby, its countdown, its warning and its rematch."""

import pytest

from tests.cogs.test_daily import days, schedule
from tests.world import labels, text


@pytest.fixture(autouse=True)
def long_countdown(monkeypatch):
    """The simulator sits through a short wait in real time, and lets a test skip a long one."""
    monkeypatch.setattr("bot.bee.races.COUNTDOWN", 20_000)


def lobbies(world):
    return [post for post in world.posts() if "Join" in labels(post)]


async def press(world, player, label):
    (lobby,) = lobbies(world)
    return await player.click(lobby, label=label)


async def race_of_two(world, **options):
    await world.bee(minutes=3, **options)
    await press(world, world.ben, "Join")
    await press(world, world.ada, "Start")


async def test_the_letters_appear_only_after_the_countdown_and_the_clock_starts_then(world):
    await world.bee(minutes=3)
    await world.env.advance_time(100)
    await press(world, world.ben, "Join")
    assert "Only the first player" in text(await press(world, world.ben, "Start"))
    await press(world, world.ada, "Start")
    (lobby,) = world.posts()
    assert ("Get ready" in text(lobby), "Players (2)\nAda, Ben" in text(lobby)) == (True, True)
    assert ("[M]" in text(lobby), await world.say("moral")) == (False, "")
    await world.env.advance_time(20)
    assert days(world) == ["🐝 Bee"]
    assert "Ends <t:1767225900:R>" in text(world.scoreboard())
    assert await world.say("moral") == "✅"


async def test_a_solo_race_reaches_every_dm_with_its_warning_and_its_result(world):
    await race_of_two(world, mode="solo")
    dms = [player.user.dm_channel for player in (world.ada, world.ben)]
    assert [world.posts(dm) for dm in dms] == [[], []]
    await world.env.advance_time(20)
    assert [await world.dm("moral", player) for player in (world.ada, world.ben)] == ["✅", "✅"]
    await world.dm("gram", world.ben)
    await world.env.advance_time(121)
    await world.restart()
    await world.env.advance_time(60)
    await world.restart()
    for channel in [world.channel, *dms]:
        _scoreboard, warning, result = world.posts(channel)
        assert warning.content == "⏳ **One minute left!**"
        assert "**Ben** won with 6 unaided points" in text(result)


async def test_a_rematch_keeps_the_players_and_the_tally(world):
    await race_of_two(world)
    await world.env.advance_time(20)
    await world.say("glamour", world.ben)
    await world.say("gram", world.mod)  # who came late
    await world.env.advance_time(180)
    first = world.posts()[-1]
    await world.ben.click(first, label="Rematch")
    await world.ada.click(first, label="Rematch")
    (lobby,) = lobbies(world)
    for part in "Round 2", "Ben, Ada, Mod", "Rounds won\nBen\xa0**1**":
        assert part in text(lobby)
    await press(world, world.ben, "Start")
    await world.env.advance_time(20)
    assert "[M]** A G L O R U" not in text(world.scoreboard())
    assert "A game is running" in text(await world.ada.click(first, label="Rematch"))
    await world.say(world.answers_now()[0])
    await world.env.advance_time(180)
    assert "Rounds won\nBen\xa0**1** · Ada\xa0**1**" in text(world.posts()[-1])


async def test_a_lobby_and_its_countdown_survive_restarts(world):
    await world.bee(minutes=3)
    await world.restart()
    await press(world, world.ben, "Join")
    await press(world, world.ada, "Start")
    await world.restart(lambda: world.env.backend.advance_clock(60))
    assert days(world) == ["🐝 Bee"]
    assert "Ends <t:1767225840:R>" in text(world.scoreboard())  # with its full three minutes


async def test_a_lobby_that_was_posted_and_not_recorded_is_not_posted_again(world):
    await world.bee(minutes=3)
    await world.restart(lambda: world.query("UPDATE races SET message_id = NULL"))
    assert len(lobbies(world)) == 1


@pytest.mark.parametrize("how", ["waiting", "downtime", "cancel", "leave", "forgetme"])
async def test_a_lobby_that_nobody_starts_goes_away(world, how):
    await world.bee(minutes=3)
    if how == "waiting":
        await world.env.advance_time(15 * 60 + 1)
    elif how == "downtime":
        await world.skip_to("2026-01-01 05:00")
    elif how == "forgetme":
        await world.ada.click((await world.run("forgetme")).response, label="Delete my data")
    else:
        await press(world, world.ada, how.title())
    assert (world.posts(), world.query("SELECT * FROM races")) == ([], [])
    assert "Shuffle" in labels(await world.bee())


async def test_the_next_in_line_starts_when_the_starter_leaves(world):
    await world.bee(minutes=3)
    assert "haven't joined" in text(await press(world, world.ben, "Leave"))
    await press(world, world.ben, "Join")
    assert "in already" in text(await press(world, world.ben, "Join"))
    assert "Only the first" in text(await press(world, world.ben, "Cancel"))
    await press(world, world.ada, "Leave")
    await press(world, world.ben, "Start")
    assert days(world) == ["🐝 Bee"]


async def test_bee_brings_a_lobby_back_and_starts_nothing(world):
    await world.bee(minutes=3)
    await world.say("who is in?")
    assert "brought its lobby back" in text(await world.run("bee", world.ben, difficulty="easy"))
    assert lobbies(world) == world.posts() == [world.posts()[-1]]
    assert world.query("SELECT * FROM games") == []


async def test_a_lobby_does_not_show_its_starters_word(world):
    answer = await world.run("bee", word="glamour", minutes=3)
    assert answer.response.ephemeral
    await press(world, world.ada, "Start")
    assert "GLAMOUR" in world.answers_now()


async def test_a_daily_that_arrives_in_the_countdown_calls_the_race_off(world):
    await schedule(world, time="0:01")
    await world.env.advance_time(50)
    await race_of_two(world)
    await world.env.advance_time(30)
    assert days(world) == ["🐝 Daily Bee · Jan 1"]
    assert "The race is off" in world.posts()[-1].content


async def test_a_timed_game_in_a_dm_needs_no_lobby(world):
    assert "Ends <t:" in text(await world.ada.user.slash("bee", minutes=1))
    await world.env.advance_time(31)
    assert world.ada.user.dm_channel.last_message.content == "⏳ **30 seconds left!**"


async def test_a_round_that_is_ended_early_is_in_no_tally_and_only_racers_ask_for_another(world):
    await world.race(3)
    await world.say("moral")
    result = await world.end()
    assert "Rounds won" not in text(result)
    assert "those who raced" in text(await world.ben.click(result, label="Rematch"))


async def test_a_racer_whose_dms_are_closed_is_told_in_the_channel(world):
    await race_of_two(world, mode="solo")
    bens = f"/channels/{world.ben.user.dm_channel.id}/messages"
    world.env.inject_error("POST", bens, status=403, code=50007, times=None)
    await world.env.advance_time(20)
    assert f"<@{world.ben.id}>, I can't send you a DM" in world.posts()[-1].content
