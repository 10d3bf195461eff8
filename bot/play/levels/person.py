"""A model of a person at the board, which the lower levels play by.

A person does not list every move. They shuffle their tiles until a few words come to mind, and
short, common words come first. They try each of those words around the board, where they see the
places that cross one word, and often miss those that run alongside another. Then they play the
best move that they found. So a weak level is weak for what it overlooks, and never chooses a move
that it knows to be worse than another.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

from bot.play.levels.vocabulary import everyday_words
from bot.solver import Lexicon, Move, board_moves
from bot.solver.engine import leave_value
from bot.solver.tiles.games import FULL_RACK, leave_of
from bot.solver.tiles.position import Position
from bot.solver.tiles.turns import Turn

#: Words of this length come to mind most easily.
_EASIEST_LENGTH = 4
#: How readily a shorter word comes to mind, by its length. People hope for something longer.
_SHORT_WORDS = {2: 0.1, 3: 0.5}
#: The same for a word that needs a blank, and for one that is not among the commonest.
_NEEDS_BLANK = 0.15
_LESS_COMMON = 0.5
#: The size, on the standard list's scale, of its 10,000 commonest words.
_COMMON_SIZE = 20
#: With this many tiles or fewer, a person has the patience to try every word in every place.
_FEW_TILES = 3
#: A person goes on looking until they have found a move that scores this much.
_DECENT_POINTS = 8
#: A rack is hopeless if the points and the leave of the best move found add up to less than this.
_HOPELESS = -8


@dataclass(frozen=True)
class Person:
    """How much one level notices, and how much it thinks of its next turn."""

    #: How many words it finds a place for before it chooses.
    ideas: int
    #: What each letter past the fourth multiplies the odds of thinking of a word by.
    long_words: float
    #: What each cross-word multiplies the chance of seeing a place by.
    cross_words: float
    #: The share of the value of the kept tiles that it counts.
    foresight: float

    def choose(self, words: Lexicon, position: Position, luck: Random) -> Turn:
        """Return the turn of this simulated player: the best move that they notice, or a swap.

        They swap if their rack is hopeless. With only a few tiles left, or with nothing found, they
        search the whole board. So they pass only if they know no word that fits, and the bag is too
        low for a swap.
        """
        known = words.index(everyday_words)
        moves = board_moves(known, position.board, position.rack)
        noticed = self.noticed(known, moves, luck)
        if not noticed or len(position.rack) <= _FEW_TILES:
            noticed = list(moves)
        best = max(noticed, key=lambda move: self.worth(move, position), default=None)
        if best and not _is_worth_a_swap(best, position):
            return Turn(None, best.tiles)
        return Turn(None, swap=_tiles_to_swap(position))

    def noticed(self, known: Lexicon, moves: Sequence[Move], luck: Random) -> list[Move]:
        """Draw at random which of a rack's legal moves this simulated player finds.

        Short words, and those that are common in their vocabulary `known`, are the likeliest.
        """
        places = defaultdict(list)
        for move in moves:
            places[move.word].append(move)

        def time_to_think_of(word: str) -> float:
            """Draw how long it takes for a word to come to mind."""
            return luck.expovariate(self._readiness(known, word, places[word]))

        found: list[Move] = []
        ideas = 0
        for word in sorted(places, key=time_to_think_of):
            if seen := [move for move in places[word] if self._sees_place(move, luck)]:
                found += seen
                ideas += 1
                if ideas >= self.ideas and any(move.points >= _DECENT_POINTS for move in found):
                    break
        return found

    def worth(self, move: Move, position: Position) -> float:
        """Return a move's points, adjusted by what this person thinks of the tiles that it keeps.

        Once the bag is empty, the tiles that matter are those which the game's ending will count.
        """
        game, leave = position.board.game, move.leave
        if position.bag != 0:
            return move.points + self.foresight * leave_value(game, leave)
        if leave:
            return move.points - game.ending.out_times * sum(map(game.value, leave))
        _, theirs = position.racks
        return move.points + game.ending.out_times * sum(map(game.value, theirs))

    def _readiness(self, known: Lexicon, word: str, places: Sequence[Move]) -> float:
        """Return how readily a word comes to mind, where 1 is for a common word of four letters."""
        readiness = _SHORT_WORDS.get(len(word)) or self.long_words ** (len(word) - _EASIEST_LENGTH)
        if all(move.blanks for move in places):
            readiness *= _NEEDS_BLANK
        if (known.size(word) or 0) > _COMMON_SIZE:
            readiness *= _LESS_COMMON
        return readiness

    def _sees_place(self, move: Move, luck: Random) -> bool:
        """Draw whether this person, having thought of a move's word, sees that it fits there."""
        crossings = len(move.board.words_made(move.tiles)) - 1
        return luck.random() < self.cross_words**crossings


def _is_worth_a_swap(best: Move, position: Position) -> bool:
    """Say whether a person would rather swap than play the best move that they found.

    They never give the opponent the chance to end the game by a scoreless turn.
    """
    if _most_to_swap(position) == 0 or position.is_ended_by_run(position.scoreless + 2):
        return False
    return best.points + leave_value(position.board.game, best.leave) < _HOPELESS


def _most_to_swap(position: Position) -> int:
    """Return how many tiles the rules let the player swap, which is 0 if the bag is too low."""
    in_bag = position.bag or 0
    return min(in_bag, FULL_RACK) if in_bag >= position.board.game.bag_to_swap else 0


def _tiles_to_swap(position: Position) -> str:
    """Return the tiles whose swap keeps the best of the rack, or none if no swap is allowed."""
    game, rack = position.board.game, position.rack
    sizes = range(1, _most_to_swap(position) + 1)
    swaps = ("".join(tiles) for size in sizes for tiles in combinations(rack, size))
    return max(swaps, key=lambda swap: leave_value(game, leave_of(rack, swap)), default="")
