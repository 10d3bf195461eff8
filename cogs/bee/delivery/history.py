"""Read a venue's channel for the guesses that were missed, or scored and never answered."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace

import discord

from bot.bee.games import Games
from bot.bee.queue import GuessQueue
from bot.bee.rules.model import Venue
from bot.bee.rules.scoring import Guess, Unanswered
from bot.core.database import StoreError
from bot.core.times import DAY, milliseconds
from cogs.bee.controls import BeeControl
from cogs.bee.delivery.feedback import Feedback
from cogs.bee.reading import typed_guess
from cogs.bee.screens import verdicts
from cogs.channels.limiter import Priority
from cogs.channels.live import LiveMessages
from cogs.channels.posts import first_button_id
from cogs.channels.retrywindow import RetryWindow
from cogs.channels.sender import Sender
from cogs.ui.controls import custom_id
from cogs.ui.errors import DISCORD_ERRORS

log = logging.getLogger(__name__)

#: Discord does not say whether a DM or an archived thread has new messages, so they are read
#: only if their games were played this recently, or else at the next guess.
RECENTLY = 7 * DAY


@dataclass
class _Backlog:
    """What a venue's channel holds that the bot has not dealt with."""

    guesses: list[Guess] = field(default_factory=list)
    #: For each of the bot's replies, the message that it quotes and when it was sent.
    replies: list[tuple[int, int]] = field(default_factory=list)
    #: The messages since the last that was read.
    new_ids: list[int] = field(default_factory=list)
    reveal_id: int | None = None

    def is_answered(self, guess: Guess) -> bool:
        """Say whether the bot has already replied to a guess that was scored earlier.

        A reply to one message counts as the answer to every guess up to that message.
        """
        return guess.was_scored and any(
            quoted >= guess.id and at >= guess.sent_at for quoted, at in self.replies
        )


@dataclass
class HistoryReader:
    """Knows which venues may have guesses that the gateway never brought, and reads them."""

    games: Games
    queue: GuessQueue
    feedback: Feedback
    scoreboards: LiveMessages
    sender: Sender
    retry_window: RetryWindow
    #: The venues whose history must be read, each with the guesses that a stop left unanswered.
    _unread: dict[int, list[Unanswered]] = field(default_factory=dict)

    def mark_unread(self, venue: Venue, unanswered: Iterable[Unanswered] = ()) -> None:
        """Note that a game's channel may hold missed guesses, to be read before more are scored.

        `unanswered` are guesses that were scored there and may still need a reaction or a reply.
        """
        if venue.takes_typing:
            self._unread.setdefault(venue.id, []).extend(unanswered)

    def mark_read_if_quiet(self, venue: Venue, last_message_id: int | None) -> None:
        """Skip the search of a channel's history for missed guesses, if it has no new message.

        The search still happens if a guess there needs an answer, or the game is no longer in play.
        """
        is_quiet = last_message_id is not None and last_message_id <= venue.read_id
        if is_quiet and venue.is_playing and self._unread.get(venue.id) == []:
            del self._unread[venue.id]

    def is_unread(self, venue_id: int) -> bool:
        """Say whether a game's channel has yet to be searched for guesses that the bot missed."""
        return venue_id in self._unread

    def forget(self, venue_id: int) -> None:
        """Cancel any search for missed guesses in a channel that has finished with its game."""
        self._unread.pop(venue_id, None)

    async def catch_up(self, venue: Venue) -> int | None:
        """Read a channel's history, and queue the guesses that the bot missed there.

        Return the id of the message with the game's final results, if that is there too. If Discord
        fails, the error is raised and the reading is still owed. Once it has failed for two
        minutes, the channel is told, and the game goes on without.
        """
        unanswered = self._unread.pop(venue.id, [])
        try:
            return await self._queue_missed(venue, unanswered)
        except DISCORD_ERRORS:
            if not self.retry_window.failed_for_too_long(venue.channel_id):
                self.mark_unread(venue, unanswered)
                raise
        log.warning("Game %d: gave up on reading its channel's history", venue.game.id)
        self.feedback.say(venue, None, verdicts.HISTORY_LOST)
        return None

    async def look_once_more(self, venue: Venue) -> None:
        """Queue the guesses that were typed while a game's final results were being posted.

        The channel's history is asked for once, and a failure of Discord is ignored.
        """
        if venue.takes_typing:
            with suppress(*DISCORD_ERRORS):
                await self._queue_missed(venue, [])

    async def _queue_missed(self, venue: Venue, unanswered: list[Unanswered]) -> int | None:
        """Queue the unscored and unanswered guesses in the history of a game's channel.

        `unanswered` are those that were scored and may still need a reaction or a reply. Return the
        id of the message with the game's final results, if that is there.
        """
        backlog = await self._read(venue, {record.id for record in unanswered})
        self.retry_window.reset(venue.channel_id)
        missed = [guess for guess in backlog.guesses if not backlog.is_answered(guess)]
        self.queue.add_missed(venue.id, missed)
        for message_id in backlog.new_ids:
            if message_id > (venue.scoreboard_id or 0):
                self.scoreboards.count_message_below(venue.id)
        still_owed = {guess.id for guess in missed}
        answered = [record for record in unanswered if record.id not in still_owed]
        await self.feedback.mark_answered(venue.id, answered)
        if missed:
            log.info("Game %d caught up; guesses read: %d", venue.game.id, len(missed))
        elif backlog.new_ids and not self.queue.has_waiting(venue.id):
            with suppress(StoreError):  # then the same chat is read again next time
                await self.games.mark_read(venue.id, backlog.new_ids[-1])
        return backlog.reveal_id

    async def _read(self, venue: Venue, owed_ids: set[int]) -> _Backlog:
        """Collect the guesses and the bot's replies from the unread part of a channel's history.

        Reading starts early enough to include the messages in `owed_ids`, which still need answers.
        It stops at the next game. Past the game's final results, it looks only for replies to those
        messages, since the last guesses of a daily are answered after its results are posted.
        """
        backlog, own_id = _Backlog(), self.sender.own_id
        after = min([venue.read_id, *(id_ - 1 for id_ in owed_ids)])
        priority = Priority.FEEDBACK if self.queue.has_waiting(venue.id) else Priority.POST
        async for message in self.sender.history(venue, after, priority):
            if self._begins_later_game(venue, message):
                break
            if message.author.id == own_id:
                if first_button_id(message) == custom_id(BeeControl.CARD, venue.game.id):
                    backlog.reveal_id = message.id
                if message.reference and message.reference.message_id:
                    sent_at = milliseconds(message.created_at)
                    backlog.replies.append((message.reference.message_id, sent_at))
            if backlog.reveal_id:
                if not owed_ids:
                    break
                continue
            is_new, is_owed = message.id > venue.read_id, message.id in owed_ids
            if is_new:
                backlog.new_ids.append(message.id)
            guess = typed_guess(message, venue, own_id, just_guessed=is_owed)
            if guess and (is_new or is_owed):
                reactions = [str(reaction.emoji) for reaction in message.reactions if reaction.me]
                backlog.guesses.append(replace(guess, was_scored=not is_new, reactions=reactions))
        return backlog

    def _begins_later_game(self, venue: Venue, message: discord.Message) -> bool:
        """Say whether a message is at or past the start of a later game than `venue`'s there.

        After a restore, the channel's history has games that the database knows nothing of.
        """
        for other in self.games.venues_in(venue.channel_id):
            if other.opened_id and (venue.opened_id or 0) < other.opened_id <= message.id:
                return True
        if message.author.id != self.sender.own_id or message.id <= (venue.scoreboard_id or 0):
            return False
        control, _, game_id = first_button_id(message).rpartition(":")
        return control == custom_id(BeeControl.GUESS) and game_id != str(venue.game.id)
