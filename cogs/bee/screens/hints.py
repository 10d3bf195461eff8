"""Hints and clues."""

import re
from collections import Counter
from collections.abc import Set
from itertools import groupby

from bot.bee.clues import cluable
from bot.bee.rules.hints import Clue, Slot, hints, slot_of
from bot.bee.rules.progress import GameState
from bot.solver import InputError
from cogs.bee.controls import BeeControl
from cogs.ui.controls import MOST_OPTIONS, STALE, button, menu
from cogs.ui.honeycombs import hints_text, spaced
from cogs.ui.screen import Screen, embed
from cogs.ui.text import cut, listed, plain

_COST_OF_A_CLUE = (
    "These counts are free. A word found after its clue counts for your rank, but not for the "
    "crown."
)


def game_hints(
    state: GameState, player_id: int, clue: Clue | None, found: Set[str], page: int
) -> Screen:
    """Draw the hints about what one player is missing, with their clue if they asked for one.

    `found` are the words that anybody in the game has found.
    """
    game, words, by_others = state.game, cluable(state), state.missing & found
    counted = hints(state.puzzle.answers, state.missing)
    fields = {
        f"Others have found {len(by_others)} of them": _by_slot(by_others),
        "Clue": _clue_text(clue),
    }
    is_contest = bool(words) and not (state.venue.in_dm and state.venue.is_home)
    text = f"{spaced(state.venue.letters)}\n{hints_text(counted)}"
    card = embed("Hints", text, _COST_OF_A_CLUE if is_contest else "", **fields)
    buttons = []
    if clue:
        buttons.append(
            button("One more letter", BeeControl.ONE_MORE_LETTER, game.id, owner=player_id)
        )
    elif words:
        buttons.append(button("Clue for one word", BeeControl.CLUE, game.id, owner=player_id))
    if clue and len(words) > 1:
        buttons.append(button("Another word", BeeControl.ANOTHER_CLUE, game.id, owner=player_id))
    slots = menu(
        "Pick a word for a clue…",
        _slot_options(words, page),
        BeeControl.CLUE_SLOT,
        game.id,
        owner=player_id,
    )
    return Screen(embed=card, rows=[buttons, slots])


def read_slot_choice(value: str) -> tuple[int, Slot | None]:
    """Parse a value of the clue menu into its page and the wanted word's start and length.

    The second is None for an option that only turns the page.
    """
    if not (found := re.fullmatch(r"([0-9]{1,3})(?: ([A-Z]{2}) ([0-9]{1,2}))?", value)):
        raise InputError(STALE)
    return int(found[1]), Slot(found[2], int(found[3])) if found[2] else None


def _by_slot(words: Set[str]) -> str:
    """Describe words by their first two letters and lengths, as in `MO 4, 4, 5 · RO 4`."""
    if not words:
        return ""
    by_start = groupby(sorted(map(slot_of, words)), lambda slot: slot.start)
    parts = [
        f"**{start}**\xa0{', '.join(str(s.length) for s in slots)}" for start, slots in by_start
    ]
    return listed(parts, 950, " · ") + "\n*First two letters, then lengths*"


def _slot_options(words: list[str], page: int) -> list[tuple[str, str]]:
    """List one page of the clue menu's (label, value) options, by words' starts and lengths.

    If there is more than one page, the last option turns the page.
    """
    slots = sorted(Counter(map(slot_of, words)).items())
    size = MOST_OPTIONS if len(slots) <= MOST_OPTIONS else MOST_OPTIONS - 1
    pages = [slots[first : first + size] for first in range(0, len(slots), size)] or [[]]
    page, following = page % len(pages), (page + 1) % len(pages)
    options = []
    for (start, length), many in pages[page]:
        label = f"{start}, {length} letters"
        if many > 1:
            label += f" ({many} words)"
        options.append((label, f"{page} {start} {length}"))
    if len(pages) > 1:
        first, last = pages[following][0][0].start, pages[following][-1][0].start
        options.append((f"More: {first} to {last}…", str(following)))
    return options


def _clue_text(clue: Clue | None) -> str:
    """Write a clue's definition over the blanks of its word, or nothing if there is no clue."""
    if clue is None:
        return ""
    shape = f"`{' '.join(clue.start.ljust(clue.length, '_'))}` ({clue.length} letters)"
    if not clue.text:
        return f"I have no definition for this one.\n{shape}"
    return f"*{clue.part_of_speech}*: {plain(cut(clue.text, 400))}\n{shape}"
