"""The word list of each tile game."""

import re

import pytest

from bot.environment import EnableSource, ListSources
from bot.solver import Lexicon
from bot.solver.bundled import DATA, blocked_words
from bot.words.labels import LISTED_GAMES, Label, tile_labels
from bot.words.library import Library


@pytest.fixture(scope="module", params=["with ENABLE", "without ENABLE"])
def library(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    if request.param == "without ENABLE":
        return Library(ListSources(EnableSource(str(home / "absent.txt"), home)))
    return Library(ListSources(EnableSource(str(request.getfixturevalue("enable_file")), home)))


@pytest.mark.parametrize(("name", "lengths"), [("short", "2,5"), ("long", "6,8")])
def test_a_file_of_labels_is_sorted_and_well_formed(name, lengths):
    text = (DATA / "words" / "tiles" / f"{name}.txt").read_text(encoding="utf-8")
    lines = list(filter(None, (line.partition("#")[0].strip() for line in text.splitlines())))
    form = re.compile(f"[a-z]{{{lengths}}}( (sure|probable|no)){{3}}")
    assert [line for line in lines if not form.fullmatch(line)] == []
    words = [line.split()[0] for line in lines]
    assert words == sorted(set(words))


@pytest.mark.parametrize("game", ["wwf", "wwf_fast"])
def test_words_with_friends_has_its_own_two_letter_words(library, game):
    words = library.tiles(game)
    for word in "FU", "IO", "OO", "PO", "VU", "DI", "FI":
        assert (word in words, words.is_marked(word)) == (True, False), word


@pytest.mark.parametrize("game", ["scrabble", "crossplay"])
def test_di_and_fi_are_not_words_in_the_other_games_and_po_is(library, game):
    assert [word for word in ("DI", "FI", "PO") if word in library.tiles(game)] == ["PO"]


@pytest.mark.parametrize("game", LISTED_GAMES)
def test_a_slur_for_a_people_is_out_and_a_mere_insult_is_in(library, game):
    asked = "LIMEY", "LIMEYS", "PAYNIM", "MESTINO", "GIAOUR", "BINT", "HUSSY"
    assert [word for word in asked if word in library.tiles(game)] == ["HUSSY"]


@pytest.mark.parametrize("game", LISTED_GAMES)
def test_a_games_list_is_its_base_overruled_by_its_labels(library, game):
    standard = Lexicon.standard()
    if library.enable:
        modern = standard.spelled((standard.sizes <= 60) & (standard.lengths > 8))
        is_marked = dict.fromkeys(modern, True) | dict.fromkeys(library.enable, False)
    else:
        is_marked = dict(zip(standard, standard.marked.tolist(), strict=True))
    labels = tile_labels(game)
    is_marked |= {word: label is Label.PROBABLE for word, label in labels.items()}
    left_out = blocked_words() | {word for word in labels if labels[word] is Label.NO}
    expected = sorted(pair for pair in is_marked.items() if pair[0] not in left_out)
    words = library.tiles(game)
    assert list(zip(words, words.marked.tolist(), strict=True)) == expected
