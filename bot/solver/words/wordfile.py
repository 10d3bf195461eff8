"""A file's words, within limits, and a report of what was left out."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_letters

import numpy as np

from bot.solver.errors import InputError, quoted
from bot.solver.words.letters import fold
from bot.solver.words.textfile import check_size, decode
from bot.solver.words.wordlayout import QUOTES, WORD_HEADER, entries

MOST_WORDS = 2_000_000
LONGEST_WORD = 45

#: Bytes handled in one call, during which no other thread can run.
_PIECE = 2**19
_LONG_LINE = 1000
_ENTRIES_BETWEEN_PAUSES = 100


@dataclass(frozen=True)
class Skipped:
    """How many entries were left out for one reason, and the first of them."""

    reason: str
    count: int
    example: str = ""

    def __str__(self) -> str:
        return f"{self.reason}: {self.count:,}" + (f" ({self.example})" if self.example else "")


def read_words(
    data: bytes, pause: Callable[[], None] | None = None
) -> tuple[bytes | bytearray, tuple[Skipped, ...]]:
    """The file's words as ASCII, one a line, and what was skipped."""
    check_size(data)
    if _is_plain(data):
        _check_count(data)
        return data, ()
    text = decode(data)
    _check_count(text.encode(errors="replace") if 0 in data[:100] else data)  # UTF-16 has zeros
    counts: Counter[str] = Counter()
    examples: dict[str, str] = {}
    words = bytearray()
    for number, (offset, entry, reason) in enumerate(entries(text), 1):
        if pause and number % _ENTRIES_BETWEEN_PAUSES == 0:
            pause()
        word = fold(entry.strip(QUOTES))
        if reason := reason or _fault(word):
            counts[reason] += 1
            if reason not in examples:
                examples[reason] = f"line {_line_number(text, offset)}: {quoted(entry)}"
        else:
            words += word.encode() + b"\n"
    _check_count(words)
    return words, tuple(Skipped(why, counts[why], examples[why]) for why in counts)


def _is_plain(data: bytes) -> bool:
    """Whether the file is one bare word a line already, so that no line needs looking at."""
    pieces = (data[start : start + _PIECE] for start in range(0, len(data), _PIECE))
    if any(piece.translate(None, ascii_letters.encode() + b"\r\n") for piece in pieces):
        return False
    first = data[:100].split()[:1]
    if first and WORD_HEADER.fullmatch(first[0].decode()):
        return False
    # Any run longer than a word covers a whole block, so only such a block calls for a search.
    block = (LONGEST_WORD + 2) // 2
    if not re.search(b"[A-Za-z]{%d}" % block, data[-2 * block :]):
        is_break = np.frombuffer(data, np.uint8, len(data) // block * block) < ord("A")
        unbroken = np.flatnonzero(is_break.view(f"S{block}") == b"") * block
        around = (
            data[max(0, at - LONGEST_WORD) : at + 2 * LONGEST_WORD] for at in unbroken.tolist()
        )
        return all(len(run) <= LONGEST_WORD for part in around for run in part.split())
    return False


def _check_count(data: bytes | bytearray) -> None:
    """Refuse too many words before parsing: count the lines that have any, or long lines' items."""
    if len(data) > 2 * MOST_WORDS:
        chars = np.frombuffer(data, np.uint8)
        ends = (chars == ord("\n")) | (chars == ord("\r"))
        if len(data) > _LONG_LINE * np.count_nonzero(ends):
            ends = chars < ord("A")
        if np.count_nonzero(ends[:-1] > ends[1:]) > MOST_WORDS:
            raise InputError(f"That list has over {MOST_WORDS:,} words, which is the limit.")


def _fault(word: str) -> str:
    if not (word.isascii() and word.isalpha()):
        return "not one word of the letters A to Z"
    return f"longer than {LONGEST_WORD} letters" if len(word) > LONGEST_WORD else ""


def _line_number(text: str, offset: int) -> int:
    return 1 + max(text.count("\n", 0, offset), text.count("\r", 0, offset))
