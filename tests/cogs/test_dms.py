"""The Bee in a DM: a server's game, a daily or a game of one's own."""

import discord
import pytest

from tests.cogs.test_daily import days, schedule
from tests.world import POINTS, WORDS, answers, controls, labels, menu, text


async def play_in_dm(world, player=None, channel=None):
    """Press the button, and return the DM's scoreboard."""
    player = player or world.ada
    await player.click(world.scoreboard(channel), label="Play in DM")
    return world.scoreboard(player.user.dm_channel)


async def daily(world):
    await schedule(world, mode=None)
    await world.wait_until("2026-01-01 09:01")
    return world.answers_now()


async def second_server(world, **options):
    """Another server with a daily, in which Ada goes by Addie."""
    guild = world.env.create_guild("Work")
    role = guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    addie = guild.add_member(world.ada.user, nick="Addie", roles=[role])
    channel = guild.create_text_channel("bee")
    await schedule(world, addie, channel, mode=None, **options)
    return addie, channel


def dm_posts(world):
    return world.posts(world.ada.user.dm_channel)


def in_dm(world):
    return world.scoreboard(world.ada.user.dm_channel)


async def switch(world):
    shown = in_dm(world)
    choices = menu(shown)
    await world.ada.user.select(shown, [choices.options[0].value], custom_id=choices.custom_id)


async def test_words_typed_in_a_dm_count_in_the_server_across_a_restart(world):
    await world.bee(mode="solo")
    await world.run("guess", word="gram")
    assert "Playing for **Friends**" in text(await play_in_dm(world))
    assert [await world.dm(word) for word in ("moral", "gram", "aura", "thanks")] == [*"✅🔁🎯", ""]
    sent = []
    dm = world.ada.user.dm_channel
    await world.restart(lambda: sent.extend(world.say_unseen("mural", channel=dm)))
    assert (world.reactions(sent[0], dm), await world.dm("loom")) == ("✅", "✅")
    await world.run("guess", word="mall")
    assert "Ada: **13** · Good · 5 words" in text(world.scoreboard())
    assert f"13 of {POINTS} points" in text(in_dm(world))


async def test_everybody_gets_the_whole_puzzle_and_the_hive_adds_it_up(world):
    await world.bee(mode="solo")
    for player in world.ada, world.ben:
        await play_in_dm(world, player)
        assert await world.dm("moral", player) == "✅"
    await world.dm("glamour mural malm")
    shown = text(world.scoreboard())
    assert f"Hive rank: **Good** · 24 of {POINTS} points" in shown
    assert f"3 of {WORDS} words · {WORDS - 3} that nobody has yet" in shown
    bens = world.scoreboard(world.ben.user.dm_channel)
    hints = [await world.run("hint", world.ben), await world.ben.user.click(bens, label="Hints")]
    for given in hints:
        assert "Others have found 2 of them\n**GL**\xa07 · **MU**\xa05" in text(given)
    seen_by_ben = [
        *hints,
        *world.posts(),
        *world.posts(world.ben.user.dm_channel),
        await world.ben.click(world.scoreboard(), label="Found words"),
        await world.ben.user.click(bens, label="Found words"),
        await world.run("stats", world.ben, player=world.ada),
    ]
    everything = " ".join(map(text, seen_by_ben)).lower()
    assert [word for word in ("glamour", "mural", "malm") if word in everything] == []
    assert "Ada found a pangram!" in " ".join(map(text, world.posts()))


async def test_a_dm_plays_one_servers_daily_at_a_time_under_its_name_there(world):
    addie, work = await second_server(world, time="8am")
    friends_word, work_word = (await daily(world))[0], world.answers_now(work)[0]
    await play_in_dm(world)
    await world.dm(friends_word)
    assert "Playing for **Work**" in text(await play_in_dm(world, addie, work))
    await world.dm(work_word)
    assert ("Ada: " in text(world.scoreboard()), "Addie: " in text(world.scoreboard(work))) == (
        True,
        True,
    )
    assert world.finds() == [work_word, friends_word]
    assert menu(in_dm(world)).options[0].label == "Friends · Daily Bee · Jan 1 · Normal"
    await switch(world)
    assert await world.dm(friends_word) == "🔁"


async def test_a_find_edits_no_dm_but_its_finders_and_a_shuffle_only_its_own(world):
    await world.bee(mode="solo")
    bens = await play_in_dm(world, world.ben)
    await world.ada.user.click(await play_in_dm(world), label="Shuffle")
    await world.dm("moral")
    assert world.requests("PATCH", f"/messages/{bens.id}") == []
    in_order = ["[M]** A G L O R U" in text(shown) for shown in (world.scoreboard(), in_dm(world))]
    assert in_order == [True, False]


async def test_a_dms_daily_closes_with_its_own_server_even_if_it_is_set_aside(world):
    addie, work = await second_server(world, time="8am")
    words = await daily(world)
    await play_in_dm(world, addie, work)
    await play_in_dm(world)
    await world.wait_until("2026-01-02 08:30")
    assert "Played for **Work**" in text(dm_posts(world)[0])
    assert await world.dm(words[0]) in ("✅", "🐝")
    assert "Missed" not in text(await world.ada.user.click(in_dm(world), label="Found words"))
    await world.wait_until("2026-01-02 09:01")
    assert "Missed" in text(await world.ada.user.click(dm_posts(world)[1], label="My words"))
    await world.dm(words[1])
    assert "isn't a word of today's daily" in dm_posts(world)[-1].content


async def test_a_dms_own_game_is_set_aside_unspoiled_and_can_be_taken_up_again(world):
    words = await daily(world)
    await world.ada.user.slash("bee", letters="magloru")
    await world.dm("moral")
    await play_in_dm(world)
    own = dm_posts(world)[0]
    assert ("Set aside" in text(own), labels(own)) == (True, ["Play this one"])
    assert "glamour" not in " ".join(map(text, dm_posts(world))).lower()
    assert await world.dm(words[0]) in ("✅", "🐝")
    await switch(world)
    await world.restart()
    assert "Your own game" in text(in_dm(world))
    assert (await world.dm("moral"), await world.dm("mural")) == ("🔁", "✅")
    await world.run("guess", word=words[1])
    await switch(world)
    assert ("Friends" in text(in_dm(world)), await world.dm(words[1])) == (True, "🔁")
    nonces = [request.json["nonce"] for request in world.requests("POST", "/messages")]
    assert len(set(nonces)) == len(nonces)  # Discord would drop a repeat


async def test_a_form_for_a_game_that_has_been_set_aside_does_not_call_it_over(world):
    await daily(world)
    form = await world.ada.user.click(await play_in_dm(world), label="Guess")
    await world.ada.user.slash("bee", difficulty="easy")
    assert "Play this one" in text(await world.ada.user.submit_modal(form, {"words": "moral"}))


async def test_bee_with_options_starts_a_game_of_ones_own_beside_a_servers(world):
    await daily(world)
    assert "End" not in labels(await play_in_dm(world))
    assert "Playing for" in text(await world.ada.user.slash("bee"))
    assert "Your own game" in text(await world.ada.user.slash("bee", difficulty="easy"))
    assert menu(in_dm(world)).options[0].label.startswith("Friends · Daily Bee · Jan 1")


async def test_a_daily_is_sent_only_to_those_who_ask_until_they_stop_it(world):
    await daily(world)
    await play_in_dm(world, world.ben)
    await world.ada.user.click(await play_in_dm(world), label="Send me each daily")
    await world.skip_to("2026-01-02 10:00")
    await world.restart()
    assert days(world, world.ada.user.dm_channel) == [
        "🐝 Daily Bee · Jan 1",
        "🐝 Daily Bee · Jan 2",
    ]
    assert days(world, world.ben.user.dm_channel) == ["🐝 Daily Bee · Jan 1"]
    assert all(isinstance(control, discord.Button) for control in controls(in_dm(world)))
    await world.dm(world.answers_now()[0])
    assert "Ada: " in text(world.scoreboard())
    await world.ada.user.click(dm_posts(world)[0], label="Stop daily DMs")
    await world.wait_until("2026-01-03 10:00")
    assert len(days(world, world.ada.user.dm_channel)) == 2


async def test_subscribing_on_an_old_scoreboard_starts_with_the_next_daily(world):
    await daily(world)
    await play_in_dm(world)
    await world.wait_until("2026-01-02 09:05")
    await world.ada.user.click(dm_posts(world)[0], label="Send me each daily")
    await world.wait_until("2026-01-03 09:05")
    assert days(world, world.ada.user.dm_channel)[1:] == ["🐝 Daily Bee · Jan 3"]


async def test_genius_brings_a_card_that_spoils_nothing_and_can_be_shared(world):
    await world.bee(mode="solo")
    await play_in_dm(world)
    await world.dm(" ".join(answers()[:-3]))
    assert world.posts()[-1].content.endswith("🎉 Ada reached **Genius**!")
    assert "Genius" in text(await world.ada.click(world.posts()[-1], label="My card"))
    card = await world.ada.user.click(dm_posts(world)[-1], label="My card")
    await world.ada.user.click(card.response, label="Share with the server")
    shared = world.posts()[-1]
    assert shared.content.startswith("**Ada**\n🐝 Wordhive Bee · Jan 1, 2026\n")
    assert shared.attachments[0].filename == "result.png"
    await world.run("guess", world.ben, word=" ".join(answers()[-3:]))
    assert "the hive is **Queen Bee**" in world.posts()[-1].content


async def test_a_past_daily_is_finished_privately_and_unranked(world):
    words = await daily(world)
    await world.run("guess", word=words[0])
    assert "No daily of yours is over" in text(await world.run("bee", day="2026-01-01"))
    await world.wait_until("2026-01-02 09:01")
    before = text(await world.run("leaderboard"))
    assert "no finished daily" in text(await world.run("bee", day="jan 2"))
    await world.ada.click(world.posts()[1], label="Finish it in a DM")
    assert "unranked" in text(in_dm(world))
    assert (await world.dm(words[0]), await world.dm(words[1]) in ("✅", "🐝")) == ("🔁", True)
    await world.ada.user.slash("bee", day="Yesterday")
    assert "\n2 of " in text(in_dm(world))
    assert text(await world.run("leaderboard")) == before
    offered = await world.ben.autocomplete(world.channel, "bee", "day", "thu")
    await world.run("bee", world.ben, day=offered[0]["value"])
    assert "\n0 of " in text(world.scoreboard(world.ben.user.dm_channel))


async def test_a_servers_words_hold_in_dms(world):
    await world.bee(mode="solo")
    await play_in_dm(world)
    await world.run("settings word", world.mod, action="allow", word="morl")
    await world.run("settings word", world.mod, action="block", word="mural")
    assert (await world.dm("morl"), await world.dm("mural")) == ("⭐", "❓")
    assert f"0 of {WORDS - 1} words" in text(in_dm(world))


async def test_forgetme_takes_subscriptions_and_dms(world):
    words = await daily(world)
    await world.ada.user.click(await play_in_dm(world), label="Send me each daily")
    await world.dm(words[0])
    await world.ada.click((await world.run("forgetme")).response, label="Delete my data")
    for (table,) in world.query("SELECT name FROM sqlite_master WHERE type = 'table'"):
        assert str(world.ada.id) not in str(world.query(f"SELECT * FROM {table}"))
    assert await world.dm(words[1]) == ""


async def test_a_dm_cannot_solve_a_solo_game_of_its_players_server(world):
    await world.bee(mode="solo")
    await world.run("guess", word="moral")
    assert "in play" in text(await world.ada.user.slash("hive solve", letters="magloru"))


async def test_a_find_in_a_dm_counts_among_any_other_words(world):
    await world.bee(mode="solo")
    await play_in_dm(world)
    assert await world.dm("what about moral or something") == "✅"


async def test_a_word_in_a_dm_with_no_game_is_told_once_what_it_can_play(world):
    await world.bee(mode="solo")
    await play_in_dm(world)
    user = world.ada.user
    asked = await user.click((await user.slash("bee", letters="cahirtu")).response, label="End")
    await user.click(asked.response, label="End the game")
    before = len(dm_posts(world))
    for said in "thanks", "moral", "mural":
        await world.dm(said)
    (told,) = dm_posts(world)[before:]
    await user.select(told, [menu(told).options[0].value], custom_id=menu(told).custom_id)
    assert await world.dm("moral") == "✅"


@pytest.mark.parametrize("blocked_first", [False, True])
async def test_a_game_that_was_set_aside_follows_a_change_of_words(world, blocked_first):
    await world.bee(mode="solo")
    if blocked_first:
        await world.run("settings word", world.mod, action="block", word="mural")
    await play_in_dm(world)
    await world.ada.user.slash("bee", letters="cahirtu")
    action = "reset" if blocked_first else "block"
    await world.run("settings word", world.mod, action=action, word="mural")
    await switch(world)
    assert await world.dm("mural") == ("✅" if blocked_first else "❓")
    assert f"of {WORDS - (not blocked_first)} words" in text(in_dm(world))


async def test_somebody_who_leaves_a_server_is_sent_no_more_of_its_dailies(world):
    await daily(world)
    await world.ada.user.click(await play_in_dm(world), label="Send me each daily")
    world.guild.remove_member(world.ada)
    await world.wait_until("2026-01-02 10:00")
    assert (len(dm_posts(world)), world.query("SELECT * FROM subscriptions")) == (1, [])


async def test_stats_in_a_dm_count_a_servers_daily_and_no_replay(world):
    short, *_, long = sorted(await daily(world), key=len)
    await play_in_dm(world)
    await world.dm(short)
    await world.wait_until("2026-01-02 10:00")
    before = text(await world.ada.user.slash("stats"))
    assert ("in 1 game" in before, f"Best word: **{short}**" in before) == (True, True)
    await world.run("bee", day="yesterday")
    await world.dm(long)
    assert "\n2 of " in text(in_dm(world))
    assert text(await world.ada.user.slash("stats")) == before


async def test_a_first_dm_is_told_what_the_bot_does(world):
    await world.dm("hi")
    await world.dm("anybody there")
    assert ["`/help`" in text(post) for post in dm_posts(world)] == [True]
