"""`wordhive hive solve --grid`: what is left of a newspaper's puzzle. It prints no unfound word."""

import sys

from bot.bee.rules.hints import grid_text, pairs_text
from bot.bee.rules.ranks import thresholds
from bot.cli.streams import print_json, read_source
from bot.newspaper.clues import PaperClue, likely_clues, paper_clues
from bot.newspaper.rules.found import found_beside, read_found, stated_count
from bot.newspaper.rules.puzzle import NO_HINTS, PaperPuzzle
from bot.newspaper.rules.reading import read_page
from bot.newspaper.rules.remainder import Remainder, subtract
from bot.solver import InputError, Lexicon
from bot.solver.words.textfile import decode


def read_remainder(honeycomb: str, grid: str, found: str | None) -> Remainder:
    """Read a newspaper Spelling Bee's hints page and found words, and return what is left to find.

    `honeycomb` is its seven letters, and `grid` and `found` are the two files' paths. With no
    `found`, any words that stand beside the page are used. Print to stderr each word that is not
    counted, with why, and each that counts though our list lacks it.
    """
    text = decode(read_source(grid))
    page, rest = read_page(text, honeycomb)
    if not page.words:
        raise InputError(NO_HINTS)
    if found is None:
        words = found_beside(page, rest)
    else:
        text = decode(read_source(found))
        words = read_found(text)
    puzzle = PaperPuzzle(page).adding(words)
    if (stated := stated_count(text)) not in (None, len(puzzle.found)):
        print(f"The heading says {stated} words, but I read {len(puzzle.found)}.", file=sys.stderr)
    remainder = subtract(page, puzzle.found, Lexicon.standard())
    for word, reason in remainder.set_aside.items():
        print(f"Set aside {word}: {reason}.", file=sys.stderr)
    for word in remainder.unlisted:
        print(f"Counted {word}, but my list lacks it. Check its spelling.", file=sys.stderr)
    return remainder


def print_remainder(remainder: Remainder, words: Lexicon, credit: str, *, as_json: bool) -> None:
    """Print what is left to find in a newspaper's Spelling Bee, with clues to the likely words.

    The clues are for words of the list `words`, which `credit` names.
    """
    clues = likely_clues(paper_clues(words, remainder))
    if as_json:
        print_json({"list": words.name} | _remainder_json(remainder, clues))
    else:
        _print_counts(remainder)
        _print_clues(clues)
        print(f"\nThe counts are the newspaper's, and the clues are ours. {credit}")


def _remainder_json(remainder: Remainder, clues: list[PaperClue]) -> dict[str, object]:
    """Return what is left to find in a newspaper's Spelling Bee, as --json prints it.

    A figure that the hints page does not give is None.
    """
    page, left, rank = remainder.page, remainder.left, remainder.rank
    cells = [
        {"letter": letter, "length": length, "words": words}
        for (letter, length), words in sorted(remainder.open_cells.items())
    ]
    contested = {clue.slot: clue.fitting for clue in clues if clue.fitting > 1}
    return {
        "honeycomb": page.honeycomb,
        "points": page.totals.points if page.totals else None,
        "ranks": thresholds(page.totals.points) if page.totals else None,
        "rank": rank.name if rank else None,
        "found": {"words": len(remainder.counted), "points": remainder.points_found},
        "set_aside": remainder.set_aside,
        "left": {
            "words": left.words,
            "points": left.totals.points if left.totals else None,
            "pangrams": left.totals.pangrams if left.totals else None,
            "pairs": remainder.open_pairs if page.pairs else None,
            "clues": [clue.slot._asdict() | {"clue": clue.text} for clue in clues],
        },
        "grid_left": cells if page.grid else None,
        "several_fit": [slot._asdict() | {"words": words} for slot, words in contested.items()],
    }


def _print_counts(remainder: Remainder) -> None:
    """Print a player's points and rank in a newspaper's Spelling Bee, and what is left to find."""
    page, left, rank = remainder.page, remainder.left, remainder.rank
    print(f"{page.honeycomb}, center {page.honeycomb[0]}")
    print(f"Found: words {len(remainder.counted)}, points {remainder.points_found}")
    if rank and left.totals:
        ahead = f", {rank.points_to_next} to {rank.next_name}" if rank.next_name else ""
        print(f"Rank: {rank.name}{ahead}")
        points, pangrams = left.totals.points, left.totals.pangrams
        print(f"Left: words {left.words}, points {points}, pangrams {pangrams}")
    else:
        print(f"Left: words {left.words}. The rank needs the page's line of WORDS and POINTS.")
    if remainder.open_cells:
        print(f"\n{grid_text(remainder.open_cells)}")
    if remainder.open_pairs:
        print(f"\n{pairs_text(remainder.open_pairs)}")


def _print_clues(clues: list[PaperClue]) -> None:
    """Print each clue after its word's first two letters and length, and say when several fit."""
    if clues:
        print("\nClues")
    for clue in clues:
        several = f" [{clue.fitting} words fit]" if clue.fitting > 1 else ""
        print(f"{clue.slot.start} {clue.slot.length:>2}  {clue.text}{several}")
