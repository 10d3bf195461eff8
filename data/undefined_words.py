"""List the tile words that have no definition: `python -m data.undefined_words`.

It reads the dictionary's sources, so it needs no rebuild first. Each line is a word to define,
followed by the undefined words that look like its forms. A word in brackets has a definition
already: it lacks the part of speech that its forms need, or they need a line `form = base`.
"""

import argparse
from collections.abc import Container, Iterable

from bot.config import load_settings
from bot.words.labels import LISTED_GAMES
from bot.words.library import Library
from data.build_definitions import records
from data.inflections import possible_bases


def by_base(words: Iterable[str], known: Container[str]) -> dict[str, list[str]]:
    """Group words under their likeliest `known` base. A word with none heads its own group."""
    groups: dict[str, list[str]] = {}
    for word in words:
        base = next((base for base, _ in possible_bases(word, known) if base in known), word)
        forms = groups.setdefault(base, [])
        if base != word:
            forms.append(word)
    return groups


def main() -> None:
    """Print the undefined tile words, shortest first."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--longest", type=int, default=7, help="the most letters in a word")
    longest = parser.parse_args().longest
    library = Library(load_settings().list_sources)
    tile_words = {word for game in LISTED_GAMES for word in library.tiles(game)}
    defined = records()
    undefined = sorted(word for word in tile_words - defined.keys() if len(word) <= longest)
    groups = by_base(undefined, tile_words)
    for base in sorted(groups, key=lambda word: (len(word), word)):
        heading = f"[{base}]" if base in defined else base
        print(" ".join([heading, *groups[base]]).lower())


if __name__ == "__main__":
    main()
