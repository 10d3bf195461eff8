"""Make one backup of the database each day, and keep only the latest few."""

import shutil
from datetime import date
from pathlib import Path

from bot.core.dbfile import back_up, backups_of
from bot.environment import ConfigError

#: In bytes. With less room than this, the disk counts as full.
LEAST_ROOM = 50 * 2**20
#: Tables whose rows are deleted after a day, and must not live on in a week of backups.
_KEPT_FOR_A_DAY = ("newspaper_puzzles",)


def back_up_daily(database: Path, today: date, keep: int) -> Path | None:
    """Back the database up once for today, and delete all but the newest `keep` daily backups.

    Return the new backup's path, or None if today's exists already or `keep` is 0. A failure still
    leaves `keep` older backups.
    """
    target = backups_of(database) / f"daily-{today}.db"
    _delete_old_dailies(target, keep)  # the host may be keeping fewer in order to make room
    if keep == 0 or target.exists():
        return None
    if free_bytes(database.parent) < database.stat().st_size + LEAST_ROOM:
        raise ConfigError("There is no room for a backup; add space, or keep fewer.")
    back_up(database, target, emptied=_KEPT_FOR_A_DAY)
    _delete_old_dailies(target, keep)
    return target


def _delete_old_dailies(todays: Path, keep: int) -> None:
    """Delete all but the newest `keep` daily backups in the folder of today's backup.

    A backup dated after today was made while the clock was wrong. It counts as the oldest, since it
    would otherwise never go.
    """
    dailies = todays.parent.glob("daily-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].db")
    best_first = sorted(dailies, key=lambda path: (path <= todays, path), reverse=True)
    for old in best_first[keep:]:
        old.unlink()


def last_backup(database: Path) -> float | None:
    """Return when the database's newest backup was made, in Unix seconds, or None without one."""
    return max((path.stat().st_mtime for path in backups_of(database).glob("*.db")), default=None)


def free_bytes(folder: Path) -> int:
    """Return how many bytes are free on the disk that holds a folder."""
    return shutil.disk_usage(folder).free
