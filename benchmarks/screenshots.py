"""Measure the reading of real screenshots, and the whole of /board best."""

import asyncio
import json
import statistics
import time
from functools import partial

from benchmarks.report import ENABLE, SHARED, figure, percentile, seconds
from bot.boards.loading import load
from bot.boards.screenshots.opening import open_picture
from bot.solver import InputError, Lexicon
from tests.drawn import shrunk
from tests.loopback.process import bot_process, until
from tests.loopback.server import fake_discord

FOLDER = SHARED / "screenshots"


def real_cases():
    """Return each real screenshot's file name and right reading."""
    files = (FOLDER / "truth.json", FOLDER / "misread.json")
    return [case for file in files for case in json.loads(file.read_text())]


def screenshots():
    """Count the right readings, and time each beside only decoding the same file."""
    words = Lexicon.from_file(ENABLE)

    def read(data):
        """Return the game, rows and rack in a file, or None if it is refused."""
        try:
            position = load(lambda _: words, data, None).position
        except InputError:
            return None
        return position.board.game.name, list(position.board.rows), sorted(position.rack)

    for name, worn in (("as they are", bytes), ("540 px wide, at JPEG quality 60", shrunk)):
        files = [(case, worn((FOLDER / case["file"]).read_bytes())) for case in real_cases()]
        exact = sum(
            read(data) == (case["game"], case["rows"], sorted(case["rack"]))
            for case, data in files
            if case["game"]
        )
        refused = sum(read(data) is None for case, data in files if not case["game"])
        ours, decoding = (
            [seconds(partial(way, data), 3) for _, data in files] for way in (read, open_picture)
        )
        figure(f"{name}: read exactly, of 23", exact, at_least=22)
        figure("  refused, of 4", refused, at_least=4)
        figure("  the slowest", max(ours), "s", at_most=1.5)
        figure(
            f"  the mean, {statistics.mean(ours):.2f} s, over decoding's",
            sum(ours) / sum(decoding),
            "×",
        )


async def answers(home):
    """Time /board best to its answer, in the real process, once the engine has been compiled."""
    positions = json.loads((SHARED / "games/wwf_positions.json").read_text())[::3]
    async with fake_discord() as server:

        async def answer(command, **options):
            """Send a command, and return the seconds until it is answered."""
            started = time.perf_counter()
            token = await server.slash(server.channels[0], command, **options)
            await until(lambda: server.answers.get(token), seconds=90)
            return time.perf_counter() - started

        async with bot_process(server, home, enable=ENABLE) as bot:
            await bot.logs("lists are loaded")
            figure(
                "at the first start, while it compiles", await answer("board best", tiles="a"), "s"
            )
        async with bot_process(server, home, enable=ENABLE) as bot:
            await bot.logs("lists are loaded")
            figure(
                "the first of a worker", await answer("board best", tiles="retain?"), "s", at_most=3
            )
            times = []
            for position in positions:
                await answer("board load", text="\n".join(position["board"]))
                times.append(await answer("board best", tiles=position["rack"]))
                await asyncio.sleep(7)  # within a player's share of the worker
            figure("after that, the median", percentile(times, 0.5), "s")
            figure("and the slowest", max(times), "s", at_most=3)
        async with bot_process(server, home, enable=ENABLE) as bot:
            await bot.logs("lists are loaded")
            times = []
            for case in [case for case in real_cases() if case["game"]][::4]:
                file = server.attach((FOLDER / case["file"]).read_bytes())
                times.append(await answer("board best", screenshot=file))
                await asyncio.sleep(15)
            assert all("board.png" in str(shown) for shown in server.answers.values())
            figure("from a screenshot: the first of a worker", times[0], "s", at_most=3)
            figure("and the slowest after that", max(times[1:]), "s", at_most=3)
