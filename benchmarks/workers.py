"""The pool of workers under a crowd of screenshots, and beside reviews."""

import asyncio
import itertools
import statistics
import time
from contextlib import closing
from functools import partial

from benchmarks.report import ENABLE, figure
from benchmarks.screenshots import FOLDER, real_cases
from benchmarks.strength import by_advice
from bot.advising.advice import Allowance, View, moves_page
from bot.advising.compiling import compile_engine, warm_up
from bot.advising.differences import AppWords
from bot.advising.review import review_jobs
from bot.boards.loading import load
from bot.core.pool import JobPriority, WorkerPool
from bot.environment import EnableSource, ListSources
from bot.play.levels import Level, Sight, choose_turn
from bot.solver import Lexicon
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.match import play_match
from cogs.tiles.pictures import Highlights, board_picture
from cogs.ui.searches import Searches
from tests.loopback.process import bot_process, peak_megabytes, until
from tests.loopback.server import fake_discord

_CROWD = 20
_REVIEWS = 5
_THINKING_SECONDS = 1.2
#: Each request is a new person's, so that nobody uses up their share.
_people = itertools.count(100)


def _pictures():
    """Return the files of the real screenshots that show a board and a whole rack."""
    cases = [case for case in real_cases() if case["game"] and len(case["rack"]) == 7]
    return [(FOLDER / case["file"]).read_bytes() for case in cases]


async def rush(home):
    """Twenty screenshots at once, to the real process."""
    async with fake_discord() as server, bot_process(server, home, enable=ENABLE) as bot:
        await bot.logs("lists are loaded")
        first = await server.slash(server.channels[0], "board best", 99, tiles="retain?")
        await until(lambda: server.answers.get(first), 600)  # the engine has then been compiled
        for senders, people in (("twenty people", range(2, 2 + _CROWD)), ("one", [1] * _CROWD)):
            server.answers.clear()
            started = time.perf_counter()
            for person, picture in zip(people, itertools.cycle(_pictures())):
                file = server.attach(picture)
                await server.slash(server.channels[0], "board best", person, screenshot=file)
            await until(lambda: sum(map(bool, server.answers.values())) == _CROWD, 300)
            answered = sum("board.png" in str(answer) for answer in server.answers.values())
            figure(f"from {senders}: answered with a board", answered, at_least=_CROWD)
            figure("  the last answer", time.perf_counter() - started, "s")
        figure("peak memory of the workers", sum(map(peak_megabytes, bot.children())), "MB")


async def reviews(home):
    """What five reviews at once add to a screenshot and to the bot's reply, with few workers."""
    sources = ListSources(EnableSource(str(ENABLE), home))
    players = [by_advice(Lexicon.from_file(ENABLE), 0)] * 2
    games = [list(play_match(tile_game("wwf"), seed, players)) for seed in range(_REVIEWS)]
    for size in (1, 2):
        with closing(WorkerPool(size, partial(warm_up, sources))) as workers:
            compiling = partial(compile_engine, sources.enable.compiled)
            await workers.run(compiling, priority=JobPriority.ALONE, seconds=600)
            searches, pictures = Searches(workers, sources), _pictures()[:8]
            await asyncio.gather(*(_screenshot(searches, picture) for picture in pictures))
            alone = [await _screenshot(searches, picture) for picture in pictures]
            beside, replies, reviewed = [], [], []
            reviewing = [_review_for_ever(searches, game[-1].history, reviewed) for game in games]
            tasks = list(map(asyncio.create_task, reviewing))
            for number, picture in enumerate(pictures):
                await asyncio.sleep(1)
                beside.append(await _screenshot(searches, picture))
                await asyncio.sleep(1)
                replies.append(await _reply(searches, games[0][2 * number]))
            for task in tasks:
                task.cancel()
        added = [slow - quick for slow, quick in zip(beside, alone, strict=True)]
        figure(f"workers: {size}. Reviews that ended meanwhile", len(reviewed), at_least=1)
        figure("  a screenshot alone: the median", statistics.median(alone), "s")
        figure("  added to a screenshot: the median", statistics.median(added), "s", at_most=0.25)
        figure("  and the most", max(added), "s")
        figure("  the top level's slowest reply", max(replies), "s", at_most=3)


async def _screenshot(searches, picture):
    """Run the three jobs that answer a screenshot, with no look-ahead, and return their time."""
    person, started = next(_people), time.perf_counter()
    at = (await searches.in_any_game(person, partial(load, given=picture, game=None))).position
    allowance = Allowance(0, time.time())
    page = partial(
        moves_page, position=at, view=View(at.rack), mine=AppWords(), allowance=allowance
    )
    await searches.in_tiles(person, at.board.game.name, page)
    await searches.run(person, partial(board_picture, at, Highlights()))
    return time.perf_counter() - started


async def _reply(searches, match):
    """Return the time that the top level takes to reply in a match."""
    started, sight = time.perf_counter(), Sight.of(match)
    job = partial(choose_turn, sight=sight, level=Level.EXPERT, seed=0, seconds=_THINKING_SECONDS)
    await searches.for_bot("wwf", job)
    return time.perf_counter() - started


async def _review_for_ever(searches, history, reviewed):
    """Review a game again and again, and add each review's results to a list."""
    while True:
        reviewed.append(await searches.in_background(next(_people), "wwf", review_jobs(history)))
