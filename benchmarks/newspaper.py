"""How good the clues for a newspaper's puzzle are, on puzzles that stand in for published ones."""

from dataclasses import replace
from random import Random

from benchmarks.report import figure
from bot.newspaper.clues import likely_clues, paper_clues
from bot.newspaper.rules.page import page_text
from bot.newspaper.rules.reading import read_page
from bot.newspaper.rules.remainder import subtract
from bot.solver import Lexicon
from bot.solver.hive.honeycomb import is_pangram, word_points
from tests.newspaper.simulated import page_of, simulated


def newspaper():
    """Clues for simulated puzzles that are two thirds solved."""
    _measure("The whole page", puzzles=300, has_targets=True)
    _measure("Words drawn evenly", by_rarity=False)
    _measure("Twice the disagreement", disagreement=0.14)
    _measure("No two-letter list", left_out={"pairs": {}})
    _measure("No grid", left_out={"grid": {}})


def _measure(what, *, puzzles=100, has_targets=False, left_out=None, **simulation):
    """Print the share of clues that are for a true answer, and of missing words that get one."""
    words, rng = Lexicon.standard(), Random(2026)
    miscounted = clues = true = defined = missed = 0
    for _ in range(puzzles):
        honeycomb, answers, found = simulated(rng, **simulation)
        page, _ = read_page(page_text(replace(page_of(honeycomb, answers), **left_out or {})))
        remainder = subtract(page, found, words)
        missing, left = set(answers) - set(found), remainder.left.totals
        expected = len(missing), sum(map(word_points, missing)), sum(map(is_pangram, missing))
        miscounted += (left.words, left.points, left.pangrams) != expected
        given = likely_clues(paper_clues(words, remainder))
        clues, missed = clues + len(given), missed + len(missing)
        true += sum(clue.word in missing for clue in given)
        defined += sum(clue.word in missing for clue in given if clue.part_of_speech)
    least_true, least_clued = (90, 85) if has_targets else (None, None)
    figure(f"{what}: puzzles with a wrong count", miscounted, at_most=0)
    figure(f"{what}: clues for a true answer", 100 * true / clues, "%", at_least=least_true)
    figure(f"{what}: missing words with a clue", 100 * true / missed, "%", at_least=least_clued)
    figure(f"{what}: missing words with a definition", 100 * defined / missed, "%")
