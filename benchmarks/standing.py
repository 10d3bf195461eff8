"""Leaderboards and stats on a large database."""

import random
import sqlite3
import statistics
import time
from contextlib import closing

from benchmarks.report import figure
from bot.bee import standing as play
from bot.bee.rules.periods import Period
from bot.bee.store.finds import SUMS
from bot.core.database import Database
from bot.core.dbfile import prepare
from bot.core.times import DAY, local_day
from bot.solver import Lexicon, solve_honeycomb

SERVERS, GAMES, FINDS, PLAYERS = 10, 2500, 40, 50
NOW = 1_800_000_000_000


def populate(path):
    """Ten servers with 100,000 finds each. Half are in dailies, and player 1 makes half."""
    rng = random.Random(0)
    prepare(path)
    with closing(sqlite3.connect(path)) as db, db:
        answers = " ".join(solve_honeycomb(Lexicon.standard(), "MAGLORU").answers)
        db.execute("INSERT INTO puzzles VALUES (1, x'00', 'MAGLORU', ?, '')", (answers,))
        for server in range(SERVERS):
            db.execute("INSERT INTO servers (id, timezone) VALUES (?, 'Europe/Berlin')", (server,))
            db.executemany(
                "INSERT INTO players VALUES (?, ?, 'someone')",
                [(n + 1, server) for n in range(PLAYERS)],
            )
        for game in range(SERVERS * GAMES):
            server, at = game % SERVERS, NOW - (GAMES - game // SERVERS) * DAY // 2
            db.execute(
                """INSERT INTO games (id, server_id, channel_id, puzzle_id, honeycomb, mode,
                                      started_at, active_at, ended_at, phase, ranked, day)
                   VALUES (?, ?, 1, 1, 'MAGLORU', 'together', ?, ?, ?, 'revealed', 1, ?)""",
                (
                    game,
                    server,
                    at,
                    at,
                    at,
                    str(local_day(at, "UTC")) if game // SERVERS % 2 else None,
                ),
            )
            finds = [
                (
                    game,
                    f"WORD{n}",
                    n,
                    server,
                    rng.choice([1, rng.randint(2, PLAYERS)]),
                    rng.randint(1, 15),
                    rng.randint(10, 80),
                    at + n * DAY // 50,
                    719_163 + (at + n * DAY // 50) // DAY,
                )
                for n in range(FINDS)
            ]
            db.executemany(
                "INSERT INTO finds VALUES (?, 0, ?, ?, ?, ?, ?, 0, ?, NULL, ?, ?, 0, 0, 0)", finds
            )
        db.execute(f"INSERT INTO scores SELECT game_id, player_id, {SUMS} FROM finds GROUP BY 1, 2")


async def standing(home):
    """A server with 100,000 finds in a database of a million."""
    path = home / "wordhive.db"
    populate(path)
    db, started = Database(path), time.perf_counter()
    await db.open()
    figure("checking and opening the database", time.perf_counter() - started, "s")
    figure("its size", path.stat().st_size / 2**20, "MB")

    async def time_of(job):
        times = []
        for _ in range(7):
            started = time.perf_counter()
            await job()
            times.append(time.perf_counter() - started)
        return statistics.median(times) * 1000

    scan = "SELECT player_id, sum(points) FROM finds NOT INDEXED WHERE server_id = 3 GROUP BY 1"
    figure(
        "the same leaderboard by a table scan, for scale",
        await time_of(lambda: db.reader.run(scan)),
        "ms",
    )
    for period in Period:
        took = await time_of(lambda period=period: play.leaderboard(db, 3, period, NOW))
        figure(f"leaderboard: {period}", took, "ms", at_most=50)
    for player, who in (1, "a player with half of the finds"), (2, "an ordinary player"):
        took = await time_of(lambda player=player: play.stats(db, 3, player, NOW))
        figure(f"stats: {who}", took, "ms", at_most=50)
    await db.close()
