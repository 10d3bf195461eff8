"""The path of the bundled data, and the short word lists in it that are edited by hand."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "data"


@cache
def word_set(name: str) -> frozenset[str]:
    """Return the words of data/lists/NAME.txt in upper case, without its `#` comments."""
    lines = (DATA / "lists" / f"{name}.txt").read_text(encoding="utf-8").upper().splitlines()
    return frozenset(word for line in lines for word in line.partition("#")[0].split())


def blocked_words() -> frozenset[str]:
    """Return the bundled list of slurs and their inflections."""
    return word_set("blocked")
