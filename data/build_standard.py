"""Rebuild standard.txt.gz: `python -m data.build_standard`.

Debian's `scowl` package gives each word a size, and words/tiers.txt overrules it word by word.
"""

import gzip
import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from bot.solver.bundled import DATA, blocked_words
from bot.solver.words.letters import fold
from bot.solver.words.lexicon import (
    ANSWER_SIZE,
    BONUS_SIZE,
    EVERYDAY_SIZE,
    LONGEST_WORD,
    UNWELCOME_SIZE,
)
from bot.words.labels import Label, tile_labels

SCOWL = Path("/usr/share/dict/scowl")
AMERICAN = {"english", "american"}
LARGEST_SIZE = 80
#: The sizes that each tier allows. Within a tier, SCOWL's size still says which word is rarer.
TIER_SIZES = {
    "everyday": (10, EVERYDAY_SIZE),
    "fair": (EVERYDAY_SIZE + 5, ANSWER_SIZE),
    "bonus": (BONUS_SIZE, LARGEST_SIZE),
    "unwelcome": (UNWELCOME_SIZE, UNWELCOME_SIZE),
}
NOT_A_WORD = "none"
ROMAN_NUMERAL = re.compile("M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
NOT_NUMERALS = {"MIX", "DIV"}


def read_tiers() -> dict[str, str]:
    """Each labelled word's tier."""
    tiers = {}
    for line in (DATA / "words" / "tiers.txt").read_text(encoding="utf-8").splitlines():
        match line.partition("#")[0].split():
            case []:
                continue
            case [word, tier] if word.isalpha() and tier in (*TIER_SIZES, NOT_A_WORD):
                tiers[word.upper()] = tier
            case _:
                raise ValueError(f"tiers.txt: {line!r} is not a word and its tier")
    return tiers


@cache
def two_letter_words() -> frozenset[str]:
    """Return the two-letter words that Scrabble surely accepts, which replace SCOWL's own."""
    labels = tile_labels("scrabble")
    return frozenset(word for word in labels if len(word) == 2 and labels[word] is Label.SURE)


def is_word(word: str) -> bool:
    """Whether a SCOWL entry belongs. Plurals of letters fail here, being short or possessive."""
    if not re.fullmatch(f"[A-Z]{{2,{LONGEST_WORD}}}", word):
        return False
    if len(word) == 2:
        return word in two_letter_words()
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


def bases_without_s(word: str) -> Iterator[str]:
    """The words whose tier a plural, an -S verb or a superlative could follow."""
    if word.endswith("S") and not word.endswith("SS"):
        yield word[:-1]
    if re.search("(CH|SH|[OSXZ])ES$", word):
        yield word[:-2]
    if word.endswith("IES"):
        yield word[:-3] + "Y"
    if word.endswith("EST"):
        yield word[:-2] + "R"


def followed_tier(word: str, scowl: Mapping[str, int], tiers: Mapping[str, str]) -> str | None:
    """The tier that an unlabelled word takes from its base, if it has a labelled one.

    A word that is commoner than its base is no mere form of it, as CHAOS is none of CHAO. A form
    that SCOWL finds strained, as MUCHES is, stays a bonus word beside its everyday base.
    """
    for base in bases_without_s(word):
        base_size = scowl.get(base, 0)
        if base in tiers and base_size <= scowl[word]:
            is_strained = 0 < base_size <= ANSWER_SIZE < scowl[word]
            return None if is_strained and tiers[base] in ("everyday", "fair") else tiers[base]
    return None


def standard_text(folder: Path = SCOWL) -> str:
    """The list as it is bundled: one `WORD size` a line, in alphabetical order."""
    scowl, tiers = scowl_sizes(folder), read_tiers()
    lines = []
    for word in sorted((scowl.keys() | tiers.keys() | two_letter_words()) - blocked_words()):
        size = scowl.get(word, BONUS_SIZE)
        tier = tiers.get(word) or (word in scowl and followed_tier(word, scowl, tiers))
        if tier == NOT_A_WORD:
            continue
        if tier:
            least, most = TIER_SIZES[tier]
            size = min(max(size, least), most)
        lines.append(f"{word} {size}\n")
    return "".join(lines)


if __name__ == "__main__":
    if not SCOWL.is_dir():
        sys.exit(f"{SCOWL} is missing. Install Debian's scowl package.")
    (DATA / "standard.txt.gz").write_bytes(gzip.compress(standard_text().encode(), mtime=0))
