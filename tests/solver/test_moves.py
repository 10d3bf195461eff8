import random

import pytest

from bot.solver import Board, InputError, Lexicon, board_moves
from bot.solver.tiles.entries import read_played_word
from bot.solver.tiles.games import tile_games
from bot.solver.tiles.placing import placements
from tests import obvious
from tests.shared import shared_games

HONEY = Board.empty().play("8F", "HONEY")


def parsed(record):
    return Board.parse("\n".join(record["board"]), record.get("game", "wwf"))


def test_the_games_match_their_published_rules():
    names = {"d": "2L", "t": "3L", "D": "2W", "T": "3W", ".": ""}
    published = shared_games("rules")
    assert published.keys() == tile_games().keys()
    for name, rules in published.items():
        game = tile_games()[name]
        center = {"*": "2W" if rules["center_word_multiplier"] == 2 else ""}
        assert game.premiums == tuple(
            tuple((names | center)[c] for c in row) for row in rules["layout"]
        )
        assert game.values | {"?": 0} == rules["values"]
        assert (game.counts or None, game.all_tiles_bonus) == (
            rules["counts"],
            rules["all_tiles_bonus"],
        )


@pytest.mark.parametrize(("name", "size"), [("wwf_app_scores", 7), ("scrabble_plays", 245)])
def test_recorded_scores(name, size):
    plays = shared_games(name)
    assert len(plays) == size
    assert [parsed(play).score(play["at"], play["word"]) for play in plays] == [
        play["points"] for play in plays
    ]


def test_recorded_positions(enable):
    positions = shared_games("wwf_positions")
    assert len(positions) == 36
    for position in positions:
        points = [move.points for move in board_moves(enable, parsed(position), position["rack"])]
        assert (len(points), points[0], sum(points)) == (
            position["moves"],
            position["best"],
            position["points_sum"],
        )


@pytest.mark.parametrize("seed", range(24))
def test_agrees_with_the_obvious_way(seed):
    rng = random.Random(seed)
    words = {
        "".join(rng.choices("ABZ", k=rng.choice([1, 2, 2, 3, 3, 4, 5, 7, 8]))) for _ in range(40)
    }
    lexicon, board = Lexicon.from_words(words), Board.empty(list(tile_games())[seed % 4])
    if seed % 3:  # scattered tiles: unknown words, blanks, edges and corners
        squares = [
            (rng.randrange(board.game.size), rng.randrange(board.game.size))
            for _ in range(seed * 2)
        ]
        board = board.with_tiles({square: rng.choice("ABZabq") for square in squares})
    for _ in range(2):
        rack = "".join(rng.sample("AAABBBZZZ???", rng.choice([1, 3, 7, 7])))
        moves, expected = board_moves(lexicon, board, rack), obvious.all_moves(words, board, rack)
        assert len(moves) == len(expected)
        assert {frozenset(move.tiles.items()): move.points for move in moves} == expected
        assert [move.points for move in moves] == sorted(expected.values(), reverse=True)
        assert all(board.score(move.at, move.written) == move.points for move in moves[:20])
        board = board.play(moves[0].at, moves[0].written) if moves else board


def test_a_word_that_begins_no_longer_word(enable):
    best = board_moves(enable, Board.empty(), "QUIZZED")[0]
    assert (best.word, best.leave) == ("QUIZZED", "")


def test_an_empty_list_or_a_full_board_has_no_moves():
    assert len(board_moves(Lexicon.from_words([]), HONEY, "AB?")) == 0
    assert (
        len(board_moves(Lexicon.from_words(["aa"]), Board.parse(("A" * 15 + "\n") * 15), "A?")) == 0
    )


def test_a_refused_word_is_neither_played_nor_formed_across(enable):
    moves = board_moves(enable, HONEY, "SAT")
    assert any("HONEYS" in move.words[1:] for move in moves)
    kept = [move for move in moves if "HONEYS" not in move.words]
    assert board_moves(enable, HONEY, "SAT", without=["HONEYS"]) == kept
    assert board_moves(enable, HONEY, "SAT") == moves


@pytest.mark.parametrize("seed", range(6))
def test_amending_a_list_is_like_listing_other_words(seed):
    rng = random.Random(seed)
    words = sorted({"".join(rng.choices("ABZ", k=rng.randint(2, 6))) for _ in range(150)})
    listed, also, without = (rng.sample(words, size) for size in (50, 40, 20))
    lexicon, board = Lexicon.from_words(listed), Board.empty().play("8G", "AbZ").play("H8", "BA")
    before = list(board_moves(lexicon, board, "AABZ?"))
    typed = [*map(str.lower, also), "", "A", "A-B", "É", "AB" * 8]
    amended = board_moves(lexicon, board, "AABZ?", without=[*without, "?"], also=typed)
    expected = Lexicon.from_words({*listed, *also} - {*without})
    assert amended == board_moves(expected, board, "AABZ?") != before
    assert board_moves(lexicon, board, "AABZ?") == before


def test_a_blank_on_the_board_is_played_through_for_nothing(enable):
    board = Board.empty().play("8F", "hONEy")
    points = {(move.at, move.word): move.points for move in board_moves(enable, board, "SAT")}
    assert (points["8F", "HONEYS"], points["F8", "HAT"]) == (5, 4)


def test_a_board_of_the_wrong_size_never_reaches_compiled_code():
    with pytest.raises(InputError, match="not a board of Words With Friends"):
        board_moves(Lexicon.from_words(["AA"]), Board(HONEY.game, HONEY.rows * 9), "AA")


def test_more_moves_than_the_usual_room(enable):
    board = HONEY.play("I5", "HIVE").play("F8", "HARES")
    moves = board_moves(enable, board, "ESAT???")
    assert len(moves) > 2**16
    assert all(board.score(move.at, move.written) == move.points for move in moves[::3000])


def test_opening_a_triple_word():
    assert HONEY.opens_triple({(7, 10): "S"}) is False
    assert HONEY.opens_triple({(8, 5): "I", (9, 5): "V", (10, 5): "E", (11, 5): "S"}) is True


def test_unseen_tiles():
    unseen = Board.empty().play("8F", "QUIz").unseen("Z?")
    assert (unseen["Q"], unseen["Z"], unseen["?"], unseen["U"], unseen.total()) == (0, 0, 0, 3, 98)
    assert Board.empty("wwf_fast").unseen() is None


@pytest.mark.parametrize(
    ("board", "at", "word", "cause"),
    [
        (Board.empty(), "1A", "CAT", "must cover the center, H8"),
        (HONEY, "1A", "CAT", "doesn't touch"),
        (HONEY, "8N", "CAT", "runs off the board"),
        (HONEY, "16A", "CAT", "off this 15×15"),
        (HONEY, "F8", "CAT", "needs C at F8, where H is"),
        (HONEY, "8F", "HONEY", "already on the board"),
        (HONEY, "8K", "ED", "makes HONEYED"),
        (HONEY, "7A", "HABITUAL", "takes 8 tiles"),
        (HONEY, "88", "CAT", "not a square"),
    ],
)
def test_an_illegal_placement_says_why(board, at, word, cause):
    with pytest.raises(InputError, match=cause):
        board.score(at, word)


@pytest.mark.parametrize("typed", ["Piz(z)a", "PIZ[Z]A", "pizz?a", " “piz( z )a” "])
def test_blanks_are_marked_explicitly(typed):
    assert read_played_word(typed) == "PIZzA"


def test_places_are_narrowed_by_the_score(enable):
    assert {place.at for place in placements(enable, HONEY, "HIVE")} >= {"F8", "I5"}
    assert [place.at for place in placements(enable, HONEY, "HIVE", HONEY.score("F8", "HIVE"))] == [
        "F8"
    ]
    with pytest.raises(InputError, match="doesn't score 999"):
        placements(enable, HONEY, "HIVE", 999)
