"""The ranking of honeycombs, and a list's charts."""

from typing import Any

from bot.core.charts import Chart, draw_charts
from bot.solver import Lexicon, ScoredHoneycomb, best_honeycombs
from bot.solver.hive.survey import Survey, survey


def ranking(words: Lexicon, **options: Any) -> list[ScoredHoneycomb]:
    """Return the best honeycombs as a plain list, which the worker process can send back."""
    return list(best_honeycombs(words, **options))


def charted_survey(words: Lexicon) -> tuple[Survey, bytes]:
    """Count what the riddle's filters leave of a word list, and draw its letters and scores.

    Return the counts, and the two charts as one PNG.
    """
    found = survey(words)
    bands = [(f"{number * found.band_width:,}", size) for number, size in enumerate(found.bands)]
    return found, draw_charts(
        Chart("Words that contain each letter", list(found.letters.items())),
        Chart("Honeycombs by score", bands),
    )
