"""Start-up time, memory, growth with the list, and how long the event loop is held up."""

import asyncio
import compileall
import multiprocessing
import os
import string
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from importlib import metadata
from random import Random

from benchmarks.report import ENABLE, figure, seconds
from bot.bee.pictures import draw_honeycomb
from bot.bee.rules.dealing import Decks, deal
from bot.bee.rules.house import NO_CHANGES
from bot.bee.rules.model import Difficulty
from bot.solver import Board, Lexicon, advise, best_honeycombs, board_moves, rack_words
from bot.solver.engine import prepare
from bot.words.definitions import define
from tests.loopback.process import ROOT, bot_process, peak_megabytes, until
from tests.loopback.server import fake_discord


def enlarged(times):
    """ENABLE, and copies of it with the alphabet rotated, so that the words stay distinct."""
    text, letters = ENABLE.read_text(), string.ascii_lowercase
    copies = (
        text.translate(str.maketrans(letters, letters[n:] + letters[:n])) for n in range(times)
    )
    return "\n".join(sorted(set("\n".join(copies).split()))).encode()


def scaling():
    """Load a list, rank its honeycombs, and search a rack and a board, at 1 and 10 times ENABLE."""

    def job(data):
        words = Lexicon.from_bytes(data, "large")
        return (
            best_honeycombs(words)[0],
            rack_words(words, "AEIRS??")[0],
            board_moves(words, Board.empty(), "AEIRST?")[0],
        )

    def cost(data):
        took = seconds(lambda: job(data), 3)
        tracemalloc.start()
        job(data)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return took, peak

    small, large = cost(enlarged(1)), cost(enlarged(10))
    figure(f"time: {large[0]:.2f} s against {small[0]:.2f} s", large[0] / small[0], "×", at_most=15)
    figure(
        f"memory: {large[1] >> 20} MB against {small[1] >> 20} MB",
        large[1] / small[1],
        "×",
        at_most=15,
    )


async def startup(home):
    """Whole processes, with ENABLE installed."""
    environment = os.environ | {
        "WORDHIVE_ENABLE": str(ENABLE),
        "WORDHIVE_HOME": str(home),
        "WORDHIVE_OFFLINE": "1",
    }

    for package in "bot", "cogs":  # as an install leaves them
        compileall.compile_dir(ROOT / package, quiet=1)

    def process(*arguments):
        command = [sys.executable, *arguments]
        return seconds(
            lambda: subprocess.run(command, env=environment, capture_output=True, check=True), 9
        )

    figure("python importing numpy, for scale", process("-c", "import numpy"), "s")
    figure("wordhive rack retain?", process("-m", "bot.cli", "rack", "retain?"), "s", at_most=0.5)
    async with fake_discord() as server:
        started = time.perf_counter()
        async with bot_process(server, home, enable=ENABLE) as bot:
            await bot.logs("lists are loaded")
            figure(
                "wordhive run, to ready",
                time.perf_counter() - started,
                "s",
                at_most=2,
            )
            for command, options in (
                ("bee", {}),
                ("hive best", {}),
                ("board best", {"tiles": "aeirs??"}),
            ):
                token = await server.slash(server.channels[0], command, **options)
                await until(lambda: server.answers.get(token))  # noqa: B023
            figure(
                "its peak memory after /bee, /hive and /board",
                bot.peak_megabytes(),
                "MB",
                at_most=200,
            )
            figure("its worker's", max(map(peak_megabytes, bot.children())), "MB")


async def compiling(home):
    """What numba costs: to install, in the process that compiles, and in each one after it."""
    files = [file.locate() for name in ("numba", "llvmlite") for file in metadata.files(name)]
    figure("installed", sum(file.stat().st_size for file in files if file.exists()) >> 20, "MB")
    spawn = multiprocessing.get_context("spawn")
    for which in "compiling", "loading what was compiled":
        with ProcessPoolExecutor(1, spawn) as fresh:
            took, grown = fresh.submit(_first_advice, home).result()
        figure(f"{which}, and indexing ENABLE", took, "s")
        figure("  memory that advising then adds to a process", grown, "MB")
    figure("kept on disk", sum(file.stat().st_size for file in home.rglob("*")) / 2**20, "MB")


def _first_advice(folder):
    os.environ["NUMBA_CACHE_DIR"] = str(folder)
    words = Lexicon.from_file(ENABLE)
    before, started = peak_megabytes(os.getpid()), time.perf_counter()
    prepare(words)
    took = time.perf_counter() - started
    advise(words, Board.empty(), "RETAIN?", seconds=0.5)
    return took, peak_megabytes(os.getpid()) - before


async def stalls(home):
    """The longest that the event loop waits for one of the Bee's short jobs, which use a thread."""
    jobs = {
        "nothing, for scale": lambda: time.sleep(0.5),
        "loading the standard list and its decks": lambda: Decks(Lexicon.standard()),
        "dealing": lambda: deal(
            Lexicon.standard(), Difficulty.EXPERT, set(), NO_CHANGES, Random(0)
        ),
        "drawing a honeycomb": lambda: draw_honeycomb("MAGLORU"),
        "a clue": lambda: define("CONTAINED"),
    }
    for what, job in jobs.items():
        running, longest = asyncio.ensure_future(asyncio.to_thread(job)), 0
        while not running.done():
            started = time.perf_counter()
            await asyncio.sleep(0.001)
            longest = max(longest, time.perf_counter() - started - 0.001)
        await running
        figure(what, longest * 1000, "ms", at_most=20)
