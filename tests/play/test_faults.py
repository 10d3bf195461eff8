"""Tile games through kills, failures, and threads that are archived, locked or deleted."""

import pytest

from bot.core.database import StoreError
from bot.core.requester import working_for
from bot.core.times import milliseconds
from bot.play.tables import Tables
from bot.solver import InputError
from cogs.channels.sender import Sender
from cogs.ui.searches import Searches
from tests.play.desks import open_desk, play_top
from tests.play.games import (
    against_bot,
    between_friends,
    board_of,
    boards_in,
    invite,
    pinged,
    place_of,
    resign,
    runner_of,
    table_of,
    take,
    top_turn,
)
from tests.world import labels, text


def break_step(monkeypatch, name):
    """Make one of the database's steps fail, which leaves it as a kill just before would."""

    async def fail(*arguments, **options):
        raise StoreError("killed")

    monkeypatch.setattr(Tables, name, fail)


async def store_unseen(world):
    """Store the mover's turn, and tell nobody."""
    table = await table_of(world)
    mover = table.players[table.mover].id
    await Tables(world.bot.db).take(
        table.id, mover, table.turn_number, top_turn(table), milliseconds(world.env.now())
    )


async def test_a_turn_that_was_stored_and_not_shown_is_shown_after_a_kill(world):
    await between_friends(world)
    await store_unseen(world)
    await world.restart()
    assert "Ben played" in text(await board_of(world))
    assert pinged(world).count(world.ada.id) == 1


async def test_a_reply_that_a_kill_cut_off_is_made_and_its_player_is_told(world):
    await against_bot(world)
    await store_unseen(world)
    await world.skip_to("2026-01-20 00:00")
    assert "Wordhive played" in text(await board_of(world))
    assert ((await table_of(world)).turn_number, pinged(world)) == (2, [world.ada.id] * 2)


async def test_a_reply_is_tried_again_if_the_worker_fails(world, monkeypatch):
    await against_bot(world)

    async def crash(*arguments):
        raise InputError("That crashed.")

    with monkeypatch.context() as patch:
        patch.setattr(Searches, "for_bot", crash)
        assert (await take(world)).turn_number == 1
    assert "Ada played" in text(await board_of(world))
    await world.env.advance_time(20)
    assert "Wordhive played" in text(await board_of(world))


async def test_a_reply_is_dropped_if_the_player_resigned_meanwhile(world):
    await against_bot(world)
    await store_unseen(world)
    reply = top_turn(await table_of(world))
    await resign(world, world.ada)
    await Tables(world.bot.db).reply(1, 1, reply, milliseconds(world.env.now()))
    assert (await table_of(world)).turn_number == 1


@pytest.mark.parametrize("step", ["record_message", "mark_shown", "place_board"])
async def test_a_kill_at_any_step_doubles_no_message_thread_or_mention(world, monkeypatch, step):
    async def killed_during(action):
        with monkeypatch.context() as patch:
            break_step(patch, step)
            result = await action
        await world.restart()
        return result

    card = await killed_during(invite(world))
    await killed_during(world.ben.click(card, label="Accept"))
    await killed_during(take(world))
    await killed_during(world.skip_to("2026-01-04 00:01"))
    await killed_during(resign(world, world.ada))
    assert len(world.requests("POST", "/threads")) == 1
    assert len([post for post in world.posts() if "**Ben**" in text(post)]) == 1
    assert [labels(post) for post in world.posts(await place_of(world))] == [
        ["Review", "Rematch", "GCG"]
    ]
    ada, ben = world.ada.id, world.ben.id
    assert pinged(world) == [ben, ben, ada, ada, ben]


async def test_a_turn_on_a_board_that_was_never_recorded_still_mentions(world, monkeypatch):
    await between_friends(world)
    with monkeypatch.context() as patch:
        break_step(patch, "record_message")
        await take(world)
    await take(world)
    assert len(boards_in(world, await place_of(world))) == 1
    assert pinged(world)[2:] == [world.ada.id, world.ben.id]


@pytest.mark.parametrize(("code", "is_in_thread"), [(160004, True), (160006, False)])
async def test_discords_refusal_of_a_thread_decides_where_the_board_goes(world, code, is_in_thread):
    card = await invite(world)
    if is_in_thread:  # one that was archived, and so is not in the bot's cache
        with world.gateway_down():
            world.env.backend.create_thread(
                world.channel.id, "Old", world.ada.id, message_id=card.id
            )
    world.env.inject_error("POST", "/channels/*/messages/*/threads", status=400, code=code)
    await world.ben.click(card, label="Accept")
    assert (await board_of(world)).channel.id == (card.id if is_in_thread else world.channel.id)


async def test_a_thread_that_fails_in_passing_is_asked_for_again(world):
    path = "/channels/*/messages/*/threads"
    world.env.inject_error("POST", path, status=503, times=3)
    card = (await world.run("play")).response
    await world.env.advance_time(20)
    assert (await board_of(world)).channel.id == card.id


async def test_a_board_in_an_archived_thread_is_posted_again_without_a_mention(world):
    before = await against_bot(world)
    world.env.inject_error("PATCH", f"/channels/*/messages/{before.id}", status=400, code=50083)
    await take(world)
    (board,) = boards_in(world, await place_of(world))
    assert ("Wordhive played" in text(board), board.id > before.id) == (True, True)
    assert pinged(world) == [world.ada.id]


async def test_a_locked_threads_board_catches_up_when_it_is_unlocked(world):
    await between_friends(world)
    thread = await place_of(world)

    async def lock(locked):
        world.env.backend.get_channel(thread.id).thread_metadata.locked = locked
        world.env.backend.edit_channel(thread.id, {})
        await world.env.settle()

    await world.deny("manage_threads")
    await lock(True)
    await take(world)
    assert "Ben played" not in text(await board_of(world))
    await lock(False)
    assert "Ben played" in text(await board_of(world))
    assert pinged(world).count(world.ada.id) == 1


@pytest.mark.parametrize("is_bot_away", [False, True])
async def test_a_game_goes_on_in_the_channel_if_its_thread_is_deleted(world, is_bot_away):
    await between_friends(world)
    thread = await place_of(world)
    if is_bot_away:
        await world.restart(lambda: world.env.backend.delete_channel(thread.id))
    else:
        world.env.backend.delete_channel(thread.id)
        await world.env.settle()
    await take(world)
    (board,) = boards_in(world, world.channel)
    assert "Ben played" in text(board)
    assert f"<#{thread.id}>" not in text(world.posts()[0])


async def test_a_result_goes_to_the_channel_if_its_thread_turns_out_to_be_deleted(world):
    await between_friends(world)
    thread = await place_of(world)
    await world.restart(lambda: world.env.backend.delete_channel(thread.id))
    await resign(world, world.ada)
    (board,) = boards_in(world, world.channel)
    assert labels(board) == ["Review", "Rematch", "GCG"]


async def test_a_deleted_channels_games_are_called_off_and_count_for_nobody(world):
    doomed = world.guild.create_text_channel("doomed")
    await between_friends(world, doomed)
    world.env.backend.delete_channel(doomed.id)
    await world.env.settle()
    assert "0 of 10 games" in text(await world.run("games"))
    assert "Won" not in text(await world.run("stats"))


async def test_only_the_process_that_has_a_server_acts_there(world, monkeypatch):
    await against_bot(world)
    await store_unseen(world)
    with monkeypatch.context() as patch:
        patch.setattr(world.bot.services.membership, "can_reach", lambda server_id: False)
        before = len(world.env.http_requests)
        assert (await runner_of(world).after_reply(1)).turn_number == 1
        await world.wait_until("2026-01-01 02:00")
        assert len(world.env.http_requests) == before
    await world.wait_until("2026-01-01 03:30")
    assert (await table_of(world)).turn_number == 2


async def test_a_change_that_another_process_stored_is_shown(world, monkeypatch):
    await between_friends(world)
    monkeypatch.setattr("cogs.play.recovery._SYNC_SECONDS", 60)  # the simulator sits through less
    recovery = world.bot.get_cog("TableRecovery")
    recovery.settings = recovery.settings.model_copy(update={"shard_count": 2, "shard_ids": (0,)})
    with world.env._bot_scope():
        await recovery.cog_load()
    for expected in "Ben played", "Ada played":
        await store_unseen(world)
        await world.env.advance_time(61)
        assert expected in text(await board_of(world))


async def test_a_rematch_goes_on_in_the_channel_if_its_thread_is_deleted(world):
    await between_friends(world)
    await resign(world, world.ada)
    thread = await place_of(world)
    await world.ada.click(await board_of(world), label="Rematch")
    await world.ben.click(world.posts(thread)[-1], label="Accept")
    world.env.backend.delete_channel(thread.id)
    await world.env.settle()
    assert (await table_of(world)).is_running
    assert len(boards_in(world, world.channel)) == 1


async def test_a_mention_that_could_not_be_posted_follows_once_it_can(world):
    await between_friends(world)
    await world.deny("send_messages_in_threads")
    await take(world)
    assert ("Ben played" in text(await board_of(world)), pinged(world)[2:]) == (True, [])
    await world.deny()
    assert pinged(world)[2:] == [world.ada.id]
    assert len(boards_in(world, await place_of(world))) == 1


async def test_a_turn_that_is_taken_while_discord_is_slow_still_mentions(world, monkeypatch):
    await between_friends(world)
    send = Sender.send

    async def send_slowly(*arguments, **options):
        monkeypatch.setattr(Sender, "send", send)
        await store_unseen(world)
        runner_of(world).wake(1)
        return await send(*arguments, **options)

    monkeypatch.setattr(Sender, "send", send_slowly)
    await take(world)
    assert pinged(world)[2:] == [world.ada.id, world.ben.id]
    assert len(boards_in(world, await place_of(world))) == 1


async def test_a_game_that_is_owed_nothing_is_not_read_at_a_start_or_each_hour(world, monkeypatch):
    await between_friends(world)
    await against_bot(world)
    await take(world)
    await invite(world, opponent=world.mod)
    read, get = [], Tables.get
    monkeypatch.setattr(Tables, "get", lambda self, id_: read.append(id_) or get(self, id_))
    await world.restart()
    await world.wait_until("2026-01-01 03:30")
    assert read == []
    await world.wait_until("2026-01-04 00:01")
    assert set(read) == {1, 2, 3}


async def test_a_result_is_given_up_on_if_its_channel_turns_out_to_be_deleted(world):
    doomed = world.guild.create_text_channel("doomed")
    await world.deny("create_public_threads", channel=doomed)
    await between_friends(world, doomed)
    await world.restart(lambda: world.env.backend.delete_channel(doomed.id))
    await resign(world, world.ada)
    before = len(world.env.http_requests)
    await world.wait_until("2026-01-01 03:30")
    assert len(world.env.http_requests) == before


async def test_a_reply_is_dropped_if_the_player_is_forgotten_meanwhile(world, monkeypatch):
    await against_bot(world)
    think = Searches.for_bot

    async def think_while_ada_leaves(*arguments):
        with working_for(None):
            await world.bot.services.forgetting.forget_player(world.ada.id, 1)
        return await think(*arguments)

    monkeypatch.setattr(Searches, "for_bot", think_while_ada_leaves)
    await play_top(world.ada, await open_desk(world, world.ada), await table_of(world))
    assert (await table_of(world)).turn_number == 1
    assert [text(post) for post in world.posts(await place_of(world))] == [
        "This game has been deleted."
    ]
