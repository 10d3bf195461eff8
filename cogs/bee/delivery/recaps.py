"""Answer a private guess late, when a stop or a failure has lost its first answer."""

from collections import defaultdict
from contextlib import suppress

from bot.bee import guessing
from bot.bee.games import GameDeletedError, Games
from bot.bee.rules.scoring import Unanswered
from bot.core.timer import Timer
from bot.core.times import MINUTE
from cogs.bee.screens import verdicts
from cogs.channels.sender import Sender
from cogs.ui.clock import now

_RECAP = "answer private guesses in venue"
_TOKEN_LIFE = 15 * MINUTE


class Recaps:
    """Sends late answers to private guesses. Misses are never stored, so each names only finds."""

    def __init__(self, games: Games, sender: Sender, timer: Timer) -> None:
        self._games = games
        self._sender = sender
        self._timer = timer
        self._owed: defaultdict[int, list[Unanswered]] = defaultdict(list)
        timer.register(_RECAP, self._send_all)

    def add(self, venue_id: int, guess: Unanswered) -> None:
        """Queue a private message that tells a player what their /guess or form scored.

        This is for a guess whose first answer was lost, to a failure of Discord or to a restart.
        """
        self._owed[venue_id].append(guess)
        self._timer.set(_RECAP, venue_id)

    async def _send_all(self, venue_id: int) -> None:
        """Tell players what their private guesses scored, where the first answer was lost.

        They are sent in order. A guess whose interaction token has expired is skipped.
        """
        owed = self._owed[venue_id]
        with suppress(GameDeletedError):
            while owed:
                guess = owed[0]
                if guess.token and now() - guess.sent_at < _TOKEN_LIFE:
                    state = await self._games.state(venue_id)
                    words = await guessing.words_scored(self._games.db, venue_id, guess.id)
                    await self._sender.follow_up(guess.token, verdicts.recap(state, words))
                await guessing.mark_answered(self._games.db, venue_id, [owed.pop(0)])
        del self._owed[venue_id]
