"""The guesses that wait to be scored, typed and private, in one queue for each venue."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.bee import guessing
from bot.bee.following import Following
from bot.bee.games import Games
from bot.bee.rules.model import Game, Venue
from bot.bee.rules.reading import could_fit
from bot.bee.rules.scoring import Guess, ScoredGuess
from bot.core.requester import Requester, working_for
from bot.core.times import MINUTE
from bot.solver import InputError

_MESSAGES_REMEMBERED = 10_000
#: For this long after a game ends, a word with its letters is taken as meant for it.
_STILL_TYPING = 5 * MINUTE


class ServerShares:
    """Lets only a few of each server's venues do something at once.

    A daily may be played in a thousand DMs. Without this, they could all stand ahead of another
    server's one guess in the queue for the database, or for Discord.
    """

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._shares: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, game: Game) -> asyncio.Semaphore:
        """Return the semaphore that limits how many tasks work for a game's server at once."""
        return self._shares.setdefault(game.server_id, asyncio.Semaphore(self._at_once))


class WaitingGuess(NamedTuple):
    """A guess in a queue. A private one has a `result`, which its interaction waits for."""

    guess: Guess
    result: asyncio.Future[ScoredGuess] | None = None


class GuessQueue:
    """Holds each venue's guesses in the order sent, and scores them one at a time."""

    def __init__(self, games: Games, following: Following) -> None:
        self._games = games
        self._following = following
        self._queues: defaultdict[int, deque[WaitingGuess]] = defaultdict(deque)
        #: The words of recent messages, as hashes, so that a repeat or an edit guesses none again.
        self._guessed: LRUCache[tuple[int, int], set[int]] = LRUCache(_MESSAGES_REMEMBERED)
        self.database_shares = ServerShares(at_once=4)

    def add_typed(self, venue_id: int, guess: Guess) -> None:
        """Add a guess from a chat message to those waiting to be scored in a game's channel."""
        self._queues[venue_id].append(WaitingGuess(guess))

    def add_private(self, venue_id: int, guess: Guess) -> asyncio.Future[ScoredGuess]:
        """Add a guess from /guess or the form to those waiting to be scored in a game's channel.

        Return a future that gets the result once the guess has been scored.
        """
        result: asyncio.Future[ScoredGuess] = asyncio.get_running_loop().create_future()
        self._queues[venue_id].append(WaitingGuess(guess, result))
        return result

    def add_missed(self, venue_id: int, guesses: Iterable[Guess]) -> None:
        """Merge guesses found in a channel's history with those that wait to be scored there.

        The queue ends up in the order in which they were sent or last edited.
        """
        both = [*self._queues[venue_id], *map(WaitingGuess, guesses)]
        # The gateway may have brought the same message, and then history's copy is the one kept.
        by_time = {(waiting.guess.sent_at, waiting.guess.id): waiting for waiting in both}
        self._queues[venue_id] = deque(by_time[when] for when in sorted(by_time))

    def has_waiting(self, venue_id: int) -> bool:
        """Say whether any guess is waiting to be scored in one channel of a game."""
        return bool(self._queues.get(venue_id))

    def take_next(self, venue_id: int) -> WaitingGuess:
        """Remove and return the first guess that waits to be scored in one channel of a game."""
        return self._queues[venue_id].popleft()

    async def score(self, venue: Venue, guess: Guess) -> tuple[ScoredGuess, list[Venue]] | None:
        """Score and store a guess that was made in one channel of a game.

        Return the result, with the venues (each a game in one channel) whose scoreboards may need
        an edit. Return None if the message's words have all been scored before, or if it was sent
        in a server's channel before the game began.
        """
        guessed = self._guessed.get((venue.id, guess.id), set())
        guess = replace(guess, words=[word for word in guess.words if hash(word) not in guessed])
        if not guess.words or (_came_before_the_scoreboard(venue, guess) and not venue.in_dm):
            return None
        others = []
        if venue.in_dm:
            guess = self._read_in_dm(venue, guess)
            others = await self._following.fitting(guess.player.id, guess.words, venue.game)
        async with self.database_shares.of(venue.game):
            with working_for(Requester(guess.player.id, guess.id)):
                outcome = await guessing.play(self._games, venue.id, guess, others)
        self._guessed[venue.id, guess.id] = guessed | set(map(hash, guess.words))
        return outcome

    def _read_in_dm(self, venue: Venue, guess: Guess) -> Guess:
        """Mark the parts of a DM's guess that were not meant for the game on its screen.

        Words for a game that has only just ended there are too late. A message from before the
        scoreboard is answered only if it scores, unless it has the letters of a server's game.
        """
        strays = {word for word in guess.words if not could_fit(word, venue.game.honeycomb)}
        last = self._games.last_closed_in(venue.channel_id)
        if last and last.game.ended_at and guess.sent_at - last.game.ended_at < _STILL_TYPING:
            late = frozenset(word for word in strays if could_fit(word, last.game.honeycomb))
            if late == set(guess.words):
                return replace(guess, late_words=late, may_be_chat=False)
            guess = replace(guess, late_words=late)
        is_for_another_game = venue.is_home or strays == set(guess.words)
        if is_for_another_game and _came_before_the_scoreboard(venue, guess):
            return replace(guess, may_be_chat=True)
        return guess

    def turn_away(self, venue_id: int) -> None:
        """Drop the guesses still waiting in a channel that has finished with their game.

        Those from /guess or the form get an InputError, which tells the player that they were late.
        """
        for waiting in self._queues.pop(venue_id, ()):
            if waiting.result:
                late = InputError("That came in too late for its game, so it wasn't scored.")
                waiting.result.set_exception(late)


def _came_before_the_scoreboard(venue: Venue, guess: Guess) -> bool:
    """Say whether a guess is a message sent before its game's first scoreboard in that channel."""
    return guess.token is None and guess.id < (venue.opened_id or 0)
