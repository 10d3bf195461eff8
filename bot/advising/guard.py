"""The one guard that keeps the bot from advising on a position that is being played in Discord.

Each feature that has such positions registers a check. Whatever gives advice asks the guard first.
"""

from collections.abc import Awaitable, Callable, Sequence

from bot.solver import InputError
from bot.solver.tiles.position import Position

#: Given a person's id and the positions that they ask about, raises `InPlayError` to refuse them.
AdviceCheck = Callable[[int, Sequence[Position]], Awaitable[None]]


class InPlayError(InputError):
    """Advice is refused, because its position is being played."""


class AdviceGuard:
    """Refuses advice that any registered check objects to."""

    def __init__(self) -> None:
        self._checks: list[AdviceCheck] = []

    def register(self, check: AdviceCheck) -> None:
        """Add a function that refuses advice on positions in play, by raising InPlayError."""
        self._checks.append(check)

    async def check(self, player_id: int, positions: Sequence[Position]) -> None:
        """Raise InPlayError if a person wants advice on a position that is in play in Discord."""
        for check in self._checks:
            await check(player_id, positions)
