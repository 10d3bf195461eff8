"""Removing a player's old private messages, so that they do not pile up down the channel.

Only the interaction that last drew a private message can delete it, and only for 15 minutes. So
this is all kept in memory: a restart leaves a message behind, and loses nothing.
"""

from contextlib import suppress
from typing import NamedTuple

from cachetools import TTLCache

from bot.core.timer import Timer
from bot.core.times import MINUTE, SECOND
from cogs.ui.clock import now
from cogs.ui.errors import DISCORD_ERRORS
from cogs.ui.screen import Interaction

_REMOVE = "remove the receipt"
_TOKEN_LIFE = 14 * MINUTE
_RECEIPT_LIFE = 5 * MINUTE
_MOST_KEPT = 10_000


class _Drawn(NamedTuple):
    """A private message, with the interaction that can delete it."""

    message_id: int
    interaction: Interaction


class Tidier:
    """Keeps one idle private message for each player of a table.

    A message is idle if it has nothing of the player's on it, such as a word that they typed.
    """

    def __init__(self, timer: Timer) -> None:
        self._timer = timer
        self._idle: TTLCache[tuple[int, int], _Drawn] = TTLCache(_MOST_KEPT, _TOKEN_LIFE, now)
        self._receipts: dict[int, Interaction] = {}
        timer.register(_REMOVE, self._remove_receipt)

    def note_use(self, table_id: int, interaction: Interaction) -> None:
        """Keep a private message that a player has just pressed from being deleted as unused."""
        key = (table_id, interaction.user.id)
        idle = self._idle.get(key)
        if idle and interaction.message and idle.message_id == interaction.message.id:
            del self._idle[key]

    async def replace(self, table_id: int, interaction: Interaction, message_id: int) -> None:
        """Remember a player's newest private message of a game, and delete the last unused one."""
        key = (table_id, interaction.user.id)
        earlier = self._idle.get(key)
        self._idle[key] = _Drawn(message_id, interaction)
        if earlier and earlier.message_id != message_id:
            self._receipts.pop(earlier.message_id, None)
            await _delete(earlier.interaction)

    def remove_later(self, interaction: Interaction, message_id: int) -> None:
        """Delete a message that has no controls, once the player has had time to read it."""
        self._receipts[message_id] = interaction
        self._timer.set(_REMOVE, message_id, _RECEIPT_LIFE / SECOND)

    async def _remove_receipt(self, message_id: int) -> None:
        """Delete the private note that confirmed a player's turn, unless it is gone already."""
        if interaction := self._receipts.pop(message_id, None):
            await _delete(interaction)


async def _delete(interaction: Interaction) -> None:
    """Make one try at deleting the private message that an interaction drew. It may be gone."""
    with suppress(*DISCORD_ERRORS):
        await interaction.delete_original_response()
