"""Answer typed guesses in order: a reaction each, or one summary when reactions back up."""

import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from cachetools import LRUCache

from bot.bee import guessing
from bot.bee.guessing import Guess, Turn
from bot.bee.rules.model import Game
from bot.bee.store.unanswered import Unanswered
from bot.core.database import Database, StoreError
from bot.core.timer import Timer
from cogs.bee.names import Job
from cogs.bee.screens import verdicts
from cogs.bee.screens.verdicts import Answer
from cogs.channels.limiter import Priority
from cogs.channels.refusals import Code, RefusedError
from cogs.channels.sender import Sender
from cogs.ui.cooldowns import Cooldowns
from cogs.ui.errors import EXPECTED_ERRORS, NOT_SAVED
from cogs.ui.screen import Screen

#: How far behind reactions may fall before the rest are merged into one message.
MERGE_AFTER_SECONDS = 2
#: Finds run out by themselves, so only misses can flood. A player's further ones are merged.
MISSES_A_MINUTE = 30
_SECONDS_TO_GATHER_A_FLOOD = 5
_SECONDS_BETWEEN_REMINDERS = 120
_SUMMARY_LETTERS = 1000
_MISSES_REMEMBERED = 10_000


@dataclass(frozen=True)
class _Owed:
    message_id: int | None
    answer: Answer
    #: Its row in the database, if it has one.
    record: Unanswered | None = None
    instead_of: Sequence[str] = ()
    is_flood: bool = False
    since: float = field(default_factory=lambda: time.monotonic())


@dataclass
class _Line:
    game: Game
    waiting: deque[_Owed] = field(default_factory=deque)
    #: What is being sent. It is kept as it is through failures, so that a retry is no new message.
    batch: list[_Owed] = field(default_factory=list)


class Feedback:
    """A line of answers for each game. Nothing leaves it until Discord has taken or refused it."""

    def __init__(self, db: Database, sender: Sender, timer: Timer) -> None:
        self._db, self._sender, self._timer = db, sender, timer
        self._lines: dict[int, _Line] = {}
        self._misses = Cooldowns(MISSES_A_MINUTE, 60)
        self._reminders = Cooldowns(1, _SECONDS_BETWEEN_REMINDERS)
        #: The reaction of each recent miss, which an edit's verdict replaces.
        self._missed: LRUCache[int, str] = LRUCache(_MISSES_REMEMBERED)
        timer.register(Job.ANSWER, self._answer_all)

    def give(self, turn: Turn, reactions: Sequence[str]) -> None:
        """Answer a stored guess. `reactions` are the bot's on it from before a stop."""
        guess, answer = turn.guess, verdicts.answer(turn)
        earlier = [*reactions, *filter(None, [self._missed.pop(guess.id, None)])]
        if answer.reaction and not turn.points:
            self._missed[guess.id] = answer.reaction
        is_flood = not (turn.points or self._misses.spend(guess.player.id))
        self._add(turn.state.game, _Owed(guess.id, answer, guess.record, earlier, is_flood))

    def not_saved(self, game: Game, guess: Guess) -> None:
        """Mark a guess that the database could not take, and now and then say what that means."""
        note = NOT_SAVED if self._reminders.spend(guess.player.id) else ""
        self._missed[guess.id] = verdicts.UNSAVED
        self._add(game, _Owed(guess.id, verdicts.unsaved(guess, note)))

    def remind(self, game: Game, player_id: int, message_id: int, text: str) -> None:
        """Reply to a player about a problem, but not again for two minutes."""
        if self._reminders.spend(player_id):
            self.say(game, message_id, text)

    def say(self, game: Game, message_id: int | None, text: str) -> None:
        """Post a line, or reply with it, in its turn."""
        self._add(game, _Owed(message_id, Answer(note=text)))

    async def mark_answered(self, game: Game, records: Sequence[Unanswered]) -> None:
        """Record that guesses are answered. If that fails, a restart finds it out from history."""
        if records:
            with suppress(StoreError):
                await guessing.mark_answered(self._db, game.id, records)

    def _add(self, game: Game, owed: _Owed) -> None:
        is_first = game.id not in self._lines
        self._lines.setdefault(game.id, _Line(game)).waiting.append(owed)
        if is_first or not owed.is_flood:
            self._timer.set(Job.ANSWER, game.id, _SECONDS_TO_GATHER_A_FLOOD * owed.is_flood)

    async def _answer_all(self, game_id: int) -> None:
        while line := self._lines.get(game_id):
            async with self._sender.reserve(Priority.FEEDBACK):
                line.batch = line.batch or _next_batch(line.waiting)
                await self._deliver(line.game, line.batch)
            done, line.batch = line.batch, []
            await self.mark_answered(line.game, [owed.record for owed in done if owed.record])
            if not line.waiting:
                del self._lines[game_id]
            elif all(owed.is_flood for owed in line.waiting):
                self._timer.set(Job.ANSWER, game_id, _SECONDS_TO_GATHER_A_FLOOD)
                return

    async def _deliver(self, game: Game, batch: list[_Owed]) -> None:
        first = batch[0]
        if len(batch) == 1 and await self._react(game, first):
            return
        answers = [owed.answer for owed in batch]
        text = verdicts.reply(first.answer) if len(batch) == 1 else verdicts.summary(answers)
        last_id = max((owed.message_id for owed in batch if owed.message_id), default=None)
        with suppress(RefusedError):
            await self._sender.send(
                game, Screen(text), key=(game.id, last_id, text), reply_to=last_id
            )

    async def _react(self, game: Game, owed: _Owed) -> bool:
        """Whether a reaction has settled it. If not, it is said in words."""
        if not (owed.message_id and (emoji := owed.answer.reaction)):
            return False
        try:
            await self._sender.react(game, owed.message_id, emoji, owed.instead_of)
        except RefusedError as error:
            return error.code == Code.UNKNOWN_MESSAGE
        except EXPECTED_ERRORS:
            return False
        return True


def _next_batch(waiting: deque[_Owed]) -> list[_Owed]:
    """The first in line, or if the line has fallen behind, as many as one message can name."""
    batch = [waiting.popleft()]
    if batch[0].is_flood or time.monotonic() - batch[0].since > MERGE_AFTER_SECONDS:
        room = _SUMMARY_LETTERS - batch[0].answer.size
        while waiting and (room := room - waiting[0].answer.size) > 0:
            batch.append(waiting.popleft())
    return batch
