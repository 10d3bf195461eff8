"""English's regular endings: which word a form comes from, and what the form is called."""

import re
from collections.abc import Container, Iterator
from itertools import product

_FORM_NAMES = {
    ("S", "noun"): "plural",
    ("MEN", "noun"): "plural",
    ("S", "verb"): "-s form",
    ("ED", "verb"): "past tense",
    ("ING", "verb"): "-ing form",
    ("ER", "adjective"): "comparative",
    ("EST", "adjective"): "superlative",
}
#: One syllable that ends in one vowel and one consonant, which doubles before an ending: HOP.
_MUST_DOUBLE = re.compile("(S?QU|Y|[^AEIOUY]*)[AEIOU][^AEIOUCHSWXY]")


def form_name(word: str, part: str) -> str | None:
    """Return what a word is called as a form of a base of this part of speech, if it can be one."""
    names = (
        name for (end, kind), name in _FORM_NAMES.items() if kind == part and word.endswith(end)
    )
    return next(names, None)


def possible_bases(word: str, known: Container[str]) -> Iterator[tuple[str, str]]:
    """Yield each base that a word's ending allows, with its part of speech, likeliest first.

    A word in -ER is a comparative only if its superlative is `known`: a FOREIGNER is not more
    FOREIGN.
    """
    for ending in dict.fromkeys(ending for ending, _ in _FORM_NAMES):
        stem = word.removesuffix(ending)
        if stem == word or len(stem) < 2 or (ending == "ER" and stem + "EST" not in known):
            continue
        if ending == "S":
            bases = _bases_before_s(stem, known)
        elif ending == "MEN":
            bases = [stem + "MAN"]
        else:
            bases = _bases_before_vowel(stem, ending)
        yield from product(bases, [part for end, part in _FORM_NAMES if end == ending])


def _bases_before_s(stem: str, known: Container[str]) -> list[str]:
    """Return the words that are spelled as `stem` before a final S: BOXE gives BOXE and BOX."""
    bases = [] if stem.endswith("S") else [stem]
    if re.search(".([SXZO]|[CS]H)E$", stem):
        bases.append(stem[:-1])
    if re.search("..IE$", stem):
        bases.append(stem[:-2] + "Y")
    if stem.endswith(("SSE", "ZZE")) and stem[:-1] not in known:  # QUIZZES, but not LOSSES
        bases.append(stem[:-2])
    return bases


def _bases_before_vowel(stem: str, ending: str) -> list[str]:
    """Return the words that are spelled as `stem` before -ED, -ING, -ER or -EST."""
    bases = []
    if ending == "ED" or re.search("[AEIOUY]", stem):  # THING is no form of THE
        bases.append(stem + "E")
    if stem.endswith("I") and ending != "ING":
        bases.append(stem[:-1] + "Y")
    if not _MUST_DOUBLE.fullmatch(stem):
        bases.append(stem)
    if stem[-1] == stem[-2] or stem.endswith("ICK"):
        bases.append(stem[:-1])
    return bases
