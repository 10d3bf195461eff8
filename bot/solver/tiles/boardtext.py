"""Reading a board from text, however it was typed or drawn.

A board may come as CGP, as a grid that draws its premium squares, or as a grid of letters and marks
for empty squares. This module tells which it is, which game it is of, and which tiles are blanks.
"""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from bot.solver.errors import InputError, quoted
from bot.solver.tiles.cgp import Cgp, read_cgp
from bot.solver.tiles.games import EMPTY, MOST_BLANKS, TileGame, tile_game, tile_games
from bot.solver.tiles.gridtext import checked_rows, grid_lines, read_rows
from bot.solver.tiles.pasting import unwrapped
from bot.solver.tiles.premiumtext import read_with_premiums, refuse_letters_for_premiums
from bot.solver.tiles.recordfields import agreed_game
from bot.solver.words.letters import ALPHABET

_LONGEST_TEXT = 20_000
_SMALL_GAME = "wwf_fast"
#: Far more than any game has. A letter that is commoner stands for the empty squares.
_MOST_OF_A_LETTER = 40


class WrittenBoard(NamedTuple):
    """A board as its text gives it. `doubtful` are the squares that might be blanks."""

    game: TileGame
    rows: tuple[str, ...]
    doubtful: frozenset[tuple[int, int]] = frozenset()
    #: The rest of the position, if it was CGP.
    cgp: Cgp | None = None


def read_board(text: str, game: str | None, likely: str = "wwf") -> WrittenBoard:
    """Parse a typed grid or a CGP position into its game and its rows, or raise InputError.

    The game is `game` if that is given, or else the one that the text shows. Failing both, a grid
    is of the game `likely`, and CGP is of Scrabble.
    """
    if len(text) > _LONGEST_TEXT:
        raise InputError("That is too long for a board, which has at most 15 rows of 15 squares.")
    rules = tile_game(game or likely)
    if _is_bare_grid(text, rules.size):
        return _interpret_case(rules, text.split())  # the commonest case, and the quickest
    if text.lstrip().startswith("{") and (fields := re.findall(r'"([^"]{1,30})" *:', text)):
        raise InputError(
            f"That JSON has fields, such as {', '.join(map(quoted, fields[:3]))}, and I read only "
            "a list of the board's rows. CGP can hold the racks and the score too."
        )
    named, text = _split_heading(unwrapped(text))
    if cgp := read_cgp(text):
        return _board_of_cgp(cgp, agreed_game(game, cgp.game or named))
    if marked := read_with_premiums(text):
        rules, rows = marked
        agreed_game(game, rules)
    elif chosen := agreed_game(game, named):
        rules, rows = chosen, read_rows(text, chosen.size)
    else:
        rules, rows = _read_either_size(text, _game_in_title(text) or tile_game(likely))
    return _interpret_case(rules, rows)


def labelled(game: TileGame, rows: tuple[str, ...]) -> str:
    """Write a board as a grid with its game's title and row and column labels, for export.

    `read_board` reads the result back.
    """
    head = [f"# {game.title}", "   " + " ".join(ALPHABET[: len(rows)])]
    return "\n".join([*head, *(f"{n:>2} {' '.join(row)}" for n, row in enumerate(rows, 1))]) + "\n"


def _board_of_cgp(cgp: Cgp, game: TileGame | None) -> WrittenBoard:
    """Return a CGP position's board, or raise InputError if it does not suit its game.

    If `game` is None, the board's size tells the game, or else its title does, or it is Scrabble.
    """
    small, titled = tile_game(_SMALL_GAME), _game_in_title(cgp.title)
    if game is None:
        game = small if len(cgp.rows) == small.size else titled or tile_game("scrabble")
    if game == titled:
        cgp = cgp._replace(title="")  # so that no note calls it unused
    cgp.check_rules(game)
    return WrittenBoard(game, tuple(checked_rows(cgp.rows, game.size)), cgp=cgp)


def _is_bare_grid(text: str, size: int) -> bool:
    """Return whether the text is exactly `size` lines of `size` letters and dots, and no more."""
    grid = rf"(?:[A-Za-z.]{{{size}}}\r?\n){{{size}}}"
    first_line = text.partition("\n")[0]
    return bool(re.fullmatch(grid, text.strip() + "\n")) and EMPTY in first_line


def _split_heading(text: str) -> tuple[TileGame | None, str]:
    """Split off an exported board's heading, like `# Scrabble`, and return its game and the rest.

    With no such heading, the game is None and the text is unchanged.
    """
    for game in sorted(tile_games().values(), key=lambda game: -len(game.title)):
        heading = rf"[\s`\"]*# {re.escape(game.title)}[\",;]*(?: *[\r\n]| +(?=A B C))"
        if found := re.match(heading, text):
            return game, text[found.end() :]
    return None, text


def _game_in_title(text: str) -> TileGame | None:
    """Return the game whose title, such as Scrabble, a typed board begins with, or None."""
    title = re.sub(r"^[\W_]+", "", text).lower()
    return next(
        (game for game in tile_games().values() if title.startswith(game.title.lower())), None
    )


def _read_either_size(text: str, likely: TileGame) -> tuple[TileGame, list[str]]:
    """Read a grid of an unknown game as 15×15 or else as 11×11, and return its game and rows.

    If it is neither, the InputError says what is wrong with it as a board of the `likely` game.
    """
    small = tile_game(_SMALL_GAME)
    usual = tile_game("wwf") if likely == small else likely
    with suppress(InputError):
        return usual, read_rows(text, usual.size)
    # Were empty rows and columns trimmed off, a faulty board of the usual size could pass as small.
    with suppress(InputError):
        if len(grid_lines(text, small.size)) == small.size:
            return small, read_rows(text, small.size)
    return likely, read_rows(text, likely.size)


def _interpret_case(game: TileGame, rows: list[str]) -> WrittenBoard:
    """Decide from a grid's use of upper and lower case which of its tiles are blanks.

    Usually the blanks are in lower case. A grid that is mostly in lower case marks them with
    capitals, if at all. But a phone may put a capital after a dot by itself, so if all capitals are
    in such places, they are read as plain tiles and marked as doubtful.
    """
    refuse_letters_for_premiums(rows)
    squares = "".join(rows)
    _refuse_letter_for_empty(squares)
    letters = squares.replace(EMPTY, "")
    lower = len(re.findall("[a-z]", letters))
    upper = len(letters) - lower
    if upper and lower <= max(upper, MOST_BLANKS):
        return WrittenBoard(game, tuple(rows))
    if re.search("[A-Za-z][A-Z]", " ".join(rows)):
        return WrittenBoard(
            game, tuple(row.swapcase() if upper <= MOST_BLANKS else row for row in rows)
        )
    capitals = [(r, c) for r, row in enumerate(rows) for c, t in enumerate(row) if t.isupper()]
    doubtful = frozenset(capitals if upper <= MOST_BLANKS else ())
    return WrittenBoard(game, tuple(row.upper() for row in rows), doubtful)


def _refuse_letter_for_empty(squares: str) -> None:
    """Raise InputError if a grid seems to mark its empty squares with a letter, such as X.

    A tile or a blank of that letter would look the same, so such a grid can't be read for sure.
    """
    if EMPTY not in squares:
        letter, count = Counter(squares).most_common(1)[0]
        if _MOST_OF_A_LETTER < count < len(squares):
            raise InputError(
                f"{count} squares have the letter {quoted(letter)}, and no game has so many. "
                "Use a dot for an empty square."
            )
