"""Each game's line of guesses, typed and private, which are scored in the order sent."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cachetools import LRUCache

from bot.bee import guessing
from bot.bee.games import Games
from bot.bee.guessing import Guess, Turn
from bot.bee.rules.model import Game
from bot.bee.store.unanswered import Unanswered
from bot.core.database import StoreError
from bot.core.timer import RETRY_SECONDS, Timer
from bot.solver import InputError
from cogs.bee.backlog import read_backlog
from cogs.bee.cheers import Cheers
from cogs.bee.feedback import Feedback
from cogs.bee.names import Job
from cogs.bee.patience import Patience
from cogs.bee.scoreboards import Scoreboards
from cogs.bee.screens import verdicts
from cogs.channels.limiter import Priority
from cogs.channels.sender import Sender
from cogs.ui.errors import EXPECTED_ERRORS, log_failure

log = logging.getLogger(__name__)

_MESSAGES_REMEMBERED = 10_000


class _Waiting(NamedTuple):
    """A guess in line. A private one has a `result`; one from history may have `reactions`."""

    guess: Guess
    result: asyncio.Future[Turn] | None = None
    reactions: Sequence[str] = ()


def _when_sent(waiting: _Waiting) -> tuple[int, int]:
    """An edit counts from when it was made."""
    return waiting.guess.sent_at, waiting.guess.id


class Intake:
    """Scores a game's guesses one by one, after any that were typed while the bot was away."""

    def __init__(
        self,
        games: Games,
        feedback: Feedback,
        scoreboards: Scoreboards,
        cheers: Cheers,
        sender: Sender,
        patience: Patience,
        timer: Timer,
    ) -> None:
        self._games, self._feedback, self._scoreboards = games, feedback, scoreboards
        self._cheers, self._sender, self._patience, self._timer = cheers, sender, patience, timer
        self._lines: defaultdict[int, deque[_Waiting]] = defaultdict(deque)
        #: Games whose history must be read, each with the guesses that a stop left unanswered.
        self._to_read: dict[int, list[Unanswered]] = {}
        #: Games whose history is worth one try, and no waiting.
        self._last_look: set[int] = set()
        #: The words of recent messages, as hashes, so that a repeat or an edit guesses none again.
        self._guessed: LRUCache[tuple[int, int], tuple[int, ...]] = LRUCache(_MESSAGES_REMEMBERED)
        timer.register(Job.SCORE, self._score_all)

    def add_typed(self, game: Game, guess: Guess) -> None:
        """Put a message's guess in line. It will be answered in the channel."""
        self._lines[game.id].append(_Waiting(guess))
        self._timer.set(Job.SCORE, game.id)

    def add_private(self, game: Game, guess: Guess) -> asyncio.Future[Turn]:
        """Put an interaction's guess in line. The caller answers it."""
        result: asyncio.Future[Turn] = asyncio.get_running_loop().create_future()
        self._lines[game.id].append(_Waiting(guess, result))
        self._timer.set(Job.SCORE, game.id)
        return result

    def read_history_first(self, game: Game, unanswered: Iterable[Unanswered] = ()) -> None:
        """Note that a game's channel may hold guesses that the gateway has not brought."""
        if game.is_typed:
            self._to_read.setdefault(game.id, []).extend(unanswered)

    def must_read_history(self, game: Game, last_message_id: int | None) -> bool:
        """Whether a game's history must be read, which it need not if nothing has been sent."""
        is_quiet = last_message_id is not None and last_message_id <= game.read_id
        if is_quiet and not game.ending and self._to_read.get(game.id) == []:
            del self._to_read[game.id]
        return game.id in self._to_read

    async def drain(self, game: Game) -> None:
        """Score and answer every guess that has been sent for a game so far."""
        await self._timer.run(Job.SCORE, game.id)
        await self._timer.run(Job.ANSWER, game.id)

    async def drain_once_more(self, game: Game) -> None:
        """The same for what was typed while a game's reveal was being posted."""
        self.read_history_first(game)
        self._last_look.add(game.id)
        try:
            await self.drain(game)
        finally:
            self._last_look.discard(game.id)

    async def _score_all(self, game_id: int) -> None:
        while game := self._games.get(game_id):
            if game.opened_id is None:
                return  # its scoreboard is on the way, and sets this job when it is up
            if game_id in self._to_read:
                await self._catch_up(game)
            elif self._lines[game_id]:
                await self._score(game, self._lines[game_id].popleft())
            else:
                break
        self._to_read.pop(game_id, None)
        for waiting in self._lines.pop(game_id, ()):
            if waiting.result:
                waiting.result.set_exception(InputError(verdicts.TOO_LATE))

    async def _score(self, game: Game, waiting: _Waiting) -> None:
        guess, result = waiting.guess, waiting.result
        guessed = self._guessed.get((game.id, guess.id), ())
        guess = replace(guess, words=[word for word in guess.words if hash(word) not in guessed])
        if not guess.words or (result is None and guess.id < (game.opened_id or 0)):
            return
        try:
            turn = await guessing.play(self._games, game, guess)
        except Exception as error:
            if result:
                result.set_exception(error)
            else:
                log_failure(f"save a guess in game {game.id}", error)
                self._feedback.not_saved(game, guess)
            return
        self._guessed[game.id, guess.id] = (*guessed, *map(hash, guess.words))
        if result:
            result.set_result(turn)
        elif turn.owes_feedback:
            self._feedback.give(turn, waiting.reactions)
        self._show(game, turn, is_private=result is not None)

    def _show(self, game: Game, turn: Turn, *, is_private: bool) -> None:
        self._scoreboards.after(turn)
        # A reply to several words names its own pangrams.
        self._cheers.add(turn, with_pangrams=is_private or len(turn.verdicts) == 1)
        for other in turn.elsewhere:
            if other.points and self._games.get(other.state.game.id):  # or another process shows it
                self._scoreboards.touch(other.state.game.id)
                if not other.state.game.in_dm:
                    self._cheers.add(other)
        if turn.state.game.ending and not game.ending:
            self._timer.set(Job.POST, game.channel_id)

    async def _catch_up(self, game: Game) -> None:
        unanswered, line = self._to_read.pop(game.id), self._lines[game.id]
        opened = (other.opened_id or 0 for other in self._games.in_channel(game.channel_id))
        until = min((id_ for id_ in opened if id_ > (game.opened_id or 0)), default=None)
        priority = Priority.FEEDBACK if line else Priority.POST
        try:
            backlog = await read_backlog(self._sender, game, unanswered, until, priority)
        except EXPECTED_ERRORS:
            if game.id in self._last_look:
                return
            if not self._patience.has_run_out(game.channel_id):
                self.read_history_first(game, unanswered)
                self._timer.set(Job.SCORE, game.id, RETRY_SECONDS)
                raise
            log.warning("Game %d: gave up on reading its channel's history", game.id)
            self._feedback.say(game, None, verdicts.HISTORY_LOST)
            was_held_up = True
        else:
            was_held_up = self._patience.reset(game.channel_id)
            missed = [_Waiting(guess, None, reactions) for guess, reactions in backlog.guesses]
            self._lines[game.id] = deque(sorted([*missed, *line], key=_when_sent))
            for message_id in backlog.new_ids:
                self._scoreboards.count_message(game, message_id)
            await self._feedback.mark_answered(game, backlog.answered)
            if missed:
                log.info("Game %d caught up; guesses read: %d", game.id, len(missed))
            elif backlog.new_ids and not line:
                with suppress(StoreError):  # then the same chat is read again next time
                    await self._games.mark_read(game, backlog.new_ids[-1])
        if was_held_up and game.ending:
            self._timer.set(Job.POST, game.channel_id)
