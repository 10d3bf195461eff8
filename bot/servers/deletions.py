"""The record of who has used /forgetme, kept outside the database so that it outlives a restore.

The record is a text file with one line for each deletion: the id that Discord gave the press, which
is a time; a random key; and the HMAC-SHA256 of the player's id under that key. A line can be tested
against a player whom a database knows, and names nobody by itself.

A second copy lies among the backups, so that it travels with them to another machine.
"""

import hmac
import logging
import os
import re
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

from bot.core.dbfile import backups_of, make_private

log = logging.getLogger(__name__)

RECORD_NAME = "forgotten.txt"
_LINE = re.compile(rb"([0-9]{1,19}) ([0-9a-f]{32}) ([0-9a-f]{64})")


class Deletion(NamedTuple):
    """One press of Delete my data, with a keyed hash in place of the player who pressed."""

    press_id: int
    key: str
    digest: str

    @classmethod
    def of(cls, player_id: int, press_id: int) -> Self:
        """Make the record of a player's request to delete their data, made by the press `press_id`.

        It holds the player's id only as a hash, under a new random key.
        """
        key = secrets.token_hex(16)
        return cls(press_id, key, _keyed_hash(key, player_id))

    def is_of(self, player_id: int) -> bool:
        """Say whether this deletion of data was asked for by the given player."""
        return _keyed_hash(self.key, player_id) == self.digest


def _keyed_hash(key: str, player_id: int) -> str:
    """Return the HMAC-SHA256 of a player's id, in hex."""
    return hmac.new(key.encode(), str(player_id).encode(), "sha256").hexdigest()


def read_copy(folder: Path) -> set[Deletion]:
    """Return the /forgetme deletions that are listed in a folder's file, less any damaged line."""
    path = folder / RECORD_NAME
    lines = _LINE.findall(path.read_bytes()) if path.exists() else []
    return {Deletion(int(press), key.decode(), digest.decode()) for press, key, digest in lines}


def read_record(database: Path) -> set[Deletion]:
    """Return the /forgetme deletions that are listed in files outside a database.

    There are two copies of the list: one beside the database, and one among its backups.
    """
    return read_copy(database.parent) | read_copy(backups_of(database))


def add_to_record(database: Path, deletions: Iterable[Deletion]) -> None:
    """Append /forgetme deletions to the lists beside a database and among its backups.

    Only the write to the first must succeed.
    """
    wanted = set(deletions)
    _add_to_copy(database.parent, wanted)
    try:
        _add_to_copy(backups_of(database), wanted)
    except OSError as error:
        log.warning("Could not copy %s to the backups: %s", RECORD_NAME, error)


def _add_to_copy(folder: Path, deletions: set[Deletion]) -> None:
    """Append to a folder's list of /forgetme deletions those that it lacks, and sync it to disk."""
    if not deletions:
        return
    path = folder / RECORD_NAME
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    path.touch(mode=0o600)
    make_private(path)
    missing = sorted(deletions - read_copy(folder))
    with path.open("a", encoding="ascii") as file:
        # The line's end comes first, in case a power cut left the last line unfinished.
        file.writelines(f"\n{press_id} {key} {digest}" for press_id, key, digest in missing)
        file.flush()
        os.fsync(file.fileno())
