"""The highest rate of guesses that the real process keeps up with, under Discord's limits."""

import asyncio
import random
from contextlib import AsyncExitStack
from typing import NamedTuple

from benchmarks.report import figure
from benchmarks.traffic import feedback_waits, scoreboard_waits, type_steadily, until_drained
from tests.loopback.limits import LIMITS
from tests.loopback.process import bot_process, seed_games
from tests.loopback.server import fake_discord

SECONDS = 60
FEEDBACK_WITHIN, SCOREBOARD_WITHIN = 5, 15


class Trial(NamedTuple):
    """What a minute at one rate came to, once the bot's queues were empty."""

    rate: int
    feedback: float
    scoreboard: float
    requests_a_guess: float
    refused: int

    @property
    def kept_up(self):
        """Nobody waited too long, and the requests would fit in the limit for ever."""
        fits = self.rate * self.requests_a_guess <= LIMITS["global"][0]
        return fits and self.feedback <= FEEDBACK_WITHIN and self.scoreboard <= SCOREBOARD_WITHIN


async def trial(home, channels, processes, rate):
    """Guess answers of a large puzzle at random, in channels chosen at random."""
    async with fake_discord(channels, limited=True) as server, AsyncExitStack() as bots:
        words = (await seed_games(server, home, server.channels, "RAEGINT"))[1:]
        rng = random.Random(0)
        for shard in range(processes):
            process = bot_process(server, home, shard_count=processes, shard_ids=shard)
            await (await bots.enter_async_context(process)).logs("lists are loaded")
        await asyncio.sleep(2)
        before = server.requests.total()
        guesses = [(rng.choice(server.channels), rng.choice(words)) for _ in range(rate * SECONDS)]
        sent = await type_steadily(server, guesses, rate)
        await until_drained(server)
        return Trial(
            rate,
            max(feedback_waits(server, sent)),
            max(scoreboard_waits(server, sent)),
            (server.requests.total() - before) / len(sent),
            server.refusals[429],
        )


async def highest(home, channels, processes, low, high):
    """Halve the range of rates until it is within a tenth, and return the best trial."""
    best = None
    while high - low > max(1, low / 10):
        rate = (low + high) // 2
        result = await trial(
            home.with_name(f"{channels}-{processes}-{rate}"), channels, processes, rate
        )
        best, low, high = (result, rate, high) if result.kept_up else (best, low, rate)
    return best


def show(what, result):
    """Print a trial."""
    figure(what, result.rate, "/s")
    figure("  longest wait for feedback", result.feedback, "s")
    figure("  longest wait for a scoreboard", result.scoreboard, "s")
    figure("  requests a guess", result.requests_a_guess)
    figure("  requests refused with 429", result.refused, at_most=20)


async def capacity(home):
    """The highest rate with feedback within 5 s and scoreboards within 15 s, limits on."""
    cases = {
        "20 channels": (20, 1, 8, 200),
        "200 channels": (200, 1, 8, 48),
        "2,000 channels": (2000, 1, 8, 48),
        "2,000 channels, two processes": (2000, 2, 8, 48),
    }
    # Each bot is mostly waiting for its limiter, so they can share the machine.
    results = await asyncio.gather(*(highest(home, *case) for case in cases.values()))
    for what, result in zip(cases, results, strict=True):
        show(what, result)
    show("overloaded: 200 channels", await trial(home, 200, 1, 40))
