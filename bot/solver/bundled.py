"""Where the bundled data is, and its short hand-editable lists."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "data"


@cache
def word_set(name: str) -> frozenset[str]:
    """The words of one file in data/lists, in upper case."""
    lines = (DATA / "lists" / f"{name}.txt").read_text(encoding="utf-8").upper().splitlines()
    return frozenset(word for line in lines for word in line.partition("#")[0].split())


def blocked_words() -> frozenset[str]:
    """Slurs and their inflections."""
    return word_set("blocked")
