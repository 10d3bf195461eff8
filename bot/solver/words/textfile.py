"""Read a file that somebody saved, within a size limit, and turn its bytes into text."""

from pathlib import Path
from typing import BinaryIO

from bot.solver.errors import InputError

LARGEST_FILE = 20_000_000

_ENCODINGS = [
    "ascii",
    "cp1252",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
]
_FIX = "Save it as .txt or .csv, in UTF-8."
_NOT_TEXT = f"That file is not plain text, or is damaged. {_FIX}"


def read_limited(source: Path | BinaryIO) -> bytes:
    """Return a file's bytes, but stop one byte past the size limit, which `check_size` refuses."""
    if not isinstance(source, Path):
        return source.read(LARGEST_FILE + 1)
    try:
        with source.open("rb") as file:
            return read_limited(file)
    except OSError as error:
        raise InputError(f"Can't read {source}: {error.strerror}.") from error


def check_size(data: bytes) -> None:
    """Raise InputError if a file is too large to be a word list, a board or a screenshot."""
    if len(data) > LARGEST_FILE:
        raise InputError(f"That file is over {LARGEST_FILE // 1_000_000} MB, which is the limit.")


def encoding_of(data: bytes) -> str:
    """Return a text file's encoding. For any other file, raise InputError and name its kind."""
    # These are imported here because most commands read no file.
    import chardet
    import filetype

    check_size(data)
    encoding = chardet.detect(
        data, max_bytes=LARGEST_FILE, include_encodings=_ENCODINGS, no_match_encoding=None
    )["encoding"]
    # A signature alone does not rule out text: a list that starts with GIFT has a GIF's.
    kind = filetype.guess_extension(data)
    if encoding and kind != "rtf":
        return encoding
    if kind:
        raise InputError(f"That is a .{kind} file, not plain text. {_FIX}")
    raise InputError(_NOT_TEXT)


def decode(data: bytes) -> str:
    """Return the text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file, or raise InputError."""
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        raise InputError(_NOT_TEXT) from None
    return text.rstrip("\0\x1a")  # Some editors pad the end with NULs or Ctrl-Z.


def line_number(text: str, offset: int) -> int:
    """Return the number of the line that a character is on, counting from 1, with any line ends."""
    feeds, returns, both = (text.count(end, 0, offset) for end in ("\n", "\r", "\r\n"))
    return 1 + feeds + returns - both
