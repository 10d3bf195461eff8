"""The screens of the /hive commands."""

from collections.abc import Sequence
from enum import StrEnum, auto

from bot.bee.rules.hints import hints
from bot.bee.rules.ranks import thresholds
from bot.solver import ScoredHoneycomb
from bot.solver.bundled import blocked_words
from bot.solver.hive.survey import Rating, Survey
from cogs.ui.controls import nearest_page, page_note, pager
from cogs.ui.honeycombs import hints_text, spaced
from cogs.ui.screen import Screen, Upload, embed
from cogs.ui.text import chunks, count, listed

_PAGE_LENGTH = 1500


class HiveControl(StrEnum):
    """The controls of /hive. SOLVE turns to another page of a solution."""

    SOLVE = auto()


def ranking(honeycombs: Sequence[ScoredHoneycomb], worst: bool, credit: str) -> Screen:
    """Make the screen that lists the best or worst honeycombs, with totals but no words.

    `credit` is the footer, which names the word list.
    """
    lines = [
        f"`{place:>2}` {spaced(comb.honeycomb)} · **{comb.points:,}**\n"
        f"{count(comb.words, 'word')}, {count(comb.pangrams, 'pangram')}"
        for place, comb in enumerate(honeycombs, 1)
    ]
    text = "\n".join(lines) or "No honeycomb with a pangram fits that. Ask for fewer letters."
    return Screen(embed=embed(f"{'Worst' if worst else 'Best'} honeycombs", text, credit))


def solution_hints(rating: Rating, credit: str) -> Screen:
    """Make the screen of a honeycomb's totals, ranks and hints, which gives no word away.

    `credit` is the footer, which names the word list.
    """
    solution = rating.solution
    text = f"{_summary_text(rating)}\n\n{hints_text(hints(solution.answers, solution.answers))}"
    return Screen(embed=embed("Hints", text, credit, Ranks=_ranks_text(solution.points)))


def solution_words(
    rating: Rating, credit: str, list_name: str | None, page: int, owner: int
) -> Screen:
    """Make the screen for one page of a honeycomb's answers and bonus words.

    An attached list has no name and is not kept, so its pages can't be turned. Its answers go in a
    file instead.
    """
    solution = rating.solution
    sections = {
        "Answers": _without_slurs(solution.answers),
        "Bonus words": _without_slurs(solution.bonus),
    }
    pages = [
        f"**{heading}**\n{', '.join(part)}"
        for heading, words in sections.items()
        for part in chunks(words, _PAGE_LENGTH)
        if part
    ] or ["No words."]
    page = nearest_page(len(pages), page)
    upload = None
    controls = []
    if list_name:
        controls = pager(
            page, len(pages), HiveControl.SOLVE, list_name, solution.honeycomb, owner=owner
        )
        if controls:
            credit = f"{page_note(page, len(pages))} · {credit}"
    elif len(pages) > 1:
        upload = Upload("words.txt", "\n".join(sections["Answers"][:200_000]).encode())
    fields = {}
    if page == 0:
        centers = (f"{letter}\xa0{points:,}" for letter, points in rating.centers.items())
        fields = {
            "Pangrams": listed(_without_slurs(solution.pangrams)),
            "Ranks": _ranks_text(solution.points),
            "With each center": " · ".join(centers),
        }
    card = embed("Solution", f"{_summary_text(rating)}\n\n{pages[page]}", credit, **fields)
    return Screen(embed=card, upload=upload, rows=[controls])


def survey_screen(survey: Survey, picture: bytes, credit: str) -> Screen:
    """Make the screen of a word list's Spelling Bee statistics, with `picture` as its charts.

    It counts the words left after each rule, such as four letters or more, and then the honeycombs.
    `credit` is the footer, which names the list.
    """
    lines = "\n".join(f"`{figure:>9,}` {label}" for label, figure in survey.steps.items())
    alt = (
        f"Two bar charts. The letters from most to least common are {' '.join(survey.letters)}. "
        f"Honeycombs per {survey.band_width} points: {', '.join(map(str, survey.bands))}."
    )
    return Screen(
        embed=embed("The list in numbers", lines, credit), upload=Upload("charts.png", picture, alt)
    )


def _summary_text(rating: Rating) -> str:
    """Write a solved honeycomb's letters, and its points and words."""
    solution = rating.solution
    totals = f"**{count(solution.points, 'point')}** · {count(len(solution.answers), 'word')}"
    return f"{spaced(solution.honeycomb)}\n{totals}"


def _ranks_text(total: int) -> str:
    """Write the points that each rank needs in a puzzle with this total, on one line."""
    return " · ".join(
        f"{rank} {points:,}".replace(" ", "\xa0") for rank, points in thresholds(total).items()
    )


def _without_slurs(words: Sequence[str]) -> list[str]:
    """Return the words in lower case, without any that is blocked."""
    return [word.lower() for word in words if word not in blocked_words()]
