"""Read a word list in whatever shape a person saved it, and report what was left out."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from string import ascii_letters

import numpy as np

from bot.solver.errors import InputError, quoted
from bot.solver.letters import fold
from bot.solver.textfile import check_size, decode

MOST_WORDS = 2_000_000
LONGEST_WORD = 45

_SAMPLE_LINES = 200
#: Bytes handled in one call, during which no other thread can run.
_PIECE = 2**19
_LONGEST_LINE = 2000
_DELIMITERS = "\t,;|"
_QUOTES = "\"'`“”‘’«» \t\xa0"
_WORD_COLUMN = re.compile(r"(my )?(words?|word ?_?list|terms?|entry|entries|lemma|headword)", re.I)
_BULLET = re.compile(r"(\d+[.):]?|[-*•])\s+")
_FIELD_END = re.compile(r"\s*[\t,;|:=(\[]\s*|\s+[-–—]+\s+|\s+(?=\d[\d.,eE%+-]*$)")
_PROSE = re.compile(r"(?i)\b(a|an|the|of|to|or|in|that|with|for)\b|[.()\[\]]")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
_SUM = re.compile(r"Totals?\W+\d")
_ITEM = re.compile(r"[^\t,;|\[\]]+")

Line = tuple[int, str]
Picker = Callable[[str], Iterator[str]]


@dataclass(frozen=True)
class Skipped:
    """How many entries were left out for one reason, and the first of them."""

    reason: str
    count: int
    example: str = ""

    def __str__(self) -> str:
        return f"{self.reason}: {self.count:,}" + (f" ({self.example})" if self.example else "")


def read_words(data: bytes) -> tuple[bytes | bytearray, tuple[Skipped, ...]]:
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
    for number, entry, reason in _entries(text):
        word = fold(entry.strip(_QUOTES))
        if reason := reason or _fault(word):
            counts[reason] += 1
            if reason not in examples:
                examples[reason] = f"line {number}: {quoted(entry)}"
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
    if first and _WORD_COLUMN.fullmatch(first[0].decode()):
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
    """Refuse too many words before parsing: count the lines that have any, or one line's items."""
    if len(data) > 2 * MOST_WORDS:
        chars = np.frombuffer(data, np.uint8)
        ends = (chars == ord("\n")) | (chars == ord("\r"))
        if not ends[:-4].any():
            ends = chars < ord("A")
        if np.count_nonzero(ends[:-1] > ends[1:]) > MOST_WORDS:
            raise InputError(f"That list has over {MOST_WORDS:,} words, which is the limit.")


def _fault(word: str) -> str:
    if not (word.isascii() and word.isalpha()):
        return "not one word of the letters A to Z"
    return f"longer than {LONGEST_WORD} letters" if len(word) > LONGEST_WORD else ""


def _lines(text: str) -> Iterator[Line]:
    """The numbered lines that hold something, without their comments."""
    for number, line in enumerate(_LINE.finditer(text), 1):
        content = line[0].partition("#")[0].strip().strip("\ufeff")
        if content.strip(_DELIMITERS + _QUOTES + "[]=-_*") and not content.startswith(
            ("sep=", "```")
        ):
            yield number, content


def _entries(text: str) -> Iterator[tuple[int, str, str]]:
    """Each entry with its line number, and the reason if it is known not to be a word."""
    lines = _lines(text)
    sample = list(islice(lines, _SAMPLE_LINES))
    heading, pick = _layout([line[:_LONGEST_LINE] for _, line in sample])
    for number, line in sample[:heading]:
        yield number, line, "header or title"
    previous = ""
    for number, line in chain(sample[heading:], lines):
        # A spreadsheet's "Total" stands out by its capital among words that have none.
        is_sum = line.startswith("Total") and _SUM.match(line) and previous[:1].islower()
        for entry in pick(line):
            if entry.strip(_QUOTES):
                yield number, entry, "a row of totals" if is_sum else ""
        previous = line


def _layout(sample: list[str]) -> tuple[int, Picker]:
    """How many lines are titles or a header, and how to take the words from each other line."""
    for row, line in enumerate(sample[: min(5, len(sample) - 1)]):
        delimiter = max(_DELIMITERS, key=line.count)
        names = [name.strip(_QUOTES + ":") for name in _cells(line, delimiter)]
        column = next((i for i, name in enumerate(names) if _WORD_COLUMN.fullmatch(name)), None)
        if column is not None and _is_header(sample, row):
            return row + 1, _column(delimiter, column) if len(names) > 1 else _picker(
                sample[row + 1 :]
            )
    titles = 0
    while titles < min(3, len(sample) - 1) and _is_title(sample[titles], sample[titles + 1 :]):
        titles += 1
    return titles, _picker(sample[titles:])


def _is_header(sample: list[str], row: int) -> bool:
    """WORD is also a word: it heads a list only after titles, and not in alphabetical order."""
    if any(
        line.strip(_QUOTES).isalpha() or (_has_number(line) and " " not in _fields(line)[0])
        for line in sample[:row]
    ):
        return False
    if _has_number(sample[row]):
        return False
    in_order = all(a.lower() <= b.lower() for a, b in pairwise(sample[row:]))
    return not (in_order and sample[row].isalpha())


def _has_number(line: str) -> bool:
    return bool(re.search(r"(^|[\s,;|])\d[\d.]*$", line.strip(_QUOTES)))


def _is_title(line: str, rest: list[str]) -> bool:
    """Whether a leading line is shaped like a heading, and unlike the lines below it."""
    if line.endswith(":"):
        return True
    first, *others = _fields(line)
    if all(map(_has_number, rest)) and len(rest) > 1 and not _has_number(line):
        return True
    if " " in first and not any(others):
        return sum(" " in _fields(other)[0] for other in rest) * 2 <= len(rest) - 1
    return False


def _fields(line: str) -> list[str]:
    """A line cut where a word would end and its count or definition begin."""
    line = line[:_LONGEST_LINE].lstrip(_DELIMITERS + "[ ").rstrip("] ")
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    fields = [
        field.strip(_QUOTES)
        for field in _FIELD_END.split(" ".join(line.replace("\t", "|").split()))
    ]
    return fields[1:] if fields[0].isdigit() and len(fields) > 1 else fields


def _picker(sample: list[str]) -> Picker:
    """Decide between one line of words, a word and its notes, and a word and its definition."""
    if len(sample) == 1 and not _has_number(sample[0]) and not re.search(r":| [-–—] ", sample[0]):
        return _every_item
    rows = [[field for field in _fields(line) if field] or [""] for line in sample]
    spaced = [row[0] for row in rows if " " in row[0]]
    if len(spaced) * 2 > len(rows):
        shouted = all(line.split()[0].isupper() and not line.isupper() for line in spaced)
        if shouted or sum(bool(_PROSE.search(line)) for line in spaced) * 3 >= len(spaced):
            return _first_word
        raise _ambiguous(spaced[0])
    crowded = [
        line
        for line, row in zip(sample, rows, strict=True)
        if len(row) > 1 and all(map(str.isalpha, row)) and not re.search(r"[:=(]| [-–—] ", line)
    ]
    if len(crowded) * 4 > len(rows) * 3:
        raise _ambiguous(crowded[0])
    return _first_field


def _ambiguous(line: str) -> InputError:
    return InputError(
        f"Lines like {quoted(line)} are ambiguous: they could be several words, or a word and "
        "its definition. Put one word on each line, or head the column of words with “word”."
    )


def _every_item(line: str) -> Iterator[str]:
    items = _ITEM if re.search(f"[{_DELIMITERS}]", line) else re.compile(r"[^\s\[\]]+")
    return (item.group() for item in items.finditer(line))


def _first_field(line: str) -> Iterator[str]:
    yield line if line.isalpha() else _fields(line)[0] or line


def _first_word(line: str) -> Iterator[str]:
    yield _fields(line)[0].partition(" ")[0] or line


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:_LONGEST_LINE]], delimiter=delimiter, skipinitialspace=True))


def _column(delimiter: str, column: int) -> Picker:
    def pick(line: str) -> Iterator[str]:
        cells = _cells(line, delimiter)
        yield cells[column] if column < len(cells) else line

    return pick
