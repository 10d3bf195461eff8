"""Sending guesses, and timing what the channels see."""

import asyncio
import random
import re
import time
from bisect import bisect_left
from collections import defaultdict

from tests.loopback.process import until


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
    """Milliseconds from each guess's gateway event to its feedback, once all have had theirs."""
    await until(lambda: all(_answered_at(server, message) for message in reversed(sent)), 60)
    return [1000 * wait for wait in feedback_waits(server, sent)]


async def until_idle(bot):
    """Wait out the look that a starting bot takes at every game."""
    for _ in range(120):
        before = bot.cpu_seconds()
        await asyncio.sleep(0.5)
        if bot.cpu_seconds() - before < 0.05:
            return


async def until_drained(server, seconds=600):
    """Wait until the bot has made every request that it had queued."""
    await until(lambda: server.seconds_idle() > 7, seconds)  # longer than an edit is put off


def feedback_waits(server, sent):
    """Seconds from each guess to its reaction, or to the first summary that reaches it."""
    return [_answered_at(server, message) - server.sent_at[message] for message in sent]


def _answered_at(server, message):
    if message in server.reactions:
        return server.reactions[message][1]
    posts = server.posts(int(server.by_id[message]["channel_id"]), "message_reference")
    later = (p for p in posts if int(p["message_reference"]["message_id"]) >= int(message))
    return next((server.sent_at[post["id"]] for post in later), None)


def scoreboard_waits(server, sent):
    """Seconds from each find to the first scoreboard that counts it."""
    finds = defaultdict(dict)
    for message in map(server.by_id.get, sent):
        finds[int(message["channel_id"])].setdefault(
            message["content"], server.sent_at[message["id"]]
        )
    waits = []
    for channel, words in finds.items():
        times, texts = zip(*server.shown[channel], strict=True)
        counts = [int(re.search(r"(\d+) of \d+ words", text)[1]) for text in texts]
        waits += [times[bisect_left(counts, n)] - at for n, at in enumerate(words.values(), 1)]
    return waits
