"""Options and output that several commands share."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.fetching import fetch_if_missing
from bot.config import load_settings
from bot.environment import expanded
from bot.solver import InputError, Lexicon
from bot.solver.words.textfile import read_limited
from bot.words.library import LIST_NAMES, RIDDLE, Library

WordsOption = Annotated[
    str | None,
    typer.Option(
        "--words",
        metavar="NAME|FILE",
        help="standard, enable, tiles, a file, or - for standard input.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def read_source(source: str) -> bytes:
    """A file's bytes, or standard input's for `-`."""
    return read_limited(sys.stdin.buffer if source == "-" else expanded(source))


def open_words(source: str | None, default: str) -> tuple[Lexicon, str]:
    """A list and the line that credits it. What a file's reading skipped goes to standard error."""
    if source is None or source.lower() in LIST_NAMES:
        name, enable = source.lower() if source else default, load_settings().enable_source
        if name in (RIDDLE, "enable"):
            fetch_if_missing(enable)
        library = Library(enable)
        if name == "enable" and library.enable_problem:
            raise InputError(library.enable_problem)
        words = library.named(name)
        return words, library.credit(words, name)
    words = Lexicon.from_bytes(
        read_source(source), "standard input" if source == "-" else Path(source).name
    )
    for note in words.skipped:
        print(f"Skipped {note}", file=sys.stderr)
    return words, f"List: {words.name}"


def print_json(value: object) -> None:
    """Print a result for a script to read."""
    print(json.dumps(value, indent=2))
