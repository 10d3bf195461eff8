"""The game goes on, or degrades, when Discord or the disk says no."""

import pytest
from simcord.builders import ChannelHandle

from tests.world import WORDS, labels, text


def notices(world):
    sent = [*world.posts(), *world.guild.owner.dm_channel.history()]
    return [message.content for message in sent if "I lack the" in message.content]


@pytest.mark.parametrize(
    ("permission", "title"),
    [
        ("add_reactions", "Add Reactions"),
        ("read_message_history", "Read Message History"),
        ("embed_links", "Embed Links"),
        ("attach_files", "Attach Files"),
        ("send_messages", "Send Messages"),
        ("view_channel", "View Channel"),
    ],
)
async def test_a_permission_taken_away_is_reported_once(world, permission, title):
    await world.bee()
    await world.deny(permission)
    await world.say("moral")
    await world.run("guess", word="glamour")
    await world.restart()
    await world.say("mural")
    await world.run("guess", word="gram")
    assert {"GLAMOUR", "GRAM"} <= set(world.finds())
    assert [title in notice for notice in notices(world)] == [True]
    assert "Game over" in text(await world.end()) or "Game over" in text(world.posts()[0])


async def test_without_reactions_it_replies(world):
    await world.bee()
    await world.deny("add_reactions")
    await world.say("gram")
    assert "**+1**  ✅ gram" in [post.content for post in world.posts()]
    assert world.requests("PUT", "reactions") == []
    await world.deny()
    assert await world.say("loom") == "✅"


async def test_without_embeds_or_files_the_scoreboard_is_text(world):
    await world.deny("embed_links", "attach_files")
    await world.bee()
    await world.say("gram")
    shown = world.scoreboard()
    assert (shown.embeds, shown.attachments) == ([], [])
    assert "[M]** A G L O R U" in shown.content
    assert f"1 of {WORDS} words" in shown.content


async def test_an_unexpected_403_is_not_repeated(world):
    await world.bee()
    world.env.inject_error(
        "PUT", "/channels/*/messages/*/reactions/*", status=403, code=50013, times=None
    )
    for word in "gram", "loom", "mall":
        await world.say(word)
    assert len(world.requests("PUT", "reactions")) == 1
    assert sum("✅" in post.content for post in world.posts()) == 3


async def test_a_player_who_blocked_the_bot_costs_nobody_else_their_reactions(world):
    await world.bee()
    world.env.inject_error("PUT", "/channels/*/messages/*/reactions/*", status=403, code=90001)
    assert (await world.say("gram"), await world.say("loom", world.ben), notices(world)) == (
        "",
        "✅",
        [],
    )


@pytest.mark.parametrize(("status", "code"), [(400, 30046), (400, 50083), (404, 10008)])
async def test_a_scoreboard_that_cannot_be_edited_is_reposted(world, status, code):
    first = await world.bee()
    world.env.inject_error(
        "PATCH", f"/channels/*/messages/{first.id}", status=status, code=code, times=None
    )
    await world.say("gram")
    await world.say("loom")
    assert [
        (f"2 of {WORDS} words" in text(post), post.id != first.id) for post in world.posts()
    ] == [(True, True)]


async def test_a_deleted_scoreboard_comes_back(world):
    scoreboard = await world.bee()
    world.env.backend.delete_message(world.channel.id, scoreboard.id)
    await world.say("gram")
    assert f"1 of {WORDS} words" in text(world.scoreboard())
    assert world.scoreboard().attachments


async def test_a_deleted_channel_or_thread_ends_its_game_and_keeps_the_finds(world):
    thread = ChannelHandle(
        world.env,
        world.guild,
        world.env.backend.create_thread(world.channel.id, "side", world.ada.id),
    )
    for channel in thread, world.channel:
        await world.bee(channel=channel)
        await world.say("gram", channel=channel)
        world.env.backend.delete_channel(channel.id)
        await world.env.settle()
    assert world.query("SELECT ending, revealed FROM games") == [("channel_gone", 1)] * 2
    assert world.finds() == ["GRAM", "GRAM"]


async def test_a_failed_reveal_is_posted_later(world):
    await world.bee()
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await world.end()
    await world.env.advance_time(60)
    assert [labels(post) for post in world.posts()] == [[], ["My result", "All words"]]


async def test_a_read_only_database_never_yields_a_tick(world):
    await world.bee()
    await world.bot.db._writer.run("PRAGMA query_only = ON")
    assert await world.say("moral") == ""
    assert "couldn't save" in world.posts()[-1].content
    assert "couldn't save" in text(await world.run("guess", word="moral"))
    await world.bot.db._writer.run("PRAGMA query_only = OFF")
    assert await world.say("moral") == "✅"


async def test_without_the_intent_the_game_is_still_playable(world, monkeypatch):
    monkeypatch.setenv("WORDHIVE_MESSAGE_CONTENT", "0")
    await world.restart()
    await world.bee()
    assert await world.say("moral") == ""
    assert await world.say(f"{world.bot.user.mention} moral") == "✅"
    assert "scores 5" in text(await world.run("guess", word="mural"))
    assert "Guess" in world.scoreboard().embeds[0].footer.text


async def test_a_permission_lost_a_second_time_is_reported_again(world):
    await world.bee()
    for word in "gram", "loom":
        await world.deny("add_reactions")
        await world.say(word)
        await world.deny()
    assert len(notices(world)) == 2


async def test_a_refused_edit_costs_nothing_else(world):
    await world.bee()
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=403, times=None)
    assert (await world.say("gram"), await world.say("loom")) == ("✅", "✅")
    assert (len(world.requests("PATCH", "/channels/")), notices(world)) == (1, [])


async def test_a_failed_edit_is_tried_again(world):
    await world.bee()
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=503)
    await world.say("gram")
    await world.env.advance_time(60)
    assert f"1 of {WORDS} words" in text(world.scoreboard())


async def test_a_failed_first_scoreboard_is_posted_soon(world):
    world.env.inject_error("PATCH", "/webhooks/*", status=503)
    await world.run("bee", letters="magloru")
    await world.env.advance_time(60)
    assert await world.say("gram") == "✅"


async def test_a_failed_confirmation_does_not_hold_up_the_reveal(world):
    await world.bee()
    asked = await world.ada.click(world.scoreboard(), label="End")
    world.env.inject_error("PATCH", "/webhooks/*", status=503)
    await world.ada.click(asked.response, label="End the game")
    assert "Game over" in text(world.posts()[-1])


async def test_a_failed_catch_up_loses_no_guess(world):
    await world.bee()
    world.env.inject_error("GET", "/channels/*/messages", status=503)
    await world.restart(
        lambda: world.env.backend.create_message(world.channel.id, world.ben.id, "moral")
    )
    assert await world.say("gram") == "✅"
    await world.env.advance_time(60)
    assert world.finds() == ["GRAM", "MORAL"]


async def test_a_game_deleted_by_another_process_frees_its_channel(world):
    await world.bee()
    world.query("DELETE FROM games")
    assert "has been deleted" in text(await world.run("bee"))
    assert f"0 of {WORDS} words" in text(await world.bee())
