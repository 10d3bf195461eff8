"""A honeycomb and its hints as text, for the Bee and for /hive."""

from bot.bee.rules.hints import Hints, grid_text, pairs_text
from cogs.ui.text import count, cut

_NO_BINGO = "No bingo: some letter starts no answer."


def spaced(honeycomb: str) -> str:
    """A honeycomb as text, with its center marked."""
    return f"**[{honeycomb[0]}]** {' '.join(honeycomb[1:])}"


def hints_text(counted: Hints) -> str:
    """The pangrams, the bingo, the grid and the two-letter list."""
    perfect = f" ({counted.perfect} perfect: 7 letters)" if counted.perfect else ""
    bingo = "Bingo: every letter starts an answer." if counted.bingo else _NO_BINGO
    pangrams = count(counted.pangrams, "pangram")
    head = f"Left: {count(counted.missing, 'word')}, {pangrams}{perfect}\n{bingo}"
    if not counted.missing:
        return head
    grid, pairs = cut(grid_text(counted.grid), 2000), pairs_text(counted.pairs)
    return (
        f"{head}\n\n**First letter and length**\n```\n{grid}\n```\n"
        f"**First two letters**\n```\n{pairs}\n```"
    )
