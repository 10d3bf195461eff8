"""Celebrate pangrams and the top ranks, with one message for those that come close together."""

from contextlib import suppress

from bot.bee.games import Games
from bot.bee.rules.model import Venue
from bot.bee.rules.scoring import ScoredGuess
from bot.core.timer import Timer
from cogs.bee.screens.cheers import cheer, pangram_cheers, rank_cheers
from cogs.channels.limiter import Priority
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender

_CHEER = "cheer in venue"


class Cheers:
    """Posts celebrations. None is owed, so they wait with the edits and are not retried."""

    def __init__(self, games: Games, sender: Sender, timer: Timer, delay: float) -> None:
        self._games = games
        self._sender = sender
        self._timer = timer
        self._delay = delay
        self._waiting: dict[int, dict[str, str]] = {}
        timer.register(_CHEER, self._post)

    def add(self, scored: ScoredGuess, venue: Venue) -> None:
        """Queue congratulations if a guess found a pangram or reached Genius or Queen Bee.

        They are posted in the channel of `venue` once the guessing there pauses.
        """
        was_typed_here = scored.guess.token is None and venue.id == scored.state.venue.id
        lines = rank_cheers(scored, venue)
        if not (was_typed_here and len(scored.verdicts) > 1):  # that reply names its own pangrams
            lines = pangram_cheers(scored, venue) | lines
        if lines:
            self._waiting.setdefault(venue.id, {}).update(lines)
        if venue.id in self._waiting:
            self._timer.set_after_quiet(_CHEER, venue.id, self._delay)

    async def _post(self, venue_id: int) -> None:
        """Post a channel's queued congratulations as one message, unless it has left the game."""
        async with self._sender.reserve(Priority.EDIT):
            lines, venue = self._waiting.pop(venue_id, None), self._games.cached_venue(venue_id)
            if lines and venue and venue.is_playing:
                with suppress(RefusedError):
                    await self._sender.send(venue, cheer(venue.game, lines))
