"""Kill the bot at random moments during play, and check that nothing was lost or doubled."""

import asyncio
import random
from collections import Counter

from tests.loopback.process import bot_process, query, seed_games, seed_schedules, until
from tests.loopback.server import fake_discord

DAILIES_A_ROUND = 3
GUESSES_A_ROUND = 120


async def survive_kills(home, kills, seed=0):
    """Returns how many guesses were sent, and how many of them were seen to be acknowledged."""
    rng, playing = random.Random(seed), 1 + kills * GUESSES_A_ROUND // 400
    async with fake_discord(playing + kills * DAILIES_A_ROUND) as server:
        bees, dailies = server.channels[:playing], server.channels[playing:]
        server.post_seconds, server.forgetful = 0.05, set(dailies[::2])
        words = (await seed_games(server, home, bees, "RAEGINT"))[1:]  # never Queen Bee
        guesses = {}

        async def play():
            for _ in range(GUESSES_A_ROUND):
                channel, word, player = rng.choice(bees), rng.choice(words), rng.randint(1, 5)
                guesses[await server.say(channel, word, player)] = (channel, word, player)
                await asyncio.sleep(0.01)

        for kill in range(kills):
            await seed_schedules(home, dailies[kill * DAILIES_A_ROUND :][:DAILIES_A_ROUND])
            async with bot_process(server, home, ready=False, edit_delay=0.05, request_rate=1000):
                await until(lambda: len(server.gateway.identified) > kill)  # noqa: B023
                typing = asyncio.create_task(play())
                await asyncio.sleep(rng.uniform(0, 1.3))
            stored = {str(message) for (message,) in query(home, "SELECT message_id FROM finds")}
            acknowledged = {m for m, (emoji, _) in server.reactions.items() if emoji in "✅🐝"}
            assert acknowledged <= stored
            assert query(home, "PRAGMA integrity_check") == [("ok",)]
            await typing

        first_to_say = {}
        for channel, word, player in guesses.values():
            first_to_say.setdefault((channel, word), player)
        finds = "SELECT channel_id, word, player_id FROM finds JOIN games ON games.id = game_id"
        opened = "SELECT count(*) FROM games WHERE day IS NOT NULL AND scoreboard_id IS NOT NULL"
        async with bot_process(server, home, request_rate=1000):
            await until(
                lambda: query(home, "SELECT count(*) FROM finds")[0][0] >= len(first_to_say), 120
            )
            await until(lambda: query(home, opened) == [(len(dailies),)])
        assert sorted(query(home, finds)) == sorted(
            (*key, who) for key, who in first_to_say.items()
        )
        assert Counter(len(server.posts(channel, "Daily Bee")) for channel in dailies) == {
            1: len(dailies)
        }
        return len(guesses), len(acknowledged)
