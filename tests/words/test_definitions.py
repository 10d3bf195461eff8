"""The dictionary: its written definitions, the forms that share them, and its one-line meanings."""

import re

import pytest

from bot.solver.bundled import blocked_words
from bot.words.definitions import Sense, define, short_meaning
from bot.words.labels import LISTED_GAMES
from bot.words.tiles import build_tile_list
from data.build_definitions import DEFINITIONS, merged_senses
from data.inflections import possible_bases
from data.undefined_words import by_base

LINE = re.compile(
    r"[a-z]+\t(=\t[a-z]+|(noun|verb|adjective|adverb|interjection|preposition|pronoun|conjunction)"
    r"\t[A-Z][^\t]{1,88}[^.\s])"
)


@pytest.mark.parametrize(
    ("word", "part_of_it"),
    [
        ("QINDAR", "Albania"),
        ("SHEQEL", "Israel"),
        ("TORC", "neck"),
        ("WATERISH", "watery"),
        ("NIELLOED", "A form of NIELLO: To "),
        ("HERS", "belonging to her"),
        ("CWMS", "A form of CWM: A steep"),
        ("MICE", "rodent"),
        ("PATTIES", "A form of PATTY:"),
        ("OLDEST", "A form of OLD:"),
        ("ADYTA", "A form of ADYTUM:"),
        ("KEYTARS", "A form of KEYTAR:"),
        ("BETON", "Concrete"),
        ("SAWED", "A form of SAW: Cut"),
        ("FELLS", "A form of FELL: Cause to fall"),
        ("WONS", "currency"),
        ("BITTED", "A form of BITT:"),
        ("SOUTHWESTWARDS", "Toward"),
        ("ORMOLU", "Brass that looks like gold"),
    ],
)
def test_a_word_has_a_meaning_of_one_line(word, part_of_it):
    assert part_of_it in short_meaning(word)


@pytest.mark.parametrize("game", LISTED_GAMES)
def test_nearly_every_word_that_fits_on_a_rack_is_defined(enable, game):
    words = build_tile_list(game, enable)
    short = words.spelled(words.lengths <= 7)
    undefined = [word for word in short if not define(word).senses]
    assert len(undefined) < len(short) / 200


def test_an_unknown_or_blocked_word_has_no_meaning():
    assert {short_meaning(word) for word in ("MORL", "TORCED", min(blocked_words()))} == {""}


def test_a_word_whose_only_sense_demeans_a_person_has_no_meaning():
    assert {short_meaning(word) for word in ("HUSSY", "MAMMY", "SISSIES")} == {""}


def test_a_definition_is_never_a_clue_as_it_may_give_its_word_away():
    assert (define("WATERISH").clue, define("TORCS").clue) == (None, None)


@pytest.mark.parametrize("word", ["QOPH", "CWM", "QOPHS", "STROBILS", "BIPEDAL", "OCTAGONAL"])
def test_a_word_with_one_meaning_shows_only_its_clue(word):
    assert define(word).clue
    assert define(word).further_senses() == {}


def test_a_clue_replaces_only_the_sense_that_it_restates():
    clue, verb = Sense("noun", "A drawer for cash"), Sense("verb", "work land with cash crops")
    soil, box = Sense("noun", "soil from a glacier"), Sense("noun", "a strongbox for holding cash")
    assert merged_senses([clue], [verb, soil, box], []) == [clue, verb, soil]
    assert merged_senses([clue], [], [box, verb]) == [clue, verb]


@pytest.mark.parametrize(
    ("word", "base"),
    [("QUIZZES", "QUIZ"), ("PANICKED", "PANIC"), ("CYPHERED", "CYPHER"), ("ICIER", "ICY")],
)
def test_a_base_is_found_through_a_change_of_spelling(word, base):
    assert base in dict(possible_bases(word, {"ICIEST"}))


@pytest.mark.parametrize(
    ("word", "false_base"),
    [
        ("PATED", "PAT"),
        ("STOPING", "STOP"),
        ("LOSSES", "LOS"),
        ("NOSES", "NOS"),
        ("FOURTEENER", "FOURTEEN"),
        ("CAMES", "CAME"),
        ("GERMEN", "GERMAN"),
    ],
)
def test_a_word_that_only_looks_like_a_form_is_not_one(word, false_base):
    assert false_base not in define(word).senses


def test_the_written_files_are_sorted_and_well_formed():
    paths = sorted(DEFINITIONS.glob("*.tsv"))
    assert paths
    for path in paths:
        header, *lines = path.read_text(encoding="utf-8").splitlines()
        rows = [line.split("\t") for line in lines if not line.startswith("#")]
        words = [row[0] for row in rows]
        assert header.startswith("#")
        assert [row for row in rows if not LINE.fullmatch("\t".join(row))] == []
        assert words == sorted(words)
        assert {word[0] for word in words} == {path.stem}


def test_undefined_forms_are_listed_under_their_base():
    known = {"GLIM", "GLIMS", "GLIME", "GLIMED", "GLEG"}
    groups = by_base(["GLEG", "GLIM", "GLIMED", "GLIMS"], known)
    assert groups == {"GLEG": [], "GLIM": ["GLIMS"], "GLIME": ["GLIMED"]}
