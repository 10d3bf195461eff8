"""The review of a game: the lead after each turn, and a grade for each turn whose rack is known."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from bot.advising.differences import AppWords
from bot.advising.grading import Grade, GradeVerdict, grade_turn
from bot.solver import InputError, Lexicon
from bot.solver.tiles.history import History
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import Turn

_COSTLIEST = 3
#: The time for each search of an endgame. Only so many turns are searched, to bound a review.
ENDGAME_SECONDS = 0.2
_MOST_SEARCHED_TURNS = 10
#: With this few tiles in the bag, only a look-ahead can tell a winning turn from a losing one. It
#: gets enough time to search every draw of two tiles.
_LAST_TILES = 3
LAST_TILES_SECONDS = 0.5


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

    The word list loses `without` and gains `also`. `progress` is called with the number of turns
    that have been looked at, after each one.
    """
    results = []
    for job in review_jobs(history, without=without, also=also):
        results.append(job(words))
        if progress:
            progress(len(results))
    return review_from(history, results)


def review_jobs(
    history: History, *, without: Collection[str] = (), also: Collection[str] = ()
) -> list[Callable[[Lexicon], ReviewedTurn | None]]:
    """Return a function for each turn of a game, which grades it with a word list if it can.

    The list loses the words in `without` and gains those in `also`.
    """
    seconds = _search_times(history)
    return [
        partial(
            _review_turn,
            number=index + 1,
            turn=turn,
            before=history.faced(index) if _is_gradable(history, index) else None,
            seconds=seconds.get(index, 0),
            mine=AppWords(tuple(without), tuple(also)),
        )
        for index, turn in enumerate(history.named_turns)
    ]


def review_from(history: History, results: Iterable[ReviewedTurn | None]) -> Review:
    """Put a game's review together from the results of its `review_jobs`."""
    return Review(tuple(turn for turn in results if turn), _leads(history))


def _search_times(history: History) -> dict[int, float]:
    """Return the seconds to look ahead, by index, for those of a game's last turns that get any."""
    times = {
        index: LAST_TILES_SECONDS if before.bag else ENDGAME_SECONDS
        for index, before in enumerate(history.positions[:-1])
        if before.bag is not None and before.bag <= _LAST_TILES and _is_gradable(history, index)
    }
    return dict(islice(times.items(), _MOST_SEARCHED_TURNS))


def _review_turn(
    words: Lexicon,
    number: int,
    turn: Turn,
    before: Position | None,
    seconds: float,
    mine: AppWords,
) -> ReviewedTurn | None:
    """Grade a turn from the position that its player faced, or return None if that is not known.

    A turn that its rack could not have made, or one after the end, has no grade either.
    """
    if before is None or turn.by is None:
        return None
    try:
        grade = grade_turn(words, before, turn, seconds, without=mine.refused, also=mine.accepted)
    except InputError:
        return None
    return ReviewedTurn(number, turn.by, before, grade)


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
