"""The daily lives in the DM: no word for it is lost, and the DM has the friends and the morning."""

import pytest

from bot.solver import Lexicon
from bot.solver.hive.honeycomb import is_pangram, word_points
from tests.cogs.test_daily import days
from tests.cogs.test_dms import daily, dm_posts, in_dm, play_in_dm, second_server, switch
from tests.world import at, labels, menu, text


def plain_words(words, *avoiding):
    """The answers that are no pangrams, and that other puzzles' letters could not make."""
    others = [set("".join(puzzle)) for puzzle in avoiding]
    return [w for w in words if not is_pangram(w) and not any(set(w) <= them for them in others)]


async def played_yesterday(world):
    """Have Ada play one daily in her DM, and return the answers of the next."""
    yesterdays = await daily(world)
    await play_in_dm(world)
    await world.dm(yesterdays[0])
    await world.wait_until("2026-01-02 09:05")
    return plain_words(world.answers_now(), yesterdays)


async def subscribed(world):
    words = await daily(world)
    await world.ada.user.click(await play_in_dm(world), label="Send me each daily")
    return words


async def test_a_dm_goes_back_to_the_daily_when_a_timed_solo_game_ends(world):
    words = plain_words(await daily(world))
    await play_in_dm(world)
    await world.race(5, world.guild.create_text_channel("races"), mode="solo")
    assert await world.dm("moral") == "✅"
    await world.env.advance_time(301)
    assert days(world, world.ada.user.dm_channel)[-2:] == ["⏰ Time's up", "🐝 Daily Bee · Jan 1"]
    assert await world.dm(words[0]) == "✅"
    assert "Ada: " in text(world.scoreboard())


async def test_a_word_typed_after_a_side_games_end_counts_though_the_bot_was_off(world):
    words = plain_words(await daily(world), ["MAGLORU"])
    await play_in_dm(world)
    await world.ada.user.slash("bee", letters="magloru", minutes=5)

    def meanwhile():
        world.env.backend.advance_clock(400)
        world.say_unseen(words[0], channel=world.ada.user.dm_channel)

    await world.restart(meanwhile)
    assert world.finds() == [words[0]]
    assert sum("counted in the daily of **Friends**" in text(m) for m in dm_posts(world)) == 1


async def test_somebody_who_played_in_the_dm_before_just_types_todays_word(world):
    words = await played_yesterday(world)
    await world.dm("thanks")
    assert len(dm_posts(world)) == 1
    assert await world.dm(words[0]) == "✅"
    assert ("Jan 2" in text(in_dm(world)), "\n1 of " in text(in_dm(world))) == (True, True)
    assert "Ada: " in text(world.scoreboard())


async def test_todays_words_count_if_typed_in_an_idle_dm_while_the_bot_is_off(world):
    words, dm, sent = await played_yesterday(world), world.ada.user.dm_channel, []
    await world.restart(lambda: sent.extend(world.say_unseen("quiz", *words[:2], channel=dm)))
    assert [world.reactions(message, dm) for message in sent] == ["", "✅", "✅"]
    await world.restart()
    assert days(world, dm) == ["🐝 Daily Bee · Jan 1", "🐝 Daily Bee · Jan 2"]


async def test_somebody_who_has_left_the_server_cannot_type_into_its_daily(world):
    words = await played_yesterday(world)
    world.guild.remove_member(world.ada)
    assert await world.dm(words[0]) == ""
    told = dm_posts(world)[-1]
    refused = await world.ada.user.select(
        told, [menu(told).options[0].value], custom_id=menu(told).custom_id
    )
    assert "no longer in" in text(refused)
    assert len(world.finds()) == 1


async def test_a_word_of_another_servers_daily_counts_there_and_the_bot_says_so(world):
    addie, work = await second_server(world, time="8am")
    friends, works = await daily(world), world.answers_now(work)
    here, there = plain_words(friends, works), plain_words(works, friends)
    await play_in_dm(world, addie, work)
    await play_in_dm(world)
    await world.dm(there[0])
    assert f"{there[0]} counted in the daily of **Work**" in dm_posts(world)[-1].content
    await world.dm(there[0])
    assert dm_posts(world)[-1].content.startswith("🔁")
    await world.dm(f"{here[0]} {there[1]}")
    assert f"**+{word_points(here[0]) + word_points(there[1])}**" in dm_posts(world)[-1].content
    await world.dm(" ".join(there[2:5]))
    assert "**Work**" in text(await world.ada.user.slash("guess", word=there[5]))
    await world.restart()
    assert sorted(world.finds()) == sorted([here[0], *there[:6]])
    assert "Addie: " in text(world.scoreboard(work))
    assert "Playing for **Friends**" in text(in_dm(world))
    await switch(world)
    assert "\n6 of " in text(in_dm(world))


async def test_a_dms_scoreboard_has_the_friends_as_of_its_players_last_guess(world):
    words = plain_words(await daily(world))
    closes = f"Closes <t:{at('2026-01-02 09:00').timestamp():.0f}:R>"
    assert closes in text(await play_in_dm(world))
    await world.run("guess", world.ben, word=" ".join(words[:3]))
    assert "Ben" not in text(in_dm(world))
    await world.dm("quiz")
    assert "Friends\n🥇 Ben: " in text(in_dm(world))
    assert "Hive rank: " in text(in_dm(world))
    assert closes in text(world.scoreboard())


async def test_a_dms_scoreboard_follows_the_daily_to_a_new_hour(world):
    await daily(world)
    await play_in_dm(world)
    await world.run("settings daily", world.mod, time="7:00")
    await world.env.settle()
    closes = f"Closes <t:{at('2026-01-02 07:00').timestamp():.0f}:R>"
    assert closes in text(world.scoreboard())
    assert closes in text(in_dm(world))


async def test_a_dms_scoreboard_has_its_own_player_however_low_they_stand(world):
    words = sorted(plain_words(await daily(world)), key=len)
    for number in range(6):
        friend = world.guild.add_member(world.env.create_user(f"Friend {number}"))
        await world.run("guess", friend, word=" ".join(words[: number + 2]))
    await play_in_dm(world)
    await world.dm(words[0])
    assert "` 7` Ada: " in text(in_dm(world))
    assert "Friend 0" not in text(in_dm(world))


async def test_a_subscribers_morning_dm_opens_with_yesterday(world):
    missed, bens, *rest = sorted(await subscribed(world), key=word_points)
    await world.dm(" ".join(rest))
    await world.run("guess", world.ben, word=" ".join([bens, *rest]))
    await world.wait_until("2026-01-02 09:05")
    world.query(
        """UPDATE venues SET owes_morning = 1, stage = 'opening', opened_id = NULL,
           scoreboard_id = NULL WHERE id = (SELECT max(id) FROM venues)"""
    )
    await world.restart()  # as if killed before either message was recorded
    morning, scoreboard = [post for post in dm_posts(world) if post.created_at.day == 2]
    points = sum(map(word_points, rest))
    assert morning.content.splitlines() == [
        f"🌅 **Thursday in Friends**: **Genius\xa0✨**, {points} points, 2nd of 2.",
        f"👑 **Ben** won with {points + word_points(bens)} unaided points (Genius).",
        f"You missed 2: ||{', '.join(sorted([missed, bens])).lower()}||",
    ]
    defined = await world.ada.user.click(morning, label="Definitions")
    assert f"**{missed.lower()}**: " in text(defined)
    assert "Jan 2" in text(scoreboard)


async def test_the_morning_dm_waits_for_the_end_of_a_timed_game(world):
    await subscribed(world)
    await world.wait_until("2026-01-02 08:58")
    await world.ada.user.slash("bee", letters="magloru", minutes=5)
    await world.wait_until("2026-01-02 09:02")
    assert await world.dm("moral") == "✅"
    await world.wait_until("2026-01-02 09:04")
    assert days(world, world.ada.user.dm_channel)[-2:] == ["⏰ Time's up", "🐝 Daily Bee · Jan 2"]


def reminders(world):
    return [post for post in dm_posts(world) if "Play now" in labels(post)]


async def test_one_reminder_comes_and_only_when_a_streak_is_at_risk(world):
    words = await daily(world)
    await world.ada.user.click(await play_in_dm(world), label="Remind me")
    await world.dm(words[0])
    await world.wait_until("2026-01-03 05:59")
    assert reminders(world) == []
    await world.wait_until("2026-01-03 06:01")
    (sent,) = reminders(world)
    assert "streak of **1 day** in **Friends**" in sent.content
    world.query("UPDATE reminders SET seen_day = NULL")  # as if killed just after sending it
    await world.restart()
    await world.ada.user.click(sent, label="Play now")
    assert "Jan 2" in text(in_dm(world))
    await world.wait_until("2026-01-04 08:00")  # by now there is no streak to lose
    assert len(reminders(world)) == 1


async def test_reminders_can_be_stopped(world):
    words = await daily(world)
    await world.dm(words[0])
    await world.ada.user.click(await play_in_dm(world), label="Remind me")
    await world.run("guess", word=words[0])
    await world.ada.user.click(in_dm(world), label="Stop reminders")
    await world.wait_until("2026-01-03 08:00")
    assert reminders(world) == []


async def test_hint_shuffle_score_and_help_work_when_typed(world):
    await world.bee(mode="solo")
    await play_in_dm(world)
    assert await world.dm("Hint?") == ""
    hints = dm_posts(world)[-1]
    assert "Clue\n" in text(await world.ada.user.click(hints, label="Clue for one word"))
    await world.dm("moral")
    await world.dm("score")
    assert dm_posts(world)[-1] == in_dm(world)
    assert "[M]** A G L O R U" in text(in_dm(world))
    await world.dm("shuffle")
    assert world.ada.user.dm_channel.last_message == in_dm(world)
    assert "[M]** A G L O R U" not in text(in_dm(world))
    await world.dm("help")
    assert text(dm_posts(world)[-1]) == text(await world.run("help"))
    assert not any("There is no" in text(post) for post in dm_posts(world))


@pytest.mark.parametrize(("letters", "reaction"), [("hintgal", "✅"), ("ahintgl", "")])
async def test_a_shortcut_is_a_guess_where_it_could_be_one(world, letters, reaction):
    assert "HINT" in Lexicon.standard()
    await world.ada.user.slash("bee", letters=letters)
    assert await world.dm("hint") == reaction
    assert any("Left: " in text(post) for post in dm_posts(world)) == (not reaction)


@pytest.mark.parametrize("on_screen", ["a side game", "nothing"])
async def test_words_typed_while_the_bot_is_off_across_the_close_count(world, on_screen):
    words = plain_words(await played_yesterday(world), ["MAGLORU"])[:10]
    if on_screen == "a side game":
        await world.ada.user.slash("bee", letters="magloru")
    await world.wait_until("2026-01-03 08:50")

    def meanwhile():
        world.say_unseen(*words, channel=world.ada.user.dm_channel)
        world.env.backend.advance_clock(1200)

    await world.restart(meanwhile)
    assert set(words) <= set(world.finds())
    assert "Hive rank: **" in text(world.posts()[-2])
    assert " 10 of " in text(world.posts()[-2])


async def test_a_typo_for_the_daily_can_be_corrected_during_a_side_game(world):
    word = plain_words(await daily(world), ["MAGLORU"])[0]
    await play_in_dm(world)
    user = world.ada.user
    typo = await user.send_dm(word + "Q")
    await user.slash("bee", letters="magloru")
    world.env.backend.edit_message(user.dm_channel.id, typo.id, {"content": word})
    await world.env.settle()
    assert world.finds() == [word]


@pytest.mark.parametrize("command", ["guess", "hint"])
async def test_a_command_in_an_idle_dm_brings_todays_daily(world, command):
    words = await played_yesterday(world)
    options = {"word": words[0]} if command == "guess" else {}
    answer = text(await world.ada.user.slash(command, **options))
    assert ("scores" if command == "guess" else "Left: ") in answer
    assert "Jan 2" in text(in_dm(world))


async def test_a_word_for_the_game_that_has_just_ended_is_too_late(world):
    yesterdays = await subscribed(world)
    await world.wait_until("2026-01-02 09:01")
    late = plain_words(yesterdays, world.answers_now())
    assert await world.dm(late[0]) == "⌛"
    await world.dm(" ".join(late[1:4]))
    assert dm_posts(world)[-1].content.startswith("⌛")


async def test_each_servers_morning_message_stays(world):
    addie, work = await second_server(world)
    await subscribed(world)
    await world.ada.user.click(await play_in_dm(world, addie, work), label="Send me each daily")
    await world.wait_until("2026-01-02 09:05")
    await world.dm(world.answers_now()[0])
    mornings = sorted(post.content[:21] for post in dm_posts(world) if "🌅" in post.content)
    assert mornings == ["🌅 **Thursday in Frien", "🌅 **Thursday in Work*"]


async def test_forgetme_takes_a_name_off_friends_dms(world):
    words = await daily(world)
    await world.run("guess", world.ben, word=words[0])
    assert "Ben" in text(await play_in_dm(world))
    await world.ben.click((await world.run("forgetme", world.ben)).response, label="Delete my data")
    assert "Ben" not in text(in_dm(world))


async def test_a_word_typed_after_a_result_counts_if_the_bot_stopped_before_going_back(world):
    word = plain_words(await daily(world), ["MAGLORU"])[0]
    await play_in_dm(world)
    await world.ada.user.slash("bee", letters="magloru", minutes=1)
    await world.env.advance_time(61)

    def meanwhile():
        stage = "iif(game_id = (SELECT max(id) FROM games), 'closing', 'closed')"
        world.query(f"UPDATE venues SET stage = {stage}, closed_at = NULL WHERE player_id != 0")
        world.say_unseen(word, channel=world.ada.user.dm_channel)

    await world.restart(meanwhile)
    assert world.finds() == [word]


async def test_the_daily_waits_for_no_dm_that_holds_nothing(world):
    await played_yesterday(world)
    dm = world.ada.user.dm_channel
    await world.wait_until("2026-01-03 08:59")
    earlier = len(world.env.http_requests)
    await world.wait_until("2026-01-03 09:01")
    assert "Jan 3" in text(world.scoreboard())
    assert [r for r in world.env.http_requests[earlier:] if str(dm.id) in r.path] == []


async def test_an_idle_dm_costs_one_request_when_the_bot_starts_at_the_hour(world):
    await played_yesterday(world)
    earlier = len(world.env.http_requests)
    await world.skip_to("2026-01-03 09:01")
    hers = (f"/channels/{world.ada.user.dm_channel.id}", f"/members/{world.ada.id}")
    made = [r for r in world.env.http_requests[earlier:] if any(part in r.path for part in hers)]
    assert ([r.method for r in made], "Jan 3" in text(world.scoreboard())) == (["GET"], True)
