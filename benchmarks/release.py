"""The last release, taken from git and run in a process of its own, as a baseline."""

import io
import multiprocessing
import os
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

RELEASE = "cf2a27a"


@contextmanager
def last_release():
    """Give a function `call(job, *arguments)`, which returns `job(*arguments)` run on the release.

    The job is a top-level function of this checkout, in a module that imports only what the release
    also has. There, `bot` and `data` are the release's, so pass and return plain values. The
    process lasts for the whole block, and its first search compiles the release's engine.
    """
    archive = subprocess.check_output(
        ["git", "archive", RELEASE, "bot", "data"], cwd=Path(__file__).parents[1]
    )
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        spawn = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(1, spawn, _import_from, (folder,)) as process:
            yield lambda job, *arguments: process.submit(job, *arguments).result()


def _import_from(folder):
    """Make this process import the packages in a folder, and keep its compiled engine there."""
    if "bot" in sys.modules:
        raise RuntimeError("The main script imports `bot` as it loads, which hides the release's.")
    sys.path.insert(0, folder)
    os.environ["NUMBA_CACHE_DIR"] = str(Path(folder, "compiled"))
