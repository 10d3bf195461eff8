"""ENABLE: find it, verify it, and download it."""

import hashlib
import os
import time
from pathlib import Path

import numpy as np

from bot.environment import EnableSource
from bot.solver import InputError, Lexicon
from bot.solver.words.textfile import LARGEST_FILE

#: Of the lower-case words, sorted and joined by line feeds.
SHA256 = "61ba1392a5b6199dd161fae7b483cd262fb8a88c0d49bd2c9ecb6753e755697f"
_SOCKET_SECONDS = 15
_DOWNLOAD_SECONDS = 120


def load_enable(source: EnableSource) -> Lexicon:
    """The verified list, or an InputError that says how to get it."""
    path = source.path
    if source.is_remote and not path.exists():
        raise InputError("ENABLE has not been downloaded. The host can run: wordhive words fetch")
    words = Lexicon.from_file(path, "enable")
    _verified_text(words, str(path))
    return words


def fetch_enable(source: EnableSource, *, offline: bool) -> Path:
    """Download and verify ENABLE. The file appears whole or not at all."""
    if offline:
        raise InputError("WORDHIVE_OFFLINE is set, so ENABLE was not downloaded.")
    text = _verified_text(Lexicon.from_bytes(_download(source.location), "enable"), "The download")
    target = source.path
    partial = target.with_suffix(f".{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(text + b"\n")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Can't save ENABLE in {target.parent}: {error.strerror}.") from error
    return target


def _download(url: str) -> bytes:
    # Imported here because every run of the CLI loads this module, and few of them download.
    from http.client import HTTPException
    from urllib.request import Request, urlopen

    data, deadline = bytearray(), time.perf_counter() + _DOWNLOAD_SECONDS
    try:
        request = Request(url, headers={"User-Agent": "wordhive"})
        with urlopen(request, timeout=_SOCKET_SECONDS) as response:
            while len(data) <= LARGEST_FILE and (chunk := response.read1(65536)):
                data += chunk
                if time.perf_counter() > deadline:
                    raise TimeoutError("it is too slow")
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(f"The download of ENABLE failed ({error}).") from error
    return bytes(data)


def _verified_text(words: Lexicon, source: str) -> bytes:
    lines = np.column_stack((words.letters, np.full(len(words), ord("\n"), np.uint8)))
    text = lines.tobytes().translate(None, b"\0").lower()[:-1]
    if hashlib.sha256(text).hexdigest() != SHA256:
        raise InputError(f"{source} is not ENABLE: its {len(words):,} words fail the checksum.")
    return text
