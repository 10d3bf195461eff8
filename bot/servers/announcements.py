"""Which servers have been told of which date's daily, kept outside the database.

A restored database may lack today's daily, and so post it again. These marks outlive a restore, so
that nobody is given a second puzzle or notified twice. Each is a file, `FOLDER/DATE/SERVER`. The
Bee's holds the honeycomb, and the daily position's a copy of the position.
"""

import logging
import shutil
from datetime import date, timedelta
from pathlib import Path

log = logging.getLogger(__name__)

#: No daily that is older than this is ever posted.
_KEPT = timedelta(days=4)


class Announcements:
    """The marks of one kind of daily, in a folder of their own."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def text(self, server_id: int, day: date) -> str | None:
        """Return the text noted when a server's daily for a date was announced, or else None.

        The text identifies the puzzle. For the Bee, it is the honeycomb.
        """
        mark = self._folder / str(day) / str(server_id)
        return mark.read_text(encoding="ascii") if mark.exists() else None

    def since(self, day: date) -> list[str]:
        """Return the text noted for each daily that was announced in any server, from a date on.

        The text identifies the puzzle. For the Bee, it is the honeycomb.
        """
        marks = (mark for mark in self._folder.glob("*/[0-9]*") if mark.parent.name >= str(day))
        return [mark.read_text(encoding="ascii") for mark in marks]

    def has_later(self, server_id: int, day: date) -> bool:
        """Say whether a server has had a daily announced for a date after this one."""
        return any(mark.parent.name > str(day) for mark in self._folder.glob(f"*/{server_id}"))

    def add(self, server_id: int, day: date, text: str) -> None:
        """Note in a file that a server's daily for a date is announced, and delete the old notes.

        `text` identifies the puzzle. A failure to write is only logged.
        """
        try:
            for old in self._folder.glob("*"):
                if old.name < str(day - _KEPT):
                    shutil.rmtree(old, ignore_errors=True)
            self._folder.mkdir(exist_ok=True, mode=0o700)
            (self._folder / str(day)).mkdir(exist_ok=True)
            (self._folder / str(day) / str(server_id)).write_text(text, encoding="ascii")
        except OSError as error:
            log.warning("Could not note the daily of server %d: %s", server_id, error)
