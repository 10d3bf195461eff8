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
from bot.solver import InputError

_MESSAGES_REMEMBERED = 10_000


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
        """Put a message's guess at the end of a venue's queue."""
        self._queues[venue_id].append(WaitingGuess(guess))

    def add_private(self, venue_id: int, guess: Guess) -> asyncio.Future[ScoredGuess]:
        """Put an interaction's guess at the end of a venue's queue, and return its future score."""
        result: asyncio.Future[ScoredGuess] = asyncio.get_running_loop().create_future()
        self._queues[venue_id].append(WaitingGuess(guess, result))
        return result

    def add_missed(self, venue_id: int, guesses: Iterable[Guess]) -> None:
        """Merge guesses from a channel's history into its queue, in the order sent or edited."""
        both = [*self._queues[venue_id], *map(WaitingGuess, guesses)]
        # The gateway may have brought the same message, and then history's copy is the one kept.
        by_time = {(waiting.guess.sent_at, waiting.guess.id): waiting for waiting in both}
        self._queues[venue_id] = deque(by_time[when] for when in sorted(by_time))

    def has_waiting(self, venue_id: int) -> bool:
        """Say whether any guess is waiting in a venue's queue."""
        return bool(self._queues.get(venue_id))

    def take_next(self, venue_id: int) -> WaitingGuess:
        """Take the first guess out of a venue's queue."""
        return self._queues[venue_id].popleft()

    async def score(self, venue: Venue, guess: Guess) -> tuple[ScoredGuess, list[Venue]] | None:
        """Score and store a guess, and return it with the venues that changed.

        Return None for a message that came before the game, or whose words have all been scored.
        """
        guessed = self._guessed.get((venue.id, guess.id), set())
        guess = replace(guess, words=[word for word in guess.words if hash(word) not in guessed])
        came_before_the_scoreboard = guess.token is None and guess.id < (venue.opened_id or 0)
        if (came_before_the_scoreboard and venue.is_home) or not guess.words:
            return None
        fits = any(could_fit(word, venue.game.honeycomb) for word in guess.words)
        if came_before_the_scoreboard and not fits:  # then it was not typed for this game
            guess = replace(guess, may_be_chat=True)
        others = []
        if venue.in_dm:
            others = await self._following.fitting(guess.player.id, guess.words, venue.game)
        async with self.database_shares.of(venue.game):
            with working_for(Requester(guess.player.id, guess.id)):
                outcome = await guessing.play(self._games, venue.id, guess, others)
        self._guessed[venue.id, guess.id] = guessed | set(map(hash, guess.words))
        return outcome

    def turn_away(self, venue_id: int) -> None:
        """Empty the queue of a venue that has closed, and tell private guessers they were late."""
        for waiting in self._queues.pop(venue_id, ()):
            if waiting.result:
                late = InputError("That came in too late for its game, so it wasn't scored.")
                waiting.result.set_exception(late)
