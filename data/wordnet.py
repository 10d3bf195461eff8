"""Read senses and irregular forms from Debian's `wordnet-base` package."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from bot.solver import Lexicon
from bot.solver.bundled import blocked_words, word_set
from bot.words.definitions import Sense

WORDNET = Path("/usr/share/wordnet")
PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
PART_NUMBERS = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}
SENSES_PER_PART = 3
PEOPLE = "18"  # WordNet's file of nouns for people
# Pointers to the usage domains "ethnic slur" and "disparagement".
SLUR_POINTER = re.compile(r";u (06718862|06717170) n ([0-9a-f]{2})")
SLUR_GLOSS = re.compile(
    r"\bslur\)|(offensive|derogatory|disparaging|pejorative|insulting|contemptuous)"
    r"( and \w+)? (terms?|names?|slang|words?|reference|epithet)\b"
    r"|\((\w+[ ;,]+)*(offensive|derogatory|disparaging|pejorative)\b"
    r"|(considered|regarded as|sometimes|often|usually) (used )?(offensive|derogator|disparaging)"
    r"|obscene terms?|slang term for a woman"
    r"|different from the white race"
    r"|subnormal intelligence|effeminate (man|boy)|mentally irregular|arousing homosexual",
    re.IGNORECASE,
)


class Synset(NamedTuple):
    """One meaning, and the words that have it."""

    lemmas: list[str]
    gloss: str


def data_lines(path: Path) -> Iterator[str]:
    """A WordNet file's lines, without its licence header."""
    return (line for line in path.read_text(encoding="utf-8").splitlines() if line[:1] != " ")


def synsets(path: Path) -> dict[str, Synset]:
    """The meanings that may be shown, by offset. Slurs and named individuals are left out."""
    kept = {}
    for line in data_lines(path):
        head, _, rest = line.partition(" | ")
        fields = head.split()
        lemmas = [re.sub(r"\(.*", "", word) for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
        gloss = re.split(r'[;:,]?\s*"', rest)[0].strip(" ;").replace("`", "'")
        # A pointer's source is one lemma, counted from 1, or 0 for all of them.
        tagged = {int(source, 16) for _, source in SLUR_POINTER.findall(head)}
        mentions_slur = blocked_words().intersection(re.findall("[A-Z]+", gloss.upper()))
        names_by_slur = fields[1] == PEOPLE and blocked_words().intersection(map(str.upper, lemmas))
        if gloss and not (
            0 in tagged or mentions_slur or SLUR_GLOSS.search(rest) or " @i " in head
        ):
            slurs = word_set("slur-senses") if fields[1] == PEOPLE else frozenset()
            usable = [
                w for n, w in enumerate(lemmas, 1) if n not in tagged and w.upper() not in slurs
            ]
            kept[fields[0]] = Synset([] if names_by_slur else usable, gloss)
    return kept


def senses(folder: Path, written: Collection[str]) -> dict[str, list[Sense]]:
    """Each word's senses, commonest part of speech first.

    A word that has none, and no `written` one either, takes those of Bible or air_bag.
    """
    exact: dict[str, list[Sense]] = defaultdict(list)
    loose: dict[str, list[Sense]] = defaultdict(list)
    for suffix, part in PARTS.items():
        meanings = synsets(folder / f"data.{suffix}")
        for lemma, _, count, *rest in map(str.split, data_lines(folder / f"index.{suffix}")):
            listed = [meanings[offset] for offset in rest[-int(count) :] if offset in meanings]
            own = [s.gloss for s in listed if lemma in s.lemmas and lemma.isalpha()]
            near = [s.gloss for s in listed if {lemma, lemma.capitalize()} & set(s.lemmas)]
            word = re.sub("[-_]", "", lemma).upper()
            exact[word] += [Sense(part, gloss) for gloss in own[:SENSES_PER_PART]]
            if word not in written and word in Lexicon.standard():
                loose[word] += [Sense(part, gloss) for gloss in near[:SENSES_PER_PART]]

    uses: Counter[tuple[str, str]] = Counter()
    for key, _, count in map(str.split, data_lines(folder / "cntlist.rev")):
        lemma, _, sense = key.partition("%")
        uses[lemma.upper(), PART_NUMBERS[sense[0]]] += int(count)
    return {
        word: sorted(found, key=lambda sense: -uses[word, sense.part])
        for word in exact
        if (found := exact[word] or loose[word]) and word.isalpha()
    }


def irregular_forms(folder: Path) -> dict[str, list[tuple[str, str]]]:
    """Forms such as MICE and WENT, each with its base words and their parts of speech."""
    bases: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for suffix, part in PARTS.items():
        for form, *stems in map(str.split, data_lines(folder / f"{suffix}.exc")):
            if form not in stems:  # WordNet lists FEED under both FEED and FEE
                bases[form.upper()] += [(stem.upper(), part) for stem in stems]
    return dict(bases)
