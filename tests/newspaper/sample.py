"""A hints page that was written for these tests, with its answers and two thirds of them found."""

from pathlib import Path

INPUTS = Path(__file__).with_name("inputs")
PAGE = (INPUTS / "page.txt").read_text(encoding="utf-8")
FOUND = (INPUTS / "found.txt").read_text(encoding="utf-8")
FOUND_WORDS = FOUND.upper().split()[5:]
MISSING = [
    *("AMORAL", "GLAM", "GLAMOR", "GLAMOUR", "GLOM", "LOAM"),
    *("MAGMA", "MALL", "MOGUL", "MOLAR", "MOOR", "MURMUR"),
]
TOTALS = "WORDS: 34, POINTS: 129, PANGRAMS: 1 (1 Perfect)"
GRID = PAGE[PAGE.index("\t4") : PAGE.index("Two letter")]
PAIRS = PAGE[PAGE.index("AL-1") : PAGE.index("Further")]
#: A pattern that finds any missing word in upper-case text.
A_MISSING_WORD = rf"\b({'|'.join(MISSING)})\b"
