"""The real `wordhive run` process against a Discord on loopback."""

import asyncio
import signal
from contextlib import suppress
from pathlib import Path

import pytest

from bot.bee.rules.model import Mode
from bot.core.dbfile import check_sqlite
from cogs.ui.retrying import TRIES
from tests.loopback import payloads
from tests.loopback.process import bot_process, query, seed_games, seed_schedules, until
from tests.loopback.server import HANG


async def reaction_to(server, word):
    message = await server.say(server.channels[0], word)
    return (await until(lambda: server.reactions.get(message)))[0]


def is_running(pid):
    with suppress(FileNotFoundError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def finds(home):
    return [word for (word,) in query(home, "SELECT word FROM finds ORDER BY number")]


async def test_connects_plays_and_stops_on_sigterm(server, home):
    async with bot_process(server, home, log_level="debug") as bot:
        assert "permissions=309237763136" in bot.output
        await bot.logs("commands are published")
        await server.slash(server.channels[0], "bee", letters="magloru")
        await bot.logs("Game 1 started")
        await server.say(server.channels[0], "this chatter is private")
        assert await reaction_to(server, "moral") == "✅"
        sent = [await server.say(server.channels[0], word) for word in ("mural", "gram", "loom")]
        await until(lambda: sent[0] in server.reactions)
        bot.process.send_signal(signal.SIGTERM)
        assert await bot.exit_code(5) == 0
    assert finds(home) == ["MORAL", "MURAL", "GRAM", "LOOM"]
    assert "chatter" not in bot.output
    assert b"chatter" not in (home / "wordhive.db").read_bytes()


async def test_a_bad_token_is_one_sentence_and_exit_78(server, home):
    async with bot_process(server, home, ready=False, token="not.the.token") as bot:
        assert await bot.exit_code() == 78
    assert bot.output.startswith("Discord refused DISCORD_TOKEN")
    assert bot.output.count("\n") == 1


async def test_a_refused_intent_is_explained_and_the_bot_carries_on(server, home):
    server.message_content = False
    await seed_games(server, home, server.channels[:1])
    async with bot_process(server, home) as bot:
        assert "Turn on Message Content Intent" in bot.output
        assert await reaction_to(server, "<@1000> moral") == "✅"
    assert server.gateway.identified == [True, False]


async def test_too_few_shards_is_explained(server, home):
    async with bot_process(server, home) as bot:
        await server.gateway.drop(4011)
        assert await bot.exit_code() == 78
    assert "raise WORDHIVE_SHARD_COUNT" in bot.output


async def test_429_5xx_and_resume(server, home):
    channel = server.channels[0]
    await seed_games(server, home, [channel])
    async with bot_process(server, home, edit_delay=0):
        server.fail("react", 429)
        assert await reaction_to(server, "moral") == "✅"
        server.fail("react", 502)
        assert await reaction_to(server, "mural") == "✅"
        server.fail("react", 503, times=TRIES)  # which discord.py does not retry
        await server.say(channel, "gram")
        await until(lambda: server.posts(channel, "✅ gram"))

        reactions = server.requests["react"]
        await server.gateway.drop()
        missed = await server.say(channel, "loom")
        await until(lambda: missed in server.reactions)
        assert (server.gateway.resumes, len(server.gateway.identified)) == (1, 1)
        assert server.requests["react"] == reactions + 1
    assert finds(home) == ["MORAL", "MURAL", "GRAM", "LOOM"]


async def test_catching_up_reads_every_page(server, home):
    channel = server.channels[0]
    await seed_games(server, home, [channel])
    for number in range(1, 703):
        await server.say(channel, {150: "moral", 500: "mural", 701: "gram"}.get(number, "hello"))
    async with bot_process(server, home):
        await until(lambda: len(server.reactions) == 3)
    assert finds(home) == ["MORAL", "MURAL", "GRAM"]


async def test_the_worker_starts_on_first_use_and_never_outlives_the_bot(server, home):
    async with bot_process(server, home) as bot:
        assert bot.children() == []
        token = await server.slash(server.channels[0], "rack", tiles="qi")
        assert "QI" in str(await until(lambda: server.answers.get(token)))
        children = bot.children()
        assert children
    await until(lambda: not any(map(is_running, children)), 5)
    assert server.gateway.identified == [True]


async def test_refused_commands_are_published_without_user_installs(server, home):
    server.fail("sync", 400, 50035)
    async with bot_process(server, home) as bot:
        await bot.logs("tick User Install")
    assert {tuple(command["integration_types"]) for command in server.published} == {(0,)}


async def test_the_bot_plays_while_its_commands_cannot_be_published(server, home):
    await seed_games(server, home, server.channels[:1])
    server.fail("sync", HANG)
    async with bot_process(server, home):
        assert (await reaction_to(server, "moral"), server.published) == ("✅", [])


async def test_two_processes_split_the_shards_and_a_third_is_refused(server, home):
    await seed_schedules(home, server.channels)
    async with (
        bot_process(server, home, shard_count=2, shard_ids=0) as first,
        bot_process(server, home, shard_count=2, shard_ids=1) as second,
    ):
        await until(lambda: (first.output + second.output).count("started in channel") == 4)
        for clash in ({"shard_count": 2, "shard_ids": 1}, {"shard_count": 1}):
            async with bot_process(server, home, ready=False, **clash) as third:
                assert await third.exit_code() == 78
            assert "Another Wordhive is running" in third.output
        await asyncio.sleep(0.1)
    assert [bot.output.count("started in channel") for bot in (first, second)] == [2, 2]
    assert ("WAL-reset" in first.output) == bool(check_sqlite(several_processes=True))
    assert [len(server.posts(channel)) for channel in server.channels] == [1, 1, 1, 1]
    assert query(home, "SELECT count(*) FROM games") == [(4,)]


async def test_doctor_asks_discord_about_the_intent_and_permissions(server, home):
    server.message_content, server.permissions = False, 1024
    async with bot_process(server, home, "doctor", ready=False) as doctor:
        assert await doctor.exit_code() == 0
    assert "Turn on Message Content Intent" in doctor.output
    assert "lacks Send Messages" in doctor.output
    async with bot_process(server, home, "doctor", ready=False, token="not.the.token") as doctor:
        assert await doctor.exit_code() == 78
    assert "FAIL discord   Discord refused DISCORD_TOKEN" in doctor.output


async def test_a_new_session_catches_up_and_notices_a_removal(server, home):
    await seed_games(server, home, server.channels)
    async with bot_process(server, home) as bot:
        removed = server.guilds.pop()
        await server.gateway.invalidate()
        missed = await server.say(server.channels[0], "moral")
        await until(lambda: missed in server.reactions)
        left = await until(lambda: query(home, "SELECT id FROM servers WHERE left_at IS NOT NULL"))
        assert (left, bot.output.count("is ready")) == ([(removed,)], 2)


async def test_a_refused_login_waits_and_does_not_crash(server, home):
    server.fail("me", 403)
    async with bot_process(server, home, ready=False) as bot:
        await bot.logs("Connecting again in")
        bot.process.terminate()
        assert await bot.exit_code(5) == 0


async def test_a_stop_that_gets_stuck_still_ends_the_process(server, home):
    async with bot_process(server, home, sabotage="block_while_stopping") as bot:
        bot.process.terminate()
        assert await bot.exit_code() == 0
        assert "Stopped without waiting" in bot.output


async def test_the_riddle_fetches_enable_or_says_that_its_figures_are_another_lists(
    server, home, enable_file
):
    url = server.attach(enable_file.read_bytes())["url"]
    for offline, expected in ((1, "not the riddle's figures"), (0, "3,898")):
        async with bot_process(
            server, home, "hive best", ready=False, offline=offline, enable=url
        ) as run:
            assert (await run.exit_code(), expected in run.output) == (0, True)


@pytest.mark.parametrize(("kept", "list_name"), [(None, "tiles"), (5000, "standard")])
async def test_enable_is_fetched_in_the_background(server, home, enable_file, kept, list_name):
    url = server.attach(enable_file.read_bytes()[:kept])["url"]
    async with bot_process(server, home, offline=0, enable=url) as bot:
        await bot.logs("lists are loaded")
        token = await server.slash(server.channels[0], "rack", tiles="qi")
        assert f"List: {list_name}" in str(await until(lambda: server.answers.get(token)))
    assert len(list(home.glob("enable*"))) == (kept is None)


async def test_a_dm_in_one_process_scores_in_a_server_of_another(server, home):
    channel, dm = server.channels[1], payloads.dm_of(1)
    await seed_games(server, home, [channel], mode=Mode.SOLO)
    async with (
        bot_process(server, home, shard_count=2, shard_ids=0, edit_delay=0),
        bot_process(server, home, shard_count=2, shard_ids=1, edit_delay=0),
    ):
        token = await server.press(channel, "play_in_dm:0:1")
        assert "your DMs" in (await until(lambda: server.answers.get(token)))["content"]
        assert len(server.posts(dm, "Playing for")) == 1
        sent = await server.say(dm, "moral")
        await until(lambda: sent in server.reactions)
        assert query(home, "SELECT word FROM finds WHERE game_id = 1") == [("MORAL",)]
        await until(lambda: server.posts(channel, "user1: **5**"), 10)
        await server.press(channel, "end_now:0:1")
        await until(lambda: server.posts(dm, "This game is over"), 10)
