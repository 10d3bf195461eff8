"""`wordhive hive solve --grid`."""

import json
import re

from tests.newspaper.sample import A_MISSING_WORD, GRID, INPUTS, MISSING, PAIRS

SOLVE = ("hive", "solve", "magloru")
FILES = ("--grid", INPUTS / "page.txt", "--found", INPUTS / "found.txt")


def test_what_is_left_with_no_unfound_word(wordhive):
    result = wordhive(*SOLVE, *FILES, "--json")
    clues = result["left"].pop("clues")
    pairs = {"AM": 1, "GL": 4, "LO": 1, "MA": 2, "MO": 3, "MU": 1}
    assert result["left"] == {"words": 12, "points": 52, "pangrams": 1, "pairs": pairs}
    assert (result["rank"], result["points"], result["found"]["points"]) == ("Amazing", 129, 77)
    slots = [(clue["start"], clue["length"]) for clue in clues]
    assert sorted(slots) == sorted((word[:2], len(word)) for word in MISSING)
    assert {(slot["start"], slot["length"]) for slot in result["several_fit"]} >= {("MA", 4)}
    assert {"start": "GL", "length": 4, "words": 2} not in result["several_fit"]  # both are missing
    printed = wordhive(*SOLVE, *FILES)
    assert "Amazing, 13 to Genius\nLeft: words 12, points 52, pangrams 1" in printed
    assert not re.search(A_MISSING_WORD, (json.dumps([result, clues]) + printed).upper())


def test_what_a_part_does_not_say_is_null(wordhive):
    arguments = (*SOLVE, "--grid", "-", *FILES[2:], "--json")
    left = wordhive(*arguments, stdin=GRID.encode("utf-16"))["left"]
    assert (left["words"], left["points"], left["pairs"]) == (12, None, None)
    result = wordhive(*arguments, stdin=PAIRS.encode())
    assert (result["left"]["pairs"]["GL"], result["grid_left"], result["rank"]) == (4, None, None)
    assert len(left["clues"]) > 8 < len(result["left"]["clues"])


def test_slips_are_named(wordhive):
    said = wordhive(*SOLVE, *FILES[:3], "-", stdin=b"You have found 3 words\nMoral\nMoray")
    assert "Set aside MORAY: there is no Y." in said
    assert "The heading says 3 words, but I read 2." in said
    assert "Counted MORL, but my list" in wordhive(*SOLVE, *FILES[:3], "-", stdin=b"Morl")
    assert "needs --grid" in wordhive(*SOLVE, *FILES[2:], code=2)
    assert "I see no hints" in wordhive(*SOLVE, "--grid", FILES[3], code=2)
    assert "but you gave CAHIRTU" in wordhive("hive", "solve", "cahirtu", *FILES, code=2)
