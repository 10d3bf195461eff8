"""Working out the turns that lead from a kept board to a newer screenshot of it.

The new tiles are split into one or two legal moves in every possible way, and each move is given to
each player. Then the racks are the witnesses: a move of the player's must come from their earlier
rack, and the tiles that it kept must still be on their new one. What survives is an explanation.
One is believed only if it stands alone, or is the only one in which the players took their turns
in the usual order. Otherwise the player is asked. A game's first word is the exception: with no
earlier rack to go by it is taken to be the opponent's, and the player can say otherwise.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import combinations_with_replacement

from bot.solver import Board, InputError, Lexicon
from bot.solver.tiles.board import Tiles
from bot.solver.tiles.games import FULL_RACK, leave_of, tiles_used
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import UNKNOWN_TILE, Turn, after_turn

Explanation = tuple[Turn, ...]


@dataclass(frozen=True)
class Explanations:
    """The ways in which a board may have grown, likeliest first."""

    options: Sequence[Explanation] = ()
    #: Whether the first can be believed without asking.
    is_sure: bool = False


def explain(words: Lexicon, before: Position, shown: Position) -> Explanations:
    """Work out which one or two moves led from a kept position to a screenshot's, `shown`.

    Return every possible sequence of turns, likeliest first, and whether the first is sure. `shown`
    must have all the tiles of `before`. If some sequences give its score, only those are returned.
    """
    new = {at: tile for at, tile in shown.board.tiles.items() if at not in before.board.tiles}
    splits = list(_splits(words, before.board, new))
    options = [
        turns
        for moves in splits
        for first in (Side.THEM, Side.ME)
        if _fits_racks(before, shown, turns := _taken_in_turn(moves, first, before.rack))
    ]
    if not options and [new] in splits:
        options = _after_a_swap(before, new)
    options.sort(key=lambda turns: (not _is_usual(before, turns), len(turns)))
    options = _distinct(before, options)
    scoring = [turns for turns in options if _gives_score(before, shown, turns)]
    options = scoring or options
    is_sure = len(options) == 1 or _first_stands_out(before, options)
    return Explanations(options, is_sure or _is_their_opening(before, options))


def _splits(words: Lexicon, board: Board, new: Tiles) -> Iterator[list[Tiles]]:
    """Yield each way to lay the new tiles as one legal move, or as two in order.

    A word that the second move lengthens is no longer on show, so it must be in the list.

    Each way is a list of its moves' tiles.
    """
    if not 0 < len(new) <= 2 * FULL_RACK:
        return
    on_show = set(board.words_made(new))
    for first in _possible_moves(board, new):
        rest = {at: tile for at, tile in new.items() if at not in first}
        if not rest:
            yield [first]
        elif _is_move(board.with_tiles(first), rest) and all(
            word in on_show or word in words for word in board.words_made(first)
        ):
            yield [first, rest]


def _possible_moves(board: Board, new: Tiles) -> Iterator[Tiles]:
    """Yield each part of the new tiles that would be a legal move on a board."""
    parts = set()
    for run in board.runs(new):
        line = [square for square in run if square in new]
        for first, last in combinations_with_replacement(range(len(line)), 2):
            parts.add(tuple(line[first : last + 1]))
    for squares in sorted(parts):
        tiles = {square: new[square] for square in squares}
        if _is_move(board, tiles):
            yield tiles


def _is_move(board: Board, tiles: Tiles) -> bool:
    """Return whether one legal move lays just these tiles."""
    with suppress(InputError):
        board.word_of(tiles)
        return True
    return False


def _taken_in_turn(moves: Sequence[Tiles], first: Side, rack: str) -> Explanation:
    """Turn one or two moves into turns: the first is by `first`, and any second by the other side.

    `rack` is recorded as what the player held for their own turn.
    """
    return tuple(
        Turn(by, tiles, rack=rack if by is Side.ME else "")
        for by, tiles in zip((first, first.other), moves, strict=False)
    )


def _fits_racks(before: Position, shown: Position, turns: Explanation) -> bool:
    """Return whether the player's earlier rack and their new one both agree with some turns."""
    laid = [tile for turn in turns if turn.by is Side.ME for tile in turn.tiles.values()]
    if not before.is_rack_short and not tiles_used(laid) <= Counter(before.rack):
        return False
    # With no rack to be seen, the kept tiles must at least be among those off the board.
    may_hold = Counter(shown.rack) if shown.rack else shown.board.unseen()
    return may_hold is None or Counter(leave_of(before.rack, laid)) <= may_hold


def _after_a_swap(before: Position, new: Tiles) -> list[Explanation]:
    """Return the possible turns behind a move, `new`, that the player's racks don't account for.

    The first guess is that the player swapped and the opponent made the move. If the player's rack
    is incomplete or within a tile of making it, a rack may have been misread, so a second guess is
    that the move is the player's own.
    """
    swap = Turn(Side.ME, swap=UNKNOWN_TILE, rack=before.rack)
    options: list[Explanation] = [(swap, Turn(Side.THEM, new))]
    if before.is_rack_short or (tiles_used(new.values()) - Counter(before.rack)).total() <= 1:
        options.append((Turn(Side.ME, new),))
    return options


def _is_usual(before: Position, turns: Explanation) -> bool:
    """Return whether some turns start with the side that was to move, and end with the opponent.

    A player sends a screenshot when it is their turn.
    """
    return before.turn in (None, turns[0].by) and turns[-1].by is Side.THEM


def _distinct(before: Position, options: Sequence[Explanation]) -> list[Explanation]:
    """Drop the duplicates from some guesses at which turns followed the position `before`.

    A guess is a duplicate if an earlier one has the same moves, by the same sides and for the same
    points, in any order.
    """
    found: dict[object, Explanation] = {}
    for turns in options:
        board, outcome = before.board, set()
        for turn in turns:
            outcome.add((turn.by, frozenset(turn.tiles), turn.points_on(board)))
            board = board.with_tiles(turn.tiles)
        found.setdefault(frozenset(outcome), turns)
    return list(found.values())


def _gives_score(before: Position, shown: Position, turns: Explanation) -> bool:
    """Return whether playing `turns` from `before` gives the score of the screenshot `shown`."""
    return shown.scores is not None and reduce(after_turn, turns, before).scores == shown.scores


def _first_stands_out(before: Position, options: Sequence[Explanation]) -> bool:
    """Return whether the first of several guesses at a screenshot's turns is clearly the best.

    It is if none is shorter, and it alone starts with the side to move and ends with the opponent.
    The others then need both an unusual order of turns and a lucky draw. If none ends so, the
    screenshot was taken on the opponent's turn, and it is enough to start with the side to move.
    """
    usual = [turns for turns in options if _is_usual(before, turns)]
    usual = usual or [turns for turns in options if turns[0].by is before.turn]
    return len(usual) == 1 and usual[0] is options[0] and len(usual[0]) == min(map(len, options))


def _is_their_opening(before: Position, options: Sequence[Explanation]) -> bool:
    """Return whether the first guess at a screenshot's turns is that the opponent opened the game.

    It counts only if the player's earlier rack is not known, as when this is their first turn.
    """
    if before.board.tiles or before.rack or not options:
        return False
    return [turn.by for turn in options[0]] == [Side.THEM]
