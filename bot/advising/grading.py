"""Grading one move, swap or pass: its place among the choices, what it gives up, and why.

The engine's values are estimates. So a choice is called a mistake only if it gives up more than the
engine's own noise, which is how far a quick search may undervalue the choice that a long one finds
best. docs/grading.md says how that was measured.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.advising.shortfalls import NOTABLE_CHANCE, chance_given_up, shortfall
from bot.solver import Advice, InputError, Lexicon
from bot.solver.engine.advice import advise_position
from bot.solver.engine.choices import Choices, DrawCount
from bot.solver.engine.leaves import PRE_ENDGAME_BAG
from bot.solver.tiles.board import Start
from bot.solver.tiles.match import check_held
from bot.solver.tiles.position import Position, Side
from bot.solver.tiles.turns import UNKNOWN_TILE, Turn, after_turn

#: The noise in points, at each stage of a game.
MIDGAME_NOISE = 6
PRE_ENDGAME_NOISE = 21
SEARCHED_ENDGAME_NOISE = 5
UNSEARCHED_ENDGAME_NOISE = 19
#: Of the last tiles' possible draws, the share that a choice may give up and still be near.
_CLOSE_SHARE = 0.1
_CLOSE_UNPROVEN_SHARE = 0.2
_WITHDRAWN = "It was challenged off, so the turn scored nothing."


class GradeVerdict(StrEnum):
    """How a choice compares with the best one."""

    BEST = "best"
    #: It gives up no more than the engine's noise.
    NEAR = "near"
    MISTAKE = "mistake"


@dataclass(frozen=True)
class Grade:
    """What the engine makes of the choice that was played, beside the best one."""

    played: Advice
    best: Advice
    #: Its place, counted from 1, and the number of choices that there were.
    rank: int
    choices: int
    #: The worth that it gives up, in points.
    loss: float
    verdict: GradeVerdict
    #: One sentence, which does not give the best move's word or square away.
    reason: str
    #: The best move with all seven tiles, if the played choice is not one and is worth less.
    missed: Advice | None = None
    #: The start and the word of a play that was challenged off. `played` is then a pass.
    withdrawn: tuple[Start, str] | None = None

    @property
    def points(self) -> int:
        """The points that the played choice scores."""
        return self.played.move.points if self.played.move else 0


def grade_turn(
    words: Lexicon,
    position: Position,
    turn: Turn,
    seconds: float = 0,
    *,
    without: Collection[str] = (),
    also: Collection[str] = (),
    choices: Choices | None = None,
) -> Grade:
    """Compare a turn of the user's with the engine's best, or raise InputError if it is illegal.

    `position` is the one before the turn. The list loses the words in `without` and gains those in
    `also`, and the turn's own words always count. The engine looks ahead for `seconds`, but a
    game's last turns may take that time twice. If `advise_position` has been run already, pass its
    result as `choices`.
    """
    _check_legal(position, turn)
    made = position.board.words_made(turn.tiles)
    without = [word for word in without if word not in made]
    also = [*also, *(word for word in made if word not in words)]
    if choices is None or _needs_another_search(choices, turn, seconds):
        choices = advise_position(words, position, seconds, without=without, also=also, graded=turn)
    played, best = choices.find(turn), choices[0]
    if played is None:
        raise InputError("I can grade that only with your whole rack. Give me all of your tiles.")
    rank = choices.rank_of(played.worth)
    if _is_searched_endgame(position, best) and played.margin is None:
        played = _searched_to_the_end(words, position, played, seconds, without, also)
        rank = max(rank, 2)
    loss = max(best.worth - played.worth, 0)
    verdict = _verdict(position, played, best, loss)
    missed = choices.best_with_all_tiles() if len(turn.tiles) < len(position.rack) else None
    return Grade(
        played,
        best,
        rank=1 if verdict is GradeVerdict.BEST else rank,
        choices=len(choices),
        loss=loss,
        verdict=verdict,
        reason=_WITHDRAWN if turn.withdrawn else _reason(position, played, best, verdict),
        missed=missed if missed and loss and missed.worth > played.worth else None,
        withdrawn=position.board.word_of(turn.withdrawn) if turn.withdrawn else None,
    )


def _check_legal(position: Position, turn: Turn) -> None:
    """Raise InputError, naming the cause, unless the user could take this turn."""
    if position.is_over:
        raise InputError("That game is over.")
    if not position.rack:
        raise InputError("I need your tiles to grade a turn.")
    if UNKNOWN_TILE in turn.swap:
        raise InputError("I need to know which tiles were swapped.")
    check_held(position.rack, turn)
    if turn.tiles:
        position.board.word_of(turn.tiles)
    elif turn.swap and position.bag is not None:
        position.board.game.check_swap(turn.swap, position.bag)


def _needs_another_search(choices: Choices, turn: Turn, seconds: float) -> bool:
    """Return whether some choices lack a turn, or count the best one's draws and not the turn's.

    The second matters only if there are `seconds` in which to count them.
    """
    played = choices.find(turn)
    if played is None:
        return True
    return seconds > 0 and choices[0].draws is not None and played.draws is None


def _is_searched_endgame(position: Position, best: Advice) -> bool:
    """Return whether the best choice's worth comes from a search to the end of the game."""
    return position.bag == 0 and best.margin is not None


def _searched_to_the_end(
    words: Lexicon,
    position: Position,
    played: Advice,
    seconds: float,
    without: Collection[str],
    also: Collection[str],
) -> Advice:
    """Return an endgame choice with its worth found by searching the opponent's answers to it.

    The search that ranked it only shows that it is not the best, and not by how much. The word list
    loses `without` and gains `also`.
    """
    mine, theirs = position.racks
    before = replace(position, rack=mine, their_rack=theirs, scores=(0, 0), turn=Side.ME)
    after = after_turn(before, played.turn)
    if final := after.final_scores:
        gain, proven = final[0] - final[1], True
    else:
        answers = advise_position(words, after.flipped(), seconds, without=without, also=also)
        if not answers or answers[0].margin is None:
            return played
        gain, proven = -answers[0].margin, answers[0].proven
    return replace(played, worth=gain, margin=(position.lead or 0) + gain, proven=proven)


def _verdict(position: Position, played: Advice, best: Advice, loss: float) -> GradeVerdict:
    """Judge a played choice as best, near the best or a mistake, by the points that it gives up.

    A `loss` within the engine's own error is near. But it is always a mistake to throw away a
    certain win, a good part of the draws that would win, or much of a late chance to win.
    """
    if loss == 0:
        return GradeVerdict.BEST
    if position.lead is not None and played.proven and best.proven:
        margins = played.margin, best.margin
        if margins[0] is not None and margins[1] is not None and margins[0] <= 0 < margins[1]:
            return GradeVerdict.MISTAKE
    if played.draws and best.draws and _gives_up_draws(played.draws, best.draws):
        return GradeVerdict.MISTAKE
    if chance_given_up(position, played, best) > _CLOSE_UNPROVEN_SHARE:
        return GradeVerdict.MISTAKE
    return GradeVerdict.NEAR if loss <= _noise(position, played, best) else GradeVerdict.MISTAKE


def _gives_up_draws(played: DrawCount, best: DrawCount) -> bool:
    """Return whether a choice wins clearly less often than the best, over the bag's last draws."""
    is_proven = played.is_proven and best.is_proven
    return best.share - played.share > (_CLOSE_SHARE if is_proven else _CLOSE_UNPROVEN_SHARE)


def _noise(position: Position, played: Advice, best: Advice) -> float:
    """Return the largest loss that may be only the engine's error, at this stage of the game."""
    if position.bag is None or position.bag > PRE_ENDGAME_BAG:
        return MIDGAME_NOISE
    if position.bag:
        return PRE_ENDGAME_NOISE
    if best.margin is None or played.margin is None:
        return UNSEARCHED_ENDGAME_NOISE
    return SEARCHED_ENDGAME_NOISE


def _reason(position: Position, played: Advice, best: Advice, verdict: GradeVerdict) -> str:
    """Return a sentence that tells a player how their choice compares with the engine's best."""
    if verdict is GradeVerdict.BEST:
        return "Nothing is better."
    why = shortfall(position, played, best)
    if verdict is GradeVerdict.MISTAKE:
        return f"It {why}."
    if all(each.draws.is_proven if each.draws else each.proven for each in (played, best)):
        return f"It {why}, which is close."
    if chance_given_up(position, played, best) >= NOTABLE_CHANCE:
        return f"It {why}, but those are only estimates."
    return f"It {why}, but all in all the two are too close to call."
