"""The real process against Discord's rate limits, its hangs, and a database in trouble."""

import asyncio
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.bee.rules.dealing import freeze
from bot.solver import Lexicon
from tests.loopback import judge
from tests.loopback.judge import Round
from tests.loopback.process import bot_process, query, seed_games, seed_schedules, until
from tests.loopback.server import (
    BAN_JSON,
    BAN_PAGE,
    DROP,
    DROP_AFTER,
    HANG,
    HANG_AFTER,
    fake_discord,
)


async def rounds_in(server, home, channels, letters="MAGLORU"):
    answers = await seed_games(server, home, channels, letters)
    return [Round(channel, "🐝 Bee", answers) for channel in channels]


async def guess(server, game, word, player=1):
    game.guesses.append((await server.say(game.channel, word, player), player, word))


async def all_is_well(server, rounds, seconds=60):
    try:
        await until(
            lambda: server.seconds_idle() > 0.3 and not judge.faults(server, rounds), seconds
        )
    finally:
        assert judge.faults(server, rounds) == []


@contextmanager
def holding(home, statement):
    with closing(sqlite3.connect(home / "wordhive.db", isolation_level=None)) as rival:
        rival.executescript(statement)
        yield


async def test_a_find_in_each_of_400_channels_draws_no_429(home):
    async with fake_discord(400, limited=True) as server:
        rounds = await rounds_in(server, home, server.channels)
        async with bot_process(server, home):
            for game in rounds:
                await guess(server, game, "GRAM")
                await asyncio.sleep(0.004)
            await until(lambda: len(server.reactions) == 400)
            assert server.requests["edit"] < 100  # feedback went first
            await all_is_well(server, rounds)
    assert server.refusals[429] == 0


async def test_dailies_draw_no_429_when_the_database_stalls(home):
    async with fake_discord(150, limited=True) as server:
        await seed_schedules(home, server.channels)
        async with bot_process(server, home) as bot:
            for _ in range(2):
                with holding(home, "BEGIN IMMEDIATE"):
                    await asyncio.sleep(1.8)
                await asyncio.sleep(0.5)
            await until(lambda: bot.output.count("started in channel") == 150)
    assert {len(server.posts(channel)) for channel in server.channels} == {1}
    assert server.refusals[429] == 0


async def test_a_rate_set_too_high_is_brought_down_by_the_429s(home):
    async with fake_discord(200, limited=True) as server:
        rounds = await rounds_in(server, home, server.channels)
        async with bot_process(server, home, request_rate=80, edit_delay=60):
            for game in rounds:
                await guess(server, game, "GRAM")
            await until(lambda: len(server.reactions) == 200)
    assert 0 < server.refusals[429] <= 60


async def test_reactions_that_back_up_are_merged(home):
    async with fake_discord(limited=True) as server:
        (game,) = await rounds_in(server, home, server.channels, "RAEGINT")
        async with bot_process(server, home):
            for number, word in enumerate(game.answers[:100]):
                await guess(server, game, word, 1 + number % 3)
            await all_is_well(server, [game])
    assert 0 < len(server.reactions) < 30


async def test_hangs_and_dropped_connections_are_tried_again(server, home):
    rounds = await rounds_in(server, home, server.channels)
    await guess(server, rounds[0], "MORAL")
    faults = {"history": [HANG], "react": [HANG, DROP], "edit": [HANG, DROP_AFTER]}
    for route, kinds in faults.items():
        for kind in kinds:
            server.fail(route, kind)
    server.fail("post", 503)
    server.fail("post", DROP_AFTER)
    async with bot_process(server, home, edit_delay=0):
        for game in rounds[1:]:
            await guess(server, game, "GRAM")
        await server.say(rounds[3].channel, "morl morm")
        rounds[3].guesses += [
            (server.last_id_in(rounds[3].channel), 1, w) for w in ("MORL", "MORM")
        ]
        await all_is_well(server, rounds, 14)  # sooner than the timer would try again
    assert not any(server.faults.values())


async def test_an_edit_refused_as_too_old_with_a_429_is_posted_again(server, home):
    rounds = await rounds_in(server, home, server.channels[:1])
    server.fail("edit", 429, 30046, times=10)
    async with bot_process(server, home, edit_delay=0):
        await guess(server, rounds[0], "GRAM")
        await all_is_well(server, rounds)
    assert server.requests["edit"] == 1


@pytest.mark.parametrize("stop", ["kill", "terminate"])
async def test_finds_that_were_stored_and_not_answered_are_answered_after_a_restart(home, stop):
    async with fake_discord(limited=True) as server:
        rounds = await rounds_in(server, home, server.channels)
        async with bot_process(server, home) as bot:
            for word in rounds[0].answers[:16]:
                await guess(server, rounds[0], word)
            await until(lambda: query(home, "SELECT count(*) FROM finds") == [(16,)])
            getattr(bot.process, stop)()
            await bot.exit_code()
        assert judge.faults(server, rounds)
        async with bot_process(server, home):
            await all_is_well(server, rounds)
            await until(lambda: query(home, "SELECT * FROM unanswered") == [])


async def test_a_private_guess_is_answered_after_a_restart(server, home):
    await seed_games(server, home, server.channels[:1])
    server.fail("answer", HANG)
    async with bot_process(server, home):
        token = await server.slash(server.channels[0], "guess", word="moral morl")
        await until(lambda: server.requests["answer"])
    async with bot_process(server, home):
        assert "scored 5 points: moral" in (await until(lambda: server.answers[token]))["content"]


async def test_a_busy_database_is_waited_for_and_interactions_are_deferred(server, home):
    rounds = await rounds_in(server, home, server.channels[:1])
    async with bot_process(server, home, edit_delay=0):
        with holding(home, "BEGIN IMMEDIATE"):
            await guess(server, rounds[0], "MORAL")
            asked = [("bee", {}), ("board load", {}), ("board show", {}), ("forgetme", {})]
            tokens = [
                await server.slash(server.channels[1], name, **options) for name, options in asked
            ]
            await until(lambda: all(token in server.answers for token in tokens))
            await asyncio.sleep(2.5)
            assert server.reactions == {}
        await all_is_well(server, rounds)
        await until(lambda: "Shuffle" in str(server.answers[tokens[0]]))


async def test_forgetting_during_a_backup_holds_up_no_guess(server, home):
    rounds = await rounds_in(server, home, server.channels[:1])
    async with bot_process(server, home, edit_delay=0):
        with holding(home, "BEGIN; SELECT * FROM games"):
            token = await server.press(server.channels[1], "forget:9", author=9)
            await guess(server, rounds[0], "MORAL")
            await all_is_well(server, rounds)
            assert "deleted" in server.answers[token]["content"]


async def test_on_a_full_disk_each_guess_is_marked_as_not_saved(server, home):
    channel, endless = server.channels[0], resource.RLIM_INFINITY
    await seed_games(server, home, [channel])
    async with bot_process(server, home) as bot:
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (1, endless))
        sent = [await server.say(channel, word) for word in ("moral", "mural", "gram", "loom")]
        await until(lambda: len(server.reactions) == 3)
        assert [server.reactions[message][0] for message in sent[1:]] == ["⚠️"] * 3
        assert len(server.posts(channel, "⚠️ moral\\nI couldn't save")) == 1

        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (endless, endless))
        again = await server.say(channel, "mural")
        assert (await until(lambda: server.reactions.get(again)))[0] == "✅"
    assert query(home, "SELECT word FROM finds") == [("MURAL",)]


async def test_a_daily_that_was_never_recorded_is_found_under_150_messages(server, home):
    channel = server.channels[0]
    await seed_schedules(home, [channel])
    server.fail("post", HANG_AFTER)
    async with bot_process(server, home):
        await until(lambda: server.posts(channel))
    server.nonces.clear()
    (letters,) = query(home, "SELECT honeycomb FROM games")[0]
    game = Round(channel, "🐝 Daily Bee", sorted(freeze(Lexicon.standard(), letters).answers))
    for word in game.answers[:5]:
        await guess(server, game, word)
    for _ in range(150):
        await server.say(channel, "so is it on?")
    async with bot_process(server, home, edit_delay=0):
        await all_is_well(server, [game])


async def test_retries_of_502s_in_many_channels_do_not_lock_the_limiter_up(home):
    """Each cheer's retry holds its channel's bucket, while a reply with a slot waits for that."""
    async with fake_discord(12) as server:
        rounds = await rounds_in(server, home, server.channels)
        server.meddle = lambda route, body: 502 if route == "post" else None
        async with bot_process(server, home, edit_delay=0, request_rate=20):
            for game in rounds:
                await guess(server, game, "GLAMOUR")
            await until(lambda: server.requests["post"] >= 12)
            for game in rounds:
                sent = await server.say(game.channel, "morl morm")
                game.guesses += [(sent, 1, "MORL"), (sent, 1, "MORM")]
            server.meddle = lambda route, body: None
            await all_is_well(server, rounds, 25)


@pytest.mark.parametrize("ban", [BAN_PAGE, BAN_JSON])
async def test_the_bot_holds_off_while_its_address_is_banned(server, home, ban):
    rounds = await rounds_in(server, home, server.channels)
    async with bot_process(server, home, edit_delay=0) as bot:
        await bot.logs("commands are published")
        for game in rounds:  # so that no history is still to be read
            await guess(server, game, "LOOM")
        await all_is_well(server, rounds)
        server.meddle = lambda route, body: ban
        await guess(server, rounds[0], "GRAM")
        await until(lambda: server.requests["react"] > len(rounds))
        await asyncio.sleep(0.3)
        before = server.requests.total()
        for game in rounds[1:]:
            await guess(server, game, "GRAM")
        await until(lambda: query(home, "SELECT count(*) FROM finds") == [(8,)])
        await asyncio.sleep(0.5)
        assert server.requests.total() == before
