"""The folder that keeps the compiled engine between processes.

numba's own cache is not enough. It loads damaged machine code, which crashes the process, and it
notices an edit only in a function's own file, which leaves that function's callers stale. Here the
folder is named for all that the engine is built from, and each file starts with a checksum.

This module does not import numba, so the bot can ask whether the engine needs compiling.
"""

import hashlib
import json
import logging
import os
import platform
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

log = logging.getLogger(__name__)

_ENGINE = Path(__file__).parent
#: Compiled code also takes constants from these.
_OTHER_SOURCES = (_ENGINE.parent / "tiles/games.py", _ENGINE.parent / "words/letters.py")
_COMPILER_PACKAGES = ("numba", "llvmlite", "numpy")
_FOLDER_PATTERN = "engine-" + "[0-9a-f]" * 16
_CHECKSUM_BYTES = hashlib.sha256().digest_size
#: The file that lists all the others, once the whole engine has been compiled.
_MANIFEST = "manifest"
_chosen: list[Path] = []


class EngineCache:
    """The files of one version of the engine. A damaged or stale file counts as missing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._has_failed_to_save = False

    def load(self, name: str, made_for: str) -> bytes | None:
        """Return the bytes that were saved under a name, or None if they are missing or damaged.

        It is also None unless `made_for`, a description of the source and processor, is as it was.
        """
        try:
            content = (self.folder / name).read_bytes()
        except OSError:
            return None
        checksum, data = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        return data if checksum == _checksum(made_for, data) else None

    def save(self, name: str, made_for: str, data: bytes) -> None:
        """Save compiled code under a name, and delete other engine versions' folders.

        `made_for` describes the source and the processor that the code suits, and `load` must be
        given the same. A failure is only logged.
        """
        try:
            for other in self.folder.parent.glob(_FOLDER_PATTERN):
                if other != self.folder:
                    shutil.rmtree(other, ignore_errors=True)
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / name).unlink(missing_ok=True)  # it may belong to another user
            (self.folder / name).write_bytes(_checksum(made_for, data) + data)
        except OSError as error:
            self._has_failed_to_save = True
            log.warning("Can't keep the compiled engine: %s", error)

    def mark_complete(self) -> None:
        """Record that the folder now holds the whole engine, unless a part could not be saved."""
        if not self._has_failed_to_save:
            self.save(_MANIFEST, _this_processor(), json.dumps(self._digests()).encode())

    def is_complete(self) -> bool:
        """Return whether the whole engine was compiled for this processor and is unchanged."""
        manifest = self.load(_MANIFEST, _this_processor())
        return manifest is not None and json.loads(manifest).items() <= self._digests().items()

    def _digests(self) -> dict[str, str]:
        """Return the digest of each readable file of compiled code, by the file's name."""
        digests = {}
        for path in self.folder.glob("*.nbc"):
            with suppress(OSError):
                digests[path.name] = hashlib.sha256(path.read_bytes()).hexdigest()
        return digests


def keep_compiled_in(folder: Path) -> None:
    """Choose where to keep the compiled engine, before the first search. NUMBA_CACHE_DIR wins."""
    _chosen[:] = [folder]


@cache
def engine_cache() -> EngineCache | None:
    """Return the cache in the first place that can be written, or None if there is none."""
    parents = [*_chosen, user_cache_path("wordhive")]
    if named := os.environ.get("NUMBA_CACHE_DIR"):
        parents.insert(0, Path(named))
    for parent in parents:
        folder = parent.absolute() / f"engine-{_engine_version()}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return EngineCache(folder)
    return None


def _engine_version() -> str:
    """Return a digest of the engine's sources, and of the versions of Python and the compiler."""
    from importlib import metadata  # slow to import, and most commands never get here

    versions = [sys.version, *map(metadata.version, _COMPILER_PACKAGES)]
    sources = [*sorted(_ENGINE.rglob("*.py")), *_OTHER_SOURCES]
    code = b"".join(source.read_bytes() for source in sources)
    return _checksum(repr(versions), code).hex()[:16]


def _this_processor() -> str:
    """Describe the processor, since compiled code suits only the kind that it was made on.

    Linux lists the processor's features. Elsewhere the computer's name stands in for them.
    """
    try:
        lines = Path("/proc/cpuinfo").read_text().splitlines()
    except OSError:
        return platform.node()
    wanted = ("model name", "flags", "CPU part", "Features")
    return repr(sorted({line for line in lines if line.startswith(wanted)}))


def _checksum(made_for: str, data: bytes) -> bytes:
    """Return the SHA-256 of saved code together with the description of what it was made for."""
    return hashlib.sha256(made_for.encode() + data).digest()
