import pickle
import random
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from bot.solver import Board, InputError, Lexicon, advise, board_moves
from bot.solver.engine import lookahead
from bot.solver.engine.compiled.openings import BANDS
from bot.solver.engine.compiled.playouts import GAME_OVER
from bot.solver.engine.encoding import CELL_SHIFT, rack_codes, tiles_of
from bot.solver.engine.leaves import PRE_ENDGAME_BAG, leaves_of
from bot.solver.engine.moves import decode_move
from bot.solver.engine.outlook import corrections, features
from bot.solver.engine.reasons import move_reason
from bot.solver.engine.situation import Situation, index_of
from bot.solver.tiles.games import tiles_used

WORDS = Lexicon.standard()
HONEY = Board.empty().play("8F", "HONEY")


def with_unseen(board, rack, unseen):
    counts = tiles_used(board.tiles.values()) + Counter(rack + unseen)
    return replace(board, game=replace(board.game, counts=counts))


@pytest.mark.parametrize(
    ("game", "in_bag", "most_swapped"),
    [("wwf", 50, 7), ("wwf", 2, 2), ("wwf", 0, 0), ("scrabble", 7, 7), ("scrabble", 6, 0)],
)
@pytest.mark.parametrize("seconds", [0, 0.05])
def test_every_move_swap_and_pass_is_listed_once(game, in_bag, most_swapped, seconds):
    rack = "GIIOUUV"
    board = with_unseen(Board.empty(game).play("8F", "HONEY"), rack, ("EAT" * 20)[: 7 + in_bag])
    ranked = list(advise(WORDS, board, rack, 0, seconds))
    swaps = {"".join(tiles) for n in range(most_swapped + 1) for tiles in combinations(rack, n)}
    assert sorted(a.swap for a in ranked if not a.move) == sorted(swaps)
    assert Counter(a.move for a in ranked if a.move) == Counter(board_moves(WORDS, board, rack))
    assert [a.worth for a in ranked] == sorted((a.worth for a in ranked), reverse=True)
    assert pickle.loads(pickle.dumps(ranked[:5])) == ranked[:5]


def test_a_blank_is_not_spent_for_a_point():
    most, best = board_moves(WORDS, HONEY, "ULL?DVS")[0], advise(WORDS, HONEY, "ULL?DVS")[0]
    assert most.blanks
    assert best.reason == f"{best.move.points} points and keeps your blank"
    assert (best.chance, best.reply, best.margin, best.line) == (None, None, None, ())


def test_a_bad_rack_is_swapped():
    best = advise(WORDS, Board.empty(), "RIIIIOU")[0]
    assert (best.move, best.reason.split()[:2]) == (None, ["Swap", best.swap])
    assert best.swap.count("I") >= 3


def test_part_of_a_rack_is_never_swapped():
    assert {a.swap for a in advise(WORDS, HONEY, "IIIIOU")} == {""}


def test_with_no_move_and_no_bag_there_is_only_the_pass():
    assert [a.reason for a in advise(WORDS, with_unseen(HONEY, "Q", "E"), "Q")] == ["Pass"]


def test_of_two_equal_moves_the_one_that_opens_less_is_better():
    words, board = Lexicon.from_words(["EAT", "TAE"]), Board.empty().with_tiles({(2, 7): "E"})
    worths = {a.move.at: a.worth - a.move.points for a in advise(words, board, "ATRSNIO") if a.move}
    assert worths["H1"] < worths["H3"] - 2  # H1 is in the top row, between two triple words


def test_a_pass_costs_one_average_turn():
    """With the bag empty there is no outlook, which would shift the best choice."""
    ranked = advise(WORDS, with_unseen(HONEY, "CAT", "EE"), "CAT")
    (passing,) = (advice for advice in ranked if not advice.move)
    assert ranked[0].worth - passing.worth == pytest.approx(leaves_of(HONEY.game).turn)


def test_going_out_is_worth_twice_the_opponents_tiles():
    best = advise(WORDS, with_unseen(HONEY, "S", "QZ"), "S")[0]
    assert (best.move.leave, best.worth) == ("", best.move.points + 2 * (10 + 10))


def edge_when_unseen(unseen, rack, swap, other_swap):
    """How far the outlook favors one swap over another. With None, the usual tiles are unseen."""
    here = Situation(index_of(WORDS), HONEY, rack)
    here.count_tiles()
    if unseen:
        here.unseen = rack_codes(unseen)
    choices = here.choices()
    swaps = list(map(tiles_of, choices["move"].tolist()))
    first, second = corrections(here, choices[[swaps.index(swap), swaps.index(other_swap)]])
    return first - second


def test_drawing_more_tiles_is_better_when_the_unseen_ones_are_good():
    good, usual, bad = (
        edge_when_unseen(unseen, "ADEINRT", "ADEINRT", "D")
        for unseen in ("??SSSSEEEAARRNNTT", None, "QVVWWUUUIIOOGGFFHH")
    )
    assert good - 5 > usual > bad + 5


def test_keeping_consonants_is_better_when_the_unseen_tiles_are_vowels():
    vowels, usual, consonants = (
        edge_when_unseen(unseen, "AEILNRT", "AEI", "LNR")
        for unseen in ("AAAAEEEEEIIIOOOUNRT", None, "AENNNRRRTTTLLDDGBCM")
    )
    assert vowels - 3 > usual > consonants + 3


def situation_with_bag(in_bag):
    board = with_unseen(HONEY, "AEINRST", ("EATS" * 9)[: 7 + in_bag])
    here = Situation(index_of(WORDS), board, "AEINRST")
    here.count_tiles()
    return here, here.choices(best_only=True).copy()


@pytest.mark.parametrize(("in_bag", "is_late"), [(1, True), (9, True), (10, False), (25, False)])
def test_the_outlooks_second_set_of_weights_is_for_the_pre_endgame(in_bag, is_late):
    (row,) = features(*situation_with_bag(in_bag))
    always, late = np.split(row[7 * BANDS :], 2)
    assert always.any()
    assert late.tolist() == (always.tolist() if is_late else [0] * len(late))


@pytest.mark.parametrize(
    ("in_bag", "ends"), [(PRE_ENDGAME_BAG, True), (PRE_ENDGAME_BAG + 1, False)]
)
def test_pre_endgame_playouts_go_to_the_end_of_the_game(in_bag, ends):
    """Only AA can be played, so the bag never empties, and six scoreless turns end the game."""
    board = with_unseen(Board.empty("scrabble"), "AAVVVVV", "V" * (7 + in_bag))
    here = Situation(index_of(Lexicon.from_words(["AA"])), board, "AAVVVVV")
    here.count_tiles()
    passing = here.choices()[:1].copy()
    results = lookahead.run_playouts(here, passing, here.shuffles(1, np.random.default_rng(0)))
    assert (results["shallow"]["in_bag"].item() == GAME_OVER) == ends


@pytest.mark.parametrize(
    ("rack", "word", "kept"),
    [
        ("S?", "HONEYS", "your blank"),
        ("S??", "HONEYS", "your blanks"),
        ("??", "HONEYs", "a blank"),
        ("???", "HONEYs", "two blanks"),
    ],
)
def test_a_reason_counts_the_blanks_that_are_kept(rack, word, kept):
    move = next(move for move in board_moves(WORDS, HONEY, rack) if move.written == word)
    assert (
        move_reason(move, "".join(move.tiles.values()), bag_is_empty=False)
        == f"{move.points} points and keeps {kept}"
    )


def test_reasons_are_true():
    rng, kinds, board = random.Random(0), Counter(), HONEY
    for _ in range(30):
        rack = "".join(rng.sample(list(Counter(board.game.counts).elements()), 7))
        for advice in (a for a in advise(WORDS, board, rack)[:12] if a.move):
            move = advice.move
            points, kind, tiles = re.fullmatch(
                r"(\d+) points? (and keeps|and gets rid of|with all seven) (.+)", advice.reason
            ).groups()
            assert int(points) == move.points
            if kind == "and gets rid of":
                assert Counter(tiles) + Counter(move.leave) == Counter(rack)
            elif "blank" in tiles:
                assert "?" in move.leave
            else:
                assert move.leave == tiles.removesuffix("tiles")
            kinds[kind, "blank" in tiles] += 1
    assert len(kinds) == 4


def test_the_players_own_words_count():
    best = advise(WORDS, HONEY, "QZJXKVV", also=["qzjxkvve"])[0]
    assert best.move.word == "QZJXKVVE"
    assert advise(WORDS, HONEY, "QZJXKVV", without=["QZJXKVVE"], also=["QZJXKVVE"])[0] != best


@pytest.mark.parametrize("seconds", [-1, float("nan"), float("inf")])
def test_a_senseless_time_is_refused(seconds):
    with pytest.raises(InputError, match="0 or more seconds"):
        advise(WORDS, HONEY, "CAT", 0, seconds)


def test_with_unknown_tiles_a_short_rack_means_an_empty_bag():
    board = Board.empty("wwf_fast").play("6D", "HONEY")
    full, short = (advise(WORDS, board, rack, 0, 5) for rack in ("RIIIIOU", "CAT"))
    assert (any(a.swap for a in full), any(a.swap for a in short)) == (True, False)
    assert short[0].reason.endswith("points and goes out")
    assert full[0].chance is short[0].margin is None


@pytest.mark.parametrize("seed", range(12))
def test_a_senseless_board_is_searched_all_the_same(seed, clock):
    rng = random.Random(seed)
    board = Board.empty(("wwf", "scrabble", "crossplay")[seed % 3])
    tiles = [*Counter(board.game.counts).elements()] * 3
    squares = rng.sample([(row, column) for row in range(15) for column in range(15)], seed * 20)
    board = board.with_tiles({at: rng.choice(tiles).replace("?", "z") for at in squares})
    rack = "".join(rng.sample("AEIRSTQZ???", rng.choice([1, 4, 7])))
    best = advise(WORDS, board, rack, rng.choice([None, -900, 900]), 0.03)[0]
    assert np.isfinite(best.worth)
    assert best.move is None or board.score(best.move.at, best.move.written) == best.move.points


def test_a_playout_is_the_best_reply_and_the_best_answer_to_it():
    rack, words = "TSDGGGG", Lexicon.from_words(["AT", "AS", "AD", "ATE", "TEE", "SEE", "ED"])
    board = with_unseen(Board.empty().play("8H", "AT"), rack, "E" * 60)
    here = Situation(index_of(words), board, rack)
    here.count_tiles()
    moves = here.choices()[here.choices()["move"] >> CELL_SHIFT != 0]
    shuffles = here.shuffles(1, np.random.default_rng(0))
    outcomes = lookahead.run_playouts(here, moves, shuffles)[:, 0]

    def best_turn(board, rack):
        situation = Situation(here.index, board, rack)
        situation.state.in_bag = 50
        number, worth, points, _ = situation.choices(best_only=True).item(0)
        laid = decode_move(board, rack, number, points).tiles if number >> CELL_SHIFT else {}
        return board.with_tiles(laid), worth, points

    assert len(moves) == 3
    for (number, _, points, _), outcome in zip(moves.tolist(), outcomes, strict=True):
        move = decode_move(board, rack, number, points)
        after, theirs, reply = best_turn(board.with_tiles(move.tiles), "E" * 7)
        _, ours, _ = best_turn(after, move.leave.ljust(7, "E"))
        assert outcome["shallow"]["gain"] == pytest.approx(points - theirs + ours, abs=0.001)
        assert outcome["reply"] == reply


def test_an_extra_round_goes_on_from_the_first_and_leaves_its_result_alone():
    here = Situation(index_of(WORDS), HONEY, "EIIMOSV")
    here.count_tiles()
    moves, shuffles = here.choices()[-3:].copy(), here.shuffles(20, np.random.default_rng(0))
    both = lookahead.run_playouts(here, moves, shuffles, extra_rounds=1)
    one, two = (lookahead.run_playouts(here, moves, shuffles, n)["shallow"] for n in (1, 2))
    assert (both["shallow"].tolist(), both["deep"].tolist()) == (one.tolist(), two.tolist())
    assert (two["in_bag"] < one["in_bag"]).all()


def test_looking_ahead_sees_what_a_move_lets_in(clock):
    words, rack = Lexicon.from_words(["AV", "AS", "VZZZZZZZ"]), "VS"
    board = with_unseen(Board.empty().with_tiles({(7, 6): "A"}), rack, "Z" * 30)
    plain, ahead = ([a for a in advise(words, board, rack, 0, t) if a.move] for t in (0, 0.1))
    assert (plain[0].move.word, ahead[0].move.word) == ("AV", "AS")
    assert ahead[0].reason == "2 points and holds the reply to about 0"
    assert ahead[-1].reply > 100
    assert ahead[-1].chance < ahead[0].chance


def test_the_chance_follows_the_lead_and_needs_one(clock):
    behind, level, ahead, unknown = (
        advise(WORDS, HONEY, "ULLEDAS", lead, 0.06)[0] for lead in (-150, 0, 150, None)
    )
    assert 0 < behind.chance < 0.2 < level.chance < 0.8 < ahead.chance < 1
    assert (unknown.chance, unknown.reply > 10) == (None, True)


def fake_playouts(clock, gains_of, extra_gains=None, in_bag=None):
    """Give each candidate its own gains, more in an extra round, and count its playouts."""
    counts, random = Counter(), np.random.default_rng(0)

    def playouts(here, candidates, shuffles, extra_rounds):
        outcomes = np.zeros((len(candidates), len(shuffles)), lookahead.PlayoutResult.dtype)
        for row, number in zip(outcomes, candidates["move"].tolist(), strict=True):
            row["shallow"]["gain"] = gains_of(number, random, len(shuffles))
            row["shallow"]["in_bag"] = in_bag[number] if in_bag else GAME_OVER
            row["deep"] = row["shallow"]
            if extra_gains and extra_rounds:
                row["deep"]["gain"] += extra_gains[number]
            counts[number] += len(shuffles)
        return outcomes

    clock.playouts = playouts
    return counts


def look_ahead(candidates, lead):
    here = Situation(index_of(WORDS), HONEY, "A")
    ranked = np.zeros(candidates, lookahead.Choice.dtype)
    here.count_tiles()
    ranked["move"] = range(candidates)
    return [estimate.equity for estimate in lookahead.look_ahead(here, ranked, lead, 0.3, here)]


@pytest.mark.parametrize(("lead", "chosen"), [(40, 0), (-60, 1), (None, 0)])
def test_a_leader_plays_safe_and_a_trailer_gambles(lead, chosen, clock):
    gains = ([10], [-120, 100])
    fake_playouts(clock, lambda move, random, size: random.choice(gains[move], size))
    assert np.argmax(look_ahead(2, lead)) == chosen


@pytest.mark.parametrize("lead", [0, None])
def test_what_only_an_extra_round_shows_changes_the_choice(lead, clock):
    fake_playouts(clock, lambda move, random, size: (2, 0)[move], extra_gains=(0, 5))
    assert np.argmax(look_ahead(2, lead)) == 1


@pytest.mark.parametrize("lead", [300, None])
def test_a_playout_that_stops_early_is_charged_for_the_opponents_next_turn(lead, clock):
    fake_playouts(clock, lambda move, random, size: (30, 20)[move], in_bag=(3, GAME_OVER))
    assert np.argmax(look_ahead(2, lead)) == 1


@pytest.mark.parametrize(("seconds", "tried"), [(0.2, 40), (0.5, 60), (3, 120)])
def test_more_time_tries_more_choices_in_the_pre_endgame(seconds, tried, clock):
    counts = fake_playouts(clock, lambda move, random, size: move)
    here = Situation(index_of(WORDS), with_unseen(HONEY, "A", "E" * 12), "A")
    here.count_tiles()
    ranked = np.zeros(200, lookahead.Choice.dtype)
    ranked["move"] = range(200)
    lookahead.look_ahead(here, ranked, None, seconds, here)
    assert len(counts) == tried


def test_time_goes_to_the_candidates_in_doubt_and_ends_at_the_deadline(clock):
    means = (-30, 0, -30, 0, -30)
    counts = fake_playouts(clock, lambda move, random, size: random.normal(means[move], 20, size))
    worths = look_ahead(5, None)
    assert min(counts[1], counts[3]) > 10 * max(counts[0], counts[2], counts[4])
    assert min(worths[1], worths[3]) > max(worths[0], worths[2], worths[4])
    assert 0.29 < clock.now <= 0.3
