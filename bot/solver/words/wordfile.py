"""Read the words of a word file, within limits, and report what was left out."""

import re
from collections import Counter
from dataclasses import dataclass
from string import ascii_letters

from bot.solver.errors import InputError, quoted
from bot.solver.words.letters import fold
from bot.solver.words.textfile import check_size, decode, line_number
from bot.solver.words.wordlayout import TITLE, WORD_HEADER, ListEntry, check_count, entries

LONGEST_WORD = 45

# This table turns each letter into a, each line end into a space, and any other byte into ?.
_OUTLINE = bytes(
    ord("a" if char in ascii_letters else " " if char in "\r\n" else "?")
    for char in map(chr, range(256))
)
# No English word has only accented letters, an accented capital after a small letter, an Ã, or one
# of these five at its end. Taking the accents off such an entry would invent a word.
_IMPOSSIBLE_ACCENTS = re.compile("^[^A-Za-z]*$|[a-z][À-ÞŠŽŒŸ]|Ã|[ÂÄÅâï]$")


@dataclass(frozen=True)
class Skipped:
    """How many entries were left out for one reason, and the first of them."""

    reason: str
    count: int
    example: str = ""

    def __str__(self) -> str:
        """Write the reason with its count and its example, such as `duplicates: 3`."""
        text = f"{self.reason}: {self.count:,}"
        return f"{text} ({self.example})" if self.example else text


def read_words(data: bytes) -> tuple[bytes | bytearray, tuple[Skipped, ...]]:
    """Return a word file's words as ASCII, one on each line, and a report of what was skipped.

    Raise InputError if the file is too large, is not text, or would mostly be skipped.
    """
    check_size(data)
    if _is_one_word_a_line(data):
        check_count(data.decode())
        return data, ()
    text = decode(data)
    words = bytearray()
    counts: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for entry in entries(text):
        word = fold(entry.word)
        if reason := _reason_to_skip(entry, word):
            counts[reason] += 1
            if reason not in examples:
                examples[reason] = f"line {line_number(text, entry.offset)}: {quoted(entry.text)}"
        else:
            words += word.encode() + b"\n"
    skipped = tuple(Skipped(why, counts[why], examples[why]) for why in counts)
    _check_most_are_kept(words.count(b"\n"), skipped)
    return words, skipped


def _is_one_word_a_line(data: bytes) -> bool:
    """Say whether a file has only bare ASCII words, one on each line, and so needs no parsing."""
    outline = data.translate(_OUTLINE)
    if b"?" in outline or b"a" * (LONGEST_WORD + 1) in outline:
        return False
    opening = data[:100].decode().split()
    return not (opening and WORD_HEADER.fullmatch(opening[0]))


def _reason_to_skip(entry: ListEntry, word: str) -> str:
    """Return why an entry is left out of the word list, or an empty text if its word is kept."""
    if entry.is_title:
        return TITLE
    if not (word.isascii() and word.isalpha()) or _IMPOSSIBLE_ACCENTS.search(entry.word):
        return "not one word of the letters A to Z"
    if len(word) > LONGEST_WORD:
        return f"longer than {LONGEST_WORD} letters"
    return ""


def _check_most_are_kept(kept: int, skipped: tuple[Skipped, ...]) -> None:
    """Raise InputError if more of a word list file's entries were skipped than kept.

    A line that was skipped as a heading is counted only if no word was kept.
    """
    faults = [note for note in skipped if note.reason != TITLE or not kept]
    if (lost := sum(note.count for note in faults)) > kept:
        raise InputError(
            f"Most of that file would be skipped: {lost:,} of {lost + kept:,} entries. The first "
            f"is {faults[0].example} ({faults[0].reason}). Put one word on each line, and save it "
            "as UTF-8."
        )
