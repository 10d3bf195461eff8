"""A command's input and output: a file or standard input, and JSON for a script."""

import json
import sys
from typing import Annotated

import typer

from bot.environment import expanded
from bot.solver.words.textfile import read_limited

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def read_source(source: str) -> bytes:
    """Return the bytes of the file at a path, or of standard input if the path is `-`."""
    return read_limited(sys.stdin.buffer if source == "-" else expanded(source))


def print_json(value: object) -> None:
    """Print a value as indented JSON, for a script to read."""
    print(json.dumps(value, indent=2))
