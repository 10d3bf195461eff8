"""Hints, which give the best move away in steps.

A move's steps are its points, where it goes, and its length and first letter. Only the last button
leads to the word, which is in no text, picture, alt text or id before then.
"""

from dataclasses import dataclass, field

from bot.advising.picture import Outline
from bot.solver import Advice
from bot.solver.tiles.board import Start, square_name
from cogs.tiles.pictures import Highlights
from cogs.ui.text import count


@dataclass(frozen=True)
class MoveHint:
    """All that has been given away about a choice, after some steps."""

    lines: list[str]
    #: The label of the button that gives more away.
    next_label: str
    is_last: bool = False
    highlights: Highlights = field(default_factory=Highlights)


def hint_at(choice: Advice, step: int) -> MoveHint:
    """Return the text and the marks on the board for the first `step` hints at a choice.

    A move's hints are its points, then its square, then its length and first letter.
    """
    move = choice.move
    if move is None:
        lines = ["### The best choice scores nothing"]
        if step <= 1:
            return MoveHint(lines, "Next hint")
        what = f"swaps **{count(len(choice.swap), 'tile')}**" if choice.swap else "is a **pass**"
        return MoveHint([*lines, f"It {what}."], "Show it", is_last=True)
    lines = [f"### The best move scores {move.points}"]
    if step <= 1:
        return MoveHint(lines, "Where?")
    start = Start.parse(move.at)
    first = start.squares(1)[0]
    direction = "across" if start.across else "down"
    lines.append(f"It starts at **{square_name(first)}** and reads **{direction}**.")
    if step == 2:
        arrow = Highlights(outlines=[Outline(start, 1)], about=lines[-1].replace("**", ""))
        return MoveHint(lines, "How long?", highlights=arrow)
    lines.append(f"It has **{len(move.word)} letters**, and begins with **{move.word[0]}**.")
    lit = {first: move.word[0]} if first in move.tiles else {}
    frame = Highlights(lit, [Outline(start, len(move.word))], lines[-1].replace("**", ""))
    return MoveHint(lines, "Show the word", is_last=True, highlights=frame)
