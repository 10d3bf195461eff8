"""Parsing what a player types about a board: played words, corrected squares and the score."""

import re
from typing import NamedTuple

from bot.solver.errors import InputError, quoted
from bot.solver.tiles.board import SQUARE_PATTERN, Board, Square, Start, Tiles
from bot.solver.tiles.games import EMPTY
from bot.solver.words.letters import read_letters

MOST_ENTRIES = 60
_TOKEN = re.compile(
    rf"(?P<at>\b{SQUARE_PATTERN}\b(?: (?:across|down)\b)?)|(?P<points>\b[0-9]{{1,4}}\b)|[^\s=:@]+",
    re.I,
)
#: The small words of `HONEY at 8F for 10 points`. AT and ON are also words that can be played.
_LINKS = re.compile(
    rf"((?<!\S)(?!{SQUARE_PATTERN} )\S+ )(?:at|on) (?={SQUARE_PATTERN}\b)"
    r"|\bfor (?=[0-9]+\b)|(?<=[0-9]) ?(?:points|pts)\b",
    re.I,
)
_NUMBER = r"(-?[0-9]{1,4})"
_SCORES = re.compile(
    rf"(?:me|you)?:? ?{_NUMBER}(?: ?(?:[-–—/:]|to|vs?\.?) ?|,? |,? ?them:? ?){_NUMBER}"
)
_CORRECTION = re.compile(
    rf"({SQUARE_PATTERN})(?: is\b)?[ =:]*"
    r"(empty|[._-]|[(\[] ?[a-z] ?[)\]]|[a-z]\??)(?![a-z0-9?])[\s,;]*",
    re.I,
)


class PlayedWord(NamedTuple):
    """A word that somebody says was played, with its square and points if they gave them.

    `written` has its blanks in lower case.
    """

    written: str
    at: Start | None = None
    points: int | None = None

    def __str__(self) -> str:
        """Write the word as a player would type it, like `PIZ(Z)A 8D 25`."""
        parts = (bracketed(self.written), self.at, self.points)
        return " ".join(str(part) for part in parts if part is not None)


def bracketed(written: str) -> str:
    """Return a word with each lower-case blank shown as a capital in brackets, like PIZ(Z)A.

    A small L would look like an I.
    """
    return re.sub("[a-z]", lambda blank: f"({blank[0].upper()})", written)


def read_played_word(text: str) -> str:
    """Parse a typed word into upper case with its blanks in lower case, as `Board.play` takes it.

    `(z)`, `[z]` or `z?` marks a blank. Anything but a word of 2 to 15 letters raises InputError.
    """
    written = _read_marked_blanks(text)
    if not 2 <= len(written) <= 15:
        raise InputError("A word has 2 to 15 letters.")
    return written


def read_entries(text: str) -> list[PlayedWord]:
    """Parse a list of played words, each with an optional square and points: `honey 8F, hive 17`.

    Commas are needed only where squares come before their words.
    """
    entries: list[PlayedWord] = []
    for part in re.split(r"[,;\n]", _close_up_spaces(text)):
        entries += _read_phrase(" ".join(part.split()))
    if not 1 <= len(entries) <= MOST_ENTRIES:
        raise InputError(f"Give me 1 to {MOST_ENTRIES} words, like HONEY 8F, HIVE.")
    return entries


def read_square(text: str, board: Board) -> Square:
    """Parse `8D` or `D8` into a (row, column), or raise InputError if it is not on this board."""
    row, column, _ = Start.parse(text)
    if not board.holds((row, column)):
        raise InputError(f"{quoted(text)} is off this {board.game.size}×{board.game.size} board.")
    return row, column


def is_square(text: str) -> bool:
    """Return whether typed text is meant as a square rather than a word, because it has a digit."""
    return bool(re.search("[0-9]", text))


def read_corrections(text: str, board: Board) -> Tiles:
    """Parse corrections like `H8 E, J3 (S), K4 empty` into the tile for each square.

    A blank is returned in lower case, and an empty square as a dot.
    """
    tiles, rest = {}, text.strip("\"'“”, \n")
    while found := _CORRECTION.match(rest):
        is_empty = found[2].lower() in ("empty", *"._-")
        tiles[read_square(found[1], board)] = EMPTY if is_empty else _read_marked_blanks(found[2])
        rest = rest[found.end() :]
    if rest.strip("."):
        raise InputError(
            f"I can't read {quoted(rest)}. Write a square and its tile, like H8 E. "
            "A blank is J3 (S), and no tile is K4 empty."
        )
    return tiles


def read_scores(text: str) -> tuple[int, int]:
    """Parse a typed score like `120-98` into the player's points and the opponent's."""
    found = _SCORES.fullmatch(" ".join(text.lower().strip("\"'“”. ").split()))
    if found is None:
        raise InputError(f"{quoted(text)} is not a score. Give yours, then theirs, like 120-98.")
    return int(found[1]), int(found[2])


def _read_marked_blanks(text: str) -> str:
    """Return typed letters in upper case, but those marked `(z)`, `[z]` or `z?` in lower case."""
    marked = re.sub(r"[(\[] *(\w) *[)\]]", r"\1?", text)
    if re.search(r"[(\[]", marked):
        raise InputError("Mark each blank on its own, like PIZ(Z)A.")
    letters = read_letters(marked, "a word", also="?")
    written = re.sub(r"([A-Z])\?", lambda blank: blank[1].lower(), letters)
    if "?" in written:
        raise InputError("Say which letter a blank is, like PIZ(Z)A.")
    return written


def _close_up_spaces(text: str) -> str:
    """Remove the spaces typed inside one word or one square, as in `H O N E Y` or `8 F`.

    It also takes the brackets off a number of points.
    """
    text = re.sub(r"[(\[] *([0-9]+) *[)\]]", r" \1", text)
    text = re.sub(r"([(\[]) *(\w) *([)\]])", r"\1\2\3", text)
    text = re.sub(r"\b([0-9]{1,2}) ([a-z])(?![\w(\[?])", r"\1\2", text, flags=re.I)
    if not re.search(r"\w\w", text):  # every letter stands alone, so they are all one word
        return re.sub(r"[\s,;]", "", text)
    has_lone_letter = re.search(r"(?:^| )\W?\w\W?(?: |$)", text)
    return text.replace(" ", "") if has_lone_letter and not re.search(r"[\d,;\n]", text) else text


def _read_phrase(part: str) -> list[PlayedWord]:
    """Parse a phrase without commas, like `honey 8F hive 17`, into its played words.

    A square or a number belongs to the word before it. If the phrase starts with a square, each
    square belongs to the word after it.
    """
    part = re.sub(
        rf"(?<=\S )(across|down) (?:(?:at|from) )?({SQUARE_PATTERN})\b", r"\2 \1", part, flags=re.I
    )
    tokens = [t for t in _TOKEN.finditer(_LINKS.sub(r"\1", part)) if re.search(r"\w", t[0])]
    if tokens and tokens[0]["at"]:
        for index in [index for index, token in enumerate(tokens[:-1]) if token["at"]]:
            tokens[index], tokens[index + 1] = tokens[index + 1], tokens[index]
    entries: list[PlayedWord] = []
    for token in tokens:
        if entries and token[0].lower() in ("across", "down"):
            raise InputError(
                "Give the square with the direction: 8F reads across, and F8 down. "
                f"If {token[0].upper()} is a word that was played, put a comma before it."
            )
        if not token.lastgroup:
            entries.append(PlayedWord(read_played_word(token[0])))
        elif not entries or getattr(entries[-1], token.lastgroup) is not None:
            raise InputError(f"Which word is {quoted(token[0])} for? Write them like HONEY 8F.")
        elif token["at"]:
            entries[-1] = entries[-1]._replace(at=Start.parse(token[0]))
        else:
            entries[-1] = entries[-1]._replace(points=int(token[0]))
    return entries
