"""Tell the application's owner of a trouble once, and again only if it has been away between."""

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

#: Less than the hour between looks at a trouble. A full disk is looked at with each lost write.
_SECONDS_BETWEEN_TRIES = 1800


class OwnerAlerts:
    """What has been told is an empty file, since a full disk can usually still take one."""

    def __init__(self, sender: Sender, owner_id: Callable[[], int | None], folder: Path) -> None:
        self._sender, self._owner_id, self._folder = sender, owner_id, folder
        with suppress(OSError):
            folder.mkdir(exist_ok=True)
        self._told = {path.name for path in folder.glob("*")}
        self._refused: TTLCache[str, bool] = TTLCache(
            math.inf, _SECONDS_BETWEEN_TRIES, time.monotonic
        )

    async def report(self, trouble: str, text: str | None) -> None:
        """Say how a trouble stands: with its text while it lasts, and with None once it is over."""
        if text is None:
            self._told.discard(trouble)
            with suppress(OSError):
                (self._folder / trouble).unlink()
        elif trouble not in self._told and trouble not in self._refused:
            await self._tell(trouble, Screen(f"**Wordhive needs you.** {text}"))

    async def _tell(self, trouble: str, screen: Screen) -> None:
        if (owner := self._owner_id()) and await self._sender.send_to_person(owner, screen):
            log.info("Told the application's owner of: %s", trouble)
            self._told.add(trouble)
            with suppress(OSError):
                (self._folder / trouble).touch()
        else:
            log.warning("The application's owner takes no DMs from me. %s", screen.text)
            self._refused[trouble] = True
