"""Typed guesses, /guess, and the other ways to play."""

import pytest

from bot.core.database import Sql
from bot.solver import Lexicon
from tests.world import POINTS, WORDS, answers, labels, text


async def test_one_word_gets_one_reaction(world):
    await world.bee()
    words = ["Moral.", "glamour", "malm", "moral", "aura", "morl"]
    assert [await world.say(word) for word in words] == list("✅🐝⭐🔁🎯❓")
    assert f"19 of {POINTS} points" in text(world.scoreboard())
    assert "Ada: **19** · 2 words · ⭐\xa01" in text(world.scoreboard())
    assert any("Ada found a pangram: **GLAMOUR**" in post.content for post in world.posts())


async def test_several_words_get_one_reply(world):
    await world.bee()
    assert await world.say("moral, mural\naura malm") == ""
    assert [post.content for post in world.posts()[1:]] == [
        "**+10**  +1 bonus  ✅ moral, mural  ⭐ malm  🎯 aura"
    ]


async def test_chat_gets_no_response_and_costs_no_query(world, monkeypatch):
    await world.bee()
    other_bot = world.guild.add_member(world.env.create_user("Robot", bot=True))
    idle = world.guild.create_text_channel("general")
    await world.env.settle()
    requests = len(world.env.http_requests)
    monkeypatch.setattr(Sql, "run", lambda *_: pytest.fail("a query was made"))
    for chat in ("thanks", "lol", "is anyone else stuck", "https://example.com/moral"):
        await world.say(chat)
    await world.say("moral", other_bot)
    await world.say("moral", channel=idle)
    assert len(world.env.http_requests) == requests


async def test_a_mention_or_a_reply_to_the_scoreboard_is_a_guess(world):
    scoreboard = await world.bee()
    await world.say("gamer")
    await world.say(f"{world.bot.user.mention} gamer")
    await world.say("gamey", world.ben, reply_to=scoreboard)
    assert [post.content for post in world.posts()[1:]] == [
        "❓ gamer\nThere is no E in this honeycomb.",
        "❓ gamey\nThere is no E or Y in this honeycomb.",
    ]


async def test_laughter_and_chat_get_no_question_mark_and_a_slip_is_explained(world):
    scoreboard = await world.bee(letters="acefhru")
    assert await world.say("face") == "✅"
    for chat in "hahaha", "ahhh", "yeah", "thanks", "face nice":
        assert await world.say(chat) == ""
    assert await world.say("haha nice") in ("", "✅")
    assert await world.say("nice one guys this is hard", reply_to=scoreboard) == ""
    await world.say("careful", world.ben)
    assert len(world.posts()) == 1
    await world.say("careful")
    assert world.posts()[-1].content == "❓ careful\nThere is no L in this honeycomb."
    await world.env.advance_time(180)
    await world.say("careful")
    assert len(world.posts()) == 2


async def test_only_pangrams_and_the_top_ranks_are_announced(world):
    await world.bee()
    for word in answers():
        await world.say(word)
    assert [post.content for post in world.posts() if post.content] == [
        "🐝 Ada found a pangram: **GLAMOUR**!",
        "🎉 The hive reached **Genius**!",
    ]


async def test_guess_gives_the_exact_reason(world):
    assert "No game is running" in text(await world.run("guess", word="moral"))
    await world.bee()
    await world.say("mural", world.ben)
    result = await world.run("guess", word="gamer aura mom morl mural malm")
    assert result.response.ephemeral
    for reason in (
        "there is no E",
        "missing the center letter, M",
        "too short",
        "not in the word list",
        "Ben already found",
        "is a bonus word",
    ):
        assert reason in text(result)


async def test_a_slur_is_neither_accepted_nor_repeated(world):
    await world.bee(letters="oacnrtu")
    assert "coon" not in text(await world.run("guess", word="coon")).lower()
    await world.say("coon raccoon")
    assert "✅ raccoon  ❓ •••" in world.posts()[1].content


async def test_two_players_at_the_same_moment(world):
    await world.bee()
    sent = [
        world.env.backend.create_message(world.channel.id, who.id, "mural")
        for who in (world.ada, world.ben)
    ]
    await world.env.settle()
    assert [world.reactions(message) for message in sent] == ["✅", "🔁"]
    assert world.finds() == ["MURAL"]


async def test_an_edited_guess_scores_once(world):
    await world.bee()
    message = await world.ada.send(world.channel, "morl")
    await world.ada.edit(message, "moral")
    await world.restart()
    await world.ada.edit(message, "moral!")
    assert (world.reactions(message), world.finds()) == ("✅", ["MORAL"])


async def test_a_guess_deleted_before_its_reaction_still_counts(world):
    await world.bee()
    message = world.env.backend.create_message(world.channel.id, world.ada.id, "gram")
    world.env.backend.delete_message(world.channel.id, message.id)
    await world.env.settle()
    assert (world.finds(), len(world.posts())) == (["GRAM"], 1)


async def test_a_replayed_event_changes_nothing(world):
    await world.bee()
    await world.say("moral morl")
    await world.say("gram")
    requests = len(world.env.http_requests)
    for kind, event, payload in list(world.env.backend.transcript):
        if (kind, event) == ("GATEWAY", "MESSAGE_CREATE"):
            world.env.backend.emit(event, payload)
    await world.env.settle()
    assert (len(world.env.http_requests), world.finds()) == (requests, ["MORAL", "GRAM"])


async def test_guesses_typed_during_downtime_are_scored_in_order(world):
    await world.bee()
    await world.say("gram")
    typed = [(world.ben, "moral"), (world.ada, "hello there"), (world.ada, "moral")]
    await world.restart(
        lambda: [
            world.env.backend.create_message(world.channel.id, who.id, said) for who, said in typed
        ]
    )
    await world.restart()
    assert world.query("SELECT word, player_id FROM finds ORDER BY number") == [
        ("GRAM", world.ada.id),
        ("MORAL", world.ben.id),
    ]
    assert [world.reactions(m) for m in world.channel.history() if not m.author.bot] == [
        "✅",
        "✅",
        "",
        "🔁",
    ]


async def test_a_burst_is_merged_into_few_edits(world, monkeypatch):
    monkeypatch.setenv("WORDHIVE_EDIT_DELAY", "0.3")
    await world.restart()
    await world.bee(letters="raegint")
    requests = len(world.env.http_requests)
    for word in answers("RAEGINT")[:100]:
        world.env.backend.create_message(world.channel.id, world.ada.id, word)
    await world.env.settle()
    assert len(world.finds()) == 100
    assert len(world.env.http_requests) - requests <= 120
    assert "100 of" in text(world.scoreboard())


async def test_a_flood_of_misses_is_merged_and_finds_still_count(world):
    await world.bee()
    for _ in range(60):
        world.env.backend.create_message(world.channel.id, world.ada.id, "morl")
    await world.env.settle()
    reactions, merged = len(world.requests("PUT", "reactions")), world.posts()[1:]
    assert reactions + len(merged) <= 34
    assert reactions + sum(post.content.count("morl") for post in merged) == 60
    assert (await world.say("gram"), await world.say("morl", world.ben)) == ("✅", "❓")


async def test_a_running_game_keeps_its_words_when_the_list_changes(world, monkeypatch):
    await world.bee()
    monkeypatch.setattr(Lexicon, "standard", lambda: Lexicon.from_words(["morl"]))
    await world.restart()
    assert (await world.say("moral"), await world.say("morl")) == ("✅", "❓")


async def test_a_name_cannot_ping_or_format(world):
    await world.bee()
    await world.say(
        "glamour", world.guild.add_member(world.env.create_user("x"), nick="**@everyone**")
    )
    assert "\\*\\*@\u200beveryone\\*\\*" in text(world.scoreboard())
    bodies = [
        r.json
        for r in world.env.http_requests
        if r.method in ("POST", "PATCH") and "/messages" in r.path
    ]
    assert {str(body["allowed_mentions"]["parse"]) for body in bodies} == {"[]"}


async def test_solo_play_is_secret_and_per_player(world):
    scoreboard = await world.bee(mode="solo")
    assert "is a pangram" in text(await world.run("guess", word="glamour moral"))
    assert "scores 5" in text(await world.run("guess", world.ben, word="moral"))
    assert f"Left: {WORDS - 1} words, 1 pangram" in text(await world.run("hint", world.ben))
    assert "glamour" not in text(await world.ben.click(scoreboard, label="Found words"))
    await world.run("stats")
    await world.run("guess", word=" ".join(answers()))
    assert f"Ada: **{POINTS}** · Queen Bee" in text(world.scoreboard())
    assert "Ben: **5** · Good Start" in text(world.scoreboard())
    assert not any(
        word in text(post).lower() for post in world.posts() for word in ("glamour", "moral")
    )


async def test_a_typed_solo_guess_is_redirected_once(world):
    await world.bee(mode="solo")
    await world.say("moral")
    await world.restart()
    await world.say("mural")
    assert ["/guess" in post.content for post in world.posts()[1:]] == [True]
    assert world.finds() == []


async def test_a_timed_round_ends_on_time_across_a_restart(world):
    assert "Ends <t:1767225900:R>" in text(await world.race(minutes=5))
    await world.restart()
    await world.env.advance_time(290)
    assert await world.say("moral") == "✅"
    await world.env.advance_time(11)
    assert "Time's up" in text(world.posts()[-1])


async def test_a_round_that_ran_out_during_downtime_counts_only_what_was_in_time(world):
    await world.race(minutes=5)

    def meanwhile():
        for word in "moral", "mural":
            world.env.backend.advance_clock(200)
            world.env.backend.create_message(world.channel.id, world.ada.id, word)

    await world.restart(meanwhile)
    assert world.finds() == ["MORAL"]
    assert sum("Time's up" in text(post) for post in world.posts()) == 1


async def test_a_result_card_spoils_nothing(world):
    await world.bee()
    await world.say("glamour")
    reveal = await world.end()
    assert "no words in that game" in text(await world.ben.click(reveal, label="My result"))
    card = (await world.ada.click(reveal, label="My result")).response
    assert (card.ephemeral, labels(card)) == (True, ["Share"])
    shared = (await world.ada.click(card, label="Share")).response
    assert (shared.ephemeral, shared.content) == (
        False,
        "**Ada**\n🐝 Wordhive Bee · Jan 1, 2026\n🟨🟨🟨⬜⬜⬜⬜⬜⬜\nGood together\n"
        "14 points · 1 word · 1 pangram",
    )
    assert shared.attachments[0].filename == "result.png"


async def test_chatter_added_to_a_find_keeps_its_tick(world):
    await world.bee()
    message = await world.ada.send(world.channel, "moral")
    await world.ada.edit(message, "moral haha")
    assert world.reactions(message) == "✅"


async def test_an_absurdly_long_word_hides_no_verdict(world):
    await world.bee()
    assert "**MORAL** scores 5" in text(await world.run("guess", word="moral " + "m" * 200))


async def test_a_solo_games_letters_cannot_be_revealed_next_door(world):
    await world.bee(mode="solo")
    other = world.guild.create_text_channel("other")
    assert "would spoil" in text(await world.run("bee", None, other, letters="glamour"))
