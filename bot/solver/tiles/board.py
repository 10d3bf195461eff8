"""A board, and the rules for placing and scoring one word on it.

A board never changes: playing a word returns a new one. It knows no word list, so it checks where
tiles go but not what they spell. The engine repeats these rules for speed, and tests hold the two
together.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from bot.solver.errors import InputError, quoted
from bot.solver.tiles.boardtext import read_board
from bot.solver.tiles.games import BLANK, EMPTY, FULL_RACK, TileGame, count_tiles, tile_game
from bot.solver.words.letters import ALPHABET, fold

Square = tuple[int, int]
#: New tiles by square. Lower case is a blank.
Tiles = Mapping[Square, str]

#: A regular expression for a square as players write it, like 8D or d8.
SQUARE_PATTERN = "(?:[0-9]{1,2}[A-Za-z]|[A-Za-z][0-9]{1,2})"
#: How near a tile must be to put a square in reach. Longer plays are too rare to warn about.
_REACH = 5
#: Turns a board's squares into the rack tiles that filled them.
_AS_ON_RACK = str.maketrans(ALPHABET.lower(), BLANK * len(ALPHABET), EMPTY)
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Start(NamedTuple):
    """Where a word starts and which way it reads: `8D` across, `D8` down."""

    row: int
    column: int
    across: bool

    @classmethod
    def parse(cls, text: str) -> "Start":
        """Parse a square such as `8D` (across) or `D8` (down), or raise InputError.

        A trailing `across` or `down` overrides the direction that the order implies.
        """
        typed = re.sub(r"[\W_]", "", fold(text))
        found = re.fullmatch(r"(?:([0-9]{1,2})([A-Z])|([A-Z])([0-9]{1,2}))(ACROSS|DOWN)?", typed)
        if not found:
            raise InputError(
                f"{quoted(text)} is not a square. 8D reads across from row 8, column D; "
                "D8 reads down."
            )
        row_first, column_second, column_first, row_second, direction = found.groups()
        across = direction == "ACROSS" if direction else bool(row_first)
        row, column = row_first or row_second, column_first or column_second
        return cls(int(row) - 1, ALPHABET.index(column), across)

    def squares(self, length: int) -> list[Square]:
        """Return the (row, column) of each letter of a word of this length that starts here."""
        down, right = (0, 1) if self.across else (1, 0)
        return [(self.row + down * step, self.column + right * step) for step in range(length)]

    def __str__(self) -> str:
        """Write the start as players do: `8D` if it reads across, and `D8` if down."""
        row, column = self.row + 1, ALPHABET[self.column]
        return f"{row}{column}" if self.across else f"{column}{row}"


def square_name(square: Square) -> str:
    """Return a square's name, which is its column and then its row, like D8."""
    return str(Start(*square, across=False))


@dataclass(frozen=True)
class Board:
    """The tiles on one game's board.

    `rows` has a string for each row, in which `.` is an empty square, upper case is a tile, and
    lower case is a played blank.
    """

    game: TileGame
    rows: tuple[str, ...]

    @classmethod
    def empty(cls, game: str = "wwf") -> "Board":
        """Return a board of the named game with no tiles on it."""
        rules = tile_game(game)
        return cls(rules, (EMPTY * rules.size,) * rules.size)

    @classmethod
    def parse(cls, text: str, game: str | None = None) -> "Board":
        """Read a board from a typed grid or from CGP, or raise InputError.

        If `game` is None and the text does not show its game, a grid is of Words With Friends and
        CGP is of Scrabble.
        """
        written = read_board(text, game)
        return cls(written.game, written.rows)

    def __str__(self) -> str:
        """Write the board as a grid, with one line for each row."""
        return "\n".join(self.rows)

    @cached_property
    def tiles(self) -> Tiles:
        """The letter on each occupied square, by (row, column)."""
        squares = zip(_all_squares(len(self.rows)), "".join(self.rows), strict=False)
        return {square: tile for square, tile in squares if tile != EMPTY}

    @property
    def tile_count(self) -> int:
        """The number of tiles on the board."""
        return count_tiles(self.rows)

    @property
    def center(self) -> Square:
        """The middle square, which the first word must cover."""
        return self.game.size // 2, self.game.size // 2

    def score(self, at: str, word: str) -> int:
        """Return the points for playing a word at a square such as `8D`.

        The word is given whole, with its blanks in lower case. An illegal placement raises
        InputError.
        """
        return self.points(self.new_tiles(Start.parse(at), word))

    def play(self, at: str, word: str) -> "Board":
        """Return the board with a word played at a square. Its spelling is not checked.

        An illegal placement raises InputError.
        """
        return self.with_tiles(self.new_tiles(Start.parse(at), word))

    def with_tiles(self, new: Tiles) -> "Board":
        """Return a copy of the board with these squares overwritten. A dot empties its square."""
        rows = list(self.rows)
        for (row, column), tile in new.items():
            if self.holds((row, column)):
                rows[row] = rows[row][:column] + tile + rows[row][column + 1 :]
        return Board(self.game, tuple(rows))

    def new_tiles(self, start: Start, word: str) -> Tiles:
        """Return the tiles that playing a word adds, or raise InputError if the move is illegal."""
        new, name = self.missing_tiles(start, word), word.upper()
        if not new:
            raise InputError(f"{name} is already on the board at {start}.")
        if len(new) > FULL_RACK:
            raise InputError(
                f"{name} at {start} takes {len(new)} tiles, and a rack holds {FULL_RACK}."
            )
        run = self._run_through(new, (start.row, start.column), start.across)
        if len(run) > len(word):
            whole = self._spell_run(new, run)
            raise InputError(f"{name} at {start} runs into other tiles and makes {whole}.")
        self._check_attached(new, name, start)
        return new

    def word_of(self, new: Tiles) -> tuple[Start, str]:
        """Return the start and the whole word of the move that lays these tiles.

        It undoes `new_tiles`. If no legal move lays just these tiles, it raises InputError.
        """
        runs = [run for run in self.runs(new) if new.keys() <= set(run)]
        if runs:
            run = max(runs, key=len)
            start = Start(*run[0], across=run[0][0] == run[1][0])
            word = "".join(new.get(square) or self.tiles[square].upper() for square in run)
            if self.new_tiles(start, word) == new:
                return start, word
        raise InputError("A move lays its tiles on empty squares, in one unbroken word.")

    def missing_tiles(self, start: Start, word: str) -> Tiles:
        """Return the letters of a word that are not on the board yet, by square.

        A word that runs off the board or disagrees with a tile raises InputError. Whether one move
        could lay the tiles is not checked.
        """
        if not re.fullmatch("[A-Za-z]{2,}", word):
            raise InputError(f"{quoted(word)} is not a word of two or more letters.")
        squares, name = start.squares(len(word)), word.upper()
        if not self.holds(squares[0]):
            raise InputError(f"{start} is off this {self.game.size}×{self.game.size} board.")
        if not self.holds(squares[-1]):
            raise InputError(f"{name} runs off the board from {start}.")
        for square, letter in zip(squares, name, strict=True):
            if (there := self.tiles.get(square, letter).upper()) != letter:
                raise InputError(
                    f"{name} needs {letter} at {square_name(square)}, where {there} is."
                )
        return {at: tile for at, tile in zip(squares, word, strict=True) if at not in self.tiles}

    def points(self, new: Tiles) -> int:
        """Return the score for laying these tiles, with their cross-words and any all-tiles bonus.

        The tiles must be legally placed. Premiums count only under the new tiles.
        """
        total = self.game.all_tiles_bonus if len(new) == FULL_RACK else 0
        for run in self.runs(new):
            letters, times = 0, 1
            for square in run:
                letter, word = self.game.multipliers(*square) if square in new else (1, 1)
                letters += letter * self.game.value(new.get(square) or self.tiles[square])
                times *= word
            total += letters * times
        return total

    def words_made(self, new: Tiles) -> tuple[str, ...]:
        """Return every word that the new tiles would be part of, across and down."""
        return tuple(self._spell_run(new, run) for run in self.runs(new))

    def runs(self, new: Tiles) -> Iterator[tuple[Square, ...]]:
        """Yield the squares of each word that the new tiles would be part of."""
        for across in (True, False):
            covered: set[Square] = set()
            for square in new:
                if square not in covered:
                    run = self._run_through(new, square, across)
                    covered.update(run)
                    if len(run) > 1:
                        yield run

    def opens_triple(self, new: Tiles) -> bool:
        """Return whether the new tiles bring an empty triple-word square within reach.

        A square is within reach if a tile lies within five squares of it, in its row or its column.
        """
        after = {**self.tiles, **new}
        return any(
            _in_reach((row, column), after) and not _in_reach((row, column), self.tiles)
            for row, line in enumerate(self.game.premiums)
            for column, premium in enumerate(line)
            if premium == "3W" and (row, column) not in after
        )

    def unseen(self, rack: str = "") -> Counter[str] | None:
        """Count the tiles that are neither on the board nor on this rack.

        They are in the bag or on the opponent's rack. Returns None if the game's set of tiles is
        not known.
        """
        return Counter(self.unseen_tiles(rack)) if self.game.counts else None

    def unseen_tiles(self, rack: str = "") -> str:
        """Return the game's tiles that are neither on the board nor on this rack, as text."""
        seen = "".join(self.rows).translate(_AS_ON_RACK) + rack
        counts = self.game.counts.items()
        return "".join([tile * (count - seen.count(tile)) for tile, count in counts])

    def joined(self) -> set[Square]:
        """Return the occupied squares that are connected to the center through adjacent tiles."""
        found: set[Square] = set()
        edge = {self.center} & self.tiles.keys()
        while edge:
            found |= edge
            beside = {(r + down, c + right) for r, c in edge for down, right in _STEPS}
            edge = beside & self.tiles.keys() - found
        return found

    def holds(self, square: Square) -> bool:
        """Return whether a (row, column) lies within the board's edges."""
        (row, column), size = square, self.game.size
        return 0 <= row < size and 0 <= column < size

    def _check_attached(self, new: Tiles, name: str, start: Start) -> None:
        """Raise InputError unless the new tiles touch a tile, or cover an empty board's center."""
        if not self.tiles:
            if self.center not in new:
                raise InputError(
                    f"The first word must cover the center, {square_name(self.center)}."
                )
        elif not any((r + down, c + right) in self.tiles for r, c in new for down, right in _STEPS):
            raise InputError(f"{name} at {start} doesn't touch any tile on the board.")

    def _run_through(self, new: Tiles, through: Square, across: bool) -> tuple[Square, ...]:
        """Return the squares of the unbroken line of tiles, old or new, through a square."""
        down, right = (0, 1) if across else (1, 0)
        (row, column), old = through, self.tiles
        while (before := (row - down, column - right)) in old or before in new:
            row, column = before
        run = []
        while (row, column) in old or (row, column) in new:
            run.append((row, column))
            row, column = row + down, column + right
        return tuple(run)

    def _spell_run(self, new: Tiles, run: tuple[Square, ...]) -> str:
        """Return the word, in upper case, that the old and new tiles spell on these squares."""
        return "".join(new.get(square) or self.tiles[square] for square in run).upper()


@cache
def _all_squares(size: int) -> list[Square]:
    """Return the (row, column) of every square of a board, one row after another."""
    return [(row, column) for row in range(size) for column in range(size)]


def _in_reach(square: Square, tiles: Tiles) -> bool:
    """Return whether a square has a tile within five squares along its row or its column."""
    row, column = square
    return any(
        (row + down * distance, column + right * distance) in tiles
        for down, right in _STEPS
        for distance in range(1, _REACH + 1)
    )
