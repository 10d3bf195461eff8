"""Compile or load the move engine ahead of need, so that no player's search has to."""

from pathlib import Path

from bot.environment import ListSources
from bot.solver import Lexicon
from bot.solver.engine import keep_compiled_in, prepare
from bot.solver.engine.cache import engine_cache
from bot.words.library import library_at


def needs_compiling(folder: Path) -> bool:
    """Return whether the engine in a folder is missing, stale or damaged, without loading numba.

    With nowhere to keep the result, compiling ahead is no use, and the answer is False.
    """
    keep_compiled_in(folder)
    cache = engine_cache()
    return cache is not None and not cache.is_complete()


def compile_engine(folder: Path) -> None:
    """Compile whatever parts of the engine a folder lacks, and mark it as complete."""
    keep_compiled_in(folder)
    prepare(Lexicon.from_words(["AA"]))
    if cache := engine_cache():
        cache.mark_complete()


def warm_up(sources: ListSources) -> None:
    """Load the engine and the usual game's word list into a new worker process."""
    keep_compiled_in(sources.enable.compiled)
    prepare(library_at(sources).tiles("wwf"))
