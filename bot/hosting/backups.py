"""One backup for each day, of which only the latest few are kept."""

import shutil
from datetime import date
from pathlib import Path

from bot.core.dbfile import back_up, backups_of
from bot.environment import ConfigError

#: In bytes. With less room than this, the disk counts as full.
LEAST_ROOM = 50 * 2**20


def back_up_daily(database: Path, today: date, keep: int) -> Path | None:
    """Make today's backup unless it exists, and return it. A failure leaves `keep` old ones."""
    target = backups_of(database) / f"daily-{today}.db"
    _rotate(target, keep)  # the host may be keeping fewer in order to make room
    if keep == 0 or target.exists():
        return None
    if free_bytes(database.parent) < database.stat().st_size + LEAST_ROOM:
        raise ConfigError("There is no room for a backup; add space, or keep fewer.")
    back_up(database, target)
    _rotate(target, keep)
    return target


def _rotate(todays: Path, keep: int) -> None:
    """One from the future was made while the clock was wrong, and would otherwise never go."""
    dailies = todays.parent.glob("daily-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].db")
    for old in sorted(dailies, key=lambda path: (path <= todays, path), reverse=True)[keep:]:
        old.unlink()


def last_backup(database: Path) -> float | None:
    """When the newest backup in the data folder was made, in Unix seconds."""
    return max((path.stat().st_mtime for path in backups_of(database).glob("*.db")), default=None)


def free_bytes(folder: Path) -> int:
    """The room that is left on a folder's disk."""
    return shutil.disk_usage(folder).free
