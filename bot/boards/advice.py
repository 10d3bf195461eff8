"""The best moves for a player, with what they should know about each."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.solver import Board, Lexicon, Move, board_moves

TOP = 10


@dataclass(frozen=True)
class Advice:
    """A move, the tiles that it leaves, and its risks."""

    move: Move
    leave: str
    opens_triple: bool
    words: tuple[str, ...]
    #: The words that the list advises checking.
    doubtful: tuple[str, ...]


def advise(words: Lexicon, move: Move) -> Advice:
    """Work out all that is shown about a move."""
    made = move.words
    return Advice(move, move.leave, move.opens_triple, made, tuple(filter(words.is_marked, made)))


def best_moves(
    words: Lexicon, board: Board, rack: str, top: int | None
) -> tuple[int, list[Advice]]:
    """How many moves there are, and the best of them."""
    moves = board_moves(words, board, rack)
    return len(moves), [advise(words, move) for move in moves[:top]]


def distinct_moves(
    words: Lexicon, board: Board, rack: str, refused: Collection[str]
) -> tuple[int, list[Advice]]:
    """The top ten for a small screen: a word at a square is listed once, with its best blanks."""
    moves = board_moves(words, board, rack, without=refused)
    best: dict[tuple[str, str], Move] = {}
    for move in moves:
        best.setdefault((move.at, move.word), move)
        if len(best) == TOP:
            break
    return len(moves), [advise(words, move) for move in best.values()]
