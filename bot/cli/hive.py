"""`wordhive hive`: rank, solve, deal and count honeycombs."""

import csv
import sys
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from random import Random
from typing import Annotated

import typer

from bot.bee.rules import dealing
from bot.bee.rules.hints import grid_text, hints, pairs_text
from bot.bee.rules.model import Difficulty, Puzzle
from bot.bee.rules.ranks import thresholds
from bot.cli.settings import load_settings
from bot.cli.streams import JsonOption, print_json
from bot.cli.wordlists import WordsOption, open_words
from bot.solver import InputError, Lexicon, ScoredHoneycomb, best_honeycombs
from bot.solver.hive.honeycomb import read_honeycomb
from bot.solver.hive.survey import Rating, rate_honeycomb, survey
from bot.words.library import RIDDLE

app = typer.Typer(help="Rank, solve, deal and count honeycombs.", no_args_is_help=True)
FourLetterOption = Annotated[
    int, typer.Option(min=0, max=1000, help="What a four-letter word scores.")
]


@app.command()
def best(
    top: Annotated[
        int | None, typer.Option(min=1, help="How many to list: 10, or all with --csv.")
    ] = None,
    worst: Annotated[bool, typer.Option("--worst", help="List the lowest instead.")] = False,
    allow_s: Annotated[
        bool, typer.Option("--allow-s", help="Include honeycombs with an S.")
    ] = False,
    containing: Annotated[str, typer.Option(help="Only honeycombs with these letters.")] = "",
    avoiding: Annotated[str, typer.Option(help="Only honeycombs without these letters.")] = "",
    four_letter_points: FourLetterOption = 1,
    words: WordsOption = None,
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the whole table as CSV.")] = False,
) -> None:
    """List the highest-scoring honeycombs."""
    if as_json and as_csv:
        raise InputError("Choose --json or --csv, not both.")
    lexicon, credit = open_words(words, RIDDLE)
    found = best_honeycombs(
        lexicon,
        top or (None if as_csv else 10),
        worst=worst,
        allow_s=allow_s,
        containing=containing,
        avoiding=avoiding,
        four_letter_points=four_letter_points,
    )
    if as_json:
        print_json({"list": lexicon.name, "honeycombs": [vars(comb) for comb in found]})
    elif as_csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(("letters", "center", "points", "words", "pangrams"))
        writer.writerows(vars(comb).values() for comb in found)
        print(credit, file=sys.stderr)
    else:
        _print_ranking(found)
        print(credit)


def _print_ranking(honeycombs: Sequence[ScoredHoneycomb]) -> None:
    """Print honeycombs as a numbered table, or say that there are none."""
    if not honeycombs:
        print("No honeycomb with a pangram fits that.")
        return
    print("   #  letters  center  points  words  pangrams")
    for place, comb in enumerate(honeycombs, 1):
        print(
            f"{place:>4}  {comb.letters}  {comb.center:^6}  "
            f"{comb.points:>6,}  {comb.words:>5,}  {comb.pangrams:>8}"
        )


@app.command()
def solve(
    letters: Annotated[str, typer.Argument(help="Seven letters, center first.")],
    only_hints: Annotated[bool, typer.Option("--hints", help="Give hints and no words.")] = False,
    grid: Annotated[
        str | None, typer.Option(metavar="FILE", help="A newspaper's hints page, or - to pipe it.")
    ] = None,
    found: Annotated[
        str | None, typer.Option(metavar="FILE", help="The words found so far, to subtract.")
    ] = None,
    four_letter_points: FourLetterOption = 1,
    words: WordsOption = None,
    as_json: JsonOption = False,
) -> None:
    """List a honeycomb's words, or with --grid, see what is left of a newspaper's puzzle."""
    honeycomb = read_honeycomb(letters)
    if found is not None and grid is None:
        raise InputError("--found needs --grid, the hints page to subtract the words from.")
    if grid is not None and four_letter_points != 1:
        raise InputError("The newspaper gives four letters 1 point. Drop --four-letter-points.")
    if [grid, found, words].count("-") > 1:
        raise InputError("Only one of --grid, --found and --words can be standard input.")
    lexicon, credit = open_words(words, "standard")
    if grid is not None:
        from bot.cli import newspaper  # It imports the Bee, which is slow.

        remainder = newspaper.read_remainder(honeycomb, grid, found)
        newspaper.print_remainder(remainder, lexicon, credit, as_json=as_json)
        return
    rating = rate_honeycomb(lexicon, honeycomb, four_letter_points=four_letter_points)
    if as_json:
        print_json({"list": lexicon.name} | _solution_json(rating, only_hints=only_hints))
    else:
        _print_solution(rating, only_hints=only_hints)
        print(f"\n{credit}")


def _solution_json(rating: Rating, *, only_hints: bool) -> dict[str, object]:
    """Return a solved Spelling Bee as --json prints it. `only_hints` omits its words."""
    solution = rating.solution
    result: dict[str, object] = {
        "honeycomb": solution.honeycomb,
        "points": solution.points,
        "place": rating.place,
        "out_of": rating.out_of,
        "centers": rating.centers,
    }
    if not only_hints:
        result.update(pangrams=solution.pangrams, answers=solution.answers, bonus=solution.bonus)
    counted = hints(solution.answers, solution.answers)
    grid = [
        {"letter": letter, "length": length, "words": words}
        for (letter, length), words in counted.grid.items()
    ]
    result.update(ranks=thresholds(solution.points), hints=asdict(counted) | {"grid": grid})
    return result


def _print_solution(rating: Rating, *, only_hints: bool) -> None:
    """Print a Spelling Bee's totals, its place among all puzzles, and the points for each rank.

    Its answers are printed too, or with `only_hints` just hints about them.
    """
    solution = rating.solution
    counted = hints(solution.answers, solution.answers)
    print(
        f"{solution.honeycomb}, center {solution.honeycomb[0]}: {solution.points:,} points, "
        f"{counted.missing:,} words, pangrams: {counted.pangrams}"
    )
    if rating.place:
        print(f"Number {rating.place:,} of {rating.out_of:,} honeycombs")
    else:
        print("No pangram, so it is not ranked")
    if not only_hints:
        _print_paragraph("Pangrams", solution.pangrams)
        _print_paragraph("Answers", solution.answers)
        _print_paragraph("Bonus", solution.bonus)
    elif solution.answers:
        print(f"\n{grid_text(counted.grid)}\n\n{pairs_text(counted.pairs)}\n")
        print(f"Bingo: {'yes' if counted.bingo else 'no'}")
    ranks = [f"{rank} {points}" for rank, points in thresholds(solution.points).items()]
    centers = [f"{center} {points}" for center, points in rating.centers.items()]
    _print_paragraph("Ranks", ranks)
    _print_paragraph("With each center", centers)


@app.command()
def deal(
    difficulty: Annotated[Difficulty, typer.Option(case_sensitive=False)] = Difficulty.NORMAL,
    count: Annotated[int, typer.Option(min=1, max=10_000, help="How many puzzles.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same puzzles.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Deal puzzles as /bee does, with their answers."""
    from bot.bee.hostwords import load_host_words  # It imports pydantic, which is slow.

    rng, house = Random(seed), load_host_words(load_settings())
    dealt: list[Puzzle] = []
    played: set[str] = set()
    for _ in range(count):
        dealt.append(dealing.deal(Lexicon.standard(), difficulty, played, house, rng))
        played.add(dealt[-1].honeycomb)
    if as_json:
        puzzles = [
            {
                "honeycomb": puzzle.honeycomb,
                "points": puzzle.total,
                "answers": sorted(puzzle.answers),
                "pangrams": puzzle.pangrams,
            }
            for puzzle in dealt
        ]
        print_json({"puzzles": puzzles})
        return
    for puzzle in dealt:
        totals = f"{puzzle.total} points, {len(puzzle.answers)} answers"
        heading = f"{puzzle.honeycomb}: {totals}, pangrams: {', '.join(puzzle.pangrams)}"
        _print_paragraph(heading, sorted(puzzle.answers))


@app.command()
def stats(words: WordsOption = None, as_json: JsonOption = False) -> None:
    """Count a list's words that suit a Spelling Bee, and chart the letters and the scores."""
    lexicon, credit = open_words(words, RIDDLE)
    counted = survey(lexicon)
    if as_json:
        print_json({"list": lexicon.name} | asdict(counted))
        return
    for label, figure in counted.steps.items():
        print(f"{figure:>9,}  {label}")
    _print_bar_chart("Words that contain each letter", counted.letters)
    _print_bar_chart(
        "Honeycombs by score",
        {f"{band * counted.band_width:,}+": size for band, size in enumerate(counted.bands)},
    )
    print(f"\n{credit}")


def _print_paragraph(heading: str, items: Iterable[str]) -> None:
    """Print a heading, then items joined by commas and wrapped. Print nothing without items."""
    if text := ", ".join(items):
        print(f"\n{heading}\n{textwrap.fill(text, 79)}")


def _print_bar_chart(title: str, bars: dict[str, int]) -> None:
    """Print a title, then a horizontal bar with its label and figure for each entry."""
    # Rich is slow to import, and only this needs it.
    from rich.console import Console
    from rich.progress_bar import ProgressBar
    from rich.table import Table

    tallest = max(bars.values(), default=0) or 1
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right")
    table.add_column(justify="right")
    for label, value in bars.items():
        table.add_row(label, f"{value:,}", ProgressBar(tallest, value, width=50))
    print(f"\n{title}")
    Console(no_color=True).print(table)
