"""Which servers have been told of which date's daily, kept outside the database.

A restored database may lack today's daily, and so post it again. These marks outlive a restore, so
that the second post has the same puzzle and notifies nobody. Each is a file,
`announced/DATE/SERVER`, that holds the honeycomb.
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

    def honeycomb(self, server_id: int, day: date) -> str | None:
        """Return the honeycomb that was announced as a server's daily for a date, if one was."""
        mark = self._folder / str(day) / str(server_id)
        return mark.read_text(encoding="ascii") if mark.exists() else None

    def has_later(self, server_id: int, day: date) -> bool:
        """Say whether a server has had a daily announced for a date after this one."""
        return any(mark.parent.name > str(day) for mark in self._folder.glob(f"*/{server_id}"))

    def add(self, server_id: int, day: date, honeycomb: str) -> None:
        """Mark a server's daily for a date as announced, and delete the marks of long ago."""
        try:
            for old in self._folder.glob("*"):
                if old.name < str(day - _KEPT):
                    shutil.rmtree(old, ignore_errors=True)
            self._folder.mkdir(exist_ok=True, mode=0o700)
            (self._folder / str(day)).mkdir(exist_ok=True)
            (self._folder / str(day) / str(server_id)).write_text(honeycomb, encoding="ascii")
        except OSError as error:
            log.warning("Could not note the daily of server %d: %s", server_id, error)
