"""The parts of a GCG record: its lines, its pragmas, and the racks, swaps and plays in a turn."""

import re

from bot.solver.errors import InputError, quoted
from bot.solver.tiles.board import Board, Start, Tiles, square_name
from bot.solver.tiles.games import FULL_RACK, read_rack
from bot.solver.tiles.pasting import unwrapped
from bot.solver.tiles.position import Side
from bot.solver.tiles.turns import UNKNOWN_TILE

#: A line with a player, what they did, its points and their total, and perhaps a remark.
EVENT = re.compile(
    r">(?P<player>[^:]{1,60}):(?P<action>.{0,80}?)"
    r" (?P<points>\+?-?[0-9]{1,4}) (?P<total>-?[0-9]{1,5})"
    r"(?: (?!.*>[^:]{1,60}:)(?P<remark>[^0-9].*))?"  # another turn is no remark
)
_LOST_LINE_END = re.compile(r" (?=>[^:]{1,60}:|#[a-z])")
_HONORED = re.compile(
    r"#(player[12]|rack[12]|incomplete|me|over|character-encoding|lexicon|tile-distribution"
    r"|game-type|board-layout)"
)
#: In a recorded word, this stands for a tile that was on the board already.
_PLAYED_THROUGH = "."
_GIVEN_ONCE = ("#me", "#lexicon", "#tile-distribution", "#game-type", "#board-layout")


def record_lines(text: str) -> list[str]:
    """Split a GCG record into its lines, with single spaces in them.

    A record that arrived on one line, as a slash command's text does, is split before each turn and
    each pragma.
    """
    lines = [" ".join(line.split()) for line in unwrapped(text).splitlines()]
    filled = [line for line in lines if line]
    return _LOST_LINE_END.split(filled[0]) if len(filled) == 1 else lines


def read_pragmas(lines: list[str]) -> dict[str, str]:
    """Map the name of each `#` line of a GCG record, such as `#lexicon`, to its last value.

    Raise InputError if a line that may be given only once has two values, or if `#over` has any but
    `yes`.
    """
    pragmas: dict[str, str] = {}
    for line in lines:
        if line.startswith("#"):
            name, _, value = line.partition(" ")
            if name in _GIVEN_ONCE and pragmas.get(name, value) != value:
                raise InputError(f"That record has {name} twice, with different values.")
            pragmas[name] = value
    if pragmas.get("#over", "") not in ("", "yes"):
        raise InputError("#over takes no value. Take that line out if the game goes on.")
    return pragmas


def unused_parts(lines: list[str]) -> list[str]:
    """List what the bot ignores in a GCG record: names of `#` lines, remarks and stray lines."""
    unused, is_in_note = [], False
    for line in lines:
        if line.startswith("#"):
            name = line.split()[0]
            is_in_note = not _HONORED.fullmatch(name)
            if is_in_note:
                unused.append(name)
        elif event := EVENT.fullmatch(line):
            is_in_note = False
            if event["remark"]:
                unused.append(event["remark"])
        elif re.search(r"\w", line) and not is_in_note:
            unused.append(line)
    return list(dict.fromkeys(unused))


def side_numbered(number: str) -> Side:
    """Return the side of a record's player 1 or 2. Any other number raises InputError."""
    if number not in ("1", "2"):
        raise InputError("That is a third player, and I follow games of two.")
    return Side.ME if number == "1" else Side.THEM


def read_swap(text: str) -> str:
    """Parse the tiles that a recorded swap puts back, which may be given only as a number."""
    if text.isdecimal():
        return UNKNOWN_TILE * int(text)
    return read_rack(text, FULL_RACK) if text else ""


def read_recorded_rack(text: str | None) -> str:
    """Parse a record's rack, or return "" if it is missing or is Quackle's `_` for unknown."""
    return read_rack(text, FULL_RACK) if text and text != "_" else ""


def tiles_laid(board: Board, start: Start, word: str) -> Tiles:
    """Return the tiles that a recorded play adds to the board, or raise InputError.

    The record may write a tile that was already there as a dot, in brackets, or as itself.
    """
    word = re.sub("[()]", "", word)
    letters = []
    for square, letter in zip(start.squares(len(word)), word, strict=True):
        if letter == _PLAYED_THROUGH and square not in board.tiles:
            raise InputError(f"{quoted(word)} at {start} needs a tile at {square_name(square)}.")
        letters.append(board.tiles[square] if letter == _PLAYED_THROUGH else letter)
    return board.new_tiles(start, "".join(letters))
