"""What a guess does to a game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.bee.rules.house import HouseWords
from bot.bee.rules.model import Find, Player
from bot.bee.rules.progress import GameState
from bot.bee.rules.reading import could_fit, is_noise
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
    #: Its words that were meant for a game which has just ended in the same DM.
    late_words: frozenset[str] = frozenset()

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
    #: The parts of a DM's guess that went to other dailies, each with its server's name.
    elsewhere: Sequence[tuple[str, "ScoredGuess"]] = ()

    @property
    def parts(self) -> list["ScoredGuess"]:
        """This guess's result in its own game, then in each other daily that its words went to."""
        return [self, *(part for _, part in self.elsewhere)]

    @property
    def points(self) -> int:
        """What the guess scored, bonus words included."""
        return sum(verdict.points for verdict in self.verdicts)


def words_by_game(states: Sequence[GameState], guess: Guess) -> dict[int, list[str]]:
    """Share a guess's words out among games, and return them by each game's id.

    The first game is the one on the player's screen, and the others are their running dailies. A
    word goes to the first game in which it scores, or else the first that has its letters, or else
    the one on screen.
    """
    shares: dict[int, list[str]] = {state.game.id: [] for state in states}
    for word in guess.words:
        fitting = [state for state in states if could_fit(word, state.game.honeycomb)]
        # A message that is read again must lead to the game in which it has scored.
        scored = [state for state in fitting if word in _scored_by(guess, state)]
        scoring = [state for state in fitting if _would_score(word, guess, state)]
        centered = [state for state in fitting if state.game.honeycomb[0] in word]
        shares[(scored or scoring or centered or fitting or states)[0].game.id].append(word)
    return shares


def _scored_by(guess: Guess, state: GameState) -> set[str]:
    """Return the words that a guess's message has already scored in a game."""
    return {find.word for find in state.finds if find.message_id == guess.id}


def _would_score(word: str, guess: Guess, state: GameState) -> bool:
    """Say whether one word of a guess would be a new find in a game."""
    is_open = word not in state.found and state.game.is_in_time(guess.sent_at)
    return is_open and judge(word, state.puzzle, {}, state.house).points > 0


def score_guess(before: GameState, guess: Guess) -> ScoredGuess:
    """Judge each word of a guess, and work out the game's state with its finds added.

    A message that is edited, or read again after a stop, never scores a word twice.
    """
    scored_before = _scored_by(guess, before)
    by_other_guesses = {find.word: find for find in before.finds if find.message_id != guess.id}
    verdicts = []
    for word in guess.words:
        if word in scored_before and not guess.was_scored:
            continue
        is_late = word in guess.late_words and not could_fit(word, before.game.honeycomb)
        if word in scored_before or (before.game.is_in_time(guess.sent_at) and not is_late):
            verdicts.append(judge(word, before.puzzle, by_other_guesses, before.house))
        else:
            verdicts.append(Verdict(word, Outcome.TOO_LATE))
    if guess.may_be_chat:
        verdicts = [verdict for verdict in verdicts if _counts_in_chat(verdict, before.house)]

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


def _counts_in_chat(verdict: Verdict, house: HouseWords) -> bool:
    """Say whether a word is to score although its message may be only chat.

    Laughter and groans are passed over, unless they are answers or a moderator has allowed them.
    """
    if verdict.outcome is Outcome.BONUS and is_noise(verdict.word):
        return verdict.word in house.accepted
    return verdict.points > 0
