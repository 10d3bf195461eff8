"""Advice and grades with the last tiles in the bag and after them, and slips at that stage."""

import re
from dataclasses import replace

import pytest

from bot.advising.advice import MovesPage
from bot.advising.grading import GradeVerdict, grade_turn
from bot.advising.review import review_jobs
from bot.solver import Advice, Lexicon
from bot.solver.engine.advice import advise_position
from bot.solver.engine.choices import Choices, DrawCount
from bot.solver.tiles.reading import read_position
from cogs.board.screens.choices import about, list_line
from tests.boards.games import played
from tests.boards.stored import kept, more
from tests.world import text

#: One tile is in the bag. After BUGLE and their (M)AYVIN, we hold EILR and they hold IU.
ONE_IN_THE_BAG = (
    "THAGI1HEHE1S2Z/O3DWAM1FEiJOA/N9DSO1I/E6C3T2D/T6R3R1AA/I6U1FAURD1/C6I3M1H1/3R3VROWS1E1/"
    "3E2BE5S1/3GYLES5I1/3E2A6O1/LYNX2N3QUANT/6P8/5TOPEK5/3TOOTED6 BEEGILL/ "
    "401/430 0 bb 35; bdn wwf;"
)
POSITION = read_position(ONE_IN_THE_BAG, None).position


@pytest.fixture
async def their_turn(with_enable, world):
    await world.run("board load", text=ONE_IN_THE_BAG)
    await world.run("board play", word="bugle L11")
    return world


@pytest.fixture
async def endgame(their_turn):
    await their_turn.run("board play", word="(m)ayvin B10")
    return their_turn


async def test_an_endgames_answer_has_its_points_and_its_list_has_the_results(endgame):
    answer = (await endgame.run("board best", tiles="eilr")).response
    assert "RELIC 4D\n11 points. Goes out and loses by 10." in text(answer)
    assert "⚠️" not in text(answer)
    assert "` 11` RELIC 4D · loses by 10" in text(await more(endgame, answer))


async def test_with_no_score_a_list_claims_no_result(with_enable, world):
    board = POSITION.board.play("L11", "BUGLE").play("B10", "mAYVIN")
    await world.run("board load", text=str(board))
    answer = (await world.run("board best", tiles="eilr")).response
    assert "` 11` RELIC 4D · all tiles" in text(await more(world, answer))


async def test_a_rack_of_the_wrong_size_for_the_endgame_is_pointed_out(endgame):
    assert "I have only 3 of your 4 tiles." in text(await endgame.run("board best", tiles="eil"))
    assert "you hold 4 tiles, not 5." in text(await endgame.run("board best", tiles="eilru"))
    assert "you hold 4 tiles, not 6." in text(await endgame.run("board best", tiles="eilrui"))
    assert "⚠️" not in text(await endgame.run("board best", tiles="eilr"))
    assert (await kept(endgame)).position.scores == (437, 464)


async def test_a_game_that_a_slip_has_ended_can_be_corrected(endgame):
    ended = (await endgame.run("board best", tiles="eilruie")).response
    assert "Game over" in text(ended)
    await endgame.fill(ended, "Correct", tiles="eilr")
    assert "### RELIC 4D" in text(ended)


async def test_advice_on_their_turn_says_that_their_move_is_missing(their_turn):
    for command in "board best", "board hint":
        assert "I don't have their move yet." in text(await their_turn.run(command, tiles="eilr"))


async def test_a_review_says_how_it_numbers_turns(endgame):
    await endgame.run("board best", tiles="eilr")
    await endgame.run("board play", word="pass")
    review = text(await endgame.run("board review"))
    assert "Turn 3: Pass cost" in review
    assert "count both players' turns, but only those that I followed." in review


def test_a_review_looks_ahead_from_the_last_three_tiles():
    history = played(85)[-1].history
    pairs = zip(history.positions, review_jobs(history), strict=False)
    searched = {before.bag: job.keywords["seconds"] > 0 for before, job in pairs}
    assert searched == {bag: bag <= 3 for bag in searched}
    assert searched.keys() & {1, 2, 3}


def counted(wins, *, is_proven=True):
    return DrawCount(wins, 0, 8 - wins, in_bag=1, drawn=1, is_proven=is_proven)


@pytest.mark.parametrize(
    ("chance", "draws", "said", "listed"),
    [
        (0.75, counted(6), "", "wins 6 of 8"),
        (0.93, counted(6), " Going by their last turn, you win about 93%.", "wins 6 of 8"),
        (0.7, counted(6, is_proven=False), " You win about 70%.", "should win 6 of 8"),
    ],
)
def test_a_count_of_draws_comes_with_the_chance_that_ranks_it(chance, draws, said, listed):
    swap = Advice(None, "B", 0, "Swaps B and wins", chance, draws=draws)
    page = MovesPage(0, False, [swap], swap, "", None, frozenset(), False)
    verb = "Wins" if draws.is_proven else "Should win"
    reason = f"{verb} with 6 of the 8 tiles that could be in the bag."
    assert about(swap, page) == ["### Swap B", reason + said]
    assert list_line(swap, page, POSITION) == f"`  0` Swap B · {listed}"


def grade_of_second_choice(position, best, second):
    """The grade of the second choice, if a search had found these fields for the first two."""
    words = Lexicon.standard()
    static = advise_position(words, position)._whole
    found = [replace(static[0], worth=30, **best), replace(static[1], worth=28, **second)]
    choices = Choices(static._encoded[:2], static._worths[:2], found.__getitem__)
    return grade_turn(words, position, found[1].turn, choices=choices)


@pytest.mark.parametrize(
    ("second", "verdict", "reason"),
    [
        ({"chance": 0.35}, GradeVerdict.MISTAKE, "35% of the time, and the best choice about 75%"),
        ({"chance": 0.65, "draws": counted(7)}, GradeVerdict.NEAR, "wins about 65% of the time"),
        ({"chance": 0.65}, GradeVerdict.NEAR, "about 75%, but those are only estimates."),
        ({"chance": 0.75, "draws": counted(6)}, GradeVerdict.NEAR, "draws, which is close."),
    ],
)
def test_a_late_grade_names_the_chance_to_win_and_not_the_openings(second, verdict, reason):
    best = {"chance": 0.75, "draws": counted(6)}
    grade = grade_of_second_choice(POSITION, best, second)
    assert (grade.verdict, reason in grade.reason) == (verdict, True)


@pytest.mark.parametrize(("proven", "start"), [(True, "It leads to"), (False, "It should lead to")])
def test_an_endgames_grade_is_sure_only_of_what_is_proven(proven, start):
    position = replace(POSITION, board=POSITION.board.play("L11", "BUGLE"), rack="EILR")
    best, second = {"margin": 9, "proven": proven}, {"margin": 7, "proven": True}
    assert re.match(f"{start} a win by 7", grade_of_second_choice(position, best, second).reason)
