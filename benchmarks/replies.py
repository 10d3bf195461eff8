"""How soon the bot replies in a tile game, and what its thinking costs a Bee."""

import asyncio
import gc
from collections import Counter, defaultdict
from itertools import islice
from random import Random

from benchmarks.load import UNLIMITED
from benchmarks.report import ENABLE, figure, percentile
from benchmarks.traffic import delays, spread, type_steadily
from bot.play.levels import Level
from bot.solver import Lexicon
from bot.solver.engine import prepare
from tests.loopback.process import bot_process, seed_games, until
from tests.loopback.server import fake_discord
from tests.loopback.tileplay import IN_THREAD, TilePlay, known_words

#: The level of the game that is played while the Bees are timed, or None for no game.
BESIDE = (None, Level.EASY, Level.EXPERT)
BEES, GUESSES_A_SECOND = 80, 20
ROUNDS, GUESSES_A_ROUND = 3, 200


def reply_times(record):
    """Seconds from each confirmation in a game to the public board that shows the bot's reply."""
    return [
        record.shown_at[number + 1] - pressed_at
        for number, pressed_at in record.confirmed_at.items()
        if number + 1 in record.shown_at
    ]


async def replies(home):
    """Whole games against the bot in the real process, and Bees that are played beside one."""
    enable = Lexicon.from_file(ENABLE)
    prepare(known_words(enable))
    async with fake_discord(BEES + len(Level) + len(BESIDE) * ROUNDS) as server:
        bees, others = server.channels[:BEES], iter(server.channels[BEES:])
        answers = await seed_games(server, home, bees)
        guesses = iter(spread(bees, answers, len(BESIDE) * ROUNDS * GUESSES_A_ROUND))
        tiles = TilePlay(server, others, Random(0), Counter(), enable)

        async with bot_process(server, home, **UNLIMITED) as bot:
            await bot.logs("lists are loaded")
            for level in Level:
                game = tiles.start(IN_THREAD, most_turns=100, level=level.value)
                await asyncio.wait_for(tiles.tasks[-1], 300)
                times = reply_times(game)
                figure(f"{level}, {len(times)} replies: the median", percentile(times, 0.5), "s")
                figure("  the slowest", max(times), "s", at_most=3)
            waits = defaultdict(list)
            gc.disable()  # this process's pauses would be counted against the bot
            # They take turns, so that a noisy minute on the machine falls on all alike.
            for level in BESIDE * ROUNDS:
                await until(lambda: server.seconds_idle() > 2)
                if level:
                    tiles.start(IN_THREAD, most_turns=100, level=level.value, pause=1)
                share = list(islice(guesses, GUESSES_A_ROUND))
                sent = await type_steadily(server, share, GUESSES_A_SECOND)
                waits[level] += await delays(server, sent)
                tiles.stop()
            gc.enable()
    for what, share in ("median", 0.5), ("p99", 0.99):
        alone, easy, expert = (percentile(waits[level], share) for level in BESIDE)
        figure(f"a Bee's feedback, {what}: alone", alone, "ms")
        figure("  beside a game at Easy, which has the same screens", easy, "ms")
        figure(f"  beside Expert, {expert:.1f} ms, over Easy", expert / easy, "×", at_most=2)
