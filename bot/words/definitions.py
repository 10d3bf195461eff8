"""Look a word up in the bundled dictionary, following inflections to their base."""

import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from bot.solver.bundled import DATA, blocked_words

# An ending, what replaces it in the base word, and the parts of speech that the base may be.
_INFLECTIONS = (
    ("S", "", "noun verb"),
    ("ES", "", "noun verb"),
    ("IES", "Y", "noun verb"),
    ("MEN", "MAN", "noun"),
    ("ED", "", "verb"),
    ("ING", "", "verb"),
    ("ER", "", "adjective"),
    ("EST", "", "adjective"),
)
_ANY = "noun verb adjective adverb"
_DERIVATIONS = (
    *((ending, "", "adjective") for ending in ("LY", "NESS", "ITY", "ALLY")),
    ("LY", "LE", "adjective"),
    ("ILITY", "LE", "adjective"),
    *((ending, "", "verb") for ending in ("ER", "OR", "ABLE", "MENT", "ION", "ATION", "IVE")),
    *((ending, "", _ANY) for ending in ("ED", "ING", "LESS", "FUL", "LIKE", "ISH", "ISM", "IST")),
)
_PREFIXES = (
    "UN",
    "NON",
    "RE",
    "PRE",
    "OVER",
    "UNDER",
    "OUT",
    "MIS",
    "ANTI",
    "SUB",
    "SEMI",
    "MULTI",
)
_SHORTEST_ROOT = 4


class Record(NamedTuple):
    """What the archive holds for a word: (part, definition) and (part, base word) pairs."""

    senses: list[tuple[str, str]]
    bases: list[tuple[str, str]]


@dataclass(frozen=True)
class Entry:
    """A headword's senses as (part of speech, definition).

    If `related`, the word asked for is built from the headword and means something else.
    """

    headword: str
    senses: tuple[tuple[str, str], ...]
    related: bool = False


def shelf_name(word: str) -> str:
    """The archive member that holds a word."""
    return f"{word[:2].lower()}.json"


def define(word: str) -> list[Entry]:
    """The word's own entry and those that it is a form of; failing those, one it is built from."""
    if word in blocked_words():
        return []
    entries = _entries(word)
    if entries:
        return entries
    for form in (word, *(base for base, _ in _stripped(word, _INFLECTIONS))):
        roots = [*_stripped(form, _DERIVATIONS)]
        roots += [
            (form.removeprefix(prefix), _ANY) for prefix in _PREFIXES if form.startswith(prefix)
        ]
        for root, parts in roots:
            for entry in _entries(root) if len(root) >= _SHORTEST_ROOT else []:
                if senses := tuple(sense for sense in entry.senses if sense[0] in parts.split()):
                    return [Entry(entry.headword, senses, related=True)]
    return []


def _entries(word: str) -> list[Entry]:
    record = _record(word)
    entries = [Entry(word, tuple(record.senses))] if record.senses else []
    irregular = [(base, part) for part, base in record.bases]
    # Rules overreach: CORNER is not more CORN, and SEED is not the past of SEE.
    doubtful = entries and (word.endswith(("ER", "EST", "EED")) or record.senses[0][0] == "pronoun")
    regular = [] if doubtful else list(_stripped(word, _INFLECTIONS))
    # LEAVES is a form of both LEAF and LEAVE, but HOPED is not one of HOP.
    most = 2 if word.endswith("S") else 1
    bases: dict[str, Entry] = {}
    for base, parts in irregular + regular:
        senses = tuple(sense for sense in _record(base).senses if sense[0] in parts.split())
        if senses and len(bases) < most:
            bases.setdefault(base, Entry(base, senses))
    return [*entries, *bases.values()]


def _stripped(word: str, rules: tuple[tuple[str, str, str], ...]) -> Iterator[tuple[str, str]]:
    """The base words that the rules allow, undoing a dropped E, a doubled letter or Y to I."""
    for ending, replacement, parts in rules:
        stem = word.removesuffix(ending)
        if stem == word or len(stem) < 2 or (word.endswith("SS") and ending == "S"):
            continue
        if ending == "ES" and not stem.endswith(("S", "X", "Z", "CH", "SH", "O")):
            continue
        if not replacement and ending[0] in "AEIO":
            if ending != "ES" and re.search("[AEIOUY]", stem + "E" * (ending == "ED")):
                yield stem + "E", parts
            if stem[-1] == stem[-2] and not _record(stem).senses:
                yield stem[:-1], parts
        if not replacement and stem.endswith("I"):
            yield stem[:-1] + "Y", parts
        yield stem + replacement, parts


def _record(word: str) -> Record:
    senses, bases = _shelf(shelf_name(word)).get(word, ([], []))
    return Record([(part, gloss) for part, gloss in senses], [(part, base) for part, base in bases])


@cache
def _archive() -> zipfile.ZipFile:
    return zipfile.ZipFile(DATA / "definitions.zip")


@lru_cache(maxsize=8)
def _shelf(name: str) -> dict[str, tuple[list[list[str]], list[list[str]]]]:
    try:
        return dict(json.loads(_archive().read(name)))
    except KeyError:
        return {}
