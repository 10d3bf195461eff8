"""A page of moves for a player, with what they should know about each."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from cachetools import LRUCache

from bot.boards.store.words import AppWords
from bot.solver import Advice, Board, Lexicon, Move, advise, board_moves
from bot.solver.engine import prepare
from bot.solver.tiles.board import Start, square_name
from bot.solver.tiles.entries import is_square, read_played_word, read_square
from bot.solver.tiles.position import Position

TOP = 10
#: What a request may spend on other work before that comes off its time to look ahead.
_SPARE_SECONDS = 1.1

#: A look-ahead differs from run to run, so it is kept while its pages are being turned.
_advised: LRUCache[tuple[Lexicon, Position, AppWords], Sequence[Advice]] = LRUCache(16)


class Order(StrEnum):
    """How moves are listed. Buttons hold these values."""

    BEST = "b"
    POINTS = "p"


@dataclass(frozen=True)
class View:
    """Which moves to list. `only` is a word, a square's name, or nothing."""

    rack: str
    order: Order = Order.BEST
    only: str = ""


@dataclass(frozen=True)
class Allowance:
    """The time to look ahead, for a request that was made at a moment of `time.time()`."""

    seconds: float
    asked_at: float

    def left(self) -> float:
        """Less if the request has been slow, as when the worker had to start; never nothing."""
        late = max(0, time.time() - self.asked_at - _SPARE_SECONDS)
        return max(self.seconds / 6, self.seconds - late)


@dataclass(frozen=True)
class MovesPage:
    """`marked` are the words on it that the list advises checking."""

    total: int
    page: int
    has_more: bool
    choices: list[Advice]
    marked: frozenset[str]
    #: The list lacks the word that was asked for.
    is_unknown: bool


def read_only(text: str, board: Board) -> str:
    """What to narrow the moves to, as a `View` holds it."""
    if not text.strip():
        return ""
    if is_square(text):
        return square_name(read_square(text, board))
    return read_played_word(text).upper()


def moves_page(
    words: Lexicon, position: Position, view: View, page: int, mine: AppWords, allowance: Allowance
) -> MovesPage:
    """A page of choices, or the last one if there are fewer. A word's squares go by points."""
    board, is_word = position.board, view.only.isalpha()
    moves = board_moves(words, board, view.rack, without=mine.refused, also=mine.accepted)
    choices: Iterable[Advice]
    if view.order is Order.BEST and not is_word:
        choices = _advice(words, position, mine, allowance)
    else:
        wanted = (move for move in moves if not is_word or move.word == view.only)
        choices = (Advice(move, "", move.points, "") for move in wanted)
    if is_square(view.only):
        square = read_square(view.only, board)
        choices = (c for c in choices if c.move and square in _squares(c.move))
    found = list(islice(distinct(choices, each_square=is_word), (page + 1) * TOP + 1))
    page = max(0, min(page, (len(found) - 1) // TOP))
    shown = found[page * TOP : (page + 1) * TOP]
    made = {word for choice in shown if choice.move for word in choice.move.words}
    return MovesPage(
        len(moves),
        page,
        len(found) > (page + 1) * TOP,
        shown,
        frozenset(filter(words.is_marked, made - set(mine.accepted))),
        is_word and view.only not in words and view.only not in mine.accepted,
    )


def distinct(choices: Iterable[Advice], *, each_square: bool = False) -> Iterator[Advice]:
    """The first choice of each word, or of each word at each square; and only the first swap."""
    seen = set()
    for choice in choices:
        move = choice.move
        key = (move.word, each_square and move.at) if move else bool(choice.swap)
        if key not in seen:
            seen.add(key)
            yield choice


def _advice(
    words: Lexicon, position: Position, mine: AppWords, allowance: Allowance
) -> Sequence[Advice]:
    key = (words, position, mine)
    if key not in _advised:
        prepare(words)
        _advised[key] = advise(
            *(words, position.board, position.rack, position.lead),
            seconds=allowance.left(),
            without=mine.refused,
            also=mine.accepted,
        )
    return _advised[key]


def _squares(move: Move) -> list[tuple[int, int]]:
    return Start.parse(move.at).squares(len(move.word))
