import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.solver import InputError, Lexicon, rack_words
from bot.solver.tiles.games import tile_game
from tests import obvious

LETTERS = "ABZ"
WORDS = st.sets(st.text(LETTERS + "E", min_size=1, max_size=9), min_size=20, max_size=80)
RACKS = st.text(LETTERS + "?", min_size=1, max_size=8).filter(lambda rack: rack.count("?") <= 3)


def spelled(found):
    return [word.word for word in found]


@given(
    WORDS,
    RACKS,
    st.text("AEZ", max_size=2),
    st.just("") | st.text("AE.**", max_size=4),
    st.booleans(),
)
def test_agrees_with_the_obvious_way(words, rack, loose, pattern, exact):
    game = tile_game("wwf")
    found = rack_words(Lexicon.from_words(words), rack, board=loose, pattern=pattern, exact=exact)
    scores = {word: obvious.rack_points(word, rack, game, loose, pattern, exact) for word in words}
    expected = [(word, points) for word, points in scores.items() if points is not None]
    expected.sort(key=lambda pair: (-pair[1], -len(pair[0]), pair[0]))
    assert [(word.word, word.points) for word in found] == expected
    for word in found:
        assert sum(map(game.value, word.written)) + word.bonus == word.points
        assert not set(word.blanks) & set(word.on_board)


@given(
    WORDS, st.text(LETTERS, max_size=2), st.text(LETTERS, max_size=1), st.text(LETTERS, max_size=2)
)
def test_filters(words, starts, ends, contains):
    lexicon, rack = Lexicon.from_words(words), "AAABBBZZZ???"
    assert spelled(rack_words(lexicon, rack, starts=starts, ends=ends, contains=contains)) == [
        word
        for word in spelled(rack_words(lexicon, rack))
        if word.startswith(starts) and word.endswith(ends) and contains in word
    ]


@pytest.mark.parametrize(
    "rack", ["PIZA?", "piza?", "PIZA_", "piza*", "p i z a ?", "P,I,Z,A,?", "“piza?”"]
)
def test_pizza_however_it_is_typed(enable, rack):
    for game, points in ("wwf", 16), ("scrabble", 15):
        best = rack_words(enable, rack, game=game)[0]
        assert (best.word, best.points, best.blanks) == ("PIZZA", points, (3,))


def test_known_racks(enable):
    assert len(rack_words(enable, "AEIRS??")) == 6369
    words = spelled(rack_words(enable, "TROILBSS"))
    assert len(words) == 149
    assert {"BOIL", "BISTRO"} <= set(words)
    assert "SORBITOL" not in words
    assert spelled(rack_words(enable, "troilbs", board="s", length=8)) == ["BRISTOLS", "STROBILS"]
    assert spelled(rack_words(enable, "troilbs", board="s", length=8, starts="s")) == ["STROBILS"]
    assert spelled(rack_words(enable, "troilb", pattern="s……s")) == ["STROBILS"]
    assert spelled(rack_words(enable, "troilb", pattern="s—–-—s")) == ["STROBILS"]


def test_the_bonus_needs_a_rack_of_exactly_seven():
    words = Lexicon.from_words(["retains"])
    assert [
        rack_words(words, "retains", game)[0].points for game in ("wwf", "scrabble", "crossplay")
    ] == [43, 57, 47]
    assert rack_words(words, "retainsx")[0].bonus == 0


def test_sorting_by_length():
    words = Lexicon.from_words(["za", "tear", "rat"])
    assert spelled(rack_words(words, "zater")) == ["ZA", "TEAR", "RAT"]
    assert spelled(rack_words(words, "zater", sort="length")) == ["TEAR", "RAT", "ZA"]


@pytest.mark.parametrize(
    ("rack", "cause"),
    [("", "Give me some tiles"), ("a" * 16, "16 tiles"), ("a????", "4 blanks"), ("ab3", "“3”")],
)
def test_bad_racks_name_the_cause(rack, cause):
    with pytest.raises(InputError, match=cause):
        rack_words(Lexicon.from_words(["ab"]), rack)
