"""Keep two processes from running the same shards on one data folder.

A process holds a lock file for each of its shards. The system frees them however it dies.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.config import Settings
from bot.environment import ConfigError

_OR_SHARD = ", or give each process its own WORDHIVE_SHARD_IDS under one WORDHIVE_SHARD_COUNT"


@contextmanager
def claim_shards(settings: Settings) -> Iterator[None]:
    """Lock this process's shards for the block, or raise ConfigError if another bot has them.

    A bot that runs with another shard count divides servers in another way, so it always clashes.
    """
    suffix = f"-of-{settings.shard_count}.lock"
    with ExitStack() as held, ExitStack() as while_checking:
        folder = _lock_the_folder(settings, while_checking)
        for shard in settings.shards:
            _take_lock(held, folder / f"shard-{shard}{suffix}", settings)
        for other in folder.glob("shard-*.lock"):
            if not other.name.endswith(suffix):
                _take_lock(while_checking, other, settings)
        while_checking.close()
        yield


@contextmanager
def claim_everything(settings: Settings) -> Iterator[None]:
    """Keep any bot from starting on the data folder during the block. Refuse if one is running."""
    with ExitStack() as held:
        for lock in _lock_the_folder(settings, held).glob("shard-*.lock"):
            _take_lock(held, lock, settings, otherwise="")
        yield


def running_shards(settings: Settings) -> set[int]:
    """Return the ids of the shards that some process is running on this data folder."""
    running: set[int] = set()
    if (settings.home / "locks").exists():
        with ExitStack() as held:
            for lock in _lock_the_folder(settings, held).glob("shard-*.lock"):
                try:
                    _take_lock(held, lock, settings)
                except ConfigError:
                    running.add(int(lock.stem.split("-")[1]))
    return running


def _lock_the_folder(settings: Settings, stack: ExitStack) -> Path:
    """Create the folder of shard locks, wait for sole use of it, and return its path.

    The use lasts until `stack` closes, so processes look at the shard locks one at a time.
    """
    folder = settings.home / "locks"
    try:
        settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
        folder.mkdir(exist_ok=True)
        stack.enter_context(FileLock(folder / "door.lock"))
    except OSError as error:
        raise ConfigError(
            f"The data folder {settings.home} can't be used ({error.strerror}); "
            "fix it or set WORDHIVE_HOME."
        ) from error
    return folder


def _take_lock(
    stack: ExitStack, path: Path, settings: Settings, otherwise: str = _OR_SHARD
) -> None:
    """Hold a lock file until `stack` closes, or raise ConfigError if another process has it.

    `otherwise` is text for the end of that error, which tells the host what else they could do.
    """
    try:
        stack.enter_context(FileLock(path, blocking=False))
    except Timeout:
        raise ConfigError(
            f"Another Wordhive is running on {settings.home} ({path.stem}); "
            f"stop it first{otherwise}."
        ) from None
