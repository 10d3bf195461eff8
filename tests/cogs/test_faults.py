"""The game goes on, or degrades, when Discord or the disk says no."""

import time
from types import SimpleNamespace

import discord
import pytest
from simcord.builders import ChannelHandle

from cogs.ui.retrying import TRIES
from cogs.ui.tree import Tree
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


async def test_without_embeds_or_files_an_interaction_keeps_its_picture(world):
    await world.deny("embed_links", "attach_files")
    first = await world.bee()
    assert (len(first.embeds), len(first.attachments)) == (2, 1)
    await world.say("gram")
    shown = world.scoreboard()
    assert (shown.embeds, len(shown.attachments)) == ([], 1)
    assert f"1 of {WORDS} words" in shown.content


async def test_without_embeds_or_files_a_posted_scoreboard_is_text(world):
    await world.deny("embed_links", "attach_files")
    await world.run("bee", word="glamour")
    assert (world.scoreboard().embeds, world.scoreboard().attachments) == ([], [])
    assert sorted("Attach Files" in notice for notice in notices(world)) == [False, True]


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


@pytest.mark.parametrize(
    ("status", "code"), [(400, 30046), (400, 50083), (404, 10008), (403, 50001), (403, 0)]
)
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
    assert world.query("SELECT ending, phase FROM games") == [("channel_gone", "revealed")] * 2
    assert world.finds() == ["GRAM", "GRAM"]


async def test_a_failed_reveal_is_posted_later(world):
    await world.bee()
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=TRIES)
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
    assert "Guess" in world.scoreboard().embeds[-1].footer.text


async def test_a_permission_lost_a_second_time_is_reported_again(world):
    await world.bee()
    for word in "gram", "loom":
        await world.deny("add_reactions")
        await world.say(word)
        await world.deny()
    assert len(notices(world)) == 2


async def test_a_failed_edit_is_tried_again(world):
    await world.bee()
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=TRIES)
    await world.say("gram")
    await world.env.advance_time(60)
    assert f"1 of {WORDS} words" in text(world.scoreboard())


async def test_a_failed_first_scoreboard_is_posted_soon(world):
    world.env.inject_error("PATCH", "/webhooks/*", status=503, times=TRIES)
    await world.run("bee", letters="magloru")
    await world.env.advance_time(60)
    assert await world.say("gram") == "✅"


async def test_a_failed_confirmation_does_not_hold_up_the_reveal(world):
    await world.bee()
    asked = await world.ada.click(world.scoreboard(), label="End")
    world.env.inject_error("PATCH", "/webhooks/*", status=503, times=TRIES)
    await world.ada.click(asked.response, label="End the game")
    assert "Game over" in text(world.posts()[-1])


async def test_a_game_deleted_by_another_process_frees_its_channel(world):
    await world.bee()
    world.query("DELETE FROM venues")
    world.query("DELETE FROM games")
    assert "just been deleted" in text(await world.run("bee"))
    assert f"0 of {WORDS} words" in text(await world.bee())


def thread_in(world, **options):
    made = world.env.backend.create_thread(world.channel.id, "side", world.ada.id, **options)
    return ChannelHandle(world.env, world.guild, made)


def told(world):
    sent = [*world.posts(), *world.guild.owner.dm_channel.history()]
    return [message.content for message in sent if not message.embeds and "<#" in message.content]


async def test_a_server_with_the_commands_and_no_bot_gets_the_invite_link(world):
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.env.settle()
    refusal = await world.run("bee")
    assert refusal.response.ephemeral
    assert f"<{world.bot.invite_url}>" in text(refusal)
    assert world.query("SELECT * FROM games") == []


async def test_in_a_private_thread_the_player_is_told_to_mention_the_bot(world):
    thread = thread_in(world, type=12, broadcast=False)
    assert f"Mention {world.bot.user.mention}" in text(await world.run("bee", None, thread))
    assert world.query("SELECT * FROM games") == []


async def test_a_locked_thread_is_named_as_the_cause(world):
    thread = thread_in(world)
    await world.bee(channel=thread)
    world.env.inject_error("*", f"/channels/{thread.id}/*", status=403, code=160005, times=None)
    await world.say("gram", channel=thread)
    await world.say("loom", channel=thread)
    assert ["is locked" in notice for notice in told(world)] == [True]
    asked = [r.method for r in world.env.http_requests if f"/channels/{thread.id}/" in r.path]
    assert [method for method in asked if method != "GET"] == ["PUT"]


async def test_a_voice_channel_without_connect_is_named_as_the_cause(world):
    voice = world.guild.create_voice_channel("lounge")
    await world.bee(channel=voice)
    world.env.inject_error("GET", "/channels/*/messages", status=403, code=50001)
    await world.restart(lambda: world.say_unseen("moral", channel=voice))
    assert ["**Connect**" in post.content for post in world.posts(voice) if post.content] == [True]
    assert await world.say("gram", channel=voice) == "✅"


async def test_a_post_refused_whatever_it_holds_blames_only_sending(world):
    world.env.inject_error(
        "POST", f"/channels/{world.channel.id}/*", status=403, code=50013, times=None
    )
    await world.run("bee", word="glamour")
    assert ["**Send Messages**" in notice for notice in told(world)] == [True]


async def test_commands_are_published_again_after_a_failure(world):
    world.env.inject_error("PUT", "/applications/*/commands", status=503)
    await world.restart()
    await world.env.advance_time(60)
    assert len(world.requests("PUT", "/commands")) == 3


async def test_the_fallback_for_commands_gets_its_turn_after_a_rate_limit(world, monkeypatch):
    """Discord takes two syncs a minute, and discord.py raises while it would have to wait."""
    sync, asked_at = Tree.sync, []

    async def limited_sync(tree):
        asked_at.append(time.monotonic())
        if len(asked_at) > 1 and asked_at[-1] - asked_at[-2] < 60:
            raise discord.RateLimited(60)
        if tree.get_command("rack").allowed_installs.user:
            raise discord.HTTPException(SimpleNamespace(status=400, reason=""), {"code": 50035})
        return await sync(tree)

    monkeypatch.setattr(Tree, "sync", limited_sync)
    await world.restart()
    await world.env.advance_time(300)
    _, published = world.requests("PUT", "/commands")
    assert {tuple(command["integration_types"]) for command in published.json} == {(0,)}


async def test_a_notice_that_discord_puts_off_is_sent_later(world):
    await world.bee()
    await world.deny("embed_links")
    world.env.inject_error("POST", "/channels/*/messages", status=400, code=40004)
    await world.say("gram")
    await world.env.advance_time(60)
    assert len(notices(world)) == 1


async def test_a_renamed_private_method_of_discord_py_stops_nothing(world, monkeypatch):
    monkeypatch.delattr(discord.http.HTTPClient, "_try_clear_expired_ratelimits")
    await world.restart()
    await world.bee()
    assert await world.say("gram") == "✅"


async def test_a_private_guess_whose_answer_fails_gets_a_recap(world):
    await world.bee()
    world.env.inject_error("PATCH", "/webhooks/*", status=503, times=TRIES)
    assert "Your guess scored 5 points: moral" in text(await world.run("guess", word="moral morl"))
    assert world.query("SELECT * FROM unanswered") == []


async def test_a_channel_is_caught_up_with_when_the_bot_is_let_back_in(world):
    await world.bee()
    await world.deny("view_channel")
    with world.gateway_down():
        world.say_unseen("moral")
    await world.run("guess", word="mural")
    await world.deny()
    assert f"2 of {WORDS} words" in text(world.scoreboard())


async def test_a_private_guess_is_answered_though_its_defer_fails(world):
    await world.bee()
    world.env.inject_error("POST", "/interactions/*", status=503)
    assert "scores 5" in text(await world.run("guess", word="moral"))


async def test_a_block_by_discords_firewall_is_waited_out(world):
    await world.bee()
    world.env.inject_error("GET", "/channels/*/messages", status=403, code=40333)
    await world.restart(lambda: world.say_unseen("moral"))
    await world.env.advance_time(60)
    assert world.finds() == ["MORAL"]


async def test_an_old_reaction_that_stays_on_draws_no_second_answer(world):
    await world.bee()
    message = await world.ada.send(world.channel, "morl")
    world.env.inject_error("DELETE", "/channels/*", status=503, times=None)
    await world.ada.edit(message, "gram")
    assert (world.reactions(message), len(world.posts())) == ("❓✅", 1)
