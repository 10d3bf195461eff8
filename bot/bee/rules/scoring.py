"""What a guess does to a game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.bee.rules.model import Find, Player
from bot.bee.rules.progress import GameState
from bot.bee.rules.verdicts import Outcome, Verdict, judge


class Unanswered(NamedTuple):
    """What is stored of a guess until it has been answered. Only a private one has a token."""

    id: int
    sent_at: int
    token: str | None = None


@dataclass(frozen=True)
class Guess:
    """Words from one message, form or command. `id` is that message's or interaction's."""

    player: Player
    words: list[str]
    id: int
    sent_at: int
    #: The interaction's token, if the guess is private.
    token: str | None = None
    #: Whether it was scored before a stop, so that only its feedback is owed.
    was_scored: bool = False
    #: Whether it may have been no guess at all, so that only finds are answered.
    may_be_chat: bool = False
    #: The reactions that the bot put on its message before a stop.
    reactions: Sequence[str] = ()

    @property
    def record(self) -> Unanswered:
        """The guess's id, time and interaction token, which are stored until it is answered."""
        return Unanswered(self.id, self.sent_at, self.token)


@dataclass(frozen=True)
class ScoredGuess:
    """A guess with its verdicts. `state` is the game after it, as its player sees it."""

    guess: Guess
    verdicts: list[Verdict]
    state: GameState
    new_finds: list[Find]
    #: Whether it lifted its player, or the group, to a new rank.
    ranked_up: bool
    owes_feedback: bool
    #: Whether it found the last answer that nobody in a solo game had.
    completes_hive: bool = False

    @property
    def points(self) -> int:
        """What the guess scored, bonus words included."""
        return sum(verdict.points for verdict in self.verdicts)


def score_guess(before: GameState, guess: Guess) -> ScoredGuess:
    """Judge each word of a guess, and work out the game's state with its finds added.

    A message that is edited, or read again after a stop, never scores a word twice.
    """
    scored_before = {find.word for find in before.finds if find.message_id == guess.id}
    by_other_guesses = {find.word: find for find in before.finds if find.message_id != guess.id}
    verdicts = []
    for word in guess.words:
        if word in scored_before and not guess.was_scored:
            continue
        if word in scored_before or before.game.is_in_time(guess.sent_at):
            verdicts.append(judge(word, before.puzzle, by_other_guesses, before.house))
        else:
            verdicts.append(Verdict(word, Outcome.TOO_LATE))
    if guess.may_be_chat:
        verdicts = [verdict for verdict in verdicts if verdict.points]

    new_finds = [
        Find(verdict.word, guess.player.id, guess.id)
        for verdict in verdicts
        if verdict.points and verdict.word not in scored_before
    ]
    after = replace(before, finds=[*before.finds, *new_finds])
    # A typed miss goes unanswered in a quiet server, and when an edit adds it to a find.
    answers_misses = guess.token is not None or not (before.quiet or scored_before)
    return ScoredGuess(
        guess,
        verdicts,
        after,
        new_finds,
        ranked_up=after.progress.rank.level > before.progress.rank.level,
        owes_feedback=any(verdict.points or answers_misses for verdict in verdicts),
    )
