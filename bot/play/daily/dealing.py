"""Dealing positions that make a fair puzzle: a board, a rack, and one move that is clearly best.

The engine plays against itself with familiar words only, so that anybody can read the board. Each
turn of that match is then searched with the whole list. It makes a puzzle if its top-scoring move
leads every other by a clear margin, makes nothing but familiar words, and can't be found by looking
the rack up in a word finder.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from bot.solver import Board, InputError, Lexicon, Move, advise, board_moves, rack_words
from bot.solver.bundled import blocked_words, word_set
from bot.solver.tiles.games import BLANK, FULL_RACK, TileGame, tile_game
from bot.solver.tiles.match import play_match
from bot.solver.tiles.position import Position
from bot.solver.tiles.turns import Turn
from bot.solver.words.lexicon import EVERYDAY_SIZE

#: The best move scores at least this much more than any other.
LEAST_LEAD = 8
#: An answer is not dealt again within this many positions. Left to chance, words like JEEZ recur.
REMEMBERED_ANSWERS = 100
#: Up to this size, a word is one that a well-read player knows. Larger ones they may only have met.
_FAMILIAR_SIZE = 50
#: No model has labelled words this short, and the rarer of them are known only to tile players.
_LONGEST_UNLABELLED = 3
_SHORTEST_ANSWER = 4
_FEWEST_TILES_LAID = 3
#: With fewer moves than this, there is little to search.
_FEWEST_MOVES = 100
#: The turns of a match that may be dealt: after the board has some shape, and before it is full.
_FIRST_TURN, _LAST_TURN = 4, 18
#: The answer is none of this many of the rack's own best words, which are the first page of /rack.
_OBVIOUS_WORDS = 12
_MOST_MATCHES = 300


@dataclass(frozen=True)
class Deal:
    """A board and a rack, with the move that scores most."""

    best: Move
    #: Every word that any legal move makes. These alone decide what is legal, whatever list the
    #: bot has later.
    playable: frozenset[str]

    @property
    def board(self) -> Board:
        """The board before the move."""
        return self.best.board

    @property
    def rack(self) -> str:
        """The seven tiles to play from, none of which is a blank."""
        return self.best.rack

    @property
    def position(self) -> Position:
        """The board and the rack together, as the picture and the move entry take them."""
        return Position(self.board, self.rack)


def deal_position(
    words: Lexicon, game: TileGame, luck: Random, recent: Collection[str] = ()
) -> Deal:
    """Make a board and a rack for /puzzle, on which one move clearly scores the most.

    That move's word is none of the `recent` words. The same list, the same state of `luck` and the
    same recent words give the same position. Raise InputError if the game's tiles are not known, or
    if the list is too small to give one.
    """
    familiar = words.index(familiar_words)
    for _ in range(_MOST_MATCHES if len(familiar) else 0):
        fitting = [
            best
            for position in _self_played(familiar, game, int(luck.random() * 2**53))
            if (best := _clear_best(words, position))
            and best.word not in recent
            and _is_fair_answer(familiar, best)
            and not _is_given_away(words, best)
        ]
        if fitting:
            best = fitting[int(luck.random() * len(fitting))]
            moves = board_moves(words, best.board, best.rack)
            return Deal(best, frozenset(word for move in moves for word in move.words))
    raise InputError("That word list has too few familiar words to deal a position from.")


def deal_from_seed(words: Lexicon, game: str, seed: int, recent: Collection[str]) -> Deal:
    """Make a board and a rack for /puzzle from a game's name and a seed, in the worker process.

    The word of its top-scoring move is none of the `recent` words.
    """
    return deal_position(words, tile_game(game), Random(seed), recent)


def familiar_words(words: Lexicon) -> Lexicon:
    """Return the words of a list that are surely valid, widely known, and fit for any company."""
    standard = Lexicon.standard()
    is_long = standard.lengths > _LONGEST_UNLABELLED
    is_known = (standard.sizes <= EVERYDAY_SIZE) | (is_long & (standard.sizes <= _FAMILIAR_SIZE))
    is_avoided = standard.among(word_set("borderline") | word_set("indelicate"))
    return words.select(words.among(standard.select(is_known & ~is_avoided)) & ~words.marked)


def _self_played(words: Lexicon, game: TileGame, seed: int) -> Iterator[Position]:
    """Have the engine play itself, and yield the mover's position at each mid-game turn."""

    def choose(position: Position) -> Turn:
        """Return the turn that the engine ranks first for a position, without a look-ahead."""
        return advise(words, position.board, position.rack)[0].turn

    for match in islice(play_match(game, seed, (choose, choose)), _FIRST_TURN, _LAST_TURN + 1):
        if not match.is_over:
            yield match.seen_by(match.mover)


def _clear_best(words: Lexicon, position: Position) -> Move | None:
    """Return the top-scoring move if it leads many others by a clear margin, or else None.

    A rack with a blank gives None, since it has too many moves for a person to search.
    """
    if BLANK in position.rack or len(position.rack) < FULL_RACK:
        return None
    moves = board_moves(words, position.board, position.rack)
    if len(moves) < _FEWEST_MOVES:
        return None
    best, second = moves[:2]
    return best if best.points - second.points >= LEAST_LEAD else None


def _is_fair_answer(familiar: Lexicon, move: Move) -> bool:
    """Say whether a move is long enough to be worth finding, and makes only familiar words."""
    is_long_enough = len(move.word) >= _SHORTEST_ANSWER and len(move.tiles) >= _FEWEST_TILES_LAID
    return is_long_enough and all(word in familiar for word in move.words)


def _is_given_away(words: Lexicon, move: Move) -> bool:
    """Say whether a word finder would name a move's word at once, without seeing the board.

    A word that lays all seven tiles leads the finder's list as soon as it is given the board's
    loose letters, even if the rack alone does not make it.
    """
    if len(move.tiles) == FULL_RACK:
        return True
    listed = rack_words(words, move.rack, move.board.game.name, without=blocked_words())
    return any(found.word == move.word for found in listed[:_OBVIOUS_WORDS])
