"""The --words option, and the opening of the word list that it names."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from bot.cli.settings import load_settings
from bot.cli.streams import read_source
from bot.cli.words import fetch_if_missing
from bot.solver import InputError, Lexicon
from bot.words.library import LIST_NAMES, RIDDLE, Library

WordsOption = Annotated[
    str | None,
    typer.Option(
        "--words",
        metavar="NAME|FILE",
        help="standard, enable, tiles, a file, or - for standard input.",
    ),
]


class OpenedList(NamedTuple):
    """A word list, with a line for the output that says which list it is."""

    words: Lexicon
    credit: str


def open_words_by_game(source: str | None) -> Callable[[str], OpenedList]:
    """Open the word list that --words names, and return a function from a game's name to it.

    The default, `tiles`, is a different list in each game. Any other is the same in all of them.
    """
    if source is not None and source.lower() != "tiles":
        opened = open_words(source, "tiles")
        return lambda _: opened
    library = Library(load_settings().list_sources)
    return lambda game: OpenedList(library.tiles(game), library.credit("tiles", game))


def open_words(source: str | None, default: str) -> OpenedList:
    """Open the word list that --words names, or else the built-in list named `default`."""
    if source is None:
        return _open_named_list(default)
    if source.lower() in LIST_NAMES:
        return _open_named_list(source.lower())
    return _open_word_file(source)


def _open_named_list(name: str) -> OpenedList:
    """Return a built-in word list and a line that names it, downloading ENABLE if need be."""
    sources = load_settings().list_sources
    if name in (RIDDLE, "enable"):
        fetch_if_missing(sources.enable)
    library = Library(sources)
    if name == "enable" and library.enable_problem:
        raise InputError(library.enable_problem)
    return OpenedList(library.named(name), library.credit(name))


def _open_word_file(source: str) -> OpenedList:
    """Return a file's word list and a line that names it. Print what was skipped to stderr."""
    name = "standard input" if source == "-" else Path(source).name
    words = Lexicon.from_bytes(read_source(source), name)
    for note in words.skipped:
        print(f"Skipped {note}", file=sys.stderr)
    return OpenedList(words, f"List: {name}")
