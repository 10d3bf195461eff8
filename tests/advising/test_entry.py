from random import Random

import pytest

from bot.advising.entry import has_slur, legal_places
from bot.solver import Board, InputError, Lexicon, board_moves
from bot.solver.bundled import blocked_words
from bot.solver.tiles.position import Position

WORDS = Lexicon.from_words(["HONEY", "HONEYS", "HAT", "HATS", "AT", "AH", "TOT", "TOOT", "DOWN"])
EMPTY = Board.empty()
HONEY = EMPTY.play("8F", "HONEY")
SLUR = min(word for word in blocked_words() if len(word) == len(set(word)) == 4)


def places(text, rack="AHSTOTD", board=HONEY, words=WORDS):
    found = legal_places(words, Position(board, rack), text)
    return [f"{place.written} {place.at}" for place in found]


def refusal(text, rack="AHSTOTD", board=HONEY, words=WORDS):
    with pytest.raises(InputError) as raised:
        places(text, rack, board, words)
    return str(raised.value)


@pytest.mark.parametrize(
    "text",
    [
        "hat F8",
        "Hat f8",
        " F8   HAT ",
        "hat at f8.",
        "H A T f8",
        "hat 8F down",
        "“hat” f 8",
        "hát\u00a0F\uff18",
        "(H)AT F8",
        "hat 8F",
        "hat",
        "hat down",
        "hat 99",
        "hat, f8",
        "F8, hat",
        "hat (F8)",
        "hat-f8",
        "hat – 8f, down",
        "hat, 8f down",
        "Hat?",
    ],
)
def test_a_move_is_read_however_it_is_typed(text):
    assert places(text) == ["HAT F8"]


def test_a_first_word_is_offered_across_unless_the_player_says_down():
    assert sorted(places("hat", board=EMPTY)) == ["HAT 8F", "HAT 8G", "HAT 8H"]
    assert sorted(places("hat down", board=EMPTY)) == ["HAT H6", "HAT H7", "HAT H8"]
    assert places("down H8", "DOWN", EMPTY) == ["DOWN H8"]


@pytest.mark.parametrize(
    ("text", "rack", "written"),
    [
        ("Hat 8H", "HAT?", "HAT"),
        ("hat 8H", "HAT?", "HAT"),
        ("Hat 8H", "AT?", "hAT"),
        ("hAT 8H", "HAT?", "hAT"),
        ("H(a)t 8H", "HAT?", "HaT"),
        ("hat? 8H", "HAT?", "HAt"),
        ("HAt 8H", "HAT", "HAT"),
    ],
)
def test_a_blank_is_used_only_if_it_is_needed_or_marked(text, rack, written):
    assert places(text, rack, EMPTY) == [f"{written} 8H"]


def test_a_needed_blank_goes_where_it_costs_the_least():
    board = Board.empty("scrabble").play("8F", "HONEY")
    assert places("toot G6", "TO?", board) == ["tOOT G6"]
    assert places("toot G7", "TO?", board) == ["TOOt G7"]


@pytest.mark.parametrize(
    ("text", "rack", "board", "cause"),
    [
        ("hta", "HAT", HONEY, "HTA is not in the word list."),
        ("ha?", "HA?", HONEY, "type the letter that it stands for"),
        ("hat 9E", "HAT", HONEY, "at 9E it makes HA and OT."),
        ("hats 1A", "HATS", HONEY, "doesn't touch any tile"),
        ("hat 1A", "HAT", EMPTY, "must cover the center, H8"),
        ("hat 8F across", "HAT", HONEY, "needs A at G8, where O is"),
        ("hat 8N", "HAT", EMPTY, "runs off the board"),
        ("hats", "HAT", EMPTY, "your rack has no S."),
        ("hats", "T", EMPTY, "your rack has no A, H or S."),
        ("toot", "TOA?", EMPTY, "only 1 O and only 1 T. Blanks can stand for only 1"),
        ("H(A)T", "HAT", EMPTY, "no blank"),
        ("honey 8F across", "HONEY", HONEY, "already on the board"),
        ("honey", "HAT", HONEY, "HONEY is on the board already"),
        ("S", "S", HONEY, "Type the whole word"),
        ("+s at 8k", "S", HONEY, "Type the whole word"),
        ("K8 (s)", "?", HONEY, "Type the whole word"),
        ("ts", "TS", EMPTY.play("8G", "HA"), "TS is not in the word list. Type the whole word"),
        ("hat tot", "HAT", HONEY, "one word"),
        ("", "HAT", HONEY, "one word"),
        ("a" * 5000, "HAT", HONEY, "one word"),
    ],
)
def test_an_illegal_move_is_explained(text, rack, board, cause):
    assert cause in refusal(text, rack, board)


@pytest.mark.parametrize(
    ("text", "rack", "meant"),
    [
        ("tot G8", "TT", "TOT G7"),
        ("honeys 8K", "S", "HONEYS 8F"),
        ("hat 8F across", "AT", "HAT F8"),
    ],
)
def test_a_square_that_the_word_can_cover_another_way_gets_a_suggestion(text, rack, meant):
    assert refusal(text, rack).endswith(f" Did you mean {meant}?")
    assert places(meant, rack) == [meant]


def test_a_refusal_has_no_advice_that_does_not_apply():
    assert refusal("hta") == "HTA is not in the word list."
    assert "Did you mean" not in refusal("hat 1A")


def test_a_word_with_no_square_names_the_cross_words_of_its_likeliest_places():
    said = refusal("at", "AT", words=Lexicon.from_words(["AT"]))
    assert said.count(" it makes ") == 3
    assert "add its square" in said


def test_a_slur_is_never_playable_or_spelled_even_if_the_list_has_it():
    head, last = SLUR[:-1], SLUR[-1]
    words = Lexicon.from_words([SLUR, head, f"{last}X"])
    board = EMPTY.play("8F", head)
    for text, where in [
        (SLUR, EMPTY),
        (f"{head}({last}) 8H", EMPTY),
        (" ".join(SLUR), EMPTY),
        (f"{last}X I8", board),
        (f"{head} 8H across", EMPTY.with_tiles({(7, 10): last})),
    ]:
        assert "never playable" in refusal(text, f"{SLUR}X?", where, words)
    assert SLUR not in refusal(f"{last}X", f"{last}X", board, words)
    assert has_slur(f"8H {' '.join(SLUR.lower())}")
    assert has_slur(f"{head}[{last}] h8")
    assert not has_slur("honey 8F")


def test_the_places_are_those_that_the_engine_finds():
    words, luck, board, compared = Lexicon.standard(), Random(1), EMPTY.play("8F", "HONEY"), 0
    for _ in range(8):
        rack = "".join(luck.sample("AAEEIOURSTLNDGMP?", 7))
        moves = list(board_moves(words, board, rack, without=blocked_words()))
        for word in luck.sample(sorted({move.word for move in moves}), 6):
            found = legal_places(words, Position(board, rack), word.capitalize())
            expected = {frozenset(move.tiles) for move in moves if move.word == word}
            # The engine names a move of one tile by only one of its two words.
            longer = {frozenset(place.tiles) for place in found if len(place.tiles) > 1}
            assert longer <= expected <= {frozenset(place.tiles) for place in found}
            assert found[0].points >= max(move.points for move in moves if move.word == word)
            compared += len(found)
        board = board.with_tiles(moves[0].tiles)
    assert compared > 60
