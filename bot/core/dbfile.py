"""The database as a file: checking it, migrating it and backing it up."""

import logging
import os
import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from bot.environment import ConfigError

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).with_name("migrations")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_OLDEST = (3, 35, 0)  # the first with RETURNING
#: The releases that fix https://sqlite.org/wal.html#walresetbug, in each branch that got the fix.
_WAL_RESET_FIXED = ((3, 44, 6), (3, 50, 7), (3, 51, 3))


class _DamagedError(ConfigError):
    """A file is not a sound SQLite database."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged and was left untouched; run “wordhive restore FILE” with your "
            "latest backup, or move it away to start afresh."
        )


def check_sqlite(*, several_processes: bool) -> str | None:
    """Raise ConfigError if this Python's SQLite is too old. Otherwise return a warning or None.

    The warning is given if `several_processes` will write, and this version can corrupt a database
    then.
    """
    version = sqlite3.sqlite_version_info
    name = ".".join(map(str, version))
    if version < _OLDEST:
        raise ConfigError(f"This Python has SQLite {name}, and Wordhive needs 3.35 or newer.")
    is_fixed = version >= _WAL_RESET_FIXED[-1] or any(
        version[:2] == fixed[:2] and version >= fixed for fixed in _WAL_RESET_FIXED
    )
    if is_fixed or not several_processes:
        return None
    return (
        f"SQLite {name} has the WAL-reset bug, which can, rarely, corrupt a database that several "
        "processes write to. Run all shards in one process, or upgrade to SQLite 3.51.3."
    )


def migrations() -> list[Path]:
    """List the migration scripts in order. A database's version is how many it has run."""
    return sorted(MIGRATIONS.glob("[0-9]*.sql"))


def inspect(path: Path, *, thorough: bool = False) -> int:
    """Check a database without changing it, and return how many migrations it has run.

    A missing file gives 0, and an unusable one raises ConfigError. `thorough` runs SQLite's full
    integrity check in place of the quick one.
    """
    if not path.exists():
        return 0
    with _as_config_error(path), closing(_read_only(path)) as db:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(migrations()):
            raise ConfigError(
                f"{path} was written by a newer Wordhive (format {version}, and this one reads up "
                f"to {len(migrations())}); upgrade Wordhive, or restore an older backup."
            )
        if version == 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise ConfigError(
                f"{path} is not a Wordhive database; move it or change WORDHIVE_HOME."
            )
        check = "integrity_check" if thorough else "quick_check"
        if db.execute(f"PRAGMA {check}(1)").fetchone()[0] != "ok":
            raise _DamagedError(path)
    return version


def prepare(path: Path) -> None:
    """Make the database private, then create it, or back it up and migrate it if it is older."""
    check_sqlite(several_processes=False)
    with _as_config_error(path):
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with FileLock(path.with_suffix(".lock")):
            for file in _files_of(path):
                make_private(file)
            is_backup = _is_backup(path)
            if is_backup:  # SQLite would apply the replaced database's log to it
                for suffix in ("-wal", "-shm"):
                    Path(f"{path}{suffix}").unlink(missing_ok=True)
            version = inspect(path)
            pending = migrations()[version:]
            if pending and version:
                back_up(path, backups_of(path) / f"before-format-{version + 1}.db")
            if is_backup and version:
                _skip_used_ids(path)
            if not path.exists():  # the folder may be open to all; SQLite's other files copy this
                path.touch(mode=0o600)
            with closing(sqlite3.connect(path, isolation_level=None)) as db:
                db.execute("PRAGMA journal_mode = WAL")
                for number, script in enumerate(pending, version + 1):
                    sql = script.read_text(encoding="utf-8")
                    db.executescript(f"BEGIN;\n{sql}\nPRAGMA user_version = {number};\nCOMMIT;")
                if is_backup:  # these games may have gone on since, which cogs/play looks into
                    db.execute(
                        """UPDATE tile_games SET is_restored = 1
                           WHERE phase IN ('invited', 'running')"""
                    )


def _is_backup(path: Path) -> bool:
    """Say whether a file is a backup that has been put in place, by a restore or by hand.

    Two bytes of SQLite's header are 1 in a backup, and 2 once the bot has opened it in WAL mode.
    """
    if not path.exists():
        return False
    with path.open("rb") as file:
        return file.read(20)[18:] == b"\x01\x01"


def make_private(path: Path) -> None:
    """Take every permission on a file from all but its owner. A failure is only logged."""
    try:
        mode = path.stat().st_mode
        if mode & 0o077:
            path.chmod(mode & 0o700)
    except FileNotFoundError:  # another process has just finished with it
        pass
    except OSError as error:
        log.warning("Could not make %s private to its owner: %s", path, error.strerror)


def _files_of(path: Path) -> list[Path]:
    """List a database's file, its side files, its backups and the files that restores replaced."""
    beside = [*path.parent.glob(f"{path.name}*"), *path.parent.glob("replaced-*.db*")]
    return [*beside, *backups_of(path).rglob("*")]


def check_writable(path: Path) -> None:
    """Raise a ConfigError unless a write to the database would succeed. Nothing is changed."""
    with _as_config_error(path), closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        db.execute("PRAGMA user_version = 0")
        db.execute("ROLLBACK")


def read_one(path: Path, statement: str, *values: object) -> tuple[Any, ...]:
    """Return a query's first row, without creating, upgrading or locking the database."""
    with _as_config_error(path), closing(_read_only(path)) as db:
        return tuple(db.execute(statement, values).fetchone())


def backups_of(path: Path) -> Path:
    """Return the folder that a database's backups go in."""
    return path.parent / "backups"


def back_up(path: Path, target: Path, emptied: Collection[str] = ()) -> None:
    """Copy one consistent state of the database, even while the bot writes to it.

    The tables that are named in `emptied` have no rows in the copy.
    """
    if not path.exists():
        raise ConfigError(f"There is no database at {path} to back up; check WORDHIVE_HOME.")
    partial = target.with_name(f"{target.name}.part")
    with _as_config_error(path, f"The backup to {target} failed"), closing(_read_only(path)) as db:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        try:
            partial.touch(mode=0o600)
            db.execute("VACUUM INTO ?", (str(partial),))
            for table in emptied:
                _empty_table(partial, table)
            inspect(partial)
            with partial.open("r+b") as written:  # older SQLite does not sync what it vacuums into
                os.fsync(written.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _empty_table(path: Path, table: str) -> None:
    """Delete a table's rows from a database's file, and overwrite the space that they took."""
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA secure_delete = ON; DELETE FROM {table}")


def restore(backup: Path, path: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the old one was moved to, if any."""
    try:
        if backup.is_dir():
            raise ConfigError(f"{backup} is a folder; name one of the backups in it.")
        if inspect(backup, thorough=True) == 0:
            raise ConfigError(f"{backup} is missing or empty, so nothing was restored.")
    except _DamagedError:
        raise ConfigError(
            f"{backup} is damaged, compressed or no database, so nothing was restored."
        ) from None
    incoming = path.with_suffix(".incoming")
    back_up(backup, incoming)
    names = (path.with_name(f"replaced-{number}.db") for number in range(1, 10_000))
    aside = next(name for name in names if not name.exists())
    with _as_config_error(path):
        for suffix in ("", "-wal", "-shm"):
            if (old := Path(f"{path}{suffix}")).exists():
                old.replace(f"{aside}{suffix}")
        incoming.replace(path)
    return aside if aside.exists() else None


def _skip_used_ids(path: Path) -> None:
    """Make a restored database number its new games and boards from the time in seconds.

    Buttons in Discord still name the games and boards that the backup lacks, and the database that
    knew their ids may be lost.
    """
    with closing(sqlite3.connect(path)) as db, db:
        for table in "games", "boards", "tile_games":
            used = db.execute("DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq", (table,))
            latest = max([int(time.time()), *(last for (last,) in used)])
            db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, latest))


def _read_only(path: Path) -> sqlite3.Connection:
    """Connect to a database in a way that can neither create nor change it."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


@contextmanager
def _as_config_error(path: Path, failure: str = "") -> Iterator[None]:
    """Raise an error of SQLite or of the disk as a ConfigError that tells the host what to do.

    `failure` opens the message, which by default says that `path` cannot be used.
    """
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise _DamagedError(path) from error
        raise ConfigError(
            f"{failure or f'{path} cannot be used'} ({error}); check that the folder is writable, "
            "that the disk has room, and that no other program holds the file."
        ) from error
