"""A honeycomb and its hints as text, for the Bee and for /hive."""

from bot.bee.rules.hints import Hints, grid_text, pairs_text
from cogs.ui.text import count, cut

_BINGO = "Bingo: every letter starts an answer."


def spaced(honeycomb: str) -> str:
    """Write a Spelling Bee's seven letters with spaces, and the first, its center, in brackets."""
    return f"**[{honeycomb[0]}]** {' '.join(honeycomb[1:])}"


def hints_text(counted: Hints) -> str:
    """Write the hints for a puzzle's missing words, as counts that give no word away.

    They are the totals, a line if every letter starts an answer (a bingo), a grid by first letter
    and length, and a list by first two letters.
    """
    head = f"Left: {count(counted.missing, 'word')}, {count(counted.pangrams, 'pangram')}"
    if counted.perfect:
        head += f" ({counted.perfect} perfect: 7 letters)"
    if counted.bingo and counted.missing:
        head += f"\n{_BINGO}"
    if not counted.missing:
        return head
    grid, pairs = cut(grid_text(counted.grid), 2000), pairs_text(counted.pairs)
    return (
        f"{head}\n\n**First letter and length**\n```\n{grid}\n```\n"
        f"**First two letters**\n```\n{pairs}\n```"
    )
