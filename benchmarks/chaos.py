"""Hundreds of kills among every other kind of trouble, judged by what the channels saw."""

import asyncio
from collections import Counter

from benchmarks.report import figure
from tests.loopback.chaos import STOPS, TILE_STOPS, run_chaos

SEEDS = 12
COUNTED = (
    "guesses",
    "tile games",
    "tile games finished",
    "tile games played out",
    "turns confirmed",
    "double taps",
    "stale confirmations",
    "failed requests",
)


async def chaos(home):
    """Seeded runs that each stop the bot 50 times during play, two at a time."""
    room, faults, tally = asyncio.Semaphore(2), [], Counter()

    async def run(seed):
        async with room:
            stops = (STOPS + TILE_STOPS + STOPS) * 2
            found, counted = await run_chaos(home.with_name(str(seed)), stops, seed=seed)
        faults.extend(f"seed {seed}: {fault}" for fault in found)
        tally.update(counted)

    await asyncio.gather(*map(run, range(SEEDS)))
    for what in COUNTED:
        figure(what, tally.pop(what, 0), at_least=1)
    for how, stops in tally.items():
        figure(f"stops {how}", stops)
    figure("kills in all", tally.total() - tally["by SIGTERM"], at_least=300)
    figure("faults", len(faults), at_most=0)
    print(*faults[:20], sep="\n")
