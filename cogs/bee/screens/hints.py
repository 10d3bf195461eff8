"""Hints and clues."""

from bot.bee.rules.hints import Clue, Hints, grid_text, hints, pairs_text
from bot.bee.rules.progress import GameState
from cogs.ui.actions import Act, button
from cogs.ui.screen import Screen, embed
from cogs.ui.text import count, cut, plain, spaced


def hints_text(counted: Hints) -> str:
    """The pangrams, the bingo, the grid and the two-letter list."""
    perfect = f" ({counted.perfect} perfect)" if counted.perfect else ""
    bingo = "Bingo: every letter starts an answer." if counted.bingo else "No bingo."
    pangrams = count(counted.pangrams, "pangram")
    head = f"Left: {count(counted.missing, 'word')}, {pangrams}{perfect}\n{bingo}"
    if not counted.missing:
        return head
    grid, pairs = cut(grid_text(counted.grid), 2000), pairs_text(counted.pairs)
    return (
        f"{head}\n\n**First letter and length**\n```\n{grid}\n```\n"
        f"**First two letters**\n```\n{pairs}\n```"
    )


def game_hints(state: GameState, player_id: int, clue: Clue | None = None) -> Screen:
    """Hints about what one player is missing, and their clue if they asked for one."""
    counted = hints(state.puzzle.answers, state.missing_for(player_id))
    card = embed(
        "Hints", f"{spaced(state.game.honeycomb)}\n{hints_text(counted)}", Clue=_clue(clue)
    )
    label = "One more letter" if clue else "Clue for one word"
    ask = [button(label, Act.CLUE, state.game.id, owner=player_id)] if counted.missing else []
    return Screen(embed=card, rows=[ask])


def _clue(clue: Clue | None) -> str:
    if clue is None:
        return ""
    shape = f"`{' '.join(clue.start.ljust(clue.length, '_'))}` ({clue.length} letters)"
    if not clue.text:
        return f"I have no definition for this one.\n{shape}"
    return f"*{clue.part_of_speech}*: {plain(cut(clue.text, 400))}\n{shape}"
