"""Rebuild definitions.zip from words/clues.tsv and WordNet: `python -m data.build_definitions`.

The archive has one JSON member for each first two letters, so that a look-up reads little.
"""

import json
import sys
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from bot.solver import Lexicon
from bot.solver.bundled import DATA, blocked_words
from bot.words.definitions import DictionaryEntry, Sense, member_name
from data import wordnet
from data.inflections import form_name, possible_bases

SHARES_A_CLUE = "="
Senses = Mapping[str, list[Sense]]


def read_clues() -> tuple[dict[str, list[Sense]], dict[str, str]]:
    """The written senses of each word, clue first, and the base of each word that shares one."""
    written: dict[str, list[Sense]] = defaultdict(list)
    shared = {}
    for line in (DATA / "words" / "clues.tsv").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            word, part, text = line.split("\t")
            if part == SHARES_A_CLUE:
                shared[word.upper()] = text.upper()
            else:
                written[word.upper()].append(Sense(part, text))
    return dict(written), shared


def shared_clue(word: str, base: str, written: Senses) -> Sense | None:
    """The first written sense of a base that a word can be a form of, saying which form."""
    for part, text in written.get(base, []):
        if form := form_name(word, part):
            return Sense(part, f"{text} ({form})")
    return None


def regular_bases(word: str, senses: Senses) -> list[tuple[str, str]]:
    """What an unlabelled word is a form of, by its ending."""
    own = senses.get(word)
    # Rules overreach: CORNER is not more CORN, SEED is not the past of SEE, and HIS is not HI's.
    if own and (word.endswith(("ER", "EST", "EED")) or own[0].part == "pronoun"):
        return []
    return list(possible_bases(word))


def _defined(word: str, bases: list[tuple[str, str]], senses: Senses) -> dict[str, list[str]]:
    """The bases that have a sense of the right kind. Only LEAVES and its like have two."""
    kept: dict[str, list[str]] = {}
    for base, part in dict.fromkeys(bases):
        has_room = base in kept or len(kept) < (2 if word.endswith("S") else 1)
        if has_room and any(sense.part == part for sense in senses.get(base, [])):
            kept.setdefault(base, []).append(part)
    return kept


def records(folder: Path = wordnet.WORDNET) -> dict[str, DictionaryEntry]:
    """Every word that has a sense of its own, or is a form of one that has."""
    written, shared = read_clues()
    found = wordnet.senses(folder, written.keys() | shared)
    irregular = wordnet.irregular_forms(folder)
    senses = {
        word: written.get(word, []) + found.get(word, [])
        for word in (written.keys() | found.keys()) - blocked_words()
    }
    result = {}
    for word in sorted({*senses, *shared, *Lexicon.standard()} - blocked_words()):
        clue: Sense | None
        if word in shared:
            if not (clue := shared_clue(word, shared[word], written)):
                raise ValueError(f"clues.tsv: {shared[word]} has no clue that fits {word}")
            bases = {shared[word]: [clue.part]}
        elif word in written:
            clue, bases = written[word][0], _defined(word, irregular.get(word, []), senses)
        else:
            bases = _defined(word, irregular.get(word, []) + regular_bases(word, senses), senses)
            # NEWS and THANKS have senses of their own, which their base's clue would misstate.
            clue = (
                shared_clue(word, next(iter(bases)), written)
                if bases and word not in senses
                else None
            )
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
