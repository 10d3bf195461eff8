"""Answer a private guess late, when a stop or a failure has lost its first answer."""

from collections import defaultdict
from contextlib import suppress

from bot.bee import guessing
from bot.bee.games import GameDeletedError, Games
from bot.bee.store.unanswered import Unanswered
from bot.core.timer import Timer
from bot.core.times import MINUTE
from cogs.bee.names import Job
from cogs.bee.screens import verdicts
from cogs.channels.sender import Sender
from cogs.ui.clock import now

_TOKEN_LIFE = 15 * MINUTE


class Recaps:
    """Misses are never stored, so a recap names only what the guess scored."""

    def __init__(self, games: Games, sender: Sender, timer: Timer) -> None:
        self._games, self._sender, self._timer = games, sender, timer
        self._owed: defaultdict[int, list[Unanswered]] = defaultdict(list)
        timer.register(Job.RECAP, self._send_all)

    def add(self, game_id: int, guess: Unanswered) -> None:
        """Send a recap as soon as Discord will take it."""
        self._owed[game_id].append(guess)
        self._timer.set(Job.RECAP, game_id)

    async def _send_all(self, game_id: int) -> None:
        owed = self._owed[game_id]
        with suppress(GameDeletedError):
            while owed:
                if (token := owed[0].token) and now() - owed[0].sent_at < _TOKEN_LIFE:
                    state = await self._games.state(game_id)
                    await self._sender.follow_up(token, verdicts.recap(state, owed[0].id))
                await guessing.mark_answered(self._games.db, game_id, [owed.pop(0)])
        del self._owed[game_id]
