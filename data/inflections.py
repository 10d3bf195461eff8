"""English's regular endings: which word a form comes from, and what the form is called."""

import re
from collections.abc import Iterator

#: An ending, what replaces it in the base word, and the part of speech that the base must be.
_ENDINGS = (
    *(
        (ending, base, part)
        for ending, base in (("S", ""), ("ES", ""), ("IES", "Y"))
        for part in ("noun", "verb")
    ),
    ("MEN", "MAN", "noun"),
    ("ED", "", "verb"),
    ("ING", "", "verb"),
    ("ER", "", "adjective"),
    ("EST", "", "adjective"),
)
_FORM_NAMES = {
    ("S", "noun"): "plural",
    ("MEN", "noun"): "plural",
    ("S", "verb"): "-s form",
    ("ED", "verb"): "past tense",
    ("ING", "verb"): "-ing form",
    ("ER", "adjective"): "comparative",
    ("EST", "adjective"): "superlative",
}


def form_name(word: str, part: str) -> str | None:
    """What a word is, as a form of a base of this part of speech. None if it can't be one."""
    names = (
        name for (end, kind), name in _FORM_NAMES.items() if kind == part and word.endswith(end)
    )
    return next(names, None)


def possible_bases(word: str) -> Iterator[tuple[str, str]]:
    """Base words with their parts of speech, likeliest first: HOPED is HOPE's before HOP's."""
    for ending, replacement, part in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem == word or len(stem) < 2 or (word.endswith("SS") and ending == "S"):
            continue
        if ending == "ES" and not stem.endswith(("S", "X", "Z", "CH", "SH", "O")):
            continue
        starts_with_vowel = not replacement and ending[0] in "EI"
        if (
            starts_with_vowel
            and ending != "ES"
            and re.search("[AEIOUY]", stem + "E" * (ending == "ED"))
        ):
            yield stem + "E", part
        if starts_with_vowel and stem.endswith("I"):
            yield stem[:-1] + "Y", part
        yield stem + replacement, part
        if starts_with_vowel and stem[-1] == stem[-2]:
            yield stem[:-1], part
