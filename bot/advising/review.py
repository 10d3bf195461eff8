"""The review of a game: the lead after each turn, and a grade for each turn whose rack is known."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.advising.grading import Grade, GradeVerdict, grade_turn
from bot.solver import InputError, Lexicon
from bot.solver.tiles.history import History
from bot.solver.tiles.position import Position, Side

_COSTLIEST = 3
#: The time for each search of an endgame. Only so many turns are searched, to bound a review.
ENDGAME_SECONDS = 0.2
_MOST_SEARCHED_TURNS = 10


@dataclass(frozen=True)
class ReviewedTurn:
    """A graded turn. `before` is the position that its player faced, with them as the user."""

    #: Counted from 1, over both players' turns.
    number: int
    by: Side
    before: Position
    grade: Grade


@dataclass(frozen=True)
class Review:
    """The turns of a game that could be graded, and how its lead changed."""

    turns: tuple[ReviewedTurn, ...]
    #: The user's lead at the start and after each turn, or None where it is not known.
    leads: tuple[int | None, ...]

    def of(self, side: Side) -> "Review":
        """Return the review with only one side's turns."""
        return replace(self, turns=tuple(turn for turn in self.turns if turn.by is side))

    @property
    def best(self) -> int:
        """How many of the turns were the best choice."""
        return sum(turn.grade.verdict is GradeVerdict.BEST for turn in self.turns)

    @property
    def good(self) -> int:
        """How many of the turns were the best choice or near it."""
        return sum(turn.grade.verdict is not GradeVerdict.MISTAKE for turn in self.turns)

    @property
    def missed(self) -> list[ReviewedTurn]:
        """The turns that missed a better move with all seven tiles, which is `grade.missed`."""
        return [turn for turn in self.turns if turn.grade.missed]

    @property
    def costliest(self) -> list[ReviewedTurn]:
        """The mistakes that gave up the most, the worst first. There are at most three."""
        mistakes = [turn for turn in self.turns if turn.grade.verdict is GradeVerdict.MISTAKE]
        return sorted(mistakes, key=lambda turn: -turn.grade.loss)[:_COSTLIEST]


def can_review(history: History) -> bool:
    """Return whether any turn of a history has a known player with a whole rack."""
    return any(_is_gradable(history, index) for index in range(len(history.turns)))


def review_game(
    words: Lexicon,
    history: History,
    *,
    without: Collection[str] = (),
    also: Collection[str] = (),
    progress: Callable[[int], None] | None = None,
) -> Review:
    """Grade each turn of a game that can be graded, by what its player could see at the time.

    `without` and `also` change the word list, as for `advise`. `progress` is called with the number
    of turns that have been looked at, after each one.
    """
    reviewed, searched = [], 0
    for index, turn in enumerate(history.named_turns):
        if turn.by and _is_gradable(history, index):
            before, seconds = history.faced(index), 0.0
            if before.bag == 0 and searched < _MOST_SEARCHED_TURNS:
                seconds, searched = ENDGAME_SECONDS, searched + 1
            # A turn that its rack could not have made, or one after the end, is left out.
            with suppress(InputError):
                grade = grade_turn(words, before, turn, seconds, without=without, also=also)
                reviewed.append(ReviewedTurn(index + 1, turn.by, before, grade))
        if progress:
            progress(index + 1)
    return Review(tuple(reviewed), _leads(history))


def _is_gradable(history: History, index: int) -> bool:
    """Return whether a turn's player and their whole rack are known."""
    turn = history.named_turns[index]
    return turn.by is not None and not turn.is_gap and not history.faced(index).is_rack_short


def _leads(history: History) -> tuple[int | None, ...]:
    """Return the user's lead at the start and after each turn. The last counts leftover tiles."""
    leads = [position.lead if position.turn else None for position in history.positions]
    end = history.position
    if end.final_scores and end.turn:
        leads[-1] = end.final_scores[0] - end.final_scores[1]
    return tuple(leads)
