"""Celebrate pangrams and the top ranks, with one message for those that come close together."""

from contextlib import suppress

from bot.bee.games import Games
from bot.bee.guessing import Turn
from bot.core.timer import Timer
from cogs.bee.names import Job
from cogs.bee.screens.cheers import cheer, pangram_cheers, rank_cheers
from cogs.channels.limiter import Priority
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender


class Cheers:
    """A cheer is owed to nobody. It goes with the edits, and is dropped if it fails."""

    def __init__(self, games: Games, sender: Sender, timer: Timer, delay: float) -> None:
        self._games, self._sender, self._timer, self._delay = games, sender, timer, delay
        self._waiting: dict[int, dict[str, str]] = {}
        timer.register(Job.CHEER, self._post)

    def add(self, turn: Turn, *, with_pangrams: bool = True) -> None:
        """Cheer for a guess if it deserves it, once the guessing pauses."""
        game_id = turn.state.game.id
        if lines := (pangram_cheers(turn) if with_pangrams else {}) | rank_cheers(turn):
            self._waiting.setdefault(game_id, {}).update(lines)
        if game_id in self._waiting:
            self._timer.set_after_quiet(Job.CHEER, game_id, self._delay)

    async def _post(self, game_id: int) -> None:
        async with self._sender.reserve(Priority.EDIT):
            lines, game = self._waiting.pop(game_id, None), self._games.get(game_id)
            if lines and game and not game.ending:
                with suppress(RefusedError):
                    await self._sender.send(game, cheer(game, lines))
