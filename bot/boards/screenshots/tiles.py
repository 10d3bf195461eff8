"""Turn what the network saw into tiles: letters, blanks, and which of them are in doubt."""

import numpy as np

from bot.boards.screenshots.network import MARKS, NO_LETTER, Floats, Seen
from bot.solver import Lexicon
from bot.solver.tiles.board import Board, Square
from bot.solver.tiles.games import BLANK, EMPTY, MOST_BLANKS, TileGame
from bot.solver.words.letters import ALPHABET

_SURE, _POSSIBLE, _CLEAR_VALUE = 0.9, 0.03, 0.97
_BARE = MARKS.index("bare")
#: What each mark counts for towards a blank. Blanks are far rarer on a real board than among the
#: squares that the network learned from, and a small 3, 6 or 8 is easily taken for a 0.
_FOR_A_BLANK = np.array([{"0": 0.06, "bare": 0.25, "disc": 0.25}.get(mark, 0) for mark in MARKS])
#: What a printed value counts for when it is not the letter's own. Small digits are often misread.
_WRONG_VALUE = 0.15


def letter_chances(game: TileGame, seen: Seen) -> Floats:
    """Return each square's chance of each letter or of none.

    The printed value is weighed in, so that a 10 tells a Q from an O.
    """
    fit = _as_tile(game, seen) + (seen.marks @ _FOR_A_BLANK)[:, np.newaxis]
    letters = seen.letters[:, :NO_LETTER] * fit + 1e-12
    none = seen.letters[:, NO_LETTER:]
    return np.hstack([letters / letters.sum(1, keepdims=True) * (1 - none), none])


def read_tiles(game: TileGame, seen: Seen, words: Lexicon) -> tuple[Board, set[Square]]:
    """Return the board that the network saw, and its doubtful squares.

    `words` settle only a letter that is in doubt. The board gets no more blanks than the game has.
    """
    chances = letter_chances(game, seen)
    squares = [divmod(index, game.size) for index in range(game.size**2)]
    held = np.flatnonzero(chances[:, NO_LETTER] < 0.5)
    letters = chances[:, :NO_LETTER].argmax(1)
    board = Board.empty(game.name).with_tiles({squares[i]: ALPHABET[letters[i]] for i in held})
    doubtful = set()
    for index in np.flatnonzero(chances.max(1) < _SURE):
        square = squares[index]
        possible = [ALPHABET[n] for n in np.flatnonzero(chances[index, :NO_LETTER] > _POSSIBLE)]
        spelled = [letter for letter in possible if _spells(board, square, letter, words)]
        if square in board.tiles and len(spelled) == 1:
            board = board.with_tiles({square: spelled[0]})
        if spelled != [ALPHABET[letters[index]]] or square not in board.tiles:
            doubtful.add(square)

    for index in held:  # a J with its hook hidden is an I, but for its 10
        marks = seen.marks[index] * (_FOR_A_BLANK == 0)
        value = str(game.value(board.tiles[squares[index]]))
        if marks.max() > _CLEAR_VALUE and MARKS[marks.argmax()] != value:
            doubtful.add(squares[index])

    as_blank = blank_chances(game, Seen(seen.letters[held], seen.marks[held]), letters[held])
    for rank, index in enumerate(np.argsort(-as_blank)):
        square, chance = squares[held[index]], as_blank[index]
        has_room = rank < game.counts.get(BLANK, MOST_BLANKS)
        if has_room and chance > 0.5:
            board = board.with_tiles({square: board.tiles[square].lower()})
        if chance > 2 * (1 - _SURE) and (chance < _SURE if has_room else chance > 0.5):
            doubtful.add(square)
    return board, doubtful


def shows_values(seen: Seen) -> bool:
    """Return whether the tiles that the network read have their point values printed on them.

    If they don't, a tile with no value need not be a blank.
    """
    return len(seen.marks) < 2 or float(np.median(seen.marks[:, _BARE])) < 0.5


def _as_tile(game: TileGame, seen: Seen) -> Floats:
    """Return how well the value read on each square fits each letter, if the tile is no blank."""
    own = seen.marks[:, [MARKS.index(str(game.value(letter))) for letter in ALPHABET]]
    fit: Floats = own + _WRONG_VALUE * seen.marks[:, _FOR_A_BLANK == 0].sum(1, keepdims=True)
    # A Q's tail can run into the 1 of its 10.
    fit[:, ALPHABET.index("Q")] += _WRONG_VALUE * seen.marks[:, MARKS.index("0")]
    return fit


def blank_chances(game: TileGame, seen: Seen, letters: np.ndarray) -> Floats:
    """Return the chance that each tile is a blank, given the index of the letter that it shows."""
    blank = seen.marks @ _FOR_A_BLANK
    tile = _as_tile(game, seen)[np.arange(len(letters)), letters]
    if not shows_values(seen):
        blank = blank - seen.marks[:, _BARE] * _FOR_A_BLANK[_BARE]
        tile = tile + seen.marks[:, _BARE]
    chances: Floats = (blank / (blank + tile)).astype(np.float32)
    return chances


def _spells(board: Board, square: Square, letter: str, words: Lexicon) -> bool:
    """Return whether a letter on a square would be part of a word, and of no unknown one."""
    made = board.with_tiles({square: EMPTY}).words_made({square: letter})
    return bool(made) and all(word in words for word in made)
