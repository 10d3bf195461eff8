"""The searches behind a tile game's screens: a page of moves and a grade.

They run in the worker process. A look-ahead differs from run to run, so the latest results are kept
there, and a player who turns a page or asks for another hint is shown the same ranking.
"""

import time
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice

from cachetools import LRUCache

from bot.advising.differences import AppWords
from bot.advising.grading import Grade, grade_turn
from bot.advising.naming import best_sure_move, choice_name, marked_words, without_idle_pass
from bot.solver import Advice, Board, InputError, Lexicon, board_moves
from bot.solver.engine import prepare
from bot.solver.engine.advice import advise_position
from bot.solver.engine.choices import Choices
from bot.solver.tiles.board import Start, square_name
from bot.solver.tiles.entries import is_square, read_played_word, read_square
from bot.solver.tiles.games import FULL_RACK, in_order, leave_of, read_rack
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import Turn
from bot.words.definitions import short_meaning

PAGE_SIZE = 10
#: What a request may spend on other work before that comes off its time to look ahead.
_SPARE_SECONDS = 1.1

_advised: LRUCache[tuple[Lexicon, Position, AppWords], Choices] = LRUCache(32)


class Order(StrEnum):
    """How moves are ranked. Buttons hold these values."""

    BEST = "b"
    POINTS = "p"


@dataclass(frozen=True)
class View:
    """Which of a rack's moves to list, and in what order."""

    rack: str
    order: Order = Order.BEST
    #: A word, or the name of a square that the move must cover.
    only: str = ""
    #: Tiles that the move must leave on the rack.
    keep: str = ""


@dataclass(frozen=True)
class Allowance:
    """The time to look ahead, for a request that was made at a moment of `time.time()`."""

    seconds: float
    asked_at: float

    def left(self) -> float:
        """Return the seconds that the engine may look ahead, less if the request has been slow."""
        late = max(0, time.time() - self.asked_at - _SPARE_SECONDS)
        return max(self.seconds / 6, self.seconds - late)


@dataclass(frozen=True)
class MovesPage:
    """A page of ranked choices, with one of them picked to be drawn."""

    page: int
    has_more: bool
    choices: list[Advice]
    #: It is None only if there is no choice.
    picked: Advice | None
    #: What the picked move's word means, if that is known.
    meaning: str
    #: If the best move makes a word that is only probably valid, the best move that makes none.
    sure: Advice | None
    #: The words of all these moves that are only probably valid.
    probable: frozenset[str]
    #: Whether the list lacks the word that the moves were narrowed to.
    is_unknown: bool


def read_view(rack: str, only: str, keep: str, board: Board) -> View:
    """Parse a player's filters for a rack's list of moves, or raise InputError.

    `only` is a word to play or a square to cover, and `keep` is tiles that must stay on the rack.
    Either may be empty.
    """
    if is_square(only):
        only = square_name(read_square(only, board))
    else:
        only = read_played_word(only).upper() if only.strip() else ""
    keep = read_rack(keep, FULL_RACK) if keep.strip() else ""
    if rack and (lacking := Counter(keep) - Counter(rack)):
        raise InputError(f"You can't keep {in_order(lacking.elements())}: your rack is {rack}.")
    return View(rack, only=only, keep=keep)


def choice_key(choice: Advice) -> str:
    """Return a short hash that names a move, swap or pass in a button's id without spelling it."""
    return f"{zlib.crc32(choice_name(choice).encode()):x}"


def lookahead_topic(position: Position) -> tuple[Board, str]:
    """Return a key that sends all searches of a position to the worker that has its results."""
    return position.board, in_order(position.rack)


def moves_page(
    words: Lexicon,
    position: Position,
    view: View,
    mine: AppWords,
    allowance: Allowance,
    page: int = 0,
    wanted: str = "",
) -> MovesPage:
    """Return a page of a rack's ranked moves, swaps and passes, or the last if there are fewer.

    `view` filters and orders them, and `mine` has the words on which the player's app differs from
    the list. The choice to draw is the one whose `choice_key` is `wanted`, or else the page's
    first.
    """

    def ranked() -> Iterator[Advice]:
        """Return a new iterator over the moves, swaps and passes that pass the player's filters."""
        return _in_view(words, position, view, mine, allowance)

    is_word = view.only.isalpha()
    found = list(islice(distinct(ranked(), each_square=is_word), (page + 1) * PAGE_SIZE + 1))
    page = max(0, min(page, (len(found) - 1) // PAGE_SIZE))
    choices = found[page * PAGE_SIZE : (page + 1) * PAGE_SIZE]
    sure = best_sure_move(words, ranked(), mine.accepted)
    shown = [*choices, sure] if sure else choices
    picked = next((c for c in shown if choice_key(c) == wanted), choices[0] if choices else None)
    return MovesPage(
        page,
        has_more=len(found) > (page + 1) * PAGE_SIZE,
        choices=choices,
        picked=picked,
        meaning=short_meaning(picked.move.word) if picked and picked.move else "",
        sure=sure,
        probable=frozenset(
            word for choice in choices for word in marked_words(words, choice, mine.accepted)
        ),
        is_unknown=is_word and view.only not in words and view.only not in mine.accepted,
    )


def graded(
    words: Lexicon, position: Position, turn: Turn, mine: AppWords, allowance: Allowance
) -> tuple[Grade, list[str]]:
    """Compare a player's turn with the engine's best, reusing a recent search if there is one.

    Return the grade, and the turn's words that are neither in the list nor among those that `mine`
    says their app accepts.
    """
    choices = _advice(words, position, mine, allowance)
    grade = grade_turn(
        words,
        position,
        turn,
        allowance.left(),
        without=mine.refused,
        also=mine.accepted,
        choices=choices,
    )
    made = position.board.words_made(turn.tiles)
    return grade, [word for word in made if word not in words and word not in mine.accepted]


def distinct(choices: Iterable[Advice], *, each_square: bool = False) -> Iterator[Advice]:
    """Yield ranked choices without repeats: the first move of each word, swap, and pass.

    With `each_square`, a word is yielded once for each square that it can start on.
    """
    seen = set()
    for choice in choices:
        key: tuple[str, str]
        if choice.move:
            key = (choice.move.word, choice.move.at if each_square else "")
        else:
            key = ("", "swap" if choice.swap else "pass")
        if key not in seen:
            seen.add(key)
            yield choice


def _in_view(
    words: Lexicon, position: Position, view: View, mine: AppWords, allowance: Allowance
) -> Iterator[Advice]:
    """Yield a rack's moves, swaps and passes that pass the filters in `view`, in its order.

    If the filter is one word, that word's places are ordered by points.
    """
    is_word = view.only.isalpha()
    choices: Iterable[Advice]
    if view.order is Order.BEST and not is_word:
        choices = without_idle_pass(_advice(words, position, mine, allowance))
    else:
        board = position.board
        moves = board_moves(words, board, view.rack, without=mine.refused, also=mine.accepted)
        wanted = (move for move in moves if not is_word or move.word == view.only)
        choices = (Advice(move, "", move.points, "") for move in wanted)
    square = read_square(view.only, position.board) if is_square(view.only) else None
    for choice in choices:
        move = choice.move
        if square and not (move and square in Start.parse(move.at).squares(len(move.word))):
            continue
        if view.keep and Counter(view.keep) - Counter(kept_by(choice, view.rack)):
            continue
        yield choice


def kept_by(choice: Advice, rack: str) -> str:
    """Return the tiles of a rack that a choice leaves on it."""
    return choice.move.leave if choice.move else leave_of(rack, choice.swap)


def _advice(words: Lexicon, position: Position, mine: AppWords, allowance: Allowance) -> Choices:
    """Return a position's moves, swaps and passes as the engine ranks them, cached if recent.

    `mine` has the words on which the player's app differs from the list.
    """
    position = replace(position, rack=in_order(position.rack), turn=Side.ME, doubtful=frozenset())
    key = (words, position, mine)
    if key not in _advised:
        prepare(words)
        seconds = allowance.left()
        _advised[key] = advise_position(
            words, position, seconds, without=mine.refused, also=mine.accepted
        )
    return _advised[key]
