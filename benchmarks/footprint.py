"""Start-up time, memory, growth with the list, and how long the event loop is held up."""

import asyncio
import compileall
import os
import string
import subprocess
import sys
import time
import tracemalloc

from benchmarks.report import ENABLE, figure, seconds
from bot.bee.pictures import draw_honeycomb
from bot.bee.rules.dealing import Decks
from bot.boards.picture import draw_board
from bot.core.limits import Workers, give_way, share_the_processor
from bot.solver import Board, Lexicon, best_honeycombs, board_moves, rack_words
from bot.solver.hive.survey import survey
from bot.solver.words.lexicon import ANSWER_SIZE
from bot.words.definitions import define
from cogs.hive.screens import survey_screen
from tests.loopback.process import ROOT, bot_process, until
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
                "wordhive run, to ready with its lists loaded",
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
                await until(lambda: token in server.answers)  # noqa: B023
            figure(
                "its peak memory after /bee, /hive and /board",
                bot.peak_megabytes(),
                "MB",
                at_most=200,
            )


async def stalls(home):
    """The longest that the event loop waits while a job runs in its worker thread, from cold."""
    share_the_processor()
    words, workers, board = Lexicon.from_file(ENABLE), Workers(), Board.empty().play("8F", "HONEY")
    counted = b"".join(b"%s,1\n" % word for word in enlarged(5).split())[: 10 * 2**20]
    jobs = {
        "nothing, for scale": lambda: time.sleep(0.5),
        "loading the standard list and its decks": lambda: Decks(Lexicon.standard()),
        "/rack, 15 tiles with 3 blanks": lambda: rack_words(words, "AEIOURSTLNDG???", board="BCM")[
            :20
        ],
        "/hive best with S": lambda: list(best_honeycombs(words, allow_s=True)),
        "/hive stats with its charts": lambda: survey_screen(survey(words), ""),
        "/board best with 3 blanks, and its index": lambda: board_moves(words, board, "AERS???")[
            :10
        ],
        "drawing a honeycomb and a board": lambda: (draw_honeycomb("MAGLORU"), draw_board(board)),
        "/define": lambda: define("CONTAINED"),
        "reading a 10 MiB attachment": lambda: Lexicon.from_bytes(counted, "large", pause=give_way),
    }
    for what, job in jobs.items():
        running, longest = asyncio.ensure_future(workers.background(job)), 0
        while not running.done():
            started = time.perf_counter()
            await asyncio.sleep(0.001)
            longest = max(longest, time.perf_counter() - started - 0.001)
        await running
        figure(what, longest * 1000, "ms", at_most=10)


def definitions():
    """The share of each list's words that /define explains."""
    standard = Lexicon.standard()
    for what, words in {
        "answers of the standard list": standard.spelled(standard.sizes <= ANSWER_SIZE),
        "words of ENABLE": list(Lexicon.from_file(ENABLE)),
    }.items():
        figure(what, 100 * sum(bool(define(word).senses) for word in words) / len(words), "%")
