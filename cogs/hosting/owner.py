"""Tell the application's owner of a trouble once, and again only if it ends and comes back."""

import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from cachetools import TTLCache

from cogs.channels.sender import Sender
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)

#: How long to wait after a refused DM. The disk is checked at each failed write, so it needs this.
#: The wait is shorter than the hour between regular checks, so it never skips one of those.
_SECONDS_BETWEEN_TRIES = 1800


class OwnerAlerts:
    """Sends the application's owner one DM for each trouble, such as a failed backup.

    Each trouble that has been told is remembered as an empty file, which outlives a restart and
    usually fits on a full disk.
    """

    def __init__(self, sender: Sender, owner_id: Callable[[], int | None], folder: Path) -> None:
        """Read from the folder which troubles the owner has been told of already."""
        self._sender, self._owner_id, self._folder = sender, owner_id, folder
        with suppress(OSError):
            folder.mkdir(exist_ok=True)
        self._told = {path.name for path in folder.glob("*")}
        self._refused: TTLCache[str, bool] = TTLCache(
            math.inf, _SECONDS_BETWEEN_TRIES, time.monotonic
        )

    async def report(self, trouble: str, text: str | None) -> None:
        """DM the bot's owner about a problem, unless they have been told of it already.

        `trouble` names the problem. A `text` of None means that it is over, so that its return will
        be reported again.
        """
        if text is None:
            self._told.discard(trouble)
            with suppress(OSError):
                (self._folder / trouble).unlink()
        elif trouble not in self._told and trouble not in self._refused:
            await self._send_alert(trouble, Screen(f"**Wordhive needs you.** {text}"))

    async def _send_alert(self, trouble: str, screen: Screen) -> None:
        """Send the owner a DM and mark the trouble as told. If that fails, log it for a retry."""
        if (owner := self._owner_id()) and await self._sender.send_to_person(owner, screen):
            log.info("Told the application's owner of: %s", trouble)
            self._told.add(trouble)
            with suppress(OSError):
                (self._folder / trouble).touch()
        else:
            log.warning("The application's owner takes no DMs from me. %s", screen.text)
            self._refused[trouble] = True
