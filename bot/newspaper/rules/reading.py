"""Find the parts of a hints page in whatever a player has pasted.

A phone drops tabs and line ends, and brings the page's prose along, so each part is found by its
own shape and cut out of the text. What remains is prose, or the player's found words.
"""

import re
from dataclasses import replace

from bot.newspaper.rules.grid import TOTAL, find_rows, read_grid
from bot.newspaper.rules.page import HintsPage, LengthGrid, PageTotals, check_page
from bot.solver import InputError
from bot.solver.errors import quoted
from bot.solver.hive.honeycomb import HONEYCOMB_LETTERS, centered, read_honeycomb
from bot.solver.words.letters import fold

LONGEST_PASTE = 50_000
#: Stands where a part of the page has been cut out of a text.
CUT = "¶"
#: What the newspaper's app writes above a player's words.
FOUND_HEADING = re.compile(r"YOU(?:'VE| HAVE)? +FOUND +([0-9]{1,4}) +WORDS?")

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\xb7", "-")
    | dict.fromkeys("\u2211\u01a9", TOTAL)
    | dict.fromkeys('\t|,;"*_`>[]', " ")
    | dict.fromkeys(f"\r\v\f\x85\u2028\u2029{CUT}", "\n")
)
_LINK = re.compile(r"https?://\S+")
#: Where a lost line end has joined two capitalized words, as in `MoralGloom`.
_JOINT = re.compile("(?<=[a-z]{3})(?=[A-Z][a-z]{3})")
_THOUSANDS = re.compile(r"(?<=POINTS: [0-9]),(?=[0-9]{3})")
_TABLE_RULE = re.compile(r"^[ :]*+---[- :]*+$", re.MULTILINE)
# An old encoding has no Σ, and saves it as a question mark.
_TOTAL_LABEL = re.compile(
    r"(?<=[0-9])(\s*+)(?:TOTALS?|TOT|SUM|\?)(?=[A-Z]?\s*+[:0-9-]|\s++[A-Z]\b)"
)
_LIST_HEADING = re.compile(r"(?:TWO|2)[ -]LETTER LIST:?")
_TOTALS = re.compile(
    r"WORDS[\s:]*+(?P<words>[0-9]{1,4})\s*+POINTS[\s:]*+(?P<points>[0-9]{1,5})\s*+"
    # With its line end lost, `PANGRAMS: 2` runs into the grid's lengths: `PANGRAMS: 24 5 6`.
    r"PANGRAMS?[\s:]*+(?P<pangrams>[0-9](?=[4-9] *+[5-9])|[0-9]{1,2})"
    r"(?:\s*+\(\s*+(?P<perfect>[0-9]{1,2})\s*+PERFECT\s*+\))?(?P<bingo>\s*+BINGO)?"
)
_PAIR = re.compile(r"(?<![A-Z])([A-Z]{2}) *+- *+([0-9]{1,3})(?![0-9])")
#: Two pairs or more. A few stray characters between them are kept in, so as to be refused.
_PAIRS = re.compile(rf"{_PAIR.pattern}(?:\s*+(?:\S\s*+){{0,6}}?{_PAIR.pattern})++")
_SPACED_LETTERS = re.compile(r"(?<![A-Z'])(?:[A-Z]\s++){6}[A-Z](?![A-Z']| ++[A-Z]\b)")
_JOINED_LETTERS = re.compile(rf"(?<![A-Z'])[A-Z] *+[A-Z]{{6}}(?=\s*{CUT})")


def tidied(text: str) -> str:
    """Return a paste in upper case, with one kind each of space, line end, dash and Σ."""
    if len(text) > LONGEST_PASTE:
        raise InputError(f"That is over {LONGEST_PASTE:,} characters. Paste only the hints.")
    text = _JOINT.sub("\n", _LINK.sub(" ", text.replace("\r\n", "\n")))
    text = _THOUSANDS.sub("", fold(text)).translate(_PLAIN)
    return _TOTAL_LABEL.sub(rf"\1{TOTAL}", _TABLE_RULE.sub("", text))


def has_hints(text: str) -> bool:
    """Say whether a text has a hints page's totals, grid or pairs, whether or not they add up."""
    text = _LIST_HEADING.sub(CUT, tidied(text))
    return bool(_TOTALS.search(text) or find_rows(text) or _PAIRS.search(text))


def has_found_heading(text: str) -> bool:
    """Say whether a text has the line that the newspaper's app puts above a player's words."""
    return bool(FOUND_HEADING.search(tidied(text)))


def is_letters_line(text: str) -> bool:
    """Say whether a text is seven letters with spaces between them, and nothing else."""
    return bool(_SPACED_LETTERS.fullmatch(tidied(text).strip()))


def read_page(text: str, letters: str = "") -> tuple[HintsPage, str]:
    """Return the parts of a hints page that a text has, and the rest of the text, tidied.

    `letters` is the honeycomb if the player has typed it apart from the page. Raise InputError,
    with the place, if any two counts disagree.
    """
    rest = _LIST_HEADING.sub(CUT, tidied(text))
    totals, rest = _cut_totals(rest)
    pairs, rest = _cut_pairs(rest)
    grid, rest = _cut_grid(rest, is_checked_elsewhere=bool(totals or pairs))
    page = HintsPage("", totals, grid, pairs)
    honeycomb, rest = _cut_honeycomb(rest, page)
    if letters.strip():
        typed = read_honeycomb(letters)
        typed = centered(typed, typed[0])
        if honeycomb not in ("", typed):
            raise InputError(
                f"The page's letters are {honeycomb} with center {honeycomb[0]}, but you gave "
                f"{typed} with center {typed[0]}."
            )
        honeycomb = typed
    page = replace(page, honeycomb=honeycomb)
    check_page(page)
    return page, rest


def _cut_totals(text: str) -> tuple[PageTotals | None, str]:
    """Return the line of totals, if a text has one, and the text without it."""
    lines = {
        PageTotals(
            int(line["words"]),
            int(line["points"]),
            int(line["pangrams"]),
            int(line["perfect"]) if line["perfect"] else None,
            bool(line["bingo"]),
        )
        for line in _TOTALS.finditer(text)
    }
    if len(lines) > 1:
        raise InputError("That has two different WORDS lines. Paste one day's hints at a time.")
    return next(iter(lines), None), _TOTALS.sub(CUT, text)


def _cut_pairs(text: str) -> tuple[dict[str, int], str]:
    """Return a hints page's counts by first two letters, like `AB-2`, and the text without them.

    They are empty if the text has none. A pair that stands alone is taken for prose.
    """
    pairs: dict[str, int] = {}
    for run in _PAIRS.finditer(text):
        if stray := re.search(r"\w\S*", _PAIR.sub(" ", run[0])):
            raise InputError(
                f"I can't read {quoted(stray[0])} in the two-letter list. A pair looks like AB-2."
            )
        for pair, count in _PAIR.findall(run[0]):
            if pairs.setdefault(pair, int(count)) != int(count):
                raise InputError(
                    f"The two-letter list has {pair}-{pairs[pair]} and {pair}-{count}."
                )
    return {pair: count for pair, count in sorted(pairs.items()) if count}, _PAIRS.sub(CUT, text)


def _cut_grid(text: str, *, is_checked_elsewhere: bool) -> tuple[LengthGrid, str]:
    """Return a hints page's counts by first letter and length, and the text without that grid.

    They are empty if the text has none. A grid with no row of totals raises InputError, unless
    `is_checked_elsewhere` says that the page has other counts to check it by.
    """
    grids, kept = [], []
    while rows := find_rows(text):
        start = rows.start()
        if not rows[0].startswith(TOTAL):  # a second message may begin with the first's totals
            grid, start = read_grid(rows, is_checked_elsewhere=is_checked_elsewhere)
            grids.append(grid)
        kept.append(text[:start])
        text = text[rows.end() :]
    if any(grid != grids[0] for grid in grids):
        raise InputError("That has two different grids. Paste one day's hints at a time.")
    return next(iter(grids), {}), CUT.join([*kept, text])


def _cut_honeycomb(text: str, page: HintsPage) -> tuple[str, str]:
    """Return the page's seven letters, center first, or an empty text; and the text without them.

    Letters that have run together could be a word of the prose or a found pangram. They are taken
    only just above the page's counts, and only if they agree with those and are in the page's
    order, which is alphabetical after the center.
    """
    for line in _SPACED_LETTERS.finditer(text):
        letters = read_honeycomb(line[0])
        return centered(letters, letters[0]), text.replace(line[0], CUT)
    for line in _JOINED_LETTERS.finditer(text):
        letters = line[0].replace(" ", "")
        is_in_order = letters == centered(letters, letters[0])
        if is_in_order and len(page.letters | set(letters)) == HONEYCOMB_LETTERS:
            return letters, text[: line.start()] + CUT + text[line.end() :]
    return "", text
