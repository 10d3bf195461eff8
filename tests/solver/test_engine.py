"""The compiled parts, checked against one another and against the board's own rules."""

import json
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from bot.solver import Board, InputError, Lexicon
from bot.solver.engine import leave_value
from bot.solver.engine.compiled.openings import BAND_POINTS, BANDS, TALLY_SIZE
from bot.solver.engine.compiled.playing import play
from bot.solver.engine.compiled.state import BAG_RING
from bot.solver.engine.encoding import CELL_SHIFT, PASS, rack_codes, tiles_of
from bot.solver.engine.leaves import leaves_of
from bot.solver.engine.moves import decode_move
from bot.solver.engine.outlook import features
from bot.solver.engine.situation import Situation, index_of
from bot.solver.tiles.games import tile_game
from data import learn_leaves
from tests import obvious

WORDS = Lexicon.standard()


def dealt(game, rng):
    situation = Situation(index_of(WORDS), Board.empty(game), "")
    tiles = rack_codes("".join(Counter(situation.board.game.counts).elements()))
    rng.shuffle(tiles)
    state = situation.state
    state.racks[:, :7], state.held = [sorted(tiles[:7]), sorted(tiles[7:14])], 7
    state.bag[: len(tiles) - 14], state.in_bag = tiles[14:], len(tiles) - 14
    return situation


def written(codes):
    return "".join(map(tiles_of, codes.tolist()))


def racks_and_bag(state):
    ours, theirs = (
        written(state.racks[player, : state.held[player]])
        for player in (state.mover, 1 - state.mover)
    )
    bag = state.bag[(state.bag_front + np.arange(state.in_bag)) % BAG_RING]
    return ours, theirs, written(bag)


@pytest.mark.parametrize("seed", range(9))
def test_a_game_of_random_turns(seed):
    rng = random.Random(seed)
    here = dealt(("wwf", "scrabble", "crossplay")[seed % 3], rng)
    board, state, scoreless, late_turns, margin = here.board, here.state, 0, 0, 0
    while not state.over:
        rack, _, bag = racks_and_bag(state)
        # The order of anagrams in the index depends on how the processor sorts.
        choices = np.sort(here.choices(), order="move")
        assert here.choices(best_only=True)["equity"] == pytest.approx(choices["equity"].max())
        # The last three games end by passing, once half of the tiles are played.
        stalls = seed >= 6 and len(bag) < 40
        if scoreless == 2 and not stalls:  # a third might end the game before it has begun
            choices = choices[choices["points"] == choices["points"].max()]
        number, _, points, _ = choices.item(0 if stalls else rng.randrange(len(choices)))
        if number >> CELL_SHIFT:
            move = decode_move(board, rack, number, points)
            assert board.score(move.at, move.written) == points
            board = board.with_tiles(move.tiles)
        gain = play(here.index, here.rules, state, number, points)

        theirs, ours, left = racks_and_bag(state)
        assert board.unseen() == Counter(ours + theirs + left)
        assert len(ours) == 7 or not left
        scoreless, late_turns = 0 if points else scoreless + 1, late_turns + (not bag)
        last = obvious.ending_gain(board.game, ours, theirs, scoreless, late_turns)
        margin += gain if state.mover else -gain
        assert (state.over, gain) == (last is not None, points + (last or 0))
        assert state.margin == margin
        afresh, empty = Situation(here.index, board, "").state, state.tiles == 0
        assert (state.allowed == afresh.allowed).all()
        assert (state.cross_points[empty] == afresh.cross_points[empty]).all()
    assert len(board.tiles) > 40


@pytest.mark.parametrize("rack", ["RIIIIOU", "ULL?DAS", "QU??EES", "ING"])
def test_worth_is_points_and_leave(rack):
    here = Situation(index_of(WORDS), Board.empty().play("8F", "HONEY"), rack)
    here.count_tiles()
    choices = here.choices()[1:].tolist()
    assert len(choices) > 20
    for number, worth, points, _ in choices[:: len(choices) // 150 + 1]:
        used = Counter("?" if tile.islower() else tile for tile in tiles_of(number))
        leave = "".join((Counter(rack) - used).elements())
        assert worth == pytest.approx(points + leave_value("wwf", leave), abs=0.001)


@pytest.mark.parametrize("game", ["wwf", "wwf_fast", "scrabble", "crossplay"])
def test_the_leaves_know_what_players_know(game):
    values = [leave_value(game, leave) for leave in ("?", "S", "U", "UU", "UUV")]
    assert values == sorted(values, reverse=True)
    assert leave_value(game, "QU") > leave_value(game, "Q") + leave_value(game, "U")
    assert leave_value(game, "ers") > 5 > -15 > leave_value(game, "IIII")


@pytest.mark.parametrize("typed", ["er_", "E R *", "?RE"])
def test_a_leave_is_read_as_a_rack_is(typed):
    assert leave_value("wwf", typed) == leaves_of(tile_game("wwf")).value("ER?") > 20


@pytest.mark.parametrize(("typed", "cause"), [("ER1", "1"), ("BCDFGHJK", "8 tiles")])
def test_a_leave_that_no_rack_could_hold_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        leave_value("wwf", typed)


def test_openings_are_tallied_by_size_and_score():
    board = Board.empty().with_tiles({(0, 0): "E"})
    here = Situation(index_of(Lexicon.from_words([])), board, "A")
    here.unseen = [1]
    assert here.choices()["move"].tolist() == [PASS]
    reaching = np.expm1(features(here, here.choices())[0, :TALLY_SIZE]) / 4
    # Tiles count 2 points, or 4 for each extra time. A triple word is third, a triple letter sixth.
    expected = np.zeros((7, BANDS))
    for size, score in enumerate((3, 5, 21, 27, 33, 63, 69 + 35)):
        expected[size, min(score // BAND_POINTS, BANDS - 1)] = 2
    assert reaching == pytest.approx(expected[:, ::-1].cumsum(axis=1).ravel())


def test_learning_finds_the_blank_and_writes_a_file_that_reads_back(monkeypatch, tmp_path):
    game = tile_game("wwf")
    learned = learn_leaves.learn(index_of(WORDS), game, (25,), (20,), 1)
    assert learned.value("?") > learned.value("E") + 3 > learned.value("UV") + 3
    (tmp_path / "leaves").mkdir()
    (tmp_path / "leaves/new.json").write_text(learn_leaves.as_json(learned))
    assert json.loads(learn_leaves.as_json(learned))["turn"] > 20
    monkeypatch.setattr("bot.solver.engine.leaves.DATA", tmp_path)
    read = leaves_of(replace(game, name="new", leaves="new"))
    for name, value in vars(learned).items():
        assert np.array_equal(getattr(read, name), value), name
