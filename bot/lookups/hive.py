"""The ranking of honeycombs, and a list's charts."""

from bot.core.charts import Chart, draw_charts
from bot.solver import Lexicon, ScoredHoneycomb, best_honeycombs
from bot.solver.hive.survey import Survey, survey


def ranking(
    words: Lexicon, *, top: int, worst: bool, allow_s: bool, containing: str, avoiding: str
) -> list[ScoredHoneycomb]:
    """Return a word list's `top` highest-scoring honeycombs, or with `worst` the lowest-scoring.

    Each has every letter of `containing` and none of `avoiding`, and has an S only if `allow_s` or
    `containing` permits. They come as a plain list, which the worker process can send back.
    """
    found = best_honeycombs(
        words, top, worst=worst, allow_s=allow_s, containing=containing, avoiding=avoiding
    )
    return list(found)


def charted_survey(words: Lexicon) -> tuple[Survey, bytes]:
    """Return a word list's Spelling Bee statistics, and a PNG of two bar charts of them.

    The charts show how many words have each letter, and how the honeycombs' scores are spread.
    """
    found = survey(words)
    bands = [(f"{number * found.band_width:,}", size) for number, size in enumerate(found.bands)]
    return found, draw_charts(
        Chart("Words that contain each letter", list(found.letters.items())),
        Chart("Honeycombs by score", bands),
    )
