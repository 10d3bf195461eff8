"""Read the words that a player has found, as the newspaper's app lists them or as typed."""

import re
from itertools import groupby

from bot.bee.rules.reading import words_in
from bot.newspaper.rules.page import HintsPage
from bot.newspaper.rules.reading import CUT, FOUND_HEADING, tidied
from bot.newspaper.rules.remainder import misfit
from bot.solver.words.lexicon import LONGEST_WORD

#: The app labels a pangram for screen readers, and a copy brings the label along.
_PANGRAM_LABEL = re.compile(r"\(\s*+(?:PERFECT )?PANGRAM\s*+\)")
_OWN_HEADING = re.compile(r"(?<![A-Z])(?:(?:MY|FOUND) WORDS|FOUND *+(?=:))")


def read_found(text: str) -> list[str]:
    """Return each word, once, of a text that is meant to hold nothing but found words."""
    return list(dict.fromkeys(_words(tidied(text))))


def stated_count(text: str) -> int | None:
    """Return the number in the app's heading, "You have found 12 words", if a text has that."""
    heading = FOUND_HEADING.search(tidied(text))
    return int(heading[1]) if heading else None


def found_beside(page: HintsPage, rest: str) -> list[str]:
    """Return the player's found words that were pasted along with a newspaper's hints page.

    `rest` is the paste with the page's parts cut out. A word of the page's prose may happen to fit
    the puzzle, so words are judged in company. Blank lines, lines of prose and the page's parts
    divide the text into blocks, and a block is taken whole if most of its words fit. A lone word is
    taken only at the end of the paste.
    """
    rest = _OWN_HEADING.sub("\n\n", FOUND_HEADING.sub("\n\n", rest)).replace(CUT, "\n\n")
    lines = [_words(line) for line in rest.strip().split("\n")]
    lines = [line if len(line) == 1 or _mostly_fit(page, line) else [] for line in lines]
    blocks = [[word for line in run for word in line] for _, run in groupby(lines, bool)]
    return [
        word
        for block in blocks
        if _mostly_fit(page, block) and (len(block) > 1 or block is blocks[-1])
        for word in block
    ]


def _mostly_fit(page: HintsPage, words: list[str]) -> bool:
    """Say whether more than half of some words could be a page's answers."""
    return 2 * sum(not misfit(page, word) for word in words) > len(words)


def _words(text: str) -> list[str]:
    """Split a tidied text into words, without the app's labels or any numbering."""
    for label in (FOUND_HEADING, _OWN_HEADING, _PANGRAM_LABEL):
        text = label.sub(" ", text)
    return [word[:LONGEST_WORD] for word in words_in(text) if not word.isdigit()]
