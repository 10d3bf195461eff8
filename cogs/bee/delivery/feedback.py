"""Answer typed guesses in order: a reaction each, or one summary when reactions back up."""

import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from cachetools import LRUCache

from bot.bee import guessing
from bot.bee.queue import ServerShares
from bot.bee.rules.model import Venue
from bot.bee.rules.scoring import Guess, ScoredGuess, Unanswered
from bot.core.database import Database, StoreError
from bot.core.timer import Timer
from cogs.bee.screens import verdicts
from cogs.bee.screens.verdicts import GuessAnswer
from cogs.channels.limiter import Priority
from cogs.channels.refusals import Code, RefusedError, is_unexplained_refusal
from cogs.channels.sender import Sender
from cogs.ui.cooldowns import Cooldowns
from cogs.ui.errors import DISCORD_ERRORS, NOT_SAVED
from cogs.ui.screen import Screen

#: How far behind reactions may fall before the rest are merged into one message.
MERGE_AFTER_SECONDS = 2
#: Finds run out by themselves, so only misses can flood. A player's further ones are merged.
MISSES_A_MINUTE = 30
_ANSWER = "answer guesses in venue"
_SECONDS_TO_GATHER_A_FLOOD = 5
_SECONDS_BETWEEN_REMINDERS = 120
#: A reply that Discord refuses for no known cause is tried for this long, since others wait on it.
_SECONDS_TO_TRY_A_REPLY = 900
_SUMMARY_LETTERS = 1000
_MISSES_REMEMBERED = 10_000


@dataclass(frozen=True)
class _Owed:
    """One answer that waits to be sent."""

    message_id: int | None
    answer: GuessAnswer
    #: Its row in the database, if it has one.
    record: Unanswered | None = None
    instead_of: Sequence[str] = ()
    is_flood: bool = False
    since: float = field(default_factory=lambda: time.monotonic())


@dataclass
class _Outbox:
    """The answers that one venue is owed."""

    venue: Venue
    waiting: deque[_Owed] = field(default_factory=deque)
    #: What is being sent. It is kept as it is through failures, so that a retry is no new message.
    batch: list[_Owed] = field(default_factory=list)


class Feedback:
    """Sends each venue's answers in order. None is dropped until Discord takes or refuses it."""

    def __init__(self, db: Database, sender: Sender, timer: Timer) -> None:
        self._db = db
        self._sender = sender
        self._timer = timer
        self._outboxes: dict[int, _Outbox] = {}
        self._shares = ServerShares(at_once=8)
        self._misses = Cooldowns(MISSES_A_MINUTE, 60)
        self._reminders = Cooldowns(1, _SECONDS_BETWEEN_REMINDERS)
        #: The reaction of each recent miss, which an edit's verdict replaces.
        self._missed: LRUCache[int, str] = LRUCache(_MISSES_REMEMBERED)
        timer.register(_ANSWER, self._answer_all)

    def give(self, scored: ScoredGuess) -> None:
        """Queue the reaction or the reply that answers a stored guess."""
        guess, answer = scored.guess, verdicts.answer(scored)
        earlier = list(guess.reactions)
        if guess.id in self._missed:
            earlier.append(self._missed.pop(guess.id))
        if answer.reaction and not scored.points:
            self._missed[guess.id] = answer.reaction
        is_flood = not scored.points and not self._misses.spend(guess.player.id)
        self._add(scored.state.venue, _Owed(guess.id, answer, guess.record, earlier, is_flood))

    def not_saved(self, venue: Venue, guess: Guess) -> None:
        """Queue a warning in answer to a typed guess that the database failed to store.

        It comes with an explanation, unless the player was given a reminder lately.
        """
        note = NOT_SAVED if self._reminders.spend(guess.player.id) else ""
        self._missed[guess.id] = verdicts.UNSAVED
        self._add(venue, _Owed(guess.id, verdicts.unsaved(guess, note)))

    def remind(self, venue: Venue, player_id: int, message_id: int, text: str) -> None:
        """Reply to a player about a problem, unless they were reminded in the last two minutes."""
        if self._reminders.spend(player_id):
            self.say(venue, message_id, text)

    def say(self, venue: Venue, message_id: int | None, text: str) -> None:
        """Queue a line of text for a game's channel, behind the answers to earlier guesses.

        With a `message_id`, it is sent as a reply to that message.
        """
        self._add(venue, _Owed(message_id, GuessAnswer(note=text)))

    async def flush(self, venue_id: int) -> None:
        """Send the queued reactions and replies to guesses in a game's channel, and wait for it."""
        await self._timer.run(_ANSWER, venue_id)

    async def mark_answered(self, venue_id: int, records: Sequence[Unanswered]) -> None:
        """Store that guesses have had their reaction or reply, and ignore a failure to store it.

        After such a failure, a restart sees from the channel's history that they were answered.
        """
        if records:
            with suppress(StoreError):
                await guessing.mark_answered(self._db, venue_id, records)

    def _add(self, venue: Venue, owed: _Owed) -> None:
        """Queue the reaction or reply to a guess, to be sent at once.

        If its player is sending a flood of wrong guesses, it waits so that several share one reply.
        """
        is_first = venue.id not in self._outboxes
        self._outboxes.setdefault(venue.id, _Outbox(venue)).waiting.append(owed)
        if not owed.is_flood:
            self._timer.set(_ANSWER, venue.id)
        elif is_first:
            self._timer.set(_ANSWER, venue.id, _SECONDS_TO_GATHER_A_FLOOD)

    async def _answer_all(self, venue_id: int) -> None:
        """Send the queued reactions and replies to guesses in a game's channel, in order.

        If all that remain answer a flood of wrong guesses, they are put off so as to share one
        reply.
        """
        while outbox := self._outboxes.get(venue_id):
            async with self._shares.of(outbox.venue.game), self._sender.reserve(Priority.FEEDBACK):
                outbox.batch = outbox.batch or _next_batch(outbox.waiting)
                await self._deliver(outbox.venue, outbox.batch)
            done, outbox.batch = outbox.batch, []
            await self.mark_answered(venue_id, [owed.record for owed in done if owed.record])
            if not outbox.waiting:
                del self._outboxes[venue_id]
            elif all(owed.is_flood for owed in outbox.waiting):
                self._timer.set(_ANSWER, venue_id, _SECONDS_TO_GATHER_A_FLOOD)
                return

    async def _deliver(self, venue: Venue, batch: list[_Owed]) -> None:
        """Answer guesses in a channel: a lone one by a reaction if possible, else by a message."""
        first = batch[0]
        if len(batch) == 1 and await self._react(venue, first):
            return
        answers = [owed.answer for owed in batch]
        text = verdicts.reply(first.answer) if len(batch) == 1 else verdicts.summary(answers)
        last_id = max((owed.message_id for owed in batch if owed.message_id), default=None)
        try:
            key = (venue.id, last_id, text)
            await self._sender.send(venue, Screen(text), key=key, reply_to=last_id)
        except RefusedError:
            pass
        except DISCORD_ERRORS as error:
            is_old = time.monotonic() - first.since > _SECONDS_TO_TRY_A_REPLY
            if not (is_old and is_unexplained_refusal(error)):
                raise

    async def _react(self, venue: Venue, owed: _Owed) -> bool:
        """Try to answer a guess with a reaction. Return False if it must be answered in words."""
        if not (owed.message_id and owed.answer.reaction):
            return False
        try:
            await self._sender.react(venue, owed.message_id, owed.answer.reaction, owed.instead_of)
        except RefusedError as error:
            return error.code == Code.UNKNOWN_MESSAGE
        except DISCORD_ERRORS:
            return False
        return True


def _next_batch(waiting: deque[_Owed]) -> list[_Owed]:
    """Take from a queue the answers to guesses that are to be sent next.

    That is the first alone, or as many as fit one message if the first has waited too long or
    answers a flood of wrong guesses.
    """
    batch = [waiting.popleft()]
    if batch[0].is_flood or time.monotonic() - batch[0].since > MERGE_AFTER_SECONDS:
        room = _SUMMARY_LETTERS - batch[0].answer.size
        while waiting and waiting[0].answer.size < room:
            room -= waiting[0].answer.size
            batch.append(waiting.popleft())
    return batch
