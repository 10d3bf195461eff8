"""Guessing the opponent's rack from their last turn."""

import math
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from bot.solver import Board, InputError, Lexicon, advise
from bot.solver.engine import leave_value, sampling
from bot.solver.engine.encoding import tiles_of
from bot.solver.engine.sampling import likelihoods, sampler_for
from bot.solver.engine.situation import Situation, index_of
from bot.solver.tiles.games import in_order, leave_of
from bot.solver.tiles.position import Position, SeenTurn, Side
from bot.solver.tiles.turns import Turn, after_turn
from tests import obvious
from tests.solver.test_advice import with_unseen

FEW = ["AT", "ATE", "ATEETT", "ATXETT", "EX", "TEXT"]
WORDS = Lexicon.from_words(FEW)
#: Each AT is just before a triple word, where ATXETT scores more than ATEETT does.
AT = Board.empty().with_tiles({(0, 1): "A", (0, 2): "T", (14, 1): "A", (14, 2): "T"})
MINE, UNSEEN = "VVVVVVV", "E" * 13 + "T" * 11 + "X" * 5


def laying(tiles):
    return Turn(Side.THEM, {(0, 3 + place): tile for place, tile in enumerate(tiles)})


MODEST = laying("EETT")


def position_after(turn, their_rack=""):
    position = after_turn(Position(AT, MINE, turn=Side.THEM), turn)
    return replace(position, board=with_unseen(position.board, MINE, UNSEEN), their_rack=their_rack)


def sampled(position, deadline=math.inf):
    """The share of each rack in many shuffles, or None if nothing is inferred."""
    situation = Situation.of(index_of(WORDS), position)
    sampler = sampler_for(situation, position, deadline)
    if sampler is situation:
        return None
    shuffles = sampler.shuffles(20_000, np.random.default_rng(0))
    assert (np.sort(shuffles) == situation.unseen).all()
    racks, counts = np.unique(np.sort(shuffles[:, -7:]), axis=0, return_counts=True)
    shares = zip(racks.tolist(), counts / len(shuffles), strict=True)
    return Counter({"".join(map(tiles_of, rack)): share for rack, share in shares})


@cache
def best_equity(rack):
    """The most that points and leave come to, over every move and swap on the board with AT."""
    choices = [
        (Turn(None, dict(tiles)).used, points)
        for tiles, points in obvious.all_moves(FEW, AT, rack).items()
    ]
    choices += [("".join(swap), 0) for n in range(1, 8) for swap in set(combinations(rack, n))]
    return max(points + leave_value("wwf", leave_of(rack, used)) for used, points in choices)


def enumerated(turn, known="", weigh=likelihoods):
    """The chance of each rack, from every order in which its tiles could have been drawn."""
    swapped, laid = len(turn.swap), replace(turn, swap="").used
    kept, chances = 7 - len(laid) - swapped, Counter()

    @cache
    def weight(leave, swap):
        played = AT.points(turn.tiles) + leave_value("wwf", leave)
        return float(weigh(max(best_equity(in_order(leave + swap + laid)) - played, 0)))

    for draws in product("ETX", repeat=7 + swapped - len(known)):
        bag, chance = Counter(UNSEEN) - Counter(known), 1
        for tile in draws:
            chance *= bag[tile] / bag.total()
            bag[tile] -= 1
        if chance > 0:
            tiles = known + "".join(draws)
            leave, swap = in_order(tiles[:kept]), in_order(tiles[7:])
            chances[in_order(tiles[:7])] += chance * weight(leave, swap)
    return Counter({rack: chance / chances.total() for rack, chance in chances.items()})


def distance(first, second):
    return sum(abs(first[rack] - second[rack]) for rack in first | second) / 2


@pytest.mark.parametrize(
    ("turn", "known"),
    [
        (MODEST, ""),
        (MODEST, "T"),
        (laying("EeTT"), ""),
        (laying("TE"), ""),
        (Turn(Side.THEM, swap="__"), ""),
        (Turn(Side.THEM), ""),
    ],
    ids=["move", "known tiles", "blank", "phony", "swap", "pass"],
)
def test_racks_are_dealt_as_often_as_going_through_them_all_says(turn, known, monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_RACKS", 16_000)
    monkeypatch.setattr(sampling, "_CARE", ((1, 12),))  # so that even a pass says a good deal
    exact = enumerated(turn, known)
    assert distance(sampled(position_after(turn, known)), exact) < 0.03
    assert distance(enumerated(turn, known, weigh=np.ones_like), exact) > 0.08


def test_a_tile_that_would_have_scored_well_is_unlikely_but_not_ruled_out():
    def with_x(chances):
        return sum(chance for rack, chance in chances.items() if "X" in rack)

    unweighted = enumerated(MODEST, weigh=np.ones_like)
    assert 0.1 < with_x(sampled(position_after(MODEST))) < 0.85 * with_x(unweighted)


@pytest.mark.parametrize(
    "position",
    [
        position_after(replace(MODEST, by=Side.ME)),
        replace(position_after(replace(MODEST, is_gap=True)), rack=MINE),
        position_after(Turn(Side.THEM, swap="_______")),
        position_after(Turn(Side.THEM, {(row, 7): "S" for row in range(8, 15)})),
        position_after(Turn(Side.THEM, {(row, 9): "S" for row in range(9)})),
        position_after(MODEST, their_rack="EET"),
        replace(position_after(MODEST), last_turn=SeenTurn(Side.THEM, frozenset({(0, 0)}))),
    ],
    ids=["mine", "gap", "all swapped", "all laid", "too many laid", "leave known", "taken off"],
)
def test_nothing_is_inferred_from_a_turn_that_tells_nothing(position):
    assert sampled(position) is None


def test_inference_keeps_to_its_share_of_the_time(monkeypatch):
    ticks = iter(range(1000))
    monkeypatch.setattr(sampling, "monotonic", lambda: next(ticks))
    assert sampled(position_after(MODEST), deadline=100)
    assert next(ticks) < 15
    assert sampled(position_after(MODEST), deadline=20) is None


def test_advice_expects_less_of_an_opponent_who_passed_up_an_easy_score(clock, monkeypatch):
    monkeypatch.setattr(sampling, "_CARE", ((1, 1),))  # a player who overlooks nothing
    words, board = Lexicon.from_words(["ATXETT"]), position_after(MODEST).board
    blind, told = (advise(words, board, MINE, 0, 0.5, before=before)[0] for before in (None, AT))
    assert told.reply < 0.9 * blind.reply


@pytest.mark.parametrize(
    ("told", "cause"),
    [
        ({"their_swap": 8}, "1 to 7"),
        ({"their_swap": -1}, "1 to 7"),
        ({"before": Board.empty(), "their_swap": 2}, "both"),
        ({"before": AT.play("B1", "AXE")}, "now lacks"),
        ({"before": Board.empty()}, "one unbroken word"),
    ],
)
def test_a_last_turn_that_cannot_be_so_is_refused(told, cause):
    with pytest.raises(InputError, match=cause):
        advise(WORDS, AT.play("C1", "TEE"), "CAT", **told)
