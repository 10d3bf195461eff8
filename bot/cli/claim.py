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
    """Hold this process's shards. Another shard count splits servers another way, so it clashes."""
    suffix = f"-of-{settings.shard_count}.lock"
    with ExitStack() as held, ExitStack() as door:
        folder = _enter(settings, door)
        for shard in settings.shards:
            _hold(held, folder / f"shard-{shard}{suffix}", settings)
        for other in folder.glob("shard-*.lock"):
            if not other.name.endswith(suffix):
                _hold(door, other, settings)
        door.close()
        yield


@contextmanager
def claim_everything(settings: Settings) -> Iterator[None]:
    """Make sure that no bot is running, and that none starts."""
    with ExitStack() as held:
        for lock in _enter(settings, held).glob("shard-*.lock"):
            _hold(held, lock, settings, otherwise="")
        yield


def running_shards(settings: Settings) -> set[int]:
    """The shards that some process holds."""
    running = set()
    if (settings.home / "locks").exists():
        with ExitStack() as held:
            for lock in _enter(settings, held).glob("shard-*.lock"):
                try:
                    _hold(held, lock, settings)
                except ConfigError:
                    running.add(int(lock.stem.split("-")[1]))
    return running


def _enter(settings: Settings, stack: ExitStack) -> Path:
    """Processes look at the locks one at a time."""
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


def _hold(stack: ExitStack, path: Path, settings: Settings, otherwise: str = _OR_SHARD) -> None:
    try:
        stack.enter_context(FileLock(path, blocking=False))
    except Timeout:
        raise ConfigError(
            f"Another Wordhive is running on {settings.home} ({path.stem}); "
            f"stop it first{otherwise}."
        ) from None
