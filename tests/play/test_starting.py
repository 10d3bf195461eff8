"""/play: starting a game against the bot, and inviting a friend."""

import discord
import pytest
from simcord import UserHandle
from simcord.backend.models import Overwrite

from bot.play.clock import INVITATION_LASTS
from bot.play.model import TablePhase
from bot.play.starting import MOST_FAILED_INVITATIONS, MOST_GAMES, new_seed
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import Side
from tests.play.games import (
    against_bot,
    between_friends,
    board_of,
    boards_in,
    invite,
    pinged,
    place_of,
    resign,
    table_of,
    take,
)
from tests.world import labels, text


def threads(world):
    return list(world.bot.get_guild(world.guild.id).threads)


async def test_play_starts_a_game_against_the_bot_in_a_thread(world):
    card = (await world.run("play")).response
    (thread,) = threads(world)
    assert (thread.id, thread.name) == (card.id, "Ada v Wordhive")
    assert f"The board is in <#{thread.id}>" in text(world.fresh(card))
    board = await board_of(world)
    assert text(board).splitlines() == [
        f"<@{world.ada.id}>, it's your turn.",
        "Wordhive Tiles · Easy",
        "Ada **0** · Wordhive **0**",
        "90 tiles in the bag · Words With Friends rules",
    ]
    assert (board.channel.id, pinged(world)) == (thread.id, [world.ada.id])


async def test_the_options_choose_the_level_and_the_rules(world):
    board = await against_bot(world, level="hard", game="scrabble")
    assert "Wordhive Tiles · Hard" in text(board)
    assert "86 tiles in the bag · Scrabble rules" in text(board)


async def test_naming_wordhive_as_the_opponent_plays_the_bot(world):
    await world.run("play", opponent=UserHandle(world.env, world.env.backend.bot_user))
    assert (await table_of(world)).against_bot


@pytest.mark.parametrize("denied", ["create_public_threads", "send_messages_in_threads"])
async def test_where_the_bot_may_make_no_thread_the_board_is_the_answer(world, denied):
    await world.deny(denied)
    board = (await world.run("play")).response
    assert "90 tiles in the bag" in text(board)
    assert (threads(world), len(world.posts()), pinged(world)) == ([], 1, [])


async def test_a_game_in_a_dm_and_a_bee_there_leave_each_other_alone(world):
    user = world.ada.user
    await user.slash("bee", letters="MAGLORU")
    await user.slash("play")
    await take(world)
    await world.restart()
    assert await world.dm("moral") == "✅"
    assert (await take(world)).turn_number == 4
    assert len(boards_in(world, user.dm_channel)) == 1
    assert "1 of" in text(world.scoreboard(user.dm_channel))


async def test_a_friend_is_mentioned_must_accept_and_moves_first(world):
    card = await invite(world)
    assert (pinged(world), threads(world)) == ([world.ben.id], [])
    assert "your own invitation" in text(await world.ada.click(card, label="Accept"))
    assert "somebody else" in text(await world.mod.click(card, label="Accept"))
    assert "aren't playing" in text(await world.mod.click(card, label="Decline"))
    await world.ben.click(card, label="Accept")
    assert f"<@{world.ben.id}>, it's your turn" in text(await board_of(world))
    assert [thread.name for thread in threads(world)] == ["Ben v Ada"]
    assert labels(world.fresh(card)) == ["Play"]


@pytest.mark.parametrize(
    ("who", "label", "said"), [("ben", "Decline", "declined"), ("ada", "Withdraw", "withdrew")]
)
async def test_an_invitation_can_be_turned_down_by_either(world, who, label, said):
    card = await invite(world)
    await getattr(world, who).click(card, label=label)
    assert said in text(world.fresh(card))
    assert labels(world.fresh(card)) == []


async def test_an_invitation_expires_and_is_then_deleted(world):
    card = await invite(world)
    await world.env.advance_time(INVITATION_LASTS / 1000 + 1)
    assert "has expired" in text(world.fresh(card))
    await world.wait_until("2026-01-05 02:00")
    assert world.query("SELECT * FROM tile_players") == []


async def test_impossible_opponents_are_refused(world):
    robot = world.guild.add_member(world.env.create_user("Robot", bot=True))
    stranger = world.env.create_user("Stranger")
    assert "yourself" in text(await world.run("play", opponent=world.ada))
    assert "Other bots" in text(await world.run("play", opponent=robot))
    assert "aren't in this server" in text(await world.run("play", opponent=stranger))
    assert "A level is for" in text(await world.run("play", opponent=world.ben, level="hard"))
    user = world.ada.user
    in_dm = await user.slash("play", opponent=world.ben.user)
    assert "in a server that you share" in text(in_dm)
    assert world.query("SELECT * FROM tile_games") == []


async def test_nobody_is_invited_to_a_channel_that_they_cannot_see(world):
    hidden = Overwrite(world.ben.id, 1, 0, discord.Permissions(view_channel=True).value)
    world.env.backend.set_overwrite(world.channel.id, hidden)
    assert "can't see this channel" in text(await world.run("play", opponent=world.ben))


async def test_a_rematch_is_not_offered_to_somebody_who_can_no_longer_see_the_channel(world):
    await between_friends(world)
    await resign(world, world.ben)
    hidden = Overwrite(world.ben.id, 1, 0, discord.Permissions(view_channel=True).value)
    world.env.backend.set_overwrite(world.channel.id, hidden)
    answer = await world.ada.click(await board_of(world), label="Rematch")
    assert "can't see this channel" in text(answer)
    assert world.query("SELECT phase FROM tile_games") == [("over",)]


async def test_invitations_cannot_be_used_to_pester(world):
    for _ in range(MOST_FAILED_INVITATIONS):
        card = await invite(world)
        assert "invited them already" in text(await world.run("play", opponent=world.ben))
        await world.ada.click(card, label="Withdraw")
    assert "come to nothing" in text(await world.run("play", opponent=world.mod))
    assert pinged(world) == [world.ben.id]


async def test_inviting_again_brings_back_a_deleted_invitation_without_a_mention(world):
    card = await invite(world)
    world.env.backend.delete_message(world.channel.id, card.id)
    again = await invite(world)
    assert (again.id > card.id, pinged(world)) == (True, [world.ben.id])
    assert world.query("SELECT count(*) FROM tile_games") == [(1,)]


async def test_two_people_who_invite_each_other_get_one_game(world):
    await invite(world)
    assert "the game is on" in text(await world.run("play", world.ben, opponent=world.ada))
    assert world.query("SELECT phase FROM tile_games") == [("running",)]


async def test_ten_games_are_the_most_and_an_invitation_counts_only_for_its_sender(world):
    await world.deny("create_public_threads")
    card = await invite(world)
    for _ in range(MOST_GAMES):
        await world.run("play", world.ben)
    assert "10 of 10 games" in text(await world.run("games", world.ben))
    assert "1 of 10 games" in text(await world.run("games"))
    assert "You have 10 games" in text(await world.run("play", world.ben))
    assert "You have 10 games" in text(await world.ben.click(card, label="Accept"))
    assert (await table_of(world, 1)).phase is TablePhase.INVITED


async def test_games_start_only_in_the_allowed_channels_and_their_threads(world):
    other = world.guild.create_text_channel("other")
    await against_bot(world)
    thread = await place_of(world)
    world.query("UPDATE servers SET channels = ?", f"[{world.channel.id}]")
    assert f"Games start in <#{world.channel.id}>" in text(await world.run("play", None, other))
    board = await between_friends(world, thread)
    assert (board.channel.id, len(threads(world))) == (thread.id, 1)


async def test_a_game_does_not_start_where_the_bot_cannot_post(world):
    await world.deny("send_messages")
    assert "I lack Send Messages" in text(await world.run("play", opponent=world.ben))
    assert world.query("SELECT * FROM tile_games") == []


def test_a_seed_deals_the_same_tiles_in_every_release():
    """Stored games are only a seed and turns, so a change here would corrupt them all."""
    dealt = {
        name: Match.deal(tile_game(name), 2**63 - 25) for name in ("wwf", "scrabble", "crossplay")
    }
    swapped = dealt["wwf"].swap(dealt["wwf"].rack_of(Side.ME)[:3])
    racks = {name: [match.rack_of(side) for side in Side] for name, match in dealt.items()}
    assert racks == {
        "wwf": ["DEEMOUV", "AELNRST"],
        "scrabble": ["DEENPVX", "AEMNRST"],
        "crossplay": ["DEENPWY", "AEMORST"],
    }
    assert swapped.bag == (
        "GYLEOCFIRTYTSHAZROFINUPAITEOCWHHD?IEEIOAEIIMGRNBDHKAEQLEWBOVDAJUONSEDASRGTEEAULEEIRTONXPAS"
    )


def test_seeds_are_large_and_fit_the_database():
    assert 2**56 < max(new_seed() for _ in range(20)) < 2**63
