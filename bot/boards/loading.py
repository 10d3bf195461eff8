"""Reading whatever a player brings as a position: a screenshot, a GCG record, CGP or a grid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.boards.appwords import words_to_learn
from bot.boards.screenshots.opening import open_picture
from bot.boards.screenshots.reading import read_screenshot
from bot.solver import InputError, Lexicon
from bot.solver.tiles.entries import PlayedWord
from bot.solver.tiles.gcg import GameRecord
from bot.solver.tiles.position import Position
from bot.solver.tiles.reading import read_position
from bot.solver.tiles.recordfields import agreed_game
from bot.solver.words.textfile import decode, line_number
from bot.words.library import WordsOfGame

#: In bytes. A record with long notes is the longest text that there is reason to read.
LARGEST_TEXT = 200 * 2**10
#: GCG and CGP pass over what they do not know, so one of these could hide a move or a score.
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


@dataclass(frozen=True)
class Loaded:
    """A position that has been read, with notes for the player on what to check."""

    position: Position
    notes: tuple[str, ...] = ()
    is_screenshot: bool = False
    record: GameRecord | None = None


def load(
    words_of: WordsOfGame,
    given: bytes | str,
    game: str | None,
    likely: str = "wwf",
    kept: Sequence[Position] = (),
) -> Loaded:
    """Read a position from a screenshot, a GCG record, CGP or a grid, or raise InputError.

    `game` is the game that the player asked for, if any, and `likely` is the one to assume for a
    text that shows none. `kept` has the positions of the player's boards, which may settle squares
    that a screenshot leaves in doubt.
    """
    if isinstance(given, bytes) and (picture := open_picture(given)):
        position, notes = read_screenshot(picture, words_of, kept)
        agreed_game(game, position.board.game)
        return Loaded(position, notes, is_screenshot=True)
    if len(given) > LARGEST_TEXT:
        raise InputError(
            "That is no picture of a kind that I read, such as PNG or JPEG, and it is over the "
            f"{LARGEST_TEXT >> 10} KiB that a text may have."
        )
    text = decode(given) if isinstance(given, bytes) else given
    if control := _CONTROL_CHARACTER.search(text):
        line = line_number(text, control.start())
        raise InputError(f"Line {line} has an invisible control character. Type that line again.")
    read = read_position(text, game, likely)
    return Loaded(read.position, read.notes, record=read.record)


def sure_new_words(words: Lexicon, position: Position) -> tuple[PlayedWord, ...]:
    """Return the words that a screenshot surely shows and that the list lacks.

    There are none while the rack is short, since its other tiles may be lying on the board.
    """
    if position.is_rack_short:
        return ()
    # A word beside a doubtful square may be only part of one.
    shaky = {(r + y, c + x) for r, c in position.doubtful for y in (-1, 0, 1) for x in (-1, 0, 1)}
    board = position.board
    return words_to_learn(words, board, filter(shaky.isdisjoint, board.runs(board.tiles)))
