"""The turns of a recorded game that cost the most."""

from dataclasses import dataclass

from bot.solver import Advice, Lexicon, advise
from bot.solver.tiles.gcg import GameRecord, RecordedTurn

_SHOWN = 3
#: In points of worth. A smaller loss is within the error of the leaves' values.
_LEAST_COST = 2
_ENDGAME_SECONDS, _MOST_ENDGAME_TURNS = 0.2, 8


@dataclass(frozen=True)
class Slip:
    """A turn, counted from 1, with what was done and what would have been better."""

    number: int
    player: str
    done: Advice
    best: Advice

    @property
    def cost(self) -> float:
        """The worth that was lost."""
        return self.best.worth - self.done.worth


def costliest_turns(words: Lexicon, record: GameRecord) -> list[Slip]:
    """The three worst turns. Only one with a whole rack and a legal move can be judged."""
    endgame = [turn for turn in record.turns if turn.before.bag == 0]
    turns = record.turns[: len(record.turns) - len(endgame[_MOST_ENDGAME_TURNS:])]
    slips = (_judged(words, number, turn) for number, turn in enumerate(turns, 1))
    costly = [slip for slip in slips if slip and slip.cost >= _LEAST_COST]
    return sorted(costly, key=lambda slip: -slip.cost)[:_SHOWN]


def _judged(words: Lexicon, number: int, turn: RecordedTurn) -> Slip | None:
    before = turn.before
    if before.is_rack_short:
        return None
    # Its words stood in that game, so they count whether or not our list has them.
    made = before.board.words_made(turn.tiles)
    seconds = _ENDGAME_SECONDS if before.bag == 0 else 0
    choices = advise(words, before.board, before.rack, before.lead, seconds, also=made)
    done = next((choice for choice in choices if _is(choice, turn)), None)
    if done is None or (seconds and done.margin is None):
        return None
    return Slip(number, turn.player, done, choices[0])


def _is(choice: Advice, turn: RecordedTurn) -> bool:
    if choice.move is None:
        return not turn.tiles and sorted(choice.swap) == sorted(turn.swap)
    return choice.move.tiles == turn.tiles
