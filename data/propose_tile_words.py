"""Print candidates for the tile games' labels: `python -m data.propose_tile_words ENABLE 6 8`.

The arguments are the path of ENABLE, and the least and the most letters. This needs Debian's
`scowl` and the `wordfreq` package, neither of which the bot depends on.

A candidate is a word that ENABLE lacks and that has no label yet. Each line gives one, with its
Zipf frequency and what proposed it, and the most frequent come first. Most candidates are valid in
no game, so each must be judged before it goes into words/tiles.
"""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from wordfreq import get_frequency_dict, zipf_frequency

from bot.solver import Lexicon
from bot.solver.bundled import blocked_words
from bot.solver.words.letters import fold
from bot.solver.words.lexicon import EVERYDAY_SIZE
from bot.words.labels import tile_labels, words_of_any_game
from data.build_standard import SCOWL, scowl_sizes
from data.inflections import possible_bases

PREFIXES = {"ANTI", "BIO", "CO", "DE", "ECO", "MINI", "MIS", "NON", "PRE", "RE", "UN", "UP"}
SUFFIXES = {"ABLE", "ISH", "ISM", "IST", "IZE", "LY", "NESS", "UP", "Y"}


def scowl_names() -> set[str]:
    """Return the words that SCOWL writes with a capital, in upper case."""
    paths = [*SCOWL.glob("*-upper.*"), *SCOWL.glob("*-proper-names.*")]
    return {fold(name) for path in paths for name in path.read_text(encoding="utf-8").split()}


def is_compound(word: str, everyday: set[str]) -> bool:
    """Say whether a word is two everyday words, or one with a common prefix or suffix."""
    splits = ((word[:cut], word[cut:]) for cut in range(2, len(word)))
    return any(
        (head in everyday or head in PREFIXES) and (tail in everyday or tail in SUFFIXES)
        for head, tail in splits
    )


def proposals(known: set[str]) -> Mapping[str, str]:
    """Map each proposed word to what proposes it: SCOWL, its parts, or its use alone.

    Names are left out of those that only `wordfreq` has, since it keeps no capitals.
    """
    in_use = {word.upper() for word in get_frequency_dict("en") if word.isascii()}
    found = dict.fromkeys(filter(str.isalpha, in_use - scowl_names()), "wordfreq")
    sizes = scowl_sizes(SCOWL)
    everyday = {word for word, size in sizes.items() if size <= EVERYDAY_SIZE and len(word) > 2}
    for word in found:
        if any(base in known for base, _ in possible_bases(word, known)):
            found[word] = "form"
        elif is_compound(word, everyday):
            found[word] = "compound"
    found |= {f"{word}S": "form" for word in words_of_any_game() if not word.endswith("S")}
    found |= {word: f"scowl-{size}" for word, size in sizes.items()}
    return found


def candidate_lines(enable: Lexicon, least: int, most: int) -> Iterator[str]:
    """Yield a line for each candidate with so many letters, the most frequent first."""
    known = set(enable) | words_of_any_game()
    settled = known | tile_labels("wwf").keys() | blocked_words()
    proposed = proposals(known)
    frequencies = {
        word: zipf_frequency(word, "en")
        for word in proposed
        if least <= len(word) <= most and word not in settled
    }
    for word in sorted(frequencies, key=lambda word: (-frequencies[word], word)):
        yield f"{word.lower()} {frequencies[word]:.2f} {proposed[word]}"


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    lines = candidate_lines(Lexicon.from_file(Path(sys.argv[1])), *map(int, sys.argv[2:]))
    print("\n".join(lines))
