"""Look a word up in the bundled dictionary."""

import json
import zipfile
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from bot.solver.bundled import DATA, blocked_words


class Sense(NamedTuple):
    """One meaning, with its part of speech."""

    part: str
    text: str


class DictionaryEntry(NamedTuple):
    """What the archive holds for a word. `bases` has the parts of speech that it is a form of."""

    clue: Sense | None
    senses: list[Sense]
    bases: dict[str, list[str]]


@dataclass(frozen=True)
class Definition:
    """A word's written clue, and senses by headword: its own, then those of its base words."""

    clue: Sense | None
    senses: dict[str, list[Sense]]

    def beyond_clue(self, senses: list[Sense]) -> list[Sense]:
        """Senses without the one that the clue gives, or borrows from a base word."""
        given = self.clue.text if self.clue else ""
        return [sense for sense in senses if not given.startswith(sense.text)]


def define(word: str) -> Definition:
    """All that the dictionary says of an upper-case word, which for a blocked one is nothing."""
    if word in blocked_words():
        return Definition(None, {})
    clue, own, bases = _record(word)
    senses = {word: own} if own else {}
    for base, parts in bases.items():
        senses[base] = [sense for sense in _record(base).senses if sense.part in parts]
    return Definition(clue, senses)


def wiktionary_url(word: str) -> str:
    """Where to read about a word that has no definition here."""
    return f"https://en.wiktionary.org/wiki/{word.lower()}#English"


def member_name(word: str) -> str:
    """The member of the archive that holds a word."""
    return f"{word[:2].lower()}.json"


def _record(word: str) -> DictionaryEntry:
    clue, senses, bases = _member(member_name(word)).get(word, (None, [], {}))
    return DictionaryEntry(clue and Sense(*clue), [Sense(*sense) for sense in senses], bases)


@cache
def _archive() -> zipfile.ZipFile:
    return zipfile.ZipFile(DATA / "definitions.zip")


@lru_cache(maxsize=8)
def _member(name: str) -> dict[str, Any]:
    try:
        return dict(json.loads(_archive().read(name)))
    except KeyError:
        return {}
