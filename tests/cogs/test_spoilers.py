"""No command lists the answers of a game that its asker can still play."""

import shutil
from random import SystemRandom

import pytest

from bot.bee import starting
from tests.cogs.test_daily import another_server, schedule
from tests.cogs.test_dms import daily, play_in_dm, second_server
from tests.world import text


def honeycomb(world, channel=None):
    statement = "SELECT honeycomb FROM games WHERE channel_id = ? ORDER BY id DESC"
    return world.query(statement, (channel or world.channel).id)[0][0]


def requests_for(world):
    letters = honeycomb(world)
    pangram = next(word for word in world.answers_now() if len(set(word)) == 7)
    return [
        ("hive solve", {"letters": letters}),
        ("hive solve", {"letters": letters[:0:-1] + "S"}),
        ("rack", {"tiles": letters * 2}),
        ("rack", {"tiles": letters + "?"}),
        ("rack", {"tiles": letters + letters[:4] + "SSSS"}),
        ("rack", {"tiles": letters, "board": letters}),
        ("rack", {"tiles": letters, "board": "S" + letters[0]}),
        ("rack", {"tiles": letters, "pattern": f"*{letters[0]}*"}),
        ("rack", {"tiles": letters[:6], "pattern": f"*{letters[6]}*", "board": letters}),
        ("bee", {"letters": letters}),
        ("bee", {"word": pangram}),
    ]


def is_refused(result):
    return "or nearly" in text(result)


@pytest.mark.parametrize("game", ["daily", "dealt"])
async def test_every_command_is_refused_wherever_a_member_asks(world, game):
    await (daily(world) if game == "daily" else world.run("bee"))
    addie, work = await second_server(world, time="11pm")
    other = world.guild.create_text_channel("other")
    for command, options in requests_for(world):
        assert is_refused(await world.run(command, world.ben, other, **options)), options
        assert is_refused(await world.ben.user.slash(command, **options)), options
        assert is_refused(await world.run(command, addie, work, **options)), options


async def test_a_stranger_is_not_refused_and_nor_is_anybody_after_the_reveal(world):
    await daily(world)
    requests, stranger = requests_for(world), world.env.create_user("Cy")
    for command, options in requests:
        assert not is_refused(await stranger.slash(command, **options)), options
    await world.wait_until("2026-01-02 09:01")
    for command, options in requests:
        assert not is_refused(await world.ben.user.slash(command, **options)), options


async def test_somebody_who_left_the_server_is_refused_while_their_dm_can_still_play(world):
    await daily(world)
    await play_in_dm(world)
    world.guild.remove_member(world.ada)
    assert is_refused(await world.ada.user.slash("hive solve", letters=honeycomb(world)))


async def test_an_honest_rack_is_never_refused(world):
    await daily(world)
    letters = honeycomb(world)
    for tiles in letters, letters[:6] + "?", letters + "S", letters[:4] * 2 + "SSS":
        assert (await world.run("rack", tiles=tiles)).response.embeds, tiles
    assert (await world.run("rack", tiles=letters[:5] + "SS", board=letters)).response.embeds


async def test_a_players_own_ranked_game_is_guarded_from_them_alone(world):
    await world.ada.user.slash("bee")
    letters = honeycomb(world, world.ada.user.dm_channel)
    assert is_refused(await world.run("hive solve", letters=letters))
    assert not is_refused(await world.run("hive solve", world.ben, letters=letters))


async def test_each_server_has_its_own_daily_and_none_repeats(world):
    await schedule(world)
    await another_server(world)
    await world.wait_until("2026-01-06 09:01")
    dealt = world.query("SELECT server_id, day, honeycomb FROM games")
    by_server = {(server, frozenset(letters)) for server, _, letters in dealt}
    by_day = {(day, frozenset(letters)) for _, day, letters in dealt}
    assert len(by_server) == len(by_day) == len(dealt) == 12


async def test_the_same_server_and_date_do_not_give_the_same_daily(world, monkeypatch):
    monkeypatch.setattr(starting, "SystemRandom", SystemRandom)
    await daily(world)
    dealt = set()
    for _ in range(4):
        world.query("DELETE FROM venues")
        dealt.update(world.query("DELETE FROM games RETURNING honeycomb"))
        world.query("UPDATE schedules SET next_at = 0")
        shutil.rmtree(world.bot.settings.home / "announced")
        await world.restart()
    assert len(dealt) > 1
