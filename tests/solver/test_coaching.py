"""Grading a turn, and reviewing a game."""

import io
import pickle
import re
from collections import Counter
from dataclasses import replace
from functools import cache, partial

import pytest
from PIL import Image

from bot.advising import grading, review
from bot.advising.chart import draw_better, draw_lead
from bot.advising.grading import GradeVerdict, grade_turn
from bot.advising.picture import draw_board
from bot.advising.review import Review, can_review, review_game
from bot.solver import Board, InputError, Lexicon, advise, board_moves
from bot.solver.engine import endgame
from bot.solver.engine.advice import advise_position
from bot.solver.tiles.games import tile_game
from bot.solver.tiles.history import History
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import Turn
from bot.solver.tiles.turntext import read_turn
from tests import obvious
from tests.solver.test_endgame import AMPLE, FEW_WORDS, STUCK, small_endgame

WORDS = Lexicon.standard()
HONEY = Board.empty().play("8F", "HONEY")
ME, THEM = Side


def holding(rack, **known):
    return Position(HONEY, rack, (0, 10), ME, **known)


def graded(position, text, words=WORDS, seconds=0):
    return grade_turn(words, position, read_turn(words, position, text), seconds)


def test_a_grade_is_the_choices_place_and_loss_in_the_advice():
    choices = list(advise(WORDS, HONEY, "EIIMOSV", -10))
    for choice in choices[:12] + choices[12::60] + choices[-1:]:
        grade = grade_turn(WORDS, holding("EIIMOSV"), choice.turn)
        loss = choices[0].worth - choice.worth
        assert (grade.played, grade.loss, grade.choices) == (choice, loss, len(choices))
        assert grade.rank == 1 + sum(other.worth > choice.worth for other in choices)
        assert (grade.verdict is GradeVerdict.BEST) == (loss == 0)
        assert (grade.verdict is GradeVerdict.MISTAKE) == (loss > grading.MIDGAME_NOISE)
        assert choices[0].move.word not in grade.reason


@pytest.mark.parametrize(
    ("rack", "played", "reason"),
    [
        (
            "AEINRST",
            "HAT F8",
            r"It scores \d+ points less than the best move, which uses all seven",
        ),
        ("EIIMOSV", "pass", "It scores nothing, when the best move scores"),
        ("EIIMOSV", "MOVIE 7I", "but all in all the two are too close to call"),
        ("ULL?DVS", "HULL(S) F8", "It gives up a blank that the best move keeps"),
        (
            "IIIIUUT",
            "HIT F8",
            "It leaves you with IIIUU, which is harder to play than what the best swap",
        ),
    ],
)
def test_the_reason_names_the_main_cause(rack, played, reason):
    assert re.search(reason, graded(holding(rack), played).reason)


def test_the_reasons_of_a_games_leading_choices_are_true(history):
    kinds = Counter()
    for position in map(history.faced, range(16)):
        choices = advise_position(WORDS, position)
        for choice in (choice for choice in choices[1:25] if choice.move):
            reason = grade_turn(WORDS, position, choice.turn, choices=choices).reason
            if fewer := re.search(r"scores (\d+) points? less", reason):
                assert int(fewer[1]) == choices[0].move.points - choice.move.points
                kinds["points"] += 1
            elif kept := re.search("leaves you with ([A-Z?]+)", reason):
                assert kept[1] == choice.move.leave
                kinds["leave"] += 1
            elif "opens a triple" in reason:
                assert (choice.move.opens_triple, choices[0].move.opens_triple) == (True, False)
                kinds["opening"] += 1
    assert len(kinds) == 3


def test_playing_on_or_ending_the_game_at_the_wrong_time_is_a_mistake():
    ahead = replace(holding("IIIIUUT", scoreless=2), scores=(10, 0))
    assert "a scoreless turn would end the game in your favor" in graded(ahead, "HIT F8").reason
    behind = graded(holding("IIIIUUT", scoreless=2), "swap IIU")
    assert behind.reason == "It ends the game, when playing on is better."


def test_a_word_that_the_list_lacks_or_the_player_refused_is_graded_all_the_same():
    position, turn = holding("QZJXKVV"), Turn(ME, {(7, 10): "Z"})
    stale = advise_position(WORDS, position)
    assert grade_turn(WORDS, position, turn, without=["HONEYZ"], choices=stale).points == 20


def test_an_endgame_loss_is_that_of_minimax_even_for_a_move_with_no_line(monkeypatch):
    monkeypatch.setattr(endgame, "MOST_VARIATIONS", 1)
    checked = 0
    for seed in (0, 1, 3, 4, 6, 7):
        words, board, ours, theirs = small_endgame(seed)
        gains = obvious.endgame_gains(cache(partial(board_moves, words)), board, ours, theirs)
        for move in list(gains)[::3]:
            turn = Turn(ME, move.tiles if move else {})
            grade = grade_turn(words, Position(board, ours, (0, 0), ME), turn, AMPLE)
            assert grade.loss == max(gains.values()) - gains[move]
            checked += grade.loss > 0
    assert checked > 10


def test_throwing_a_certain_win_away_is_a_mistake_however_small_the_loss(monkeypatch):
    monkeypatch.setattr(grading, "SEARCHED_ENDGAME_NOISE", 6)
    lost, won = (
        graded(Position(STUCK, "CS", (0, theirs), ME), "CATS 8G", FEW_WORDS, AMPLE)
        for theirs in (30, 0)
    )
    assert (lost.verdict, won.verdict, won.loss) == (GradeVerdict.MISTAKE, GradeVerdict.NEAR, 6)
    assert (
        lost.reason == "It leads to a loss by 3 with best play, and the best choice to a win by 3."
    )


@pytest.mark.parametrize(
    ("text", "tiles", "swap"),
    [
        ("hive f8", "IVE", ""),
        ("F8 Hive", "IVE", ""),
        ("HIvE F8", "IvE", ""),
        ("HI(V)E at F8 for 5", "IvE", ""),
        ("HIDE F8", "IdE", ""),
        ("honeys", "S", ""),
        ("swap vi", "", "IV"),
        ("-v ?", "", "V?"),
        ("“Pass”", "", ""),
    ],
)
def test_a_typed_turn(text, tiles, swap):
    turn = read_turn(WORDS, holding("EIIMSV?"), text)
    assert ("".join(turn.tiles.values()), turn.swap) == (tiles, swap)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("HIVM F8", "HIVM is not in the word list"),
        ("HAZE F8", "takes AZ, which the rack EIIMSV. lacks"),
        ("HIVE A1", "doesn't touch"),
        ("HIVE F8 99", "scores 20, not 99"),
        ("VIE", "several places"),
        ("HIVE F8, VIE 9E", "one turn"),
        ("swap Z", "takes Z"),
        ("", "Give me"),
    ],
)
def test_a_turn_that_cannot_be_taken_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        graded(holding("EIIMSV?"), text)


@pytest.fixture(scope="module")
def history():
    """A game in which the first player takes the advice, and the second the 200th choice."""
    match = Match.deal(tile_game("wwf"), 3)
    while not match.is_over:
        choices = advise_position(WORDS, match.seen_by(match.mover))
        place = 0 if match.mover is ME else min(200, len(choices) // 2)
        match = match.take(choices[place].turn)
    return match.history


@pytest.fixture(scope="module")
def reviewed(history):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(review, "ENDGAME_SECONDS", 0)
        patch.setattr(review, "LAST_TILES_SECONDS", 0)
        return review_game(WORDS, history)


def test_a_review_tells_a_good_player_from_a_poor_one(history, reviewed):
    mine, theirs = reviewed.of(ME), reviewed.of(THEM)
    assert len(reviewed.turns) == len(history.turns)
    assert (mine.best, mine.costliest, mine.missed) == (len(mine.turns), [], [])
    assert theirs.good < len(theirs.turns) / 2
    losses = sorted((turn.grade.loss for turn in reviewed.turns), reverse=True)
    assert [turn.grade.loss for turn in reviewed.costliest] == losses[:3]
    first, second = history.position.final_scores
    assert reviewed.leads == (*(at.lead for at in history.positions[:-1]), first - second)
    assert pickle.loads(pickle.dumps(reviewed)) == reviewed


def test_the_missed_words_are_those_that_a_search_by_points_shows(reviewed):
    def had_one(turn):
        top = board_moves(WORDS, turn.before.board, turn.before.rack)[:50]
        return any(len(move.tiles) == 7 for move in top)

    played_none = [t for t in reviewed.of(THEM).turns if len(t.grade.played.turn.tiles) < 7]
    assert reviewed.missed == list(filter(had_one, played_none))
    assert reviewed.missed


def test_a_review_leaves_out_what_is_not_known(history):
    turns = [turn if turn.by is ME else replace(turn, rack="") for turn in history.turns[:8]]
    turns[2] = Turn(None, turns[2].tiles, is_gap=True)
    turns[4] = replace(turns[4], rack="QQQQQQQ")
    start, seen = replace(history.start, their_rack=""), []
    found = review_game(WORDS, History(start, tuple(turns)), progress=seen.append)
    assert [turn.number for turn in found.turns] == [1, 7]
    assert (found.leads[3:], seen) == ((None,) * 6, list(range(1, 9)))
    assert not can_review(History(replace(start, rack=""), (replace(turns[0], rack=""),)))


def test_the_chart_rises_with_the_lead_and_marks_the_costliest_turns(reviewed):
    def area(leads, color):
        picture = Image.open(io.BytesIO(draw_lead(Review((), (0, *leads)))))
        return {rgb: count for count, rgb in picture.getcolors(1 << 16)}[color]

    honey = (0xFF, 0xB6, 0x27)
    none, one, two = (area(leads, honey) for leads in ((-50, None), (50, None), (50, 25)))
    assert (two - one) * 2 == pytest.approx(one - none, rel=0.05)
    assert draw_lead(reviewed) != draw_lead(replace(reviewed, turns=()))
    worst = reviewed.costliest[0]
    assert draw_better(worst) == draw_board(worst.before, worst.grade.best.move.tiles)
