"""The data that ships with the bot."""

import gzip
import zipfile

import pytest

from bot.bee.clues import clue_text
from bot.config import load_settings
from bot.solver import Lexicon
from bot.solver.bundled import DATA, blocked_words
from bot.words.definitions import define
from bot.words.library import Library
from data import build_definitions, build_standard

STANDARD = Lexicon.standard()


def senses(word):
    return " ".join(text for entry in define(word) for _, text in entry.senses)


def test_slurs_are_in_no_list_and_harmless_words_stay(with_enable):
    library = Library(load_settings().enable_source)
    for words in STANDARD, library.tiles:
        assert not words.among(blocked_words()).any()
        assert all(word in words for word in ("raccoon", "spice", "niggle", "welfare", "queen"))
    assert library.enable.among(blocked_words()).sum() > 50


def test_no_plural_of_a_slur_slips_through():
    harmless = {"ABOES", "JAPES", "SPICES", "SPIKES", "NIGES", "TARDES"}
    plurals = {word + ending for word in blocked_words() for ending in ("S", "ES")}
    assert {word for word in plurals if word in STANDARD} <= harmless


def test_tiers():
    assert all(STANDARD.size(word) <= 60 for word in ("moral", "cafe", "color", "selfie", "mishit"))
    assert all(STANDARD.size(word) > 60 for word in ("malm", "kelly", "colour", "shit"))
    assert not any(word in STANDARD for word in ("viii", "mph", "ks", "london"))


def test_tiles_adds_modern_words_and_marks_them(with_enable, enable):
    tiles = Library(load_settings().enable_source).tiles
    assert list(tiles) == sorted(set(tiles))
    assert [tiles.is_marked(word) for word in ("qi", "zen", "selfie", "moral")] == [
        True,
        True,
        True,
        False,
    ]
    reported = {"DA", "DI", "FE", "FI", "GI", "KI", "OI", "QI", "ZA", "EW", "OK", "TE"}
    for words in tiles, STANDARD:
        assert (
            set(words.spelled(words.lengths == 2))
            == set(enable.spelled(enable.lengths == 2)) | reported
        )


@pytest.mark.parametrize(
    ("word", "base"),
    [
        ("MICE", "MOUSE"),
        ("HOPED", "HOPE"),
        ("HOPPED", "HOP"),
        ("TIDIEST", "TIDY"),
        ("BOXES", "BOX"),
        ("SEED", "SEED"),
        ("CORNER", "CORNER"),
    ],
)
def test_inflections_lead_to_their_base(word, base):
    assert define(word)[-1].headword == base


@pytest.mark.parametrize(
    ("word", "slur_sense"),
    [
        ("QUEEN", "homosexual"),
        ("FAIRY", "homosexual"),
        ("FROG", "French"),
        ("CRACKER", "White"),
        ("PADDY", "Irish"),
        ("SPADE", "Black"),
    ],
)
def test_no_sense_is_a_slur(word, slur_sense):
    assert senses(word)
    assert slur_sense not in senses(word)


def test_95_percent_of_answers_have_a_definition_and_no_clue_holds_its_word():
    sample = STANDARD.spelled((STANDARD.sizes <= 60) & (STANDARD.lengths >= 4))[::10]
    clues = {word: clue_text(word)[1] for word in sample}
    assert sum(map(bool, clues.values())) >= 0.95 * len(sample)
    assert [word for word, clue in clues.items() if word in clue.upper()] == []


@pytest.mark.skipif(not build_standard.SCOWL.is_dir(), reason="Debian's scowl is not installed")
def test_the_standard_list_is_what_its_script_builds():
    is_current = (
        gzip.decompress((DATA / "standard.txt.gz").read_bytes()).decode()
        == build_standard.standard_text()
    )
    assert is_current, "run: make data"


@pytest.mark.skipif(
    not build_definitions.WORDNET.is_dir(), reason="Debian's wordnet-base is not installed"
)
def test_the_definitions_are_what_their_script_builds(tmp_path):
    build_definitions.write(tmp_path / "rebuilt.zip")
    rebuilt, bundled = (
        {member.filename: member.CRC for member in zipfile.ZipFile(path).infolist()}
        for path in (tmp_path / "rebuilt.zip", DATA / "definitions.zip")
    )
    assert rebuilt == bundled, "run: make data"


def test_a_form_of_two_words_leads_to_both():
    headwords = {
        word: [entry.headword for entry in define(word)]
        for word in ("LEAVES", "DOES", "HIS", "HOPES")
    }
    assert headwords == {
        "LEAVES": ["LEAF", "LEAVE"],
        "DOES": ["DOE", "DO"],
        "HIS": ["HIS"],
        "HOPES": ["HOPE"],
    }
