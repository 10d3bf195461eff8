"""Rebuild standard.txt.gz from Debian's `scowl` package: `python -m data.build_standard`."""

import fnmatch
import gzip
import re
import sys
from pathlib import Path

from bot.solver.bundled import DATA, blocked_words, word_set
from bot.solver.words.letters import fold
from bot.solver.words.lexicon import BONUS_SIZE, LONGEST_WORD, VULGAR_SIZE

SCOWL = Path("/usr/share/dict/scowl")
AMERICAN = {"english", "american"}
LARGEST_SIZE = 80
EVERYDAY_SIZE = 50
ROMAN_NUMERAL = re.compile("M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
NOT_NUMERALS = {"MIX", "DIV"}
# SCOWL files these abbreviations and halves of Latin phrases among its words.
NOT_WORDS = {"CSC", "CSCH", "DKL", "HHD", "PST", "PSTS", "SSH", "HOC", "QUO", "NON", "MES", "MOI"}


def is_word(word: str) -> bool:
    """Whether a SCOWL entry belongs. Plurals of letters fail here, being short or possessive."""
    if not re.fullmatch(f"[A-Z]{{2,{LONGEST_WORD}}}", word) or word in NOT_WORDS:
        return False
    if len(word) == 2:
        return word in word_set("tile-words")
    return word in NOT_NUMERALS or not ROMAN_NUMERAL.fullmatch(word)


def scowl_sizes(folder: Path) -> dict[str, int]:
    """Each lower-case SCOWL word with its smallest size; other spellings rank as bonus words."""
    sizes: dict[str, int] = {}
    for path in sorted(folder.glob("*-words.*")):
        spelling, listed = path.name.split("-words.")
        size = int(listed) if spelling in AMERICAN else max(int(listed), BONUS_SIZE)
        if size <= LARGEST_SIZE:
            entries = path.read_text(encoding="utf-8").split()
            for word in filter(is_word, (fold(entry) for entry in entries if entry.islower())):
                sizes[word] = min(size, sizes.get(word, size))
    return sizes


def standard_text(folder: Path = SCOWL) -> str:
    """The list as it is bundled: one `WORD size` a line, in alphabetical order."""
    sizes = scowl_sizes(folder)
    for word in word_set("tile-words"):
        sizes.setdefault(word, BONUS_SIZE)
    for word in word_set("everyday"):
        sizes[word] = min(EVERYDAY_SIZE, sizes.get(word, EVERYDAY_SIZE))
    for word in word_set("uncommon") & sizes.keys():
        sizes[word] = max(BONUS_SIZE, sizes[word])
    vulgar = re.compile("|".join(map(fnmatch.translate, word_set("vulgar"))))
    sizes.update(dict.fromkeys(filter(vulgar.match, list(sizes)), VULGAR_SIZE))
    return "".join(f"{word} {sizes[word]}\n" for word in sorted(sizes.keys() - blocked_words()))


if __name__ == "__main__":
    if not SCOWL.is_dir():
        sys.exit(f"{SCOWL} is missing. Install Debian's scowl package.")
    (DATA / "standard.txt.gz").write_bytes(gzip.compress(standard_text().encode(), mtime=0))
