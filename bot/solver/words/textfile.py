"""Turn the bytes of a file that somebody saved into text, whatever saved it."""

import codecs
import re
from pathlib import Path
from typing import BinaryIO

from bot.solver.errors import InputError

LARGEST_FILE = 20_000_000

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a zip, Word or Excel file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text (RTF) file",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"<!DOCTYPE": "a web page",
    b"<!doctype": "a web page",
    b"<html": "a web page",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_SAMPLE = 8192


def read_limited(source: Path | BinaryIO) -> bytes:
    """A file's bytes, reading no more than it takes to see that it is too large."""
    if not isinstance(source, Path):
        return source.read(LARGEST_FILE + 1)
    try:
        with source.open("rb") as file:
            return read_limited(file)
    except OSError as error:
        raise InputError(f"Can't read {source}: {error.strerror}.") from error


def check_size(data: bytes) -> None:
    """Refuse a file that is too large to be a word list or a board."""
    if len(data) > LARGEST_FILE:
        raise InputError(f"That file is over {LARGEST_FILE // 1_000_000} MB, which is the limit.")


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252 bytes."""
    check_size(data)
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"That is {kind}, not plain text. Save it as .txt or .csv.")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    # Some editors pad the end with NULs or Ctrl-Z.
    text = text.rstrip("\0\x1a")
    if _CONTROL.search(text, endpos=_SAMPLE):
        raise InputError("That file is not plain text, or is damaged. Save it as .txt or .csv.")
    return text


def _encoding(data: bytes) -> str:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    # English in UTF-16 has a zero in every other byte.
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8-sig"
