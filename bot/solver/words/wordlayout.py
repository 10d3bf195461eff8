"""Pick out the words of a list, by the grammar that docs/word-files.md states.

list   = array | table | series | column      the first that its opening lines fit
array  = "[" quoted entries "]"               any other JSON is refused
table  = header, rows                         the header names the column of words
series = entries between commas or spaces     one line, or lines unlike a table's
column = an entry on each line
entry  = [bullet or number] word [marks] [count or definition]
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise
from typing import NamedTuple

from bot.solver.errors import InputError, quoted
from bot.solver.words.wordentry import (
    DELIMITER,
    LETTER,
    WIDEST,
    WRAPPING,
    Form,
    ListLine,
    cells,
    delimiter_of,
    lines,
    read_cell,
    read_line,
)

MOST_WORDS = 2_000_000
TITLE = "header or title"
WORD_HEADER = re.compile(r"(my )?(words?|word[ _]?list)", re.IGNORECASE)

_OPENING_LINES = 200
_MOST_TITLES = 20
_OTHER_NAMES = "definition|meaning|clue|question|id|count|frequency|rank|score|points|#"
_OTHER_COLUMN = re.compile(_OTHER_NAMES, re.IGNORECASE)
_LIKELY_COLUMN = re.compile("term|entry|lemma|headword|answer", re.IGNORECASE)
_HEADER_OR_SUM = re.compile(rf"(?i:words?\W++({_OTHER_NAMES})$)|\W*+(Grand t|Subt|T)otals?\W++\d")
_INTRODUCTION = re.compile(r"^[\w ]{0,30}\bwords ?:\s*+(?=\S)", re.IGNORECASE)
_LABELLED = re.compile(
    rf"\W*+([a-z]|word|answer|{_OTHER_NAMES})\W*?([:=]| [-–—] )"
    r"|[^:]++:\W*+[a-z]++([,;]\W*+[a-z]++)++\W*+$"
    r"|(?-i:[A-Z]?[a-z][^:]*+:[A-Z ]{3,}+$)"
    r"|[a-z]++( - [a-z]++){2,}+$"
    r"|\d++[.)]\s++[a-z]++\s++\d++[.)]\s++[a-z]",
    re.IGNORECASE,
)
_JSON = re.compile(r"""(?<![^\r\n])[ \t]*+(?:[\w ]{1,30}= *+)?(\{|\[\s*+[\[{"'])""")
_STRING = re.compile(r""""[^"\r\n]*+"|'[^'\r\n]*+'""")
_ARRAY = re.compile(rf"\[(?:\s*+(?:{_STRING.pattern})\s*+,?)*+\s*+\][\s;`]*+")
_WORDS: tuple[Form, ...] = ("bare", "counted", "defined")
_DEFINITIONS = ("defined", "glossed")


class ListEntry(NamedTuple):
    """A piece of the file, and the word in it if it has one."""

    offset: int
    text: str
    word: str = ""
    is_title: bool = False


def entries(text: str) -> Iterator[ListEntry]:
    """Everything in the text that is, or might have been meant as, a word."""
    check_count(text)
    rest = lines(text)
    opening = list(islice(rest, _OPENING_LINES))
    if not opening:
        return
    first = opening[0]
    if (data := _JSON.search(text, 0, first.offset + WIDEST)) and data.start() <= first.offset:
        yield from _array(text, data.start(1))
        return
    opening[0] = first._replace(text=_INTRODUCTION.sub("", first.text, count=1))
    top = _header_end(opening)
    yield from (ListEntry(line.offset, line.text, is_title=True) for line in opening[:top])
    body = chain(opening[top:], rest)
    sample = {line.text: read_line(line.text) for line in opening[top:] if not line.is_heading}
    if (
        all(line.count("\t") == 1 for line in sample)
        and "defined" in dict(sample.values()).values()
    ):
        sample = {line: (word, "defined") for line, (word, _) in sample.items()}
    if top and _word_columns(opening[top - 1].text):
        yield from _table(opening[top - 1], body)
    elif separators := _series_separators(sample):
        check_count(text, separators + "\r\n")
        yield from _series(separators, body)
    else:
        yield from _column(_usual_form(sample), body)


def check_count(text: str, separators: str = "\r\n\v\f\u2028\u2029") -> None:
    """Refuse too many lines or items, without making an object for any of them."""
    too_many = f"(?:[{separators} ]*+[^{separators}]++){{{MOST_WORDS + 1}}}+"
    if len(text) > 2 * MOST_WORDS and re.match(too_many, text):
        raise InputError(f"That list has over {MOST_WORDS:,} words, which is the limit.")


def _entry(offset: int, cell: str) -> ListEntry:
    word, form = read_cell(cell)
    return ListEntry(offset, cell.strip(), word if form in _WORDS else "")


def _is_title(line: ListLine, unlike_most: bool = False) -> bool:
    if line.is_heading or _HEADER_OR_SUM.match(line.text):
        return True
    return unlike_most and line.text[:2].istitle()


def _array(text: str, start: int) -> Iterator[ListEntry]:
    if not _ARRAY.fullmatch(text, start):
        raise InputError(
            'JSON is read only as a flat list, like ["cat", "dog"]. Put one word on each line.'
        )
    check_count(text, ",")
    for string in _STRING.finditer(text, start):
        cell = string[0]
        with suppress(ValueError):
            cell = json.loads(cell)
        yield _entry(string.start(), cell)


def _names(line: str) -> list[str]:
    return [name.strip(WRAPPING + ":") for name in cells(line, delimiter_of(line))]


def _word_columns(header: str) -> list[int]:
    """The columns headed "word", or else the one that is left among known headings."""
    names = _names(header)
    if len(names) < 2 or any(name[:1].isdigit() for name in names):
        return []
    named = [place for place, name in enumerate(names) if WORD_HEADER.fullmatch(name)]
    if named or not any(map(_OTHER_COLUMN.fullmatch, names)):
        return named
    left = [place for place, name in enumerate(names) if name and not _OTHER_COLUMN.fullmatch(name)]
    likely = [place for place in left if _LIKELY_COLUMN.fullmatch(names[place])]
    return likely[:1] or (left if len(left) == 1 and names[left[0]].isalpha() else [])


def _header_end(opening: list[ListLine]) -> int:
    """How many lines are a header and the titles above it. WORD among entries is a word."""
    widest, is_top = 0, True
    rows = [_names(line.text) for line in opening[:_MOST_TITLES]]
    for row, (names, values) in enumerate(pairwise([*rows, []])):
        line, width = opening[row], sum(map(bool, names))
        if _word_columns(line.text):
            is_named = any(map(_OTHER_COLUMN.fullmatch, names)) and "word" in map(str.lower, names)
            is_sure = is_named or line.is_heading or any(map(str.isdigit, values))
            if is_sure or (widest < width and len(names) == len(values)):
                return row + 1
        if row == 0 and len(names) > 1 and not names[0] and "".join(values[:1]).isdigit():
            return 1  # R and pandas leave the heading of their row numbers empty
        if is_top and WORD_HEADER.fullmatch(line.text.strip(WRAPPING + ",;")):
            texts = [line.text.lower() for line in opening[row:]]
            return 0 if line.text.isalpha() and texts == sorted(texts) else row + 1
        is_top &= line.is_heading or read_line(line.text)[1] not in _WORDS
        widest = max(widest, width)
    return 0


def _table(header: ListLine, body: Iterable[ListLine]) -> Iterator[ListEntry]:
    delimiter, columns = delimiter_of(header.text), _word_columns(header.text)
    for line in body:
        row = cells(line.text, delimiter)
        if line.is_heading and line.text.count("|") > 1:
            header, columns = line, _word_columns(line.text)
        if line.text == header.text or _HEADER_OR_SUM.match(line.text):
            yield ListEntry(line.offset, line.text, is_title=True)
        elif not columns or len(row) <= columns[0]:
            yield ListEntry(line.offset, line.text)
        else:
            chosen = (row[place] for place in columns if place < len(row))
            yield from (_entry(line.offset, cell) for cell in chosen if cell.strip(WRAPPING))


def _series_separators(sample: dict[str, tuple[str, Form]]) -> str:
    """What divides the words if lines hold several, or nothing if they hold one each."""
    forms = Counter(form for _, form in sample.values())
    rows = [line for line in sample if DELIMITER.search(line)]
    if len(sample) == 1 and not forms.keys() & {*_WORDS, "several"}:
        return ",;\t|" if rows and rows[0][0] != '"' else ",;\t| \xa0"
    if forms["several"] < max(1, sum(forms[form] for form in _WORDS) + forms["glossed"]):
        return ""
    widths = Counter(len(_names(line)) for line in rows)
    runs_on = all(line.endswith(",") for line in rows[:-1])
    ends_in_one_word = rows[-1].endswith(",") and [*sample][-1] != rows[-1]
    is_wrapped = runs_on and (len(widths) > 1 or ends_in_one_word)
    is_ragged = 2 * max(widths.values()) <= len(rows)
    if rows[0][0] == "|" or not (len(rows) == 1 or is_wrapped or is_ragged):
        raise _ambiguous(rows[0], "several words, or a row of a table")
    return ",;\t|"


def _series(separators: str, body: Iterable[ListLine]) -> Iterator[ListEntry]:
    item, runs_on = re.compile(f"[^{separators}]++"), False
    for line in body:
        if _is_title(line, unlike_most=not runs_on and bool(item.fullmatch(line.text))):
            yield ListEntry(line.offset, line.text, is_title=True)
        else:
            found = (match[0] for match in item.finditer(line.text))
            yield from (_entry(line.offset, cell) for cell in found if LETTER.search(cell))
        runs_on = line.text.endswith(",")


def _usual_form(sample: dict[str, tuple[str, Form]]) -> Form | None:
    """The form of most lines. Refuse lines whose first word may not be the one that is meant."""
    phrases = [line for line, (_, form) in sample.items() if form == "phrase"]
    if 2 * len(phrases) > len(sample):
        raise _ambiguous(phrases[0], "several words, or a word and its definition")
    noted = {line: word for line, (word, form) in sample.items() if form in _DEFINITIONS}
    labelled = [line for line in sample if _LABELLED.match(line[:WIDEST])]
    repeats = 2 * len(set(noted.values())) <= len(noted) > len(sample) / 3
    if repeats or 2 * len(labelled) > len(sample):
        raise _ambiguous([*labelled, *noted][0], "a word and its definition, or a label and words")
    forms = Counter("defined" if line in noted else form for line, (_, form) in sample.items())
    return next((form for form, count in forms.items() if 2 * count > len(sample)), None)


def _column(usual: Form | None, body: Iterable[ListLine]) -> Iterator[ListEntry]:
    for line in body:
        word, form = read_line(line.text)
        # Where most words have a definition, whatever follows a word is taken for one.
        if usual == "defined" and form in ("glossed", "several"):
            form = usual
        is_word = form in _WORDS
        is_title = _is_title(line, unlike_most=is_word and usual not in (form, None))
        yield ListEntry(line.offset, line.text, word if is_word else "", is_title)


def _ambiguous(line: str, readings: str) -> InputError:
    return InputError(
        f"Lines like {quoted(line)} are ambiguous: they could be {readings}. "
        "Put one word on each line, or head the column of words with “word”."
    )
