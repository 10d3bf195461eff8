"""Hints pages and found words, as phones paste them."""

import re
from dataclasses import replace
from random import Random

import pytest

from bot.newspaper.rules.found import read_found
from bot.newspaper.rules.page import HintsPage, page_text
from bot.newspaper.rules.puzzle import PaperPuzzle, Paste, apply_paste
from bot.newspaper.rules.reading import LONGEST_PASTE, has_hints, read_page
from bot.solver import InputError
from tests.newspaper.sample import FOUND, FOUND_WORDS, GRID, MISSING, PAGE, PAIRS, TOTALS
from tests.newspaper.simulated import page_of, simulated

WHOLE = page_of("MAGLORU", FOUND_WORDS + MISSING)
TABS = ("\t", " ", "", "\n", "\xa0", " | ", ",")
LINE_ENDS = ("\n", "\r\n", " ", "", "\n\n", "\u2028")


def pasted(*pastes):
    puzzle = PaperPuzzle()
    for paste in pastes:
        puzzle = apply_paste(puzzle, Paste(paste) if isinstance(paste, str) else paste).after
    return puzzle


def mangled(text, tab, line_end):
    return re.sub("[\t\n]", lambda space: tab if space[0] == "\t" else line_end, text)


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("line_end", LINE_ENDS)
def test_tabs_and_line_ends_may_become_anything(tab, line_end):
    for page in PAGE, PAGE.upper(), PAGE.lower().replace("Σ".lower(), "tot"):
        assert pasted(mangled(page, tab, line_end)) == PaperPuzzle(WHOLE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("Σ", total) for total in ("∑", "Σ".lower(), "tot", "Total", "?")),
        *(("-", dash) for dash in ("–", "—", "\u2011", "\u2212")),
        ("\t-", "\t0"),
        (":\t", "\t"),
        (" ", "\xa0"),
        ("m a g", "**m** a g"),
        ("m a g l o r u", "magloru"),
        ("m a g l o r u", "m\nu\nr\no\nl\ng\na"),
        ("Σ:\t14\t14\t4\t2\t34\n", ""),
        ("\nTwo letter list:", "2 hours ago"),
        ("AL-1 AM-1 AR-2", "AL - 1, AM - 1, AR - 2,"),
        ("Today's hints", PAGE),
    ],
)
def test_other_spellings(old, new):
    assert old in PAGE
    assert read_page(PAGE.replace(old, new))[0] == WHOLE


def test_any_puzzle_is_read_back_from_any_layout():
    rng, gaps = Random(0), 0
    for _ in range(60):
        honeycomb, answers, _ = simulated(rng)
        page = page_of(honeycomb, answers)
        lengths = {length for _, length in page.grid}
        gaps += len(lengths) <= max(lengths) - 4
        for tab, line_end in ("", ""), (" ", ""), (rng.choice(TABS), rng.choice(LINE_ENDS)):
            assert read_page(mangled(page_text(page), tab, line_end))[0] == page
    assert gaps > 5


def test_each_part_can_stand_alone():
    assert pasted(GRID).page == HintsPage(grid=WHOLE.grid)
    assert pasted(PAIRS).page == HintsPage(pairs=WHOLE.pairs)
    assert pasted(TOTALS).page == HintsPage(totals=WHOLE.totals)
    assert pasted(TOTALS.partition(" (")[0]).page.totals == replace(WHOLE.totals, perfect=None)


def test_parts_are_put_together_in_any_order():
    half = PAIRS.index("MA-6")
    assert pasted(PAIRS[:half], PAIRS[half:], Paste(letters="muagorl"), GRID, TOTALS).page == WHOLE
    assert pasted(Paste(found=FOUND), GRID, PAGE) == PaperPuzzle(WHOLE, tuple(FOUND_WORDS))
    assert pasted(TOTALS + GRID + PAIRS, Paste(found="m a g l o r u")) == PaperPuzzle(WHOLE)


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("g:\t4", "g:\t5", "Row G of the grid adds up to 11, but its total is 10"),
        ("g:\t4\t3", "g:\t3\t4", "Column 4 of the grid adds up to 13, but its total is 14"),
        ("g:\t4\t3", "g:\t3", "Row G of the grid should have 4 counts"),
        ("l:\t2\t1\t-\t-\t3\n", "", "Column 4 of the grid adds up to 12"),
        ("l:", "g:", "two rows for G"),
        ("2\t34", "2\t35", "Row Σ of the grid adds up to 34"),
        ("\t4\t5\t6\t7\tΣ", "", "no line of lengths"),
        ("WORDS: 34", "WORDS: 35", "WORDS: 35, but its grid adds up to 34"),
        ("129", "130", "POINTS: 130, but its grid with PANGRAMS: 1 makes 129"),
        ("PANGRAMS: 1", "PANGRAMS: 2", "PANGRAMS: 2 makes 136"),
        ("(1 Perfect)", "(2 Perfect)", "calls 2 Perfect"),
        ("Perfect)", "Perfect), BINGO", "BINGO, but only 5 letters"),
        ("MO-6", "MO-5", "pairs that start with M in the two-letter list add up to 13"),
        ("RO-2 RU-1", "", "Row R of the grid adds up to 3"),
        ("MO-6", "MO-x", "“MO-X” in the two-letter list"),
        ("MU-2", "ME-2", "no E, but there is ME in the two-letter list"),
        ("RU-1", "RU-1 MO-5", "MO-6 and MO-5"),
        ("Further", "WORDS: 3, POINTS: 9, PANGRAMS: 0", "two different WORDS lines"),
        ("Further", "4 5 Σ\na: 1 1 2\nΣ: 1 1 2\n", "two different grids"),
    ],
)
def test_counts_that_disagree_are_refused_with_the_place(old, new, place):
    assert old in PAGE
    assert has_hints(PAGE.replace(old, new))
    with pytest.raises(InputError, match=re.escape(place)):
        pasted(PAGE.replace(old, new))


@pytest.mark.parametrize(
    ("pastes", "cause"),
    [
        ([GRID[: GRID.index("m:")]], "stops at row L"),
        ([TOTALS + PAIRS.replace("RU-1", "")], "two-letter list adds up to 33"),
        ([mangled(GRID.replace("g:\t4", "g:\t5"), "", "")], "Row G of the grid does not add up"),
        (["456Σ a:111-12 b:1-910 " + "WORDS: 22, POINTS: 70, PANGRAMS: 0"], "read in two ways"),
        ([Paste(PAGE, letters="amgloru")], "center M, but you gave AGLMORU with center A"),
        ([GRID, PAIRS.replace("MO-6", "MO-5")], "pasted before. Row M"),
        ([PAGE, "GL-4 MO-3"], "It has GL-4, and I had GL-6"),
        ([PAGE, Paste(letters="cahirtu")], "pasted before. The letters CAHIRTU have no"),
        (["Good morning"], "I see no hints"),
        ([PAGE + " " * LONGEST_PASTE], "over 50,000 characters"),
        (["AB-500 AC-500"], "my limit is 600"),
    ],
)
def test_other_refusals(pastes, cause):
    with pytest.raises(InputError, match=cause):
        pasted(*pastes)


@pytest.mark.parametrize(
    "chat",
    [
        "moral gloom",
        "I won 3-2, a 5 star game",
        "B-52 or AK-47?",
        "words 4 u",
        "plan b: 2026-01-02",
    ],
)
def test_chat_is_no_page(chat):
    assert not has_hints(chat)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " ", "", ", "])
def test_found_words_as_the_app_lists_them(line_end):
    listed = (FOUND + "Glamour (pangram)\nMoral\n").replace("\n", line_end)
    assert read_found(listed) == [*FOUND_WORDS, "GLAMOUR"]
    for text in f"{PAGE}\n{listed}", f"{listed}\n{PAGE}":
        assert pasted(text).found == (*FOUND_WORDS, "GLAMOUR")


def test_words_beside_a_page_are_taken_and_its_prose_is_not():
    assert pasted(f"{PAGE}gram\nmoray\nroom").found == ("GRAM", "MORAY", "ROOM")
    assert pasted(f"{PAIRS} gram").found == ("GRAM",)
    assert pasted(mangled(TOTALS + GRID + PAIRS, " ", " ") + "gram, loom").found == ("GRAM", "LOOM")
    assert pasted(pasted(PAGE, Paste(found=FOUND)).as_text()) == pasted(PAGE, Paste(found=FOUND))


def test_another_days_page_keeps_only_the_words_that_were_sent_ahead_of_it():
    other = page_of("ACHIMRT", ["CHAT", "CHARM", "MAMA"])
    puzzle = pasted(PAGE, Paste(found="mama moral chat"), page_text(other))
    assert puzzle == PaperPuzzle(other, ("CHAT",))


def test_a_whole_page_corrects_a_part_and_keeps_the_words():
    puzzle = pasted(Paste("GL-2 MO-1", "gloom", "magloru"), PAGE)
    assert puzzle == PaperPuzzle(WHOLE, ("GLOOM",))
