"""The small parts of a word list: its lines, a line's cells, and the word in an entry."""

import csv
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

DELIMITER = re.compile(r"[,;\t|]")
LETTER = re.compile(r"[^\W\d_]")
WRAPPING = "\"'`“”„‘’«»*_ \t\xa0\u200b\ufeff"
#: How much of a line is looked at, unless it is a series.
WIDEST = 10_000

# Repeats are possessive, so that no pattern backtracks far or keeps a stack.
_BREAK = r"\r\n\v\f\u2028\u2029"
_QUOTED_CELL = r'(?<![^,;\t\r\n])"[^"]{0,2000}+(?:""[^"]{0,2000}+)*+"(?![^,;\t\r\n])'
_UNDERLINE = r"(?:\r\n?|\n)(?:(?=[^\r\n]*?\|)|(?=[-=]))[-=|:+ ]{3,}+(?![^\r\n])"
_LINE = re.compile(rf'((?:[^"{_BREAK}]++|{_QUOTED_CELL}|"++)++)({_UNDERLINE})?')
# A column headed # and a spreadsheet's #N/A or #REF! are not comments.
_COMMENT = re.compile(r"#(?<!\S#)(?! ?[,;\t|]|N/A|[A-Z/0]{3,5}[!?])")
_CONTENT = re.compile(r"(?!```|sep=)[\W_]*+.")

# Latin letters, accents and invisible joiners, but not ÿ, which is how the stray byte FF reads.
_LATIN = r"A-Za-zÀ-ÖØ-öø-þĀ-ɏ\u0300-\u036f\u1e00-\u1eff\ufb00-\ufb06\xad\u200b-\u200f\u2060"
_NUMBER = r"[-+.(]?\d[\d.,]*+(?:[eE][-+]?\d++)?"
_BULLET = rf"[-+*•·>–—](?: \[[ xX]\])?\s|{_NUMBER}(?:[):%]|(?<=\.)|\s)(?:\s*+[-–—]\s)?"
_HUNSPELL = r"/(?![a-z]{3,}+(?!\S))[^\s/]++(?: \w\w:\S++)*+"
_MARKS = rf"(?:{_HUNSPELL})?(?:[^\w\s,;|:=(\[\ufffd]|[_¹²³⁰-⁹])*+"
# The last group that matches is named for the entry's Form.
_ENTRY = re.compile(
    rf"\s*+(?:{_BULLET})?[\[{WRAPPING}]*+(?P<word>[{_LATIN}]++){_MARKS}(?:"
    r"(?P<bare>(?:\s*+[(\[][^()\[\]]*+[)\]])?[^\w\ufffd]*+$)"
    r"|(?P<counted>[\s:=×+–—-]*+(?<!\w)\d[\d\s.,%eE+-]*+\W*+$)"
    r"|(?P<defined>\s*+[:=](?!/)|\s++(?:[-–—→]++>?\s|[(\[/]\S))"
    r"|(?P<glossed>(?<=[A-Z]{2})\s++\S?[a-z]|\s++(?:an?|to|[a-z]{1,4}\.)\s|\s{2,}+\S++\s\S)"
    r"|(?P<phrase>\s))"
)
# Word game programs define a form by its base word, as in `AAHED AAH, to exclaim [v]`.
_FORM_OF_BASE = re.compile(r"([A-Z]{2,}+) [A-Z]{2,}+, [^\[]*+\[[a-z]")

#: The form of an entry says what stands beside its word.
Form = Literal[
    "bare",  # cat
    "counted",  # cat 3
    "defined",  # cat: a pet
    "glossed",  # CAT a pet
    "phrase",  # ice cream
    "several",  # cat,dog
    "other",  # don't
]


class ListLine(NamedTuple):
    """A line of a word file, without its comment. A heading is underlined or ends with a colon."""

    offset: int
    text: str
    is_heading: bool


def lines(text: str) -> Iterator[ListLine]:
    """Yield each line of a word file that holds a letter or a digit, without its comment.

    A quoted cell may run over several lines, which are then yielded as one.
    """
    is_first = True
    for found in _LINE.finditer(text):
        line = _COMMENT.split(found[1], maxsplit=1)[0].strip(" \ufeff")
        if _CONTENT.match(line):
            # Below the first line, a rule only divides sections, unless it is a Markdown table's.
            is_underlined = bool(found[2]) and (is_first or "|" in found[2])
            line = line.replace("\r", " ").replace("\n", " ")
            yield ListLine(found.start(), line, is_underlined or line.endswith(":"))
            is_first = False


def delimiter_of(line: str) -> str:
    """Return the character that divides a line into cells: a tab, a bar, a semicolon or a comma."""
    for delimiter in "\t|;":
        if delimiter in line:
            return delimiter
    return ","


def cells(line: str, delimiter: str) -> list[str]:
    """Split a line into its cells as CSV does, keeping the empty ones."""
    if '"' not in line:  # Several times quicker than making a reader.
        return line[:WIDEST].split(delimiter)
    return next(csv.reader([line[:WIDEST]], delimiter=delimiter, skipinitialspace=True))


def read_cell(cell: str) -> tuple[str, Form]:
    """Return the word that a cell of a word file starts with, and what stands beside it.

    For example, `cat 3` gives `cat` and `counted`, and `cat` alone gives `cat` and `bare`.
    """
    found = _ENTRY.match(cell, 0, WIDEST)
    return (found["word"], cast("Form", found.lastgroup)) if found else ("", "other")


def read_line(line: str) -> tuple[str, Form]:
    """Return the word on a line of a word file, and what kind of thing stands beside it.

    The word is in the first cell that has letters. The kinds include `bare` for nothing, `counted`
    for a number, `defined` for a definition and `several` for more words.
    """
    if not DELIMITER.search(line, 0, WIDEST):
        return read_cell(line)
    if found := _FORM_OF_BASE.match(line, 0, WIDEST):
        return found[1], "glossed"
    line = line[:WIDEST].replace(";", ",")
    entries = [read_cell(cell) for cell in cells(line, delimiter_of(line)) if LETTER.search(cell)]
    if not entries:
        return "", "other"
    word, form = entries[0]
    has_more_cells = len(entries) > 1
    alike = ("defined",) if form == "defined" else ("bare", "counted")
    if form != "glossed" and sum(other in alike for _, other in entries) > 1:
        return word, "several"
    if form == "bare" and has_more_cells:
        return word, "defined"
    if form == "bare" and any(map(str.isdigit, line)):
        return word, "counted"
    return word, form
