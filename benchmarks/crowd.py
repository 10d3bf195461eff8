"""One daily played in many DMs at once, by the real `wordhive run` process."""

import time
from datetime import UTC, datetime

from benchmarks.load import UNLIMITED
from benchmarks.report import figure
from benchmarks.traffic import until_idle
from bot.bee import guessing
from bot.bee.games import Games
from bot.bee.rules.house import NO_CHANGES
from bot.bee.rules.model import Mode, Player
from bot.bee.rules.scoring import Guess
from bot.core.database import Database
from tests.loopback import payloads
from tests.loopback.process import bot_process, query, seed_dms, seed_games, until
from tests.loopback.server import fake_discord

FIRST_PLAYER = 10_000
#: Every player begins with so many finds, and ten of them then make so many more.
FOUND_BEFORE, FOUND_DURING = 15, 10


async def seed_crowd(server, home, size):
    """A solo daily that `size` players are halfway through in their DMs. Returns its answers."""
    channel, today = server.channels[0], datetime.now(UTC).date()
    words = await seed_games(server, home, [channel], mode=Mode.SOLO, day=today)
    await seed_dms(home, channel, range(FIRST_PLAYER, FIRST_PLAYER + size))
    db = Database(home / "wordhive.db")
    await db.open()
    games, now = Games(db, NO_CHANGES, lambda _: True), int(time.time() * 1000)
    for venue_id, player in query(home, "SELECT id, player_id FROM venues WHERE player_id"):
        guess = Guess(Player(player, ""), words[:FOUND_BEFORE], 0, now)
        await guessing.play(games, venue_id, guess)
        await guessing.mark_answered(db, venue_id, [guess.record])
    await db.close()
    return words[FOUND_BEFORE:]


async def say_in_dm(server, player, word):
    """Send a guess, and return its message's id."""
    return await server.say(payloads.dm_of(player), word, player)


async def time_a_guess(server, bot, words):
    """The processor time of a find, with its reaction and the edits of both scoreboards."""
    before, edits = bot.cpu_seconds(), server.requests["edit"]
    for word in words[:FOUND_DURING]:
        for player in range(FIRST_PLAYER, FIRST_PLAYER + 10):
            await say_in_dm(server, player, word)
            edits += 2
            await until(lambda edits=edits: server.requests["edit"] >= edits)
    await until_idle(bot)
    return (bot.cpu_seconds() - before) / (10 * FOUND_DURING) * 1000


async def wait_beside_a_burst(server, size, word):
    """Seconds to the reaction for another server's guess, and for the last of a burst before it."""
    burst = [await say_in_dm(server, FIRST_PLAYER + number, word) for number in range(size)]
    other = await server.say(server.channels[1], "GRAM")
    await until(lambda: all(message in server.reactions for message in [other, *burst[::-1]]), 120)
    started = server.sent_at[other]
    last = max(server.reactions[message][1] for message in burst)
    return server.reactions[other][1] - started, last - started


async def crowd(home):
    """A find in a DM with 10 and with 1,000 players in the daily, with no edits merged."""
    costs = {}
    for size in 10, 1000:
        folder = home.with_name(str(size))
        async with fake_discord(2) as server:
            words = await seed_crowd(server, folder, size)
            await seed_games(server, folder, server.channels[1:])
            async with bot_process(server, folder, edit_delay=0, **UNLIMITED) as bot:
                await until(lambda size=size: bot.output.count("started in channel") == size, 300)
                await until(lambda: server.seconds_idle() > 2, 300)
                await until_idle(bot)
                costs[size] = await time_a_guess(server, bot, words)
                figure(f"processor time a find, with {size:,} players", costs[size], "ms")
                other, last = await wait_beside_a_burst(server, size, words[-1])
    figure("  with 1,000 against 10", costs[1000] / costs[10], "×", at_most=1.5)
    figure("1,000 guesses at once: the wait for the last of them", last, "s")
    figure("  the wait for another server's, sent after them all", other, "s")
    figure("  as a share of the first wait", other / last, "×", at_most=0.25)
