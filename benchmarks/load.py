"""The real `wordhive run` process under load, against a Discord on loopback."""

import asyncio
import gc
import itertools
import string
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta

from benchmarks.footprint import enlarged
from benchmarks.report import ENABLE, figure, percentile
from benchmarks.traffic import (
    delays,
    feedback_waits,
    scoreboard_waits,
    spread,
    type_steadily,
    until_drained,
    until_idle,
)
from tests.loopback.process import bot_process, query, seed_games, seed_schedules, until
from tests.loopback.server import fake_discord

STEADY_RATE = 150
FLOOD_ROUNDS, FLOOD_GUESSES = 3, 400
#: With its limits off, the server is like a Discord that has raised this bot's rate.
UNLIMITED = {"request_rate": 2000, "enable": ENABLE}


async def steady(home):
    """150 guesses a second for a minute, every one a find, with the server's limits off."""
    results = []
    for servers in 2500, 25_000:
        folder = home.with_name(str(servers))
        async with fake_discord(servers) as server:
            guesses = spread(
                server.channels, await seed_games(server, folder, server.channels), 60 * STEADY_RATE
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
                sent = await type_steadily(server, guesses, STEADY_RATE)
                waits = await delays(server, sent)
                gc.enable()
                await until_drained(server)
                results.append(
                    ((bot.cpu_seconds() - cpu) / len(guesses) * 1000, bot.peak_megabytes())
                )
            lost = len(guesses) - query(folder, "SELECT count(*) FROM finds")[0][0]
            figure("  finds lost", lost, at_most=0)
            figure("  median delay to the feedback", percentile(waits, 0.5), "ms")
            figure("  p99 delay", percentile(waits, 0.99), "ms", at_most=50)
            figure("  longest wait for a scoreboard", max(scoreboard_waits(server, sent)), "s")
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
                await until_drained(server)
            pace = "at once" if per_second > 10 else "over 10 s"
            case = f"limits {'on' if limited else 'off'}, {pace}"
            figure(
                f"{case}: requests a guess", (server.requests.total() - before) / 100, at_most=1.2
            )
            figure(
                "  the longest wait for feedback", max(feedback_waits(server, sent)), "s", at_most=5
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
            await until_drained(server)
        wrong = sum(
            [len(server.posts(channel, part)) for part in ("Shuffle", "My result")] != [1, 1]
            for channel in due
        )
        figure("channels without exactly one reveal and one puzzle", wrong, at_most=0)
        figure("requests refused with 429", server.refusals[429], at_most=0)
        figure("p99 delay of a guess meanwhile", percentile(waits, 0.99), "ms", at_most=5000)


async def abuse(home):
    """50 guesses a second elsewhere, while people flood or send the costliest requests."""
    async with fake_discord(200) as server:
        noisy, others = server.channels[0], server.channels[1:]
        guesses = spread(
            others,
            await seed_games(server, home, server.channels),
            5 * FLOOD_ROUNDS * FLOOD_GUESSES,
        )
        large = server.attach(
            b"".join(b"%s,1\n" % word for word in enlarged(5).split())[: 10 * 2**20]
        )
        rack = {"tiles": "aeiourstlndg???", "board": string.ascii_lowercase, "pattern": "*e*"}
        nuisances = {
            "nobody": lambda who: asyncio.sleep(0),
            "50 misses a second": lambda who: server.say(noisy, "morl", who),
            "/rack": lambda who: server.slash(noisy, "rack", who, **rack),
            "/board best": lambda who: server.slash(noisy, "board best", who + 10, tiles="aers???"),
            "/hive best on 10 MiB": lambda who: server.slash(
                noisy, "hive best", who + 20, file=large
            ),
        }
        senders = itertools.cycle([1, 2, 3])
        async with bot_process(server, home, **UNLIMITED) as bot:
            await bot.logs("lists are loaded")
            waits, shares = defaultdict(list), iter(guesses)
            gc.disable()  # this process's pauses would be counted against the bot
            # They take turns, so that a noisy minute on the machine falls on all alike.
            for what, nuisance in [*nuisances.items()] * FLOOD_ROUNDS:
                share = list(itertools.islice(shares, FLOOD_GUESSES))
                typing = asyncio.create_task(type_steadily(server, share, 50))
                while not typing.done():
                    await nuisance(next(senders))
                    await asyncio.sleep(0.02)
                waits[what] += await delays(server, typing.result())
                await until(lambda: None not in server.answers.values(), 300)
            p99 = {what: percentile(waits[what], 0.99) for what in waits}
            for what, delay in p99.items():
                figure(f"p99 beside {what}: {delay:.0f} ms", delay / p99["nobody"], "×", at_most=2)
            gc.enable()
            figure("peak memory of the bot's own process", bot.peak_megabytes(), "MB")
        refused = sum("Try again in" in str(answer) for answer in server.answers.values())
        figure("requests politely refused", refused, at_least=1)
