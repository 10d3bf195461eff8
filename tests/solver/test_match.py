"""The match, a partly known history, and the compiled engine's copy of their rules."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from bot.solver import Board, InputError, Lexicon, advise, board_moves
from bot.solver.engine.compiled.playing import play
from bot.solver.engine.encoding import CELL_SHIFT, rack_codes, tiles_of
from bot.solver.engine.moves import decode_move
from bot.solver.engine.situation import Situation, index_of
from bot.solver.tiles.games import tile_game, tiles_used
from bot.solver.tiles.history import History
from bot.solver.tiles.match import Match
from bot.solver.tiles.position import EndCause, Position, SeenTurn, Side, opening
from bot.solver.tiles.turns import Turn, after_turn
from tests import obvious

WORDS = Lexicon.standard()
GAMES = ("wwf", "scrabble", "crossplay")
ME, THEM = Side


def laid(at, word, board=None):
    board = board or Board.empty()
    return dict(board.play(at, word).tiles.items() - board.tiles.items())


def copy_tiles(match, state):
    """Give the engine the match's racks and bag, since each puts swapped tiles back its own way."""
    for seat, side in enumerate(Side):
        codes = rack_codes(match.rack_of(side))
        state.racks[seat, : len(codes)], state.held[seat] = codes, len(codes)
    state.bag_front, state.in_bag = 0, len(match.bag)
    state.bag[: len(match.bag)] = [rack_codes(tile)[0] for tile in match.bag]


@cache
def played_beside_the_engine(game, seed):
    """Play random turns in a match and in the engine, check each, and return every stage."""
    rng, match = random.Random(seed), Match.deal(tile_game(game), seed)
    situation = Situation(index_of(WORDS), match.position.board, "")
    state, stages, idleness = situation.state, [match], (0.05, 0.2, 0.8)[seed % 3]
    while not match.is_over:
        copy_tiles(match, state)
        choices = situation.choices()
        is_move = choices["move"] >> CELL_SHIFT != 0
        if rng.random() < idleness or not is_move.any():
            pool = choices[:1] if rng.random() < 0.5 else choices[~is_move]
        else:
            pool = choices[is_move][choices[is_move]["points"].argsort()[-5:]]
        encoded, _, points, _ = pool.item(rng.randrange(len(pool)))
        if encoded >> CELL_SHIFT:
            rack = match.rack_of(match.mover)
            turn = Turn(None, decode_move(match.position.board, rack, encoded, points).tiles)
        else:
            turn = Turn(None, swap=tiles_of(encoded))
        match = match.take(turn)
        play(situation.index, situation.rules, state, encoded, points)
        first, second = match.position.final_scores or match.position.scores
        assert (state.over, state.margin) == (match.is_over, first - second)
        assert (state.scoreless, state.in_bag) == (match.position.scoreless, len(match.bag))
        for seat, side in enumerate(Side):
            assert list(state.racks[seat, : state.held[seat]]) == rack_codes(match.rack_of(side))
        stages.append(match)
    return stages


def matches(game):
    return [played_beside_the_engine(game, seed) for seed in range(9)]


@pytest.mark.parametrize("game", GAMES)
def test_the_match_and_the_engine_agree_on_every_turn_and_ending(game):
    causes = {stages[-1].position.end_cause for stages in matches(game)}
    usual = EndCause.LAST_TURNS if game == "crossplay" else EndCause.WENT_OUT
    assert causes == {usual, EndCause.SCORELESS}


@pytest.mark.parametrize("game", GAMES)
def test_tiles_are_conserved_and_the_ending_is_the_obvious_one(game):
    for stages in matches(game):
        for match in stages:
            off_board = Counter(match.bag + match.rack_of(ME) + match.rack_of(THEM))
            assert tiles_used(match.position.board.tiles.values()) + off_board == Counter(
                tile_game(game).counts
            )
        end, late = stages[-1].position, sum(not match.bag for match in stages[:-1])
        end = end.flipped() if end.turn is ME else end
        gain = obvious.ending_gain(end.board.game, end.rack, end.their_rack, end.scoreless, late)
        assert end.final_scores[0] - end.final_scores[1] == end.lead + gain


@pytest.mark.parametrize("game", GAMES)
def test_an_onlooker_who_sees_no_rack_finds_the_same_score_and_ending(game):
    for stages in matches(game):
        seen = [Turn(None, t.tiles, "_" * len(t.swap)) for t in stages[-1].history.turns]
        seen[-1] = replace(seen[-1], by=stages[-2].mover)
        history, end = History(opening(game), tuple(seen)), stages[-1].position
        for position, match in zip(history.positions, stages, strict=True):
            assert (position.scores, position.is_over) == (match.position.scores, match.is_over)
        needs_racks = game == "scrabble" and end.end_cause is EndCause.SCORELESS
        assert history.position.final_scores == (None if needs_racks else end.final_scores)
        assert history.flipped().position.scores == end.scores[::-1]


@pytest.mark.parametrize("game", GAMES)
def test_a_history_shows_each_turn_as_its_player_saw_it(game):
    stages = matches(game)[0]
    for index, match in enumerate(stages[:-1]):
        assert stages[-1].history.faced(index) == match.seen_by(match.mover)
        assert match.seen_by(match.mover).their_rack == ""


def test_a_seed_and_the_turns_make_the_same_match_again():
    last = matches("scrabble")[1][-1]
    again = Match.deal(tile_game("scrabble"), last.seed)
    for turn in last.history.turns:
        again = again.take(turn)
    assert again == last
    assert any(turn.swap for turn in last.history.turns)


def test_scoreless_turns_at_0_to_0_end_scrabble_but_not_words_with_friends():
    wwf, scrabble = Match.deal(tile_game("wwf"), 0), Match.deal(tile_game("scrabble"), 0)
    for _ in range(6):
        wwf, scrabble = wwf.pass_turn(), scrabble.pass_turn()
    assert (wwf.is_over, scrabble.is_over) == (False, True)
    wwf = wwf.play(board_moves(WORDS, wwf.position.board, wwf.rack_of(ME))[0].tiles)
    assert not wwf.pass_turn().pass_turn().is_over
    with pytest.raises(InputError, match="over"):
        wwf.pass_turn().pass_turn().pass_turn().pass_turn()


@pytest.mark.parametrize("by", Side)
def test_going_out_moves_the_leftover_points_from_one_score_to_the_other(by):
    board = Board.empty().play("8H", "AT")
    board = replace(board, game=replace(board.game, counts=Counter("ATSR")))
    before = Position(board, "S" if by is ME else "R", (528, 307) if by is ME else (307, 528), by)
    after = after_turn(before, Turn(by, {(7, 9): "S"}))
    assert (before.is_over, after.end_cause) == (False, EndCause.WENT_OUT)
    assert after.final_scores == ((532, 306) if by is ME else (306, 532))


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        (Turn(ME, laid("8H", "ZA")), "takes Z, which the rack AEHNOSY lacks"),
        (Turn(ME, laid("8H", "hE")), r"takes \?"),
        (Turn(ME, {(7, 7): "H", (7, 9): "E"}), "one unbroken word"),
        (Turn(ME, {(7, 7): "H", (7, 8): "E", (8, 7): "A"}), "one unbroken word"),
        (Turn(ME, {(0, 0): "H", (0, 1): "E"}), "must cover the center"),
        (Turn(ME, swap="AA"), "takes A"),
    ],
)
def test_an_illegal_turn_is_refused(turn, cause):
    match = Match.deal(tile_game("wwf"), 0)
    with pytest.raises(InputError, match=cause):
        replace(match, position=match.position.holding("AEHNOSY")).take(turn)


def test_a_swap_needs_tiles_in_the_bag_and_a_deal_needs_known_tiles():
    late = next(match for match in matches("scrabble")[0] if len(match.bag) < 7)
    with pytest.raises(InputError, match="needs 7 in the bag"):
        late.swap(late.rack_of(late.mover)[0])
    with pytest.raises(InputError, match="not known"):
        Match.deal(tile_game("wwf_fast"), 0)


def test_a_later_turn_shows_who_took_an_earlier_one_but_not_across_a_gap():
    history = History(opening("wwf")).then(Turn(None, laid("8H", "QUARTZ"))).then(Turn(THEM))
    assert (history.position.scores, history.position.turn) == ((50, 0), ME)
    assert [turn.by for turn in history.named_turns] == [ME, THEM]
    gap = (
        History(history.start, history.turns[:1])
        .then(Turn(None, {(8, 9): "T"}, is_gap=True))
        .then(Turn(THEM))
    )
    assert [turn.by for turn in gap.named_turns] == [None, None, THEM]
    assert gap.position.scores is None


@pytest.mark.parametrize(("by", "scores"), [(THEM, (120, 148)), (None, (170, 98))])
def test_a_score_that_comes_with_a_gap_is_the_users_first(by, scores):
    gap = Turn(None, scores=(120, 98), is_gap=True)
    history = History(opening("wwf"), (gap, Turn(by, laid("8H", "QUARTZ"))))
    assert (history.position.scores, history.flipped().position.scores) == (scores, scores[::-1])


def test_a_game_with_other_premiums_and_the_same_name_is_another_game():
    usual = Board.empty()
    tripled = replace(usual, game=replace(usual.game, premiums=(("3W",) * 15,) * 15))
    for board in (usual, tripled):
        for move in (board_moves(WORDS, board, "QUIZ")[0], advise(WORDS, board, "QUIZ")[0].move):
            assert move.points == board.score(move.at, move.written)


def test_a_player_sees_where_the_last_turn_went_and_the_size_of_a_swap_but_not_its_tiles():
    match = Match.deal(tile_game("wwf"), 0)
    assert match.seen_by(ME).last_turn is None
    swapped = match.swap(match.rack_of(ME)[:3])
    assert swapped.seen_by(THEM).last_turn == SeenTurn(THEM, swapped=3)
    assert swapped.pass_turn().seen_by(ME).last_turn == SeenTurn(THEM)
    tiles = board_moves(WORDS, match.position.board, match.rack_of(ME))[0].tiles
    history = match.play(tiles).pass_turn().history
    assert history.faced(1).last_turn == SeenTurn(THEM, frozenset(tiles))


@pytest.mark.parametrize("turn", [Turn(THEM, laid("8H", "AT"), is_gap=True), Turn(THEM, swap="_")])
def test_nothing_is_seen_of_a_gap_or_of_a_swap_of_unknown_size(turn):
    assert History(opening("wwf"), (Turn(ME), turn)).position.last_turn is None
