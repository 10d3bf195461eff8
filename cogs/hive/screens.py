"""The solver's answers about honeycombs."""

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
    """The controls."""

    SOLVE = auto()


def ranking(honeycombs: Sequence[ScoredHoneycomb], worst: bool, credit: str) -> Screen:
    """The best or worst honeycombs. It shows no words, so it spoils no game."""
    lines = [
        f"`{place:>2}` {spaced(comb.honeycomb)} · **{comb.points:,}**\n"
        f"{count(comb.words, 'word')}, {count(comb.pangrams, 'pangram')}"
        for place, comb in enumerate(honeycombs, 1)
    ]
    text = "\n".join(lines) or "No honeycomb with a pangram fits that. Ask for fewer letters."
    return Screen(embed=embed(f"{'Worst' if worst else 'Best'} honeycombs", text, credit))


def solution_hints(rating: Rating, credit: str) -> Screen:
    """Help with a puzzle that gives none of its words away."""
    solution = rating.solution
    text = f"{_totals(rating)}\n\n{hints_text(hints(solution.answers, solution.answers))}"
    return Screen(embed=embed("Hints", text, credit, Ranks=_ranks(solution.points)))


def solution_words(
    rating: Rating, credit: str, list_name: str | None, page: int, owner: int
) -> Screen:
    """A page of a honeycomb's words. With no list to come back to, the rest go in a file."""
    solution = rating.solution
    sections = {"Answers": _shown(solution.answers), "Bonus words": _shown(solution.bonus)}
    pages = [
        f"**{heading}**\n{', '.join(part)}"
        for heading, words in sections.items()
        for part in chunks(words, _PAGE_LENGTH)
        if part
    ] or ["No words."]
    page, upload, controls = nearest_page(len(pages), page), None, []
    if list_name:
        controls = pager(
            page, len(pages), HiveControl.SOLVE, list_name, solution.honeycomb, owner=owner
        )
        credit = f"{page_note(page, len(pages))} · {credit}" if controls else credit
    elif len(pages) > 1:
        upload = Upload("words.txt", "\n".join(sections["Answers"][:200_000]).encode())
    fields = {
        "Pangrams": listed(_shown(solution.pangrams)),
        "Ranks": _ranks(solution.points),
        "With each center": " · ".join(
            f"{letter}\xa0{points:,}" for letter, points in rating.centers.items()
        ),
    }
    card = embed(
        "Solution", f"{_totals(rating)}\n\n{pages[page]}", credit, **({} if page else fields)
    )
    return Screen(embed=card, upload=upload, rows=[controls])


def survey_screen(survey: Survey, picture: bytes, credit: str) -> Screen:
    """What the riddle's filters leave, with two charts."""
    lines = "\n".join(f"`{figure:>9,}` {label}" for label, figure in survey.steps.items())
    alt = (
        f"Two bar charts. The letters from most to least common are {' '.join(survey.letters)}. "
        f"Honeycombs per {survey.band_width} points: {', '.join(map(str, survey.bands))}."
    )
    return Screen(
        embed=embed("The list in numbers", lines, credit), upload=Upload("charts.png", picture, alt)
    )


def _totals(rating: Rating) -> str:
    solution = rating.solution
    place = (
        f"Number {rating.place:,} of {rating.out_of:,} honeycombs"
        if rating.place
        else "No pangram, so it is not ranked"
    )
    totals = f"**{count(solution.points, 'point')}** · {count(len(solution.answers), 'word')}"
    return f"{spaced(solution.honeycomb)}\n{totals}\n{place}"


def _ranks(total: int) -> str:
    return " · ".join(
        f"{rank} {points:,}".replace(" ", "\xa0") for rank, points in thresholds(total).items()
    )


def _shown(words: Sequence[str]) -> list[str]:
    return [word.lower() for word in words if word not in blocked_words()]
