"""The real `wordhive run` process under load, against a Discord on loopback."""

import asyncio
import gc
import itertools
import random
import time
from datetime import UTC, datetime, timedelta

from benchmarks.footprint import enlarged
from benchmarks.report import ENABLE, figure, percentile
from tests.loopback.crashes import survive_kills
from tests.loopback.process import bot_process, query, seed_games, seed_schedules, until
from tests.loopback.server import fake_discord

#: With its limits off, the server is like a Discord that has raised this bot's rate.
UNLIMITED = {"request_rate": 2000, "enable": ENABLE}


async def type_steadily(server, guesses, per_second):
    """Send (channel, word) guesses on a fixed timetable, however slowly they are answered."""
    started, sent = time.perf_counter(), []
    for number, (channel, word) in enumerate(guesses):
        await asyncio.sleep(started + number / per_second - time.perf_counter())
        sent.append(await server.say(channel, word, author=10_000 + number % 5000))
    return sent


def spread(channels, words, total):
    """Distinct guesses in random order, which leave every game short of Queen Bee."""
    cells = random.Random(0).sample(range(len(channels) * (len(words) - 1)), total)
    return [(channels[cell % len(channels)], words[cell // len(channels)]) for cell in cells]


async def delays(server, sent):
    """Milliseconds from each guess's gateway event to its reaction request."""
    await until(lambda: all(message in server.reactions for message in sent[-500:]), 60)
    return [(server.reactions[message][1] - server.sent_at[message]) * 1000 for message in sent]


async def until_idle(bot):
    """Wait out the look that a starting bot takes at every game."""
    for _ in range(120):
        before = bot.cpu_seconds()
        await asyncio.sleep(0.5)
        if bot.cpu_seconds() - before < 0.05:
            return


async def kills(home):
    """kill -9 at 100 random moments. Any loss, doubling or damage raises."""
    sent, acknowledged = await survive_kills(home, 100)
    figure("guesses, each credited once to whoever typed it first", sent)
    figure("finds seen to be acknowledged, and there after each kill", acknowledged)
    figure("daily puzzles, each posted once", query(home, "SELECT count(day) FROM games")[0][0])


async def steady(home):
    """300 guesses a second for a minute, every one a find, with the server's limits off."""
    results = []
    for servers in 2500, 25_000:
        folder = home.with_name(str(servers))
        async with fake_discord(servers) as server:
            guesses = spread(
                server.channels, await seed_games(server, folder, server.channels), 18_000
            )
            started = time.perf_counter()
            async with bot_process(server, folder, **UNLIMITED) as bot:
                await bot.logs("lists are loaded")
                await until_idle(bot)
                figure(
                    f"{servers:,} servers: from start to idle", time.perf_counter() - started, "s"
                )
                gc.disable()  # this process's pauses would be counted against the bot
                cpu, requests = bot.cpu_seconds(), server.requests.total()
                waits = await delays(server, await type_steadily(server, guesses, 300))
                gc.enable()
                results.append(
                    ((bot.cpu_seconds() - cpu) / len(guesses) * 1000, bot.peak_megabytes())
                )
            lost = len(guesses) - query(folder, "SELECT count(*) FROM finds")[0][0]
            figure("  finds lost", lost, at_most=0)
            figure("  median delay to the reaction", percentile(waits, 0.5), "ms")
            figure("  p99 delay", percentile(waits, 0.99), "ms", at_most=50)
            figure("  requests a guess", (server.requests.total() - requests) / len(guesses))
            figure("  processor time a guess", results[-1][0], "ms")
            figure("  peak memory", results[-1][1], "MB", at_most=300 if servers == 2500 else None)
    figure(
        "processor time a guess, with ten times the servers",
        results[1][0] / results[0][0],
        "×",
        at_most=1.25,
    )
    figure("memory, with ten times the servers", results[1][1] / results[0][1], "×", at_most=10)


async def burst(home):
    """100 guesses in one channel, all finds: at once, and over ten seconds."""
    for limited, per_second in itertools.product((False, True), (10_000, 10)):
        folder = home.with_name(f"{limited}{per_second}")
        async with fake_discord(limited=limited) as server:
            channel = server.channels[0]
            words = (await seed_games(server, folder, [channel], "RAEGINT"))[:100]
            async with bot_process(server, folder) as bot:
                await bot.logs("lists are loaded")
                before = server.requests.total()
                sent = await type_steadily(server, [(channel, word) for word in words], per_second)
                await asyncio.sleep(9)
            pace = "at once" if per_second > 10 else "over 10 s"
            case = f"limits {'on' if limited else 'off'}, {pace}"
            figure(
                f"{case}: requests a guess", (server.requests.total() - before) / 100, at_most=1.2
            )
            behind = (
                answered_at(server, channel, m, word) - server.sent_at[m]
                for m, word in zip(sent, words, strict=True)
            )
            figure("  the longest wait for feedback", max(behind), "s", at_most=5)


def answered_at(server, channel, message, word):
    """When a guess got its reaction, or was named in a summary."""
    if message in server.reactions:
        return server.reactions[message][1]
    summaries = server.posts(channel, "**+")
    return next(
        server.posted_at[post["id"]]
        for post in summaries
        if word.lower() in post["content"].replace(",", " ").split()
    )


async def dailies(home):
    """2,500 dailies due at once, each ending yesterday's, with limits on and 5 guesses a second."""
    async with fake_discord(2600, limited=True) as server:
        due, playing = server.channels[:2500], server.channels[2500:]
        await seed_games(server, home, due, day=datetime.now(UTC).date() - timedelta(1))
        words = await seed_games(server, home, playing)
        await seed_schedules(home, due)
        async with bot_process(server, home) as bot:
            started = time.perf_counter()
            typing = asyncio.create_task(type_steadily(server, spread(playing, words, 1000), 5))
            await bot.logs(f"Game {2600 + 2500} started", 900)
            figure("time to post them all", time.perf_counter() - started, "s")
            waits = await delays(server, await typing)
            await asyncio.sleep(3)
        wrong = sum(
            [len(server.posts(channel, part)) for part in ("Shuffle", "My result")] != [1, 1]
            for channel in due
        )
        figure("channels without exactly one reveal and one puzzle", wrong, at_most=0)
        figure("requests refused with 429", server.refusals[429], at_most=0)
        figure("p99 delay of a guess meanwhile", percentile(waits, 0.99), "ms", at_most=5000)


async def abuse(home):
    """50 guesses a second elsewhere, while one player floods or sends the costliest requests."""
    async with fake_discord(200) as server:
        noisy, others = server.channels[0], server.channels[1:]
        guesses = spread(others, await seed_games(server, home, server.channels), 4000)
        large = server.attach(
            b"".join(b"%s,1\n" % word for word in enlarged(5).split())[: 10 * 2**20]
        )
        nuisances = {
            "nobody": lambda: asyncio.sleep(0),
            "50 misses a second": lambda: server.say(noisy, "morl"),
            "/rack": lambda: server.slash(
                noisy,
                "rack",
                2,
                tiles="aeiourstlndg???",
                board="abcdefghijklmnopqrstuvwxyz",
                pattern="*e*",
            ),
            "/board best": lambda: server.slash(noisy, "board best", 3, tiles="aers???"),
            "/hive best on 10 MiB": lambda: server.slash(
                noisy, "hive best", 4, allow_s=True, file=large
            ),
        }
        async with bot_process(server, home, **UNLIMITED) as bot:
            await bot.logs("lists are loaded")
            for number, (what, nuisance) in enumerate(nuisances.items()):
                typing = asyncio.create_task(
                    type_steadily(server, guesses[number * 500 :][:500], 50)
                )
                while not typing.done():
                    await nuisance()
                    await asyncio.sleep(0.02)
                figure(
                    f"p99 delay beside {what}",
                    percentile(await delays(server, typing.result()), 0.99),
                    "ms",
                    at_most=50,
                )
            figure("peak memory", bot.peak_megabytes(), "MB")
        refused = sum("Try again in" in str(answer) for answer in server.answers.values())
        figure("requests politely refused", refused, at_least=1)
        figure("warnings to the flooding player", len(server.posts(noisy, "Easy,")), at_most=1)
