"""The data that ships with the bot."""

import gzip
import zipfile

import pytest

from bot.bee.clues import clue_text
from bot.config import load_settings
from bot.solver import Lexicon
from bot.solver.bundled import DATA, blocked_words
from bot.solver.hive.table import honeycomb_table
from bot.solver.tiles.games import tile_games
from bot.solver.words.letters import mask_of
from bot.solver.words.lexicon import ANSWER_SIZE, BONUS_SIZE, UNWELCOME_SIZE
from bot.words.definitions import define
from bot.words.library import Library
from data import build_definitions, build_standard, wordnet

STANDARD = Lexicon.standard()


def senses(word):
    return " ".join(text for found in define(word).senses.values() for _, text in found)


def test_slurs_are_in_no_list_and_harmless_words_stay(with_enable):
    library = Library(load_settings().list_sources)
    for words in STANDARD, *map(library.tiles, tile_games()):
        assert not words.among(blocked_words()).any()
        assert all(word in words for word in ("raccoon", "spice", "niggle", "welfare", "queen"))
    assert library.enable.among(blocked_words()).sum() > 50


def test_a_word_that_only_demeans_a_person_is_blocked_and_its_milder_kin_are_defined():
    assert {"MESTEE", "MUSTEE", "NANCY", "SANNOP", "SANNUP", "SCHIZO", "TOMMING"} <= blocked_words()
    assert all(define(word).senses for word in ("MARSE", "MASSA", "NELLY", "POPERY"))


def test_no_inflection_of_a_slur_slips_through():
    harmless = """ABOES JAPES SPICES SPIKES NIGES TARDES JAPED JAPING MUNTING SPICED SPICING SPIKED
        SPIKING CRIPES"""
    stems = {stem for word in blocked_words() for stem in (word + word[-1], word.removesuffix("E"))}
    forms = {word + ending for word in blocked_words() for ending in ("S", "ES")}
    forms |= {stem + ending for stem in stems for ending in ("ED", "ING")}
    assert {word for word in forms if word in STANDARD} <= set(harmless.split())
    assert "FAGOTING" not in STANDARD


@pytest.mark.parametrize(
    ("words", "least", "most"),
    [
        ("moral cafe color selfie tech intro nerf onesie momma penne bingeing plie poof", 10, 60),
        ("malm kelly colour ceca tali recce lino mirier maria evovae", 70, 80),
        ("nonoccurrence unfairer quirked", 70, 80),
        ("rape rapes mammy shit pimp pimped sissy", 90, 90),
    ],
    ids=["answers", "bonus", "strained", "unwelcome"],
)
def test_tiers(words, least, most):
    assert [word for word in words.split() if not least <= STANDARD.size(word) <= most] == []


@pytest.mark.parametrize(
    "words",
    [
        "arraying baaing balling dittoed gonged haloing totted trued yachted",
        "overawe cagy hank ammeter cadge fetlock gelid motile reprove",
    ],
    ids=["forms of verbs", "dictionary words"],
)
def test_ordinary_words_are_answers(words):
    assert [word for word in words.split() if STANDARD.size(word) > ANSWER_SIZE] == []


@pytest.mark.parametrize(
    "words",
    [
        "yoyo flipflop pingpong tomtom warmup warmups wellbeing",
        "bootcamp eggroll hitman hitmen paperclip roadmap trashcan",
        "lemme gonna kinda outta dunno haha teehee mwah",
        "mega multi nano cyber",
        "botox jello velcro",
        "ummed umming slomo djing rsvped zhuzh owie",
    ],
    ids=[
        "hyphenated",
        "two words",
        "speech and laughter",
        "prefixes",
        "brands",
        "new and informal",
    ],
)
def test_words_that_are_unfair_to_demand_still_score(words):
    assert [word for word in words.split() if word not in STANDARD] == []
    sizes = {word: STANDARD.size(word) for word in words.split()}
    assert [word for word in sizes if not BONUS_SIZE <= sizes[word] < UNWELCOME_SIZE] == []


def test_numerals_abbreviations_names_and_misspellings_are_not_words():
    assert not any(word in STANDARD for word in ("viii", "mph", "ks", "london", "nonoccurence"))


def test_every_answer_that_can_be_dealt_has_a_written_clue_that_hides_it():
    dealt = STANDARD.spelled(honeycomb_table(STANDARD).rows)
    assert len(dealt) > 20_000
    clues = {word: define(word).clue for word in dealt}
    assert [word for word, clue in clues.items() if clue is None] == []
    spoiled = [word for word, clue in clues.items() if word in clue.text.upper()]
    assert spoiled == []


@pytest.mark.parametrize(
    ("word", "part_of_it"),
    [
        ("ANIME", "Japanese"),
        ("REVOLVER", "gun"),
        ("TILL", "drawer"),
        ("MOTEL", "road"),
        ("WALKED", "(past tense)"),
        ("AG", "agricultur"),
        ("MOON", "satellite"),
        ("CAN", "able"),
    ],
)
def test_a_clue_has_the_sense_that_people_know(word, part_of_it):
    assert part_of_it.lower() in define(word).clue.text.lower()


def test_a_word_without_a_written_clue_gets_a_masked_sense_or_none():
    assert clue_text("ORMOLU")[1].startswith("brass that looks like gold")
    assert "▢▢▢" in clue_text("SWEETISH")[1]
    assert clue_text("MORL") == ("", "")


def test_short_tile_words_and_common_words_are_defined(enable):
    common = ["IDIOT", "FETA", "CIRCA", "IT", "WHO", "ME", "STROBILS"]
    assert [word for word in common if not define(word).senses] == []
    has_rare_letter = enable.masks & mask_of("JQXZ") > 0
    short = {
        *enable.spelled(enable.lengths <= 3 + 2 * has_rare_letter),
        *STANDARD.spelled(STANDARD.lengths == 2),
    }
    assert [word for word in sorted(short - blocked_words()) if not define(word).senses] == []


def test_no_derivation_is_guessed():
    assert (list(define("FEED").senses), "IV" in define("REIVER").senses) == (["FEED"], False)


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
    assert list(define(word).senses)[-1] == base


@pytest.mark.parametrize(
    ("word", "slur_sense"),
    [
        ("QUEEN", "homosexual"),
        ("FAIRY", "homosexual"),
        ("FROG", "French"),
        ("CRACKER", "White"),
        ("PADDY", "Irish"),
        ("SPADE", "Black"),
        ("TART", "intercourse"),
        ("BROAD", "woman"),
        ("COLOUR", "white race"),
    ],
)
def test_no_sense_is_a_slur(word, slur_sense):
    assert senses(word)
    assert slur_sense not in senses(word)


@pytest.mark.skipif(not build_standard.SCOWL.is_dir(), reason="Debian's scowl is not installed")
def test_the_standard_list_is_what_its_script_builds():
    is_current = (
        gzip.decompress((DATA / "standard.txt.gz").read_bytes()).decode()
        == build_standard.standard_text()
    )
    assert is_current, "run: make data"


@pytest.mark.skipif(not wordnet.WORDNET.is_dir(), reason="Debian's wordnet-base is not installed")
def test_the_definitions_are_what_their_script_builds(tmp_path):
    build_definitions.write(tmp_path / "rebuilt.zip")
    rebuilt, bundled = (
        {member.filename: member.CRC for member in zipfile.ZipFile(path).infolist()}
        for path in (tmp_path / "rebuilt.zip", DATA / "definitions.zip")
    )
    assert rebuilt == bundled, "run: make data"


def test_a_form_of_two_words_leads_to_both():
    headwords = {word: list(define(word).senses) for word in ("LEAVES", "DOES", "HIS", "HOPES")}
    assert headwords == {
        "LEAVES": ["LEAF", "LEAVE"],
        "DOES": ["DO"],
        "HIS": ["HIS"],
        "HOPES": ["HOPE"],
    }
