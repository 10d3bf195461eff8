"""Work out from its first lines how a word list is laid out, and pick the words from each line."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, pairwise

from bot.solver.errors import InputError, quoted

QUOTES = "\"'`“”‘’«» \t\xa0"
WORD_HEADER = re.compile(r"(my )?(words?|word ?_?list)", re.IGNORECASE)

_SAMPLE_LINES = 200
_LONGEST_LINE = 2000
_DELIMITERS = "\t,;|"
_WORD_COLUMN = re.compile(rf"{WORD_HEADER.pattern}|term|entry|lemma|headword|name|text", re.I)
_OTHER_COLUMN = re.compile(r"definition|meaning|id|count|frequency|rank", re.IGNORECASE)
# A quoted cell may run over several lines, and a heading may be underlined.
_LINE = re.compile(r'((?:[^\r\n"]+|(?<=[,;\t])"[^"]{0,2000}"|")+)([\r\n]+[-=]{3,}(?![^\r\n]))?')
_BULLET = re.compile(r"(\d+[.):]?|[-*•])\s+")
_FIELD_END = re.compile(r"\s*[,;|:=(\[]\s*|\s+[-–—]+\s+|\s+(?=\d[\d.,eE%+-]*$)")
_GLOSS_MARK = re.compile(r"[:=(]| [-–—] ")
_PROSE = re.compile(r"(?i)\s(a|an|the|of|to|or|in|that|with|for)\s|[.()\[\]]")
_LABEL = re.compile(r"[\w ]{1,30}:")
_SUM = re.compile(r"Totals?\W+\d")
_DELIMITED_ITEM = re.compile(r"[^\t,;|\[\]]+")
_SPACED_ITEM = re.compile(r"[^\s\[\]]+")

Picker = Callable[[str], Iterator[str]]


def entries(text: str) -> Iterator[tuple[int, str, str]]:
    """Each entry with its line's offset, and the reason if it is known to be no word."""
    lines = _lines(text)
    sample = list(islice(lines, _SAMPLE_LINES))
    heading, pick = _layout([line[:_LONGEST_LINE] for _, line in sample])
    for offset, line in sample[:heading]:
        yield offset, line, "header or title"
    previous = ""
    for offset, line in chain(sample[heading:], lines):
        # A spreadsheet's "Total" stands out by its capital among words that have none.
        is_sum = previous[:1].islower() and _SUM.match(line)
        for entry in pick(line):
            if entry.strip(QUOTES):
                yield offset, entry, "a row of totals" if is_sum else ""
        previous = line


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that hold something, without comments. An underlined first line gains a colon."""
    is_first = True
    for found in _LINE.finditer(text):
        line = found[1].partition("#")[0].strip().strip("\ufeff")
        if line.strip(_DELIMITERS + QUOTES + "[]=-_*") and not line.startswith(("sep=", "```")):
            line = line.replace("\r", " ").replace("\n", " ")
            yield found.start(), f"{line}:" if found[2] and is_first else line
            is_first = False


def _layout(sample: list[str]) -> tuple[int, Picker]:
    """How many lines are titles or a header, and how to take the words from each other line."""
    for row, line in enumerate(sample[: min(5, len(sample) - 1)]):
        delimiter = max(_DELIMITERS, key=line.count)
        names = [name.strip(QUOTES + ":") for name in _cells(line, delimiter)]
        column = _word_column(names)
        if column is not None and _is_header(sample, row):
            pick = _column(delimiter, column) if len(names) > 1 else _picker(sample[row + 1 :])
            return row + 1, pick
    titles = 0
    while titles < min(3, len(sample) - 1) and _is_title(sample[titles], sample[titles + 1 :]):
        titles += 1
    return titles, _picker(sample[titles:])


def _word_column(names: list[str]) -> int | None:
    """The column of words, if these cells read like a header."""
    if any(_PROSE.search(f" {name}") and name.count(" ") for name in names):
        return None
    named = [place for place, name in enumerate(names) if WORD_HEADER.fullmatch(name)]
    if len(names) > 1:
        named += [place for place, name in enumerate(names) if _WORD_COLUMN.fullmatch(name)]
        others = [place for place, name in enumerate(names) if not _OTHER_COLUMN.fullmatch(name)]
        named += others if len(others) == 1 < len(names) else []
    return named[0] if named else None


def _is_header(sample: list[str], row: int) -> bool:
    """WORD is also a word: it heads a list only after titles, and not in alphabetical order."""
    line, width = sample[row], len(_items(sample[row]))
    if width > 1 and _has_number(sample[-1]) and not any(map(_has_number, sample[: row + 1])):
        return True
    if any(
        above.strip(QUOTES).isalpha() or 1 < len(_items(above)) == width for above in sample[:row]
    ):
        return False
    if _has_number(line) or (width > 2 and len(_items(sample[row + 1])) < 2):
        return False
    return not (line.isalpha() and all(a.lower() <= b.lower() for a, b in pairwise(sample[row:])))


def _is_title(line: str, rest: list[str]) -> bool:
    """Whether a leading line is shaped like a heading, and unlike the lines below it."""
    if line.endswith(":") or (len(_items(line)) == 1 and _is_list(rest[0]) and len(rest) < 3):
        return True
    if len(rest) > 1 and all(map(_has_number, rest)) and not _has_number(line):
        return True
    first, *others = _fields(line)
    phrases_below = sum(" " in _fields(other)[0] for other in rest)
    return " " in first and not any(others) and 2 * phrases_below < len(rest)


def _picker(sample: list[str]) -> Picker:
    """Decide between lines of many words, a word and its notes, and a word and its definition."""
    if len(sample) == 1:
        if (label := _LABEL.match(sample[0])) and _is_list(sample[0][label.end() :]):
            return lambda line: _every_item(line[label.end() :])
        if not (_has_number(sample[0]) or _GLOSS_MARK.search(sample[0])):
            return _every_item
    widths = [len(_items(line)) for line in sample if _is_list(line)]
    delimited = sum(len(_items(line)) > 1 for line in sample)
    # Rows of a few words each, all alike, may be a table with no header.
    is_table = len(widths) == len(sample) > 1 and len(set(widths)) == 1 and widths[0] < 4
    if 2 * len(widths) > delimited and not is_table:
        return lambda line: (item[0] for item in _DELIMITED_ITEM.finditer(line))

    rows = [[field for field in _fields(line) if field] or [""] for line in sample]
    spaced = [row[0] for row in rows if " " in row[0]]
    if 2 * len(spaced) > len(rows):
        shouted = all(line.split()[0].isupper() and not line.isupper() for line in spaced)
        if shouted or 2 * sum(bool(_PROSE.search(line)) for line in spaced) >= len(spaced):
            return _first_word
        raise _ambiguous(spaced[0])
    crowded = [
        line
        for line, row in zip(sample, rows, strict=True)
        if len(row) > 1 and all(map(str.isalpha, row)) and not _GLOSS_MARK.search(line)
    ]
    if 4 * len(crowded) > 3 * len(rows):
        raise _ambiguous(crowded[0])
    return _first_field


def _ambiguous(line: str) -> InputError:
    return InputError(
        f"Lines like {quoted(line)} are ambiguous: they could be several words, or a word and "
        "its definition. Put one word on each line, or head the column of words with “word”."
    )


def _items(line: str) -> list[str]:
    return [item for found in _DELIMITED_ITEM.findall(line) if (item := found.strip(QUOTES))]


def _is_list(line: str) -> bool:
    """Whether a line is three or more items that are mostly single words."""
    items = _items(line)
    single = sum(map(str.isalpha, items))
    return single >= 3 and 3 * single > 2 * len(items) and not _GLOSS_MARK.search(items[0])


def _has_number(line: str) -> bool:
    return bool(re.search(r"(^|[\s,;|])\d[\d.]*$", line.strip(QUOTES)))


def _fields(line: str) -> list[str]:
    """A line cut where a word would end and its count or definition begin."""
    line = line[:_LONGEST_LINE].lstrip(_DELIMITERS + "[ ").rstrip("] ")
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    tidy = " ".join(line.replace("\t", "|").split())
    fields = [field.strip(QUOTES) for field in _FIELD_END.split(tidy)]
    return fields[1:] if fields[0].isdigit() and len(fields) > 1 else fields


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:_LONGEST_LINE]], delimiter=delimiter, skipinitialspace=True))


def _every_item(line: str) -> Iterator[str]:
    items = _DELIMITED_ITEM if re.search(f"[{_DELIMITERS}]", line) else _SPACED_ITEM
    return (item[0] for item in items.finditer(line))


def _first_field(line: str) -> Iterator[str]:
    yield line if line.isalpha() else _fields(line)[0] or line


def _first_word(line: str) -> Iterator[str]:
    yield _fields(line)[0].partition(" ")[0] or line


def _column(delimiter: str, column: int) -> Picker:
    def pick(line: str) -> Iterator[str]:
        cells = _cells(line, delimiter)
        yield cells[column] if column < len(cells) else line

    return pick
