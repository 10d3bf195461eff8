"""Look a word up in the bundled dictionary.

The dictionary is a zip archive with one JSON member for each pair of opening letters, so a look-up
reads only a small part of it.
"""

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

    @property
    def is_conjugated(self) -> bool:
        """Whether this is a written sense of a verb's form, such as SAW's "Caught sight of".

        Written senses have a capital, unlike WordNet's, and a plain verb's starts with "To".
        """
        return self.part == "verb" and self.text[0].isupper() and not self.text.startswith("To ")


class DictionaryEntry(NamedTuple):
    """What the dictionary stores for one word.

    `bases` maps each word that this one is a form of to the parts of speech in which it is.
    """

    clue: Sense | None
    senses: list[Sense]
    bases: dict[str, list[str]]


@dataclass(frozen=True)
class Definition:
    """A word's written clue, and senses by headword: its own, then those of its base words."""

    clue: Sense | None
    senses: dict[str, list[Sense]]

    def further_senses(self) -> dict[str, list[Sense]]:
        """Return a word's senses by headword, less those that its clue already states.

        A headword with no sense left is dropped.
        """
        given = self.clue.text if self.clue else ""
        further = {
            headword: [sense for sense in senses if not given.startswith(sense.text)]
            for headword, senses in self.senses.items()
        }
        return {headword: senses for headword, senses in further.items() if senses}


def define(word: str) -> Definition:
    """Return an upper-case word's clue and senses. An unknown or blocked word has neither."""
    if word in blocked_words():
        return Definition(None, {})
    clue, own, bases = _read_entry(word)
    senses = {word: own} if own else {}
    for base, parts in bases.items():
        shared = senses_for_forms(base, _read_entry(base).senses)
        senses[base] = [sense for sense in shared if sense.part in parts]
    return Definition(clue, senses)


def senses_for_forms(base: str, senses: list[Sense]) -> list[Sense]:
    """Return those of an upper-case word's senses that also apply to its inflected forms.

    A conjugated verb takes no more endings, so SAWED is no form of the past tense of SEE. A word in
    -ING is the exception, since it has a plural.
    """
    return [sense for sense in senses if base.endswith("ING") or not sense.is_conjugated]


def short_meaning(word: str) -> str:
    """Return an upper-case word's first meaning as one line, or an empty text if it has none.

    A form of another word names its base: "A form of CWM: A steep, bowl-shaped mountain hollow".
    """
    for headword, senses in define(word).senses.items():
        text = senses[0].text[0].upper() + senses[0].text[1:]
        return text if headword == word else f"A form of {headword}: {text}"
    return ""


def wiktionary_url(word: str) -> str:
    """Return the address of a word's English entry in Wiktionary."""
    return f"https://en.wiktionary.org/wiki/{word.lower()}#English"


def member_name(word: str) -> str:
    """Return the name of the file, inside the dictionary's archive, that holds a word."""
    return f"{word[:2].lower()}.json"


def _read_entry(word: str) -> DictionaryEntry:
    """Return a word's stored entry in the dictionary, or an empty entry if it has none."""
    clue, senses, bases = _read_member(member_name(word)).get(word, (None, [], {}))
    return DictionaryEntry(clue and Sense(*clue), [Sense(*sense) for sense in senses], bases)


@cache
def _open_archive() -> zipfile.ZipFile:
    """Open the bundled dictionary's zip archive, once for the whole process."""
    return zipfile.ZipFile(DATA / "definitions.zip")


@lru_cache(maxsize=8)
def _read_member(name: str) -> dict[str, Any]:
    """Return the entries, by word, of one file in the dictionary's archive, if it exists."""
    try:
        return dict(json.loads(_open_archive().read(name)))
    except KeyError:
        return {}
