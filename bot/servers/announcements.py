"""Which servers have been told of which date's daily, kept outside the database.

A restored database may lack today's daily, and so post it again. These marks outlive a restore, so
that the second post notifies nobody. Each is an empty file, `announced/DATE/SERVER`.
"""

import logging
import shutil
from datetime import date, timedelta
from pathlib import Path

log = logging.getLogger(__name__)

#: No daily that is older than this is ever posted.
_KEPT = timedelta(days=4)


class Announcements:
    """The marks in one data folder."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "announced"

    def has(self, server_id: int, day: date) -> bool:
        """Say whether a server's daily for a date has been announced."""
        return (self._folder / str(day) / str(server_id)).exists()

    def has_later(self, server_id: int, day: date) -> bool:
        """Say whether a server has had a daily announced for a date after this one."""
        return any(mark.parent.name > str(day) for mark in self._folder.glob(f"*/{server_id}"))

    def add(self, server_id: int, day: date) -> None:
        """Mark a server's daily for a date as announced, and delete the marks of long ago."""
        try:
            for old in self._folder.glob("*"):
                if old.name < str(day - _KEPT):
                    shutil.rmtree(old, ignore_errors=True)
            self._folder.mkdir(exist_ok=True, mode=0o700)
            (self._folder / str(day)).mkdir(exist_ok=True)
            (self._folder / str(day) / str(server_id)).touch()
        except OSError as error:
            log.warning("Could not note the daily of server %d: %s", server_id, error)
