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
# In each of these, the word that is meant is not the line's first, or is not its only one:
# `Q: cat`, `Pets: cat, dog`, `Feline: CAT`, `cat - dog - fish` and `1. cat  2. dog`.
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
_FORMS_WITH_ONE_WORD: tuple[Form, ...] = ("bare", "counted", "defined")
_FORMS_WITH_A_DEFINITION = ("defined", "glossed")

#: The opening lines of a file, each with its word and its form. They decide how all are read.
_Sample = dict[str, tuple[str, Form]]


class ListEntry(NamedTuple):
    """A piece of a word file, with the word in it if it has one. `offset` is where it starts."""

    offset: int
    text: str
    word: str = ""
    is_title: bool = False


def entries(text: str) -> Iterator[ListEntry]:
    """Yield each piece of a word file that is a word, or might have been meant as one.

    The opening lines decide whether the file is a JSON list, a table with a header, several words
    to a line, or one word to a line.
    """
    check_count(text)
    rest = lines(text)
    opening = list(islice(rest, _OPENING_LINES))
    if not opening:
        return
    first = opening[0]
    if (data := _JSON.search(text, 0, first.offset + WIDEST)) and data.start() <= first.offset:
        yield from _read_array(text, data.start(1))
        return
    opening[0] = first._replace(text=_INTRODUCTION.sub("", first.text, count=1))
    top = _count_header_lines(opening)
    yield from (ListEntry(line.offset, line.text, is_title=True) for line in opening[:top])
    body = chain(opening[top:], rest)
    sample = _read_sample(opening[top:])
    if top and _word_columns(opening[top - 1].text):
        yield from _read_table(opening[top - 1], body)
    elif separators := _series_separators(sample):
        check_count(text, separators + "\r\n")
        yield from _read_series(separators, body)
    else:
        yield from _read_column(_usual_form(sample), body)


def _read_sample(opening: list[ListLine]) -> _Sample:
    """Map each of a word file's first lines, but headings, to its word and its kind of line.

    The kind says what stands beside the word, such as a count or a definition. If every line has
    one tab and some have a definition after it, then all count as defined.
    """
    sample = {line.text: read_line(line.text) for line in opening if not line.is_heading}
    has_two_columns = all(line.count("\t") == 1 for line in sample)
    forms_by_word = dict(sample.values())
    if has_two_columns and "defined" in forms_by_word.values():
        return {line: (word, "defined") for line, (word, _) in sample.items()}
    return sample


def check_count(text: str, separators: str = "\r\n\v\f\u2028\u2029") -> None:
    """Raise InputError if a text has too many lines, or too many items between `separators`.

    One regular expression does the counting, so no object is made for any item.
    """
    too_many = f"(?:[{separators} ]*+[^{separators}]++){{{MOST_WORDS + 1}}}+"
    if len(text) > 2 * MOST_WORDS and re.match(too_many, text):
        raise InputError(f"That list has over {MOST_WORDS:,} words, which is the limit.")


def _entry_in_cell(offset: int, cell: str) -> ListEntry:
    """Make the entry for one cell of a word file, whose place in the text is `offset`.

    Its word is empty unless the cell holds exactly one word.
    """
    word, form = read_cell(cell)
    return ListEntry(offset, cell.strip(), word if form in _FORMS_WITH_ONE_WORD else "")


def _is_title(line: ListLine, unlike_most: bool = False) -> bool:
    """Say whether a line is a heading, a header or a total, as opposed to an entry.

    A line that is unlike most of the file's is a title too if it starts with a capital.
    """
    if line.is_heading or _HEADER_OR_SUM.match(line.text):
        return True
    return unlike_most and line.text[:2].istitle()


def _read_array(text: str, start: int) -> Iterator[ListEntry]:
    """Yield an entry for each string of a flat JSON list. Raise InputError for any other JSON."""
    if not _ARRAY.fullmatch(text, start):
        raise InputError(
            'JSON is read only as a flat list, like ["cat", "dog"]. Put one word on each line.'
        )
    check_count(text, ",")
    for string in _STRING.finditer(text, start):
        cell = string[0]
        with suppress(ValueError):
            cell = json.loads(cell)
        yield _entry_in_cell(string.start(), cell)


def _cell_texts(line: str) -> list[str]:
    """Split a line into cells, and strip the quotes, emphasis and colons from around each."""
    return [name.strip(WRAPPING + ":") for name in cells(line, delimiter_of(line))]


def _word_columns(header: str) -> list[int]:
    """Return the indexes of a table's columns of words, or none if the line is not a header.

    They are the columns headed "word", or else the one that is left beside known headings such as
    "id" and "count".
    """
    names = _cell_texts(header)
    if len(names) < 2 or any(name[:1].isdigit() for name in names):
        return []
    named = [place for place, name in enumerate(names) if WORD_HEADER.fullmatch(name)]
    if named or not any(map(_OTHER_COLUMN.fullmatch, names)):
        return named
    left = [place for place, name in enumerate(names) if name and not _OTHER_COLUMN.fullmatch(name)]
    likely = [place for place in left if _LIKELY_COLUMN.fullmatch(names[place])]
    if likely:
        return likely[:1]
    return left if len(left) == 1 and names[left[0]].isalpha() else []


def _count_header_lines(opening: list[ListLine]) -> int:
    """Count the opening lines that are a header and the titles above it, or 0 without a header.

    A line that says only "word" is no header if it comes after an entry, or starts a sorted list.
    """
    widest_above = 0
    only_titles_above = True
    rows = [_cell_texts(line.text) for line in opening[:_MOST_TITLES]]
    for row, (names, values) in enumerate(pairwise([*rows, []])):
        line, width = opening[row], sum(map(bool, names))
        if _word_columns(line.text):
            is_named = any(map(_OTHER_COLUMN.fullmatch, names)) and "word" in map(str.lower, names)
            is_sure = is_named or line.is_heading or any(map(str.isdigit, values))
            if is_sure or (widest_above < width and len(names) == len(values)):
                return row + 1
        if row == 0 and len(names) > 1 and not names[0] and "".join(values[:1]).isdigit():
            return 1  # R and pandas leave the heading of their row numbers empty
        if only_titles_above and WORD_HEADER.fullmatch(line.text.strip(WRAPPING + ",;")):
            texts = [line.text.lower() for line in opening[row:]]
            return 0 if line.text.isalpha() and texts == sorted(texts) else row + 1
        _, form = read_line(line.text)
        if form in _FORMS_WITH_ONE_WORD and not line.is_heading:
            only_titles_above = False
        widest_above = max(widest_above, width)
    return 0


def _read_table(header: ListLine, body: Iterable[ListLine]) -> Iterator[ListEntry]:
    """Yield the entries in a table's columns of words. Repeated headers and totals are titles."""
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
            yield from (
                _entry_in_cell(line.offset, cell) for cell in chosen if cell.strip(WRAPPING)
            )


def _series_separators(sample: _Sample) -> str:
    """Return the characters between words if a file's first lines hold several each, or else "".

    Raise InputError if the lines could as well be the rows of a table without a header.
    """
    forms = Counter(form for _, form in sample.values())
    rows = [line for line in sample if DELIMITER.search(line)]
    if len(sample) == 1 and not forms.keys() & {*_FORMS_WITH_ONE_WORD, "several"}:
        return ",;\t|" if rows and rows[0][0] != '"' else ",;\t| \xa0"
    if forms["several"] < max(
        1, sum(forms[form] for form in _FORMS_WITH_ONE_WORD) + forms["glossed"]
    ):
        return ""
    widths = Counter(len(_cell_texts(line)) for line in rows)
    runs_on = all(line.endswith(",") for line in rows[:-1])
    ends_in_one_word = rows[-1].endswith(",") and list(sample)[-1] != rows[-1]
    is_wrapped = runs_on and (len(widths) > 1 or ends_in_one_word)
    is_ragged = 2 * max(widths.values()) <= len(rows)
    if rows[0][0] == "|" or not (len(rows) == 1 or is_wrapped or is_ragged):
        raise _ambiguity_error(rows[0], "several words, or a row of a table")
    return ",;\t|"


def _read_series(separators: str, body: Iterable[ListLine]) -> Iterator[ListEntry]:
    """Yield an entry for each item between separators, in lines that hold several words each."""
    item = re.compile(f"[^{separators}]++")
    runs_on = False
    for line in body:
        if _is_title(line, unlike_most=not runs_on and bool(item.fullmatch(line.text))):
            yield ListEntry(line.offset, line.text, is_title=True)
        else:
            found = (match[0] for match in item.finditer(line.text))
            yield from (_entry_in_cell(line.offset, cell) for cell in found if LETTER.search(cell))
        runs_on = line.text.endswith(",")


def _usual_form(sample: _Sample) -> Form | None:
    """Return the kind of line, such as a bare or a defined word, that most of the sample has.

    Return None if no kind has a majority. Raise InputError if the lines' first words may be labels
    or parts of phrases.
    """
    phrases = [line for line, (_, form) in sample.items() if form == "phrase"]
    if 2 * len(phrases) > len(sample):
        raise _ambiguity_error(phrases[0], "several words, or a word and its definition")
    noted = {
        line: word for line, (word, form) in sample.items() if form in _FORMS_WITH_A_DEFINITION
    }
    labelled = [line for line in sample if _LABELLED.match(line[:WIDEST])]
    # Labels such as Front and Back come again and again, where real words would not.
    words_repeat = 2 * len(set(noted.values())) <= len(noted)
    many_are_noted = 3 * len(noted) > len(sample)
    if (words_repeat and many_are_noted) or 2 * len(labelled) > len(sample):
        raise _ambiguity_error(
            [*labelled, *noted][0], "a word and its definition, or a label and words"
        )
    forms = Counter("defined" if line in noted else form for line, (_, form) in sample.items())
    return next((form for form, count in forms.items() if 2 * count > len(sample)), None)


def _read_column(usual: Form | None, body: Iterable[ListLine]) -> Iterator[ListEntry]:
    """Yield an entry for each line of a file that has one word on each.

    `usual` is the kind of line that most are, such as a bare word, and helps to tell titles apart.
    """
    for line in body:
        word, form = read_line(line.text)
        # Where most words have a definition, whatever follows a word is taken for one.
        if usual == "defined" and form in ("glossed", "several"):
            form = usual
        is_word = form in _FORMS_WITH_ONE_WORD
        is_title = _is_title(line, unlike_most=is_word and usual not in (form, None))
        yield ListEntry(line.offset, line.text, word if is_word else "", is_title)


def _ambiguity_error(line: str, readings: str) -> InputError:
    """Make the error which says that a word file's line is ambiguous, and how to fix the file.

    `readings` is a phrase that names the two things that the line could be.
    """
    return InputError(
        f"Lines like {quoted(line)} are ambiguous: they could be {readings}. "
        "Put one word on each line, or head the column of words with “word”."
    )
