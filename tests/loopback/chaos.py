"""People play Bees and tile games, in channels, threads and DMs, while everything goes wrong."""

import asyncio
import json
import random
import re
import signal
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta

from bot.bee.rules.dealing import freeze
from bot.bee.rules.model import Mode
from bot.bee.rules.reading import is_noise
from bot.solver import Lexicon
from tests.loopback import judge, payloads
from tests.loopback.judge import Round
from tests.loopback.process import (
    as_format_1,
    bot_process,
    query,
    seed_dms,
    seed_games,
    seed_schedules,
    until,
)
from tests.loopback.server import DROP, DROP_AFTER, HANG, HANG_AFTER, fake_discord
from tests.loopback.tilejudge import tile_faults
from tests.loopback.tileplay import FRIENDS, TilePlay

LETTERS = "RAEGINT"
GUESSES_A_SECOND = 15
FAULTS, FAULT_SHARE = (429, 500, 502, 503, HANG, DROP, HANG_AFTER, DROP_AFTER), 0.04
#: Aimed kills: the route at which to strike, texts in its request, and whether it takes effect.
AIMS = {
    "between a commit and its reaction": ("react", [], DROP),
    "during catch-up": ("history", [], DROP_AFTER),
    "as a reveal appears": ("post", ["My result"], DROP_AFTER),
    "as a daily appears": ("post", ["Daily Bee", "Shuffle"], DROP_AFTER),
    "as a summary appears": ("post", ["reference"], DROP_AFTER),
}
TILE_AIMS = {
    "as an invitation appears": ("post", ["invites you"], DROP_AFTER),
    "as a thread is started": ("thread", [], DROP_AFTER),
    "between a turn's commit and its receipt": ("answer", ["Your tiles:"], DROP),
    "as a turn is acknowledged": ("answer", ["Your tiles:"], DROP_AFTER),
    "while the bot thinks": ("answer", ["thinking…"], DROP_AFTER),
    "as a turn's mention appears": ("post", [" played ", "<@"], DROP_AFTER),
    "as an old board is deleted": ("delete", [], DROP_AFTER),
    "as a result appears": ("post", ["tile_rematch"], DROP_AFTER),
}
ALL_AIMS = AIMS | TILE_AIMS
STOPS = (*AIMS, "at random", "by SIGTERM", "after a reconnection")
TILE_STOPS = tuple(TILE_AIMS)
_FAULTY_ROUTES = ("react", "post", "edit", "history", "delete", "answer", "thread")
_LONGEST_LIFE = 5
#: The longest wait for a life's turns of tile games, and then for its aimed kill.
_WAIT_FOR_TURNS, _WAIT_FOR_AIM = 20, 45


class Chaos:
    def __init__(self, server, home, seed, sabotage):
        self.server, self.home, self.sabotage = server, home, sabotage
        self.rng, self.channels = random.Random(seed), iter(server.channels)
        self.rounds, self.playing, self.awaited = [], [], []
        self.tally, self.lives = Counter(), []
        self.tiles = TilePlay(server, self.channels, random.Random(seed), self.tally)

    @asynccontextmanager
    async def running_bot(self, *, ready):
        self.server.nonces.clear()  # as if it had been down for an hour
        settings = {"sabotage": self.sabotage, "edit_delay": 0.2, "thinking_seconds": 0.2}
        async with bot_process(self.server, self.home, ready=ready, **settings) as bot:
            self.lives.append(bot)
            yield bot
        assert query(self.home, "PRAGMA integrity_check") == [("ok",)]

    async def open_round(self, channel, title="🐝 Bee", **options):
        answers = await seed_games(self.server, self.home, [channel], LETTERS, **options)
        self.rounds.append(Round(channel, title, answers, solo="mode" in options))
        self.playing.append(self.rounds[-1])
        return self.rounds[-1]

    async def set_up(self):
        await self.open_round(next(self.channels))
        await self.open_round(next(self.channels), mode=Mode.SOLO)
        await self.open_round(next(self.channels) + 1)  # a thread
        await self.open_round(payloads.dm_of(1))

    async def add_a_dm(self):
        """A solo game that one player plays in their DM, once the bot has posted it there."""
        channel = next(self.channels)
        await seed_games(self.server, self.home, [channel], LETTERS, Mode.SOLO)
        await seed_dms(self.home, channel, [6])
        self.awaited.append(Round(payloads.dm_of(6), "🐝 Bee", [], counts_in=channel))
        self.rounds.append(self.awaited[-1])

    async def add_endings(self):
        """A daily that is due, a timed round, and a game that somebody will end."""
        today, channel = datetime.now(UTC).date(), next(self.channels)
        old, new = (f"🐝 Daily Bee · {day:%b} {day.day}" for day in (today - timedelta(1), today))
        (await self.open_round(channel, old, day=today - timedelta(1))).over = True
        await seed_schedules(self.home, [channel])
        self.awaited.append(Round(channel, new, []))
        self.rounds.append(self.awaited[-1])
        deadline = time.time() + self.rng.uniform(1, 4)
        timed = await self.open_round(next(self.channels), deadline=int(deadline * 1000))
        timed.over, timed.stop_at = True, deadline - 0.05
        (await self.open_round(next(self.channels))).end_after = self.rng.randint(2, 6)

    def look_around(self):
        """Join the games that have appeared, and leave the games that are over."""
        for game in self.awaited[:]:
            if boards := judge.titled(self.server, game.channel, game.title):
                letters = re.findall("[A-Z]", boards[0]["embeds"][-1]["description"])[:7]
                answers = freeze(Lexicon.standard(), "".join(letters)).answers
                game.answers = sorted(word for word in answers if not is_noise(word))
                game.stop_at = game.stop_at if game.counts_in else time.time() + 3
                self.awaited.remove(game)
                self.playing.append(game)
        self.playing = [
            game
            for game in self.playing
            if game.stop_at > time.time() and not judge.reveals(self.server, game)
        ]

    async def play(self):
        while True:
            await asyncio.sleep(self.rng.expovariate(GUESSES_A_SECOND))
            self.look_around()
            game = self.rng.choice(self.playing)
            if len(game.guesses) == game.end_after:
                await self.press_end(game)
            else:
                await self.guess(game)

    async def guess(self, game):
        in_dm = not payloads.guild_of(game.channel)
        player = game.channel - payloads.DM_OFFSET if in_dm else self.rng.randint(1, 5)
        if game.solo:
            said = {word for _, who, word in game.guesses if who == player}
            if not (unsaid := [word for word in game.answers[1:] if word not in said]):
                return
            word = self.rng.choice(unsaid)
            sent = await self.server.slash(game.channel, "guess", player, word=word)
            game.guesses.append((sent, player, word))
        else:
            # The first answer is never guessed, so no game reaches Queen Bee.
            word = self.rng.choice(game.answers[1:])
            if self.rng.random() < 0.1 and 6 < len(word) <= 12 and not is_noise(word + word):
                word += word
            game.guesses.append((await self.server.say(game.channel, word, player), player, word))
        self.tally["guesses"] += 1

    async def press_end(self, game):
        board = judge.titled(self.server, game.channel, game.title)[-1]
        game_id = re.search(r"guess:0:(\d+)", json.dumps(board))[1]
        self.playing.remove(game)
        game.over = None
        game.end_token = await self.server.press(game.channel, f"end_now:0:{game_id}")

    async def live_once(self, stop):
        """Run the bot until it is stopped in the given way."""
        async with self.running_bot(ready=False) as bot:
            self.server.meddle = lambda route, body: self.meddle(bot, stop, route, body)
            await bot.logs("Invite Wordhive")
            if stop == "after a reconnection":
                await bot.logs("is ready")
                await asyncio.sleep(self.rng.uniform(0, 1))
                await self.rng.choice([self.server.gateway.drop, self.server.gateway.invalidate])()
            life = {"at random": 1.5, "by SIGTERM": 1.5, "after a reconnection": 9}
            with suppress(TimeoutError):
                await bot.exit_code(
                    self.rng.uniform(0.2, 1) * life[stop] if stop in life else _LONGEST_LIFE
                )
            if stop == "by SIGTERM":
                bot.process.terminate()
                assert await bot.exit_code(6) == 0
            missed_aim = stop in AIMS and bot.process.returncode is None
            self.tally["at random" if missed_aim else stop] += 1

    async def live_for_tiles(self, stop, turns):
        """Run the bot for some turns of tile games, and then until an aimed kill strikes."""
        self.server.meddle = lambda route, body: self.trouble(route)
        async with self.running_bot(ready=True) as bot:
            self.tiles.keep_playing()
            wanted = self.tally["turns confirmed"] + turns
            with suppress(AssertionError):  # a broken bot may take too few
                await until(lambda: self.tally["turns confirmed"] >= wanted, _WAIT_FOR_TURNS)
            self.server.meddle = lambda route, body: self.meddle(bot, stop, route, body)
            self.tiles.keep_playing()
            self.tiles.start(FRIENDS, most_turns=1)  # it soon passes through every stage
            with suppress(TimeoutError):
                await bot.exit_code(_WAIT_FOR_AIM)
            self.tally["at random" if bot.process.returncode is None else stop] += 1

    def meddle(self, bot, stop, route, body):
        if stop in ALL_AIMS and bot.process.returncode is None:
            aimed_route, texts, fault = ALL_AIMS[stop]
            if route == aimed_route and all(text in str(body) for text in texts):
                bot.process.kill()
                return fault
        return self.trouble(route)

    def trouble(self, route):
        """Now and then, a fault for a request."""
        if route not in _FAULTY_ROUTES or self.sabotage or self.rng.random() >= FAULT_SHARE:
            return None
        self.tally["failed requests"] += 1
        return self.rng.choice(FAULTS)

    def faults(self):
        log = "".join(bot.output for bot in self.lives)
        in_tile_games = tile_faults(self.server, self.tiles.records.values(), log)
        return judge.faults(self.server, self.rounds) + in_tile_games

    async def verdict(self, patience):
        """Let a bot run in peace until there is nothing to complain of, or patience runs out."""
        self.server.meddle = lambda route, body: None
        async with self.running_bot(ready=True):
            for game in self.rounds:
                if "Game ended" in str(self.server.answers.get(game.end_token)):
                    game.over = True
            deadline = time.monotonic() + patience
            while time.monotonic() < deadline:
                await asyncio.sleep(0.25)
                if self.server.seconds_idle() > 1.2 and not self.faults():
                    break
        return self.faults()


async def run_chaos(home, stops, *, seed=0, sabotage="", patience=60):
    """Stop the bot once in a migration, then in each given way. Returns the faults, and a tally."""
    async with fake_discord(4 + 5 * len(stops), limited=True) as server:
        chaos = Chaos(server, home, seed, sabotage)
        await chaos.set_up()
        as_format_1(home)
        playing = asyncio.create_task(chaos.play())
        dying = f"die_in_a_migration {chaos.rng.randint(1, 15)}"
        async with bot_process(server, home, ready=False, sabotage=dying) as bot:
            assert await bot.exit_code() == -signal.SIGKILL
        assert query(home, "PRAGMA user_version") == [(1,)]
        chaos.tally["during a migration"] += 1
        await chaos.live_once("at random")  # it migrates before anything else opens the file
        await chaos.add_a_dm()
        for stop in stops:
            if stop in TILE_STOPS:
                await chaos.live_for_tiles(stop, turns=8)
            else:
                await chaos.add_endings()
                await chaos.live_once(stop)
        assert not playing.done(), playing.exception()
        playing.cancel()
        chaos.tiles.stop()
        return await chaos.verdict(patience), chaos.tally


async def run_tile_chaos(home, stops, *, turns, seed=0, sabotage="", patience=60):
    """A short run with tile games alone, which has so many turns before each stop."""
    async with fake_discord(5 * len(stops), limited=True) as server:
        chaos = Chaos(server, home, seed, sabotage)
        for stop in stops:
            await chaos.live_for_tiles(stop, turns)
        chaos.tiles.stop()
        return await chaos.verdict(patience), chaos.tally
