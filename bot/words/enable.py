"""Load, verify and download ENABLE, the public word list that is not bundled."""

import hashlib
import os
from collections.abc import Callable

import numpy as np

from bot.environment import EnableSource
from bot.solver import InputError, Lexicon
from bot.solver.words.textfile import LARGEST_FILE

#: The checksum of the lower-case words, sorted and joined by line feeds.
SHA256 = "61ba1392a5b6199dd161fae7b483cd262fb8a88c0d49bd2c9ecb6753e755697f"
_SOCKET_SECONDS = 15
_DOWNLOAD_SECONDS = 120
_FAILED = "The download of ENABLE failed"


def load_enable(source: EnableSource) -> Lexicon:
    """Load ENABLE from its file and verify it. Raise InputError if it is missing or wrong."""
    path = source.path
    if source.is_remote and not path.exists():
        raise InputError("ENABLE has not been downloaded. The host can run: wordhive words fetch")
    words = Lexicon.from_file(path, "enable")
    _verified_text(words, str(path))
    return words


async def download(url: str, progress: Callable[[int, int | None], object] | None = None) -> bytes:
    """Download a URL and return its bytes, stopping once they pass the size limit for files.

    `progress` is told how many bytes have come, and the total if that is known. Any failure raises
    InputError.
    """
    import aiohttp  # every run of the CLI loads this module, and few of them download

    data = bytearray()
    timeout = aiohttp.ClientTimeout(_DOWNLOAD_SECONDS, _SOCKET_SECONDS, _SOCKET_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout, trust_env=True) as session,
            session.get(url, raise_for_status=True) as response,
        ):
            while len(data) <= LARGEST_FILE and (chunk := await response.content.readany()):
                data += chunk
                if progress:
                    is_packed = "Content-Encoding" in response.headers
                    progress(len(data), None if is_packed else response.content_length)
    except aiohttp.ClientResponseError as error:
        raise InputError(f"{_FAILED}: the site answered {error.status}.") from error
    except aiohttp.ClientPayloadError as error:
        raise InputError(f"{_FAILED}: it was cut short.") from error
    except (aiohttp.ClientError, TimeoutError) as error:
        raise InputError(f"{_FAILED} ({str(error) or 'too slow'}).") from error
    return bytes(data)


def save_enable(source: EnableSource, downloaded: bytes) -> None:
    """Verify downloaded bytes as ENABLE, and save them so that the file is whole or absent."""
    try:
        words = Lexicon.from_bytes(downloaded, "enable")
    except InputError:
        raise InputError("The download of ENABLE is no word list; check WORDHIVE_ENABLE.") from None
    text = _verified_text(words, "The download")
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


def _verified_text(words: Lexicon, source: str) -> bytes:
    """Return a list's words in lower case, one on each line, if they match ENABLE's checksum.

    Otherwise raise an InputError that names `source`.
    """
    lines = np.column_stack((words.letters, np.full(len(words), ord("\n"), np.uint8)))
    text = lines.tobytes().translate(None, b"\0").lower()[:-1]
    if hashlib.sha256(text).hexdigest() != SHA256:
        raise InputError(f"{source} is not ENABLE: its {len(words):,} words fail the checksum.")
    return text
