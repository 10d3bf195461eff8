import math
import random
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import count

import pytest

from bot.solver import Board, Lexicon, advise, board_moves
from bot.solver.engine import endgame, solving
from bot.solver.engine.advice import advise_position
from bot.solver.engine.compiled.tree import FULL_WIDTH, MOST_TURNS
from bot.solver.tiles.position import Position, Side
from tests import obvious

#: Every search here ends by proof, long before this.
AMPLE = 600
WORDS = Lexicon.standard()


def with_empty_bag(board, ours, theirs):
    """The board, in a game that has no tiles but those on it and on the two racks."""
    laid = ["?" if tile.islower() else tile for tile in board.tiles.values()]
    return replace(board, game=replace(board.game, counts=Counter([*laid, *ours, *theirs])))


def small_endgame(seed):
    rng = random.Random(seed)
    words = Lexicon.from_words(
        "".join(rng.choices("AEKZD", k=rng.choice([2, 2, 3, 3, 4]))) for _ in range(22)
    )
    board = Board.empty(("wwf", "scrabble", "crossplay")[seed % 3])
    board = board.play("8H", rng.choice([word for word in words if len(word) > 2]))
    ours, theirs = (
        "".join(rng.sample("AAEEKKZDDQ" + "?" * (seed % 5 == 0), size)) for size in (3, 2)
    )
    if board.game.name == "crossplay" and seed % 2:
        ours += "VVVV"  # with a full rack, the opponent still has a turn
    return words, with_empty_bag(board, ours, theirs), ours, theirs


def check_line(board, advice, ours, theirs, turns, scoreless=0):
    """Replay a line: it must be legal, end with the game, and add up to its margin."""
    lead, line = 0, [advice.move, *advice.line]
    for turn, move in enumerate(line, 1):
        if move:
            assert (sorted(move.rack), move.board.rows) == (sorted(ours), board.rows)
            assert board.score(move.at, move.written) == move.points
            board, ours, lead = board.with_tiles(move.tiles), move.leave, lead + move.points
        scoreless = 0 if move and move.points else scoreless + 1
        last = obvious.ending_gain(board.game, ours, theirs, scoreless, turns + turn)
        assert (last is not None) == (turn == len(line))
        lead, ours, theirs = -lead - (last or 0), theirs, ours
    assert lead * (-1) ** len(line) == advice.margin


@cache
def minimax(seed):
    """A small endgame, some way into a run of scoreless turns, and each choice's gain in it."""
    words, board, ours, theirs = small_endgame(seed)
    turns = int(len(ours) < 7)
    scoreless = max(board.game.ending.scoreless_turns - 1 - seed % 4, 0) if seed >= 24 else 0
    moves_of = cache(partial(board_moves, words))
    return turns, scoreless, obvious.endgame_gains(moves_of, board, ours, theirs, turns, scoreless)


@pytest.mark.parametrize("is_guided", [True, False])
def test_agrees_with_minimax(is_guided, monkeypatch):
    if not is_guided:  # with no narrow searches first, the one at full width has more to find
        monkeypatch.setattr(endgame, "_WIDTHS_FOR_PROOF", [FULL_WIDTH])
    seen = Counter()
    for seed in range(48):
        words, board, ours, theirs = small_endgame(seed)
        turns, scoreless, gains = minimax(seed)
        ranked = advise(words, board, ours, 0, AMPLE, scoreless=scoreless)
        assert len(ranked) == len(gains)
        assert [a.margin for a in ranked[:10]] == sorted(gains.values(), reverse=True)[:10]
        for advice in ranked[:10]:
            assert (advice.proven, advice.margin, advice.worth) == (True, *[gains[advice.move]] * 2)
            check_line(board, advice, ours, theirs, turns, scoreless)
        best, top = ranked[0], max(move.points if move else 0 for move in gains)
        seen["the top score is not best"] += all(
            gain < best.margin for move, gain in gains.items() if move and move.points == top
        )
        seen["a pass in the line"] += None in best.line
        seen["a long line"] += len(best.line) > 3
    assert min(seen.values()) >= 3, seen


STUCK = with_empty_bag(Board.empty().play("8H", "AT"), "CS", "Q")
FEW_WORDS = Lexicon.from_words(["AT", "CAT", "CATS"])


@pytest.mark.parametrize(
    ("lead", "reason"),
    [
        (-24, "Goes out in two and wins by 9"),
        (-33, "Goes out in two and ties"),
        (-40, "Goes out in two and loses by 7"),
        (None, "Goes out in two and gains 33 points overall"),
    ],
)
def test_one_tile_at_a_time_against_a_stuck_opponent(lead, reason):
    best = advise(FEW_WORDS, STUCK, "CS", lead, AMPLE)[0]
    assert (best.move.word, best.reason, best.margin) == ("CAT", reason, (lead or 0) + 33)
    assert [move and move.word for move in best.line] == [None, "CATS"]


def test_a_board_with_a_tile_too_many_proves_nothing():
    best = advise(FEW_WORDS, STUCK.with_tiles({(0, 0): "Z"}), "CS", 0, AMPLE)[0]
    assert (best.proven, best.reason) == (False, "Goes out in two and should win by 33")


def test_a_second_z_counts_as_a_blank_and_leaves_the_bag_empty():
    board = with_empty_bag(Board.empty().play("8H", "AT"), "CSJJJJ?", "QQQVVVV")
    best = advise(FEW_WORDS, board, "CSJJJJZ", 0, AMPLE)[0]
    assert (best.draws, best.proven) == (None, False)
    assert [move and move.word for move in best.line[:2]] == [None, "CATS"]


def test_a_tile_that_the_rack_lacks_is_not_given_to_the_opponent():
    whole = Position(STUCK, "CS", (0, 0), Side.ME, held=2)
    assert advise_position(FEW_WORDS, whole, AMPLE)[0].proven
    best = advise_position(FEW_WORDS, replace(whole, rack="C"), AMPLE)[0]
    assert (best.move.word, best.proven, best.margin) == ("CAT", False, None)
    assert "goes out" not in best.reason.lower()


def stop_after(readings, monkeypatch):
    clock = count()
    monkeypatch.setattr(solving, "monotonic", lambda: math.inf if next(clock) >= readings else 0)
    monkeypatch.setattr(solving, "_NODES_PER_CLOCK_READING", 20)
    return clock


@pytest.mark.parametrize("readings", [0, 10, 40, 600])
def test_a_search_that_is_cut_short_gives_a_real_line_and_no_proof(readings, monkeypatch):
    ours, theirs = "AEIRTLD", "OUNCGBV"
    board = with_empty_bag(Board.empty().play("8F", "HONEY"), ours, theirs)
    clock = stop_after(readings, monkeypatch)
    ranked = advise(WORDS, board, ours, 0, AMPLE)
    assert next(clock) == readings + 2  # the proof stops, and then the wider search does
    assert (ranked[0].proven, ranked[0].margin is None) == (False, readings == 0)
    assert [a.worth for a in ranked[:99]] == sorted((a.worth for a in ranked[:99]), reverse=True)
    if readings:
        check_line(board, ranked[0], ours, theirs, 0)


def test_a_proof_that_takes_too_long_gives_way_to_wider_searches(monkeypatch):
    board = with_empty_bag(Board.empty().play("8F", "HONEY"), "VAT", "UGC")
    margins = [a.margin for a in advise(WORDS, board, "VAT", 0, AMPLE)[:10]]
    monkeypatch.setattr(endgame, "_SHARE_FOR_PROOF", 0)
    assert [a.margin for a in advise(WORDS, board, "VAT", 0, AMPLE)[:10]] == margins


@pytest.mark.parametrize(("ours", "theirs"), [("VAT", "OW"), ("SIR", "UT"), ("LAD", "EX")])
def test_agrees_with_minimax_on_real_words(ours, theirs, monkeypatch):
    monkeypatch.setattr(endgame, "_ROOT_BREADTH", 1)  # so that these few moves take several rounds
    board = with_empty_bag(Board.empty().play("8G", "HEM"), ours, theirs)
    words = WORDS.select((WORDS.lengths <= 4) & (WORDS.sizes <= 20))
    gains = obvious.endgame_gains(partial(board_moves, words), board, ours, theirs)
    ranked = advise(words, board, ours, 0, AMPLE)[:10]
    assert [a.margin for a in ranked] == sorted(gains.values(), reverse=True)[:10]
    assert [a.margin for a in ranked] == [gains[a.move] for a in ranked]


def test_after_the_best_line_only_proven_ones_are_given(monkeypatch):
    board, seen = with_empty_bag(Board.empty().play("8F", "HONEY"), "VAT", "UGC"), set()
    for readings in range(2, 40):
        stop_after(readings, monkeypatch)
        lines = [a for a in advise(WORDS, board, "VAT", 0, AMPLE)[:10] if a.margin is not None]
        assert len(lines) == 1 or all(a.proven for a in lines)
        seen.add(len(lines))
    assert len(seen) > 2


def test_running_out_of_room_for_moves_is_no_proof(monkeypatch):
    monkeypatch.setattr(solving, "ROOM_FOR_MOVES", 2 * MOST_TURNS + 60)
    board = with_empty_bag(Board.empty().play("8F", "HONEY"), "VAT", "UGC")
    best = advise(WORDS, board, "VAT", 0, AMPLE)[0]
    assert not best.proven
    check_line(board, best, "VAT", "UGC", 0)
