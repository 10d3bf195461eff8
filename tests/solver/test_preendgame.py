"""The search of every draw, with one to three tiles in the bag."""

import math
import random
import tracemalloc
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import combinations, count, permutations
from types import SimpleNamespace

import numpy as np
import pytest

from bot.advising.grading import GradeVerdict, grade_turn
from bot.advising.outcomes import short_outcome
from bot.solver import Board, Lexicon, advise, board_moves
from bot.solver.engine import preendgame, sampling, solving
from bot.solver.engine.advice import advise_position
from bot.solver.engine.choices import DrawCount
from bot.solver.engine.compiled.tree import FULL_WIDTH
from bot.solver.engine.draws import possible_draws
from bot.solver.engine.encoding import CELL_SHIFT, rack_codes, tiles_of
from bot.solver.engine.evaluating import Evaluation, evaluate_by_playouts
from bot.solver.engine.moves import decode_move
from bot.solver.engine.reasons import draws_text
from bot.solver.engine.situation import Situation, index_of
from bot.solver.tiles.games import in_order, leave_of
from bot.solver.tiles.history import History
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import Turn
from tests import obvious
from tests.solver.test_endgame import AMPLE, with_empty_bag


@pytest.fixture(autouse=True)
def no_playouts(monkeypatch):
    """The search then starts from the static order, and ample time is not spent on playouts."""
    monkeypatch.setattr(preendgame, "_SHARE_FOR_PLAYOUTS", 0)


def small_preendgame(seed):
    """Full racks with few moves: the Vs and the Us can only be laid all at once."""
    rng, in_bag = random.Random(seed), 1 + seed // 3 % 3
    short = ["".join(rng.choices("AEKD", k=rng.choice([2, 3, 3]))) for _ in range(6)]
    words = Lexicon.from_words([*short, "KEA", "VVVVVA", "EUUUUU"])
    board = Board.empty(("wwf", "scrabble", "crossplay")[seed % 3]).play("8H", "KEA")
    ours, unseen = rng.choices("AEKD", k=2), [*rng.choices("AEKDQ", k=2), *"UUUUU", *"QJQ"[:in_bag]]
    ours, unseen = in_order([*ours, *"VVVVV"]), in_order(unseen)
    position = Position(with_empty_bag(board, ours, unseen), ours, (300, 300), Side.ME)
    return words, position, unseen


def dealt(position, unseen, bag):
    both = replace(position, their_rack=leave_of(unseen, bag))
    return Match(0, "".join(bag), both, History(both))


def final_lead(moves_of, match):
    """The first player's lead after best play, by minimax, once the bag is empty."""
    if match.is_over:
        return match.position.final_scores[0] - match.position.final_scores[1]
    at, mover = match.position, match.mover
    racks = match.rack_of(mover), match.rack_of(mover.other)
    gain = max(obvious.endgame_gains(moves_of, at.board, *racks, 0, at.scoreless).values())
    return at.lead + (gain if mover is Side.ME else -gain)


def test_proven_counts_agree_with_minimax_on_every_draw():
    seen = Counter()
    for seed in range(15):
        words, position, unseen = small_preendgame(seed)
        moves_of, in_bag = cache(partial(board_moves, words)), position.bag
        moves = [m for m in moves_of(position.board, position.rack) if len(m.tiles) >= in_bag]

        @cache
        def lead_after(move, bag):
            return final_lead(moves_of, dealt(position, unseen, bag).play(move.tiles))  # noqa: B023

        # The score is such that the top move ties with one of its draws.
        lead = -lead_after(moves[0], tuple(unseen[:in_bag]))
        choices = advise_position(words, replace(position, scores=(300 + lead, 300)), AMPLE)
        for advice in (each for each in choices if each.draws):
            assert advice.draws.is_proven == (advice.move in moves)
            if advice.draws.is_proven:
                leads = [lead + lead_after(advice.move, b) for b in combinations(unseen, in_bag)]
                signs = Counter((each > 0) - (each < 0) for each in leads)
                found = advice.draws
                assert (found.wins, found.ties, found.losses) == (signs[1], signs[0], signs[-1])
                assert advice.chance == pytest.approx(found.share)
                assert advice.proven == (len(signs) == 1)
                seen.update([f"{in_bag} in the bag", f"{len(signs)} results"])
    assert (len(seen), min(seen.values()) >= 2) == (6, True), seen


def turn_by_equity(words, position):
    """The turn with the highest equity, found from only what its player can see."""
    best = Situation.of(index_of(words), position).choices(best_only=True)[0]
    return as_turn(position, int(best["move"]))


def as_turn(position, encoded):
    if encoded >> CELL_SHIFT == 0:
        return Turn(None, {}, tiles_of(encoded))
    return Turn(None, decode_move(position.board, position.rack, encoded, 0).tiles)


def test_after_any_choice_both_play_on_what_they_can_see_until_the_bag_is_empty(monkeypatch):
    monkeypatch.setattr(preendgame, "_SEARCHERS_EDGE", 0)
    seen = Counter()
    for seed in range(18, 27):
        words, position, unseen = small_preendgame(seed)
        situation = Situation.of(index_of(words), position)
        choices, moves_of = situation.choices().copy(), cache(partial(board_moves, words))
        search = preendgame.PreEndgame(
            situation, choices, choices["equity"], 0, math.inf, situation
        )
        for place in {0, 1, *random.Random(seed).choices(range(len(choices)), k=4)}:
            turn, outcomes = (
                as_turn(position, choices["move"].item(place)),
                search.search_draws(place, FULL_WIDTH, error=1),
            )
            for draw, gain in list(zip(outcomes.draws, outcomes.gains, strict=True))[::3]:
                match = dealt(position, unseen, "".join(map(tiles_of, draw.bag))).take(turn)
                while match.bag and not match.is_over:
                    match = match.take(turn_by_equity(words, match.seen_by(match.mover)))
                # A swapped tile's place in a larger bag is luck, which a Match has its own of.
                if position.bag == 1 or not any(each.swap for each in match.history.turns):
                    assert gain == final_lead(moves_of, match)
                    kind = "swap" if turn.swap else "move" if turn.tiles else "pass"
                    seen[kind, len(match.history.turns) > 1] += 1
    assert min(seen["swap", True], seen["pass", True], seen["move", True], seen["move", False]) >= 3


@pytest.mark.parametrize("drawn", [1, 2, 3])
def test_each_draw_counts_as_often_as_it_happens(drawn):
    words, position, unseen = small_preendgame(6)
    situation = Situation.of(index_of(words), replace(position, their_rack="UU"))
    found = {
        "".join(map(tiles_of, draw.bag)): draw.ways
        * math.factorial(drawn)
        * math.factorial(3 - drawn)
        for draw in possible_draws(situation, situation)[drawn]
    }
    orders = permutations(leave_of(unseen, "UU"), 3)
    assert found == Counter(in_order(bag[:drawn]) + in_order(bag[drawn:]) for bag in orders)


# CAT empties the bag. Only an S then makes CATS, and nothing else can be played.
CAT_WORDS = Lexicon.from_words(["AT", "CAT", "CATS", "TO"])
CAT_RACK = "COVVVVV"
CAT_BOARD = with_empty_bag(Board.empty().play("8H", "AT"), CAT_RACK, "SUUUUUUU")


def cat(lead, board=CAT_BOARD, **known):
    choices = advise(CAT_WORDS, board, CAT_RACK, lead, AMPLE, **known)
    return next(each for each in choices if each.move and each.move.word == "CAT")


@pytest.fixture
def all_are_finalists(monkeypatch):
    monkeypatch.setattr(preendgame, "_FEWEST_CHOICES", 99)


@pytest.mark.parametrize(
    ("lead", "known", "reason", "proven"),
    [
        (-9, "", "6 points and wins with 1 of the 8 tiles that could be in the bag", False),
        (-9, "UUU", "6 points and wins with 1 of the 5 tiles that could be in the bag", False),
        (-9, "UUUUUUU", "6 points and wins", True),
        (-9, "S", "6 points and loses whichever tile is in the bag", True),
        (50, "", "6 points and wins whichever tile is in the bag", True),
        (None, "", "6 points and keeps OVVVVV", False),
    ],
)
def test_the_reason_counts_the_tiles(all_are_finalists, lead, known, reason, proven):
    advice = cat(lead, their_tiles=known)
    assert (advice.reason, advice.proven) == (reason, proven)


@pytest.mark.parametrize(
    ("known", "outcome"), [("", "wins 1 of 8"), ("UUUUUUU", "wins"), ("SUUUUUU", "loses")]
)
def test_a_list_counts_the_draws_only_if_there_are_several(all_are_finalists, known, outcome):
    assert short_outcome(cat(-9, their_tiles=known)) == outcome


def test_what_is_inferred_changes_the_chance_and_not_the_count(all_are_finalists, monkeypatch):
    s_in_the_bag = np.array([rack_codes("SUUUUUUU")], np.int8)
    sampler = SimpleNamespace(shuffles=lambda number, _: s_in_the_bag.repeat(number, axis=0))
    monkeypatch.setattr(sampling, "sampler_for", lambda *_: sampler)
    advice = cat(-9)
    assert (advice.draws.wins, advice.draws.total, 0.99 < advice.chance < 1) == (1, 8, True)


def test_a_lost_game_gets_no_hopeful_chance_from_the_playouts(monkeypatch):
    def hopeful(*arguments):
        worths, advice_at = evaluate_by_playouts(*arguments)
        return Evaluation(worths, lambda place: replace(advice_at(place), chance=0.35))

    monkeypatch.setattr(preendgame, "evaluate_by_playouts", hopeful)
    monkeypatch.setattr(preendgame, "_MOST_CHOICES", 4)
    choices = list(advise(CAT_WORDS, CAT_BOARD, CAT_RACK, -500, AMPLE))
    assert [each.chance is not None for each in choices].count(True) == 4 < len(choices)
    assert max(each.chance or 0 for each in choices) < 0.01


@pytest.mark.parametrize("unseen", ["SUUUUUU", "SUUUUUUU", "SUUUUUUUQ", "SUUUUUUUQJXZ"])
def test_advice_that_is_kept_does_not_hold_on_to_its_searchs_memory(unseen):
    board = with_empty_bag(Board.empty().play("8H", "AT"), CAT_RACK, unseen)
    advise(CAT_WORDS, board, CAT_RACK, 50, 0.01)  # loads the engine
    tracemalloc.start()
    try:
        choices = advise(CAT_WORDS, board, CAT_RACK, 50, 1)
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(choices) > 1
    assert held < 2**20


def test_a_board_with_a_tile_too_many_proves_nothing(all_are_finalists):
    advice = cat(50, CAT_BOARD.with_tiles({(0, 0): "Z"}))
    assert advice.reason == "6 points and should win whichever tile is in the bag"
    assert not advice.proven


@pytest.mark.parametrize(
    ("counted", "text"),
    [
        (
            DrawCount(6, 1, 1, 1, 1, is_proven=True),
            "wins with 6 of the 8 tiles that could be in the bag, and ties with 1",
        ),
        (
            DrawCount(0, 2, 34, 2, 2, is_proven=False),
            "should tie with 2 of the 36 pairs of tiles that could be in the bag",
        ),
        (
            DrawCount(50, 0, 22, 2, 1, is_proven=False),
            "should win with 50 of the 72 possible draws",
        ),
        (DrawCount(0, 0, 120, 3, 3, is_proven=True), "loses whichever tiles are in the bag"),
    ],
)
def test_the_wording_of_a_count(counted, text):
    assert draws_text(counted) == text


@pytest.mark.parametrize(
    ("board", "known", "reason"),
    [
        (CAT_BOARD, "", "It wins with 1 of the 8 possible draws, and the best choice with 8."),
        (CAT_BOARD, "SUUUUUU", "It gives up a win."),
        (
            CAT_BOARD.with_tiles({(0, 0): "Z"}),
            "",
            "It should win with 1 of the 8 possible draws, and the best choice with 8.",
        ),
    ],
)
def test_giving_up_draws_that_win_is_a_mistake(all_are_finalists, board, known, reason):
    position = Position(CAT_BOARD, CAT_RACK, (100, 101), Side.ME, their_rack=known)
    choices = advise(CAT_WORDS, board, CAT_RACK, -1, AMPLE, their_tiles=known)
    grade = grade_turn(CAT_WORDS, position, cat(-1).turn, choices=choices)
    assert (grade.verdict, grade.reason) == (GradeVerdict.MISTAKE, reason)


@pytest.mark.parametrize("is_advised_first", [False, True])
def test_a_graded_turn_has_its_draws_searched_however_poor_it_seems(monkeypatch, is_advised_first):
    monkeypatch.setattr(preendgame, "_MOST_CHOICES", 3)
    position = Position(CAT_BOARD, CAT_RACK, (100, 101), Side.ME)
    choices = advise_position(CAT_WORDS, position, AMPLE)
    unsearched = [each.turn for each in choices if each.chance is None]
    assert len(unsearched) == len(choices) - 3 > 0
    for turn in unsearched:
        given = choices if is_advised_first else None
        grade = grade_turn(CAT_WORDS, position, turn, AMPLE, choices=given)
        assert (grade.played.turn, grade.played.draws.total) == (turn, 8)


def test_a_search_that_is_cut_short_claims_only_what_it_reached(monkeypatch):
    stages = set()
    for readings in [0, *(int(1.3**power) for power in range(4, 26))]:
        clock = count()
        monkeypatch.setattr(
            solving, "monotonic", lambda c=clock, r=readings: math.inf if next(c) >= r else 0
        )
        choices = advise(CAT_WORDS, CAT_BOARD, CAT_RACK, 50, AMPLE)
        assert next(clock) <= readings + 3  # a round, the next one and the proof each stop
        worths = [each.worth for each in choices]
        assert worths == sorted(worths, reverse=True)
        counts = [each.draws for each in choices if each.draws]
        stages.add((bool(counts), any(each.is_proven for each in counts)))
    assert stages == {(False, False), (True, False), (True, True)}


@pytest.mark.parametrize(("rack", "seconds"), [(CAT_RACK, 0.02), ("COVVVV", 0.3)])
def test_too_little_time_or_part_of_a_rack_leaves_it_to_playouts(clock, rack, seconds):
    best = advise(CAT_WORDS, CAT_BOARD, rack, 0, seconds)[0]
    assert (best.draws, best.chance is None) == (None, False)
