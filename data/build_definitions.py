"""Rebuild definitions.zip: `python -m data.build_definitions`.

A word's senses come from words/clues.tsv, then WordNet, then words/definitions/. Only the first of
these is written to hide its word, so only it gives clues. A form of a word, such as a plural,
stores its base in place of senses. Regular forms in the standard list or among the tile games'
labels are found by rule. Any other form needs a line `word = base`.

The archive has one JSON member for each first two letters, so that a look-up reads little.
"""

import json
import math
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from bot.solver import Lexicon
from bot.solver.bundled import DATA, blocked_words
from bot.words.definitions import DictionaryEntry, Sense, member_name, senses_for_forms
from bot.words.labels import words_of_any_game
from data import wordnet
from data.inflections import form_name, possible_bases

CLUES = DATA / "words" / "clues.tsv"
DEFINITIONS = DATA / "words" / "definitions"
IS_A_FORM = "="
_FILLER_STEMS = {"espe", "from", "havi", "some", "that", "used", "usua", "whic", "with"}
Senses = Mapping[str, list[Sense]]


class WrittenWords(NamedTuple):
    """What files of written lines say: the senses of some words, and the base of others."""

    senses: dict[str, list[Sense]]
    bases: dict[str, str]


def read_written(paths: Iterable[Path]) -> WrittenWords:
    """Read lines of a word, a part of speech and a sense, or of a word, `=` and its base."""
    written = WrittenWords({}, {})
    for path in paths:
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("#"):
                continue
            word, part, text = line.split("\t")
            if part == IS_A_FORM:
                written.bases[word.upper()] = text.upper()
            else:
                written.senses.setdefault(word.upper(), []).append(Sense(part, text))
    return written


def shared_clue(word: str, base: str, clues: Senses) -> Sense | None:
    """Return the first clue of a base that a word can be a form of, saying which form it is."""
    for part, text in senses_for_forms(base, clues.get(base, [])):
        if form := form_name(word, part):
            return Sense(part, f"{text} ({form})")
    return None


def regular_bases(word: str, senses: Senses, known: Container[str]) -> list[tuple[str, str]]:
    """Return what a word with no written line may be a form of, going by its ending."""
    own = senses.get(word)
    # Rules overreach: CORNER is not more CORN, SEED is not the past of SEE, and HIS is not HI's.
    if own and (word.endswith(("ER", "EST", "EED")) or own[0].part == "pronoun"):
        return []
    bases = list(possible_bases(word, known))
    if re.search("[^S]SES$", word) and word[:-1] in senses:  # NOSES is NOSE's, and not NOS's
        return [(base, part) for base, part in bases if base == word[:-1]]
    if word.endswith("S"):  # The commoner base leads: PATTIES is PATTY's before PATTIE's.
        bases.sort(key=lambda base: Lexicon.standard().size(base[0]) or math.inf)
    return bases


def _defined(word: str, bases: list[tuple[str, str]], senses: Senses) -> dict[str, list[str]]:
    """Keep the bases that have a sense of the right kind. Only LEAVES and its like keep two."""
    kept: dict[str, list[str]] = {}
    for base, part in dict.fromkeys(bases):
        has_room = base in kept or len(kept) < (2 if word.endswith("S") else 1)
        shared = senses_for_forms(base, senses.get(base, []))
        if has_room and any(sense.part == part for sense in shared):
            kept.setdefault(base, []).append(part)
    return kept


def _stated_base(word: str, base: str, senses: Senses) -> dict[str, list[str]]:
    """Resolve a definition line `word = base`. A form with no regular ending is a plural."""
    parts = [part for part in ("noun", "verb", "adjective") if form_name(word, part)] or ["noun"]
    if bases := _defined(word, [(base, part) for part in parts], senses):
        return bases
    raise ValueError(f"words/definitions: {base} has no {' or '.join(parts)} sense for {word}")


def merged_senses(clues: list[Sense], found: list[Sense], defined: list[Sense]) -> list[Sense]:
    """Join one word's clues, WordNet senses and written definitions, giving each meaning once.

    A clue nearly always restates a WordNet sense of its part of speech, so it replaces the one that
    shares the most wording with it. Where none shares any, that is the first and commonest. A
    conjugated clue replaces none: FELL as "Took a tumble" is another verb than the one for trees.
    """
    others = list(found)
    restating = [clue for clue in clues if not clue.is_conjugated]
    for clue in restating:
        shared = {
            sense: len(_stems(sense.text) & _stems(clue.text))
            for sense in others
            if sense.part == clue.part
        }
        if shared:
            others.remove(max(shared, key=shared.__getitem__))
    clued_parts = {clue.part for clue in restating}
    return clues + others + [sense for sense in defined if sense.part not in clued_parts]


def _stems(text: str) -> set[str]:
    """Return the first four letters of each longer word in a text, so that forms of it match."""
    return {word[:4] for word in re.findall("[a-z]{4,}", text.lower())} - _FILLER_STEMS


def records(folder: Path = wordnet.WORDNET) -> dict[str, DictionaryEntry]:
    """Return the entry of every word that has a sense of its own, or is a form of one that has."""
    clues, defined = read_written([CLUES]), read_written(sorted(DEFINITIONS.glob("*.tsv")))
    written = {*clues.senses, *clues.bases, *defined.senses, *defined.bases}
    found = wordnet.senses(folder, written)
    irregular = wordnet.irregular_forms(folder)
    senses = {
        word: merged_senses(
            clues.senses.get(word, []), found.get(word, []), defined.senses.get(word, [])
        )
        for word in {*clues.senses, *found, *defined.senses} - blocked_words()
    }
    known = {*senses, *written, *Lexicon.standard(), *words_of_any_game()} - blocked_words()
    result = {}
    for word in sorted(known):
        clue = clues.senses[word][0] if word in clues.senses else None
        if word in clues.bases:
            if not (clue := shared_clue(word, clues.bases[word], clues.senses)):
                raise ValueError(f"clues.tsv: {clues.bases[word]} has no clue that fits {word}")
            bases = {clues.bases[word]: [clue.part]}
        elif word in defined.bases:
            bases = _stated_base(word, defined.bases[word], senses)
        elif word in written:
            bases = _defined(word, irregular.get(word, []), senses)
        else:
            candidates = irregular.get(word, []) + regular_bases(word, senses, known)
            bases = _defined(word, candidates, senses)
            # NEWS and THANKS have senses of their own, which their base's clue would misstate.
            if bases and word not in senses:
                clue = shared_clue(word, next(iter(bases)), clues.senses)
        if len(word) > 1 and (word in senses or bases):
            result[word] = DictionaryEntry(clue, senses.get(word, []), bases)
    return result


def write(target: Path) -> None:
    """Write the archive, the same on every run."""
    members: dict[str, dict[str, DictionaryEntry]] = defaultdict(dict)
    for word, record in records().items():
        members[member_name(word)][word] = record
    with zipfile.ZipFile(target, "w") as archive:
        for name, member in members.items():
            text = json.dumps(member, separators=(",", ":"))
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, compresslevel=9)


if __name__ == "__main__":
    if not wordnet.WORDNET.is_dir():
        sys.exit(f"{wordnet.WORDNET} is missing. Install Debian's wordnet-base package.")
    write(DATA / "definitions.zip")
