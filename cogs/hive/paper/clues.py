"""The clue on the screen of a newspaper's puzzle, and its controls."""

from collections.abc import Sequence

from bot.newspaper.clues import ClueStep, PaperClue
from bot.newspaper.rules.remainder import Remainder
from cogs.hive.paper.screens import PaperControl, left_text, word_buttons
from cogs.ui.controls import MOST_OPTIONS, button, menu
from cogs.ui.pastes import PAPER_TITLE
from cogs.ui.screen import Control, Screen, embed
from cogs.ui.text import cut, plain

NONE_FIT = "None of my words fits what is left. Check My words for one that is mistaken."
ALL_GUARDED = (
    "Those letters, or nearly, are in play in a daily or another Bee that you can join, so I have "
    "no clue that I can give until it ends. Try /hint there."
)
_SOME_GUARDED = "I give no clue for a word that fits a Bee which is being played here."
#: With less chance than this, a clue comes with a warning.
_SURE = 0.8


def why_none(remainder: Remainder) -> str:
    """Say why a player's newspaper puzzle can have no clue, or return an empty text if it can."""
    page = remainder.page
    if not (page.honeycomb and (page.grid or page.pairs)):
        return "A clue needs the seven letters, and the grid or the two-letter list."
    return "" if remainder.left.words else "You have found every word."


def with_clue(
    remainder: Remainder,
    every: Sequence[PaperClue],
    clue: PaperClue,
    shown: int,
    owner: int,
    *,
    is_guarded: bool,
) -> Screen:
    """Make the screen of what is left of a newspaper puzzle, with a clue to one missing word.

    It shows the word's first `shown` letters, and at least two. `every` has all the clues, for the
    menu. `is_guarded` adds that clues which would spoil one of the bot's own games are held back.
    """
    shown = max(shown, len(clue.slot.start))
    text = _clue_text(clue, shown)
    if is_guarded:
        text += f"\n*{_SOME_GUARDED}*"
    card = embed(PAPER_TITLE, left_text(remainder), Clue=text)
    picker = menu("Pick a word for a clue…", _options(every), PaperControl.PAPER_PICK, owner=owner)
    return Screen(
        embed=card, rows=[_buttons(every, clue, shown, owner), picker, word_buttons(owner)]
    )


def _clue_text(clue: PaperClue, shown: int) -> str:
    """Write a clue's definition over its word's first `shown` letters, and how far to trust it."""
    meaning = plain(cut(clue.text, 400))
    blanks = " ".join(clue.word[:shown].ljust(len(clue.word), "_"))
    lines = [
        f"*{clue.part_of_speech}*: {meaning}" if clue.part_of_speech else meaning,
        f"`{blanks}` ({len(clue.word)} letters)",
    ]
    if clue.fitting > 1:
        lines.append(f"{clue.fitting} of my words fit here. This one is {_likelihood(clue)}.")
    elif clue.chance < _SURE:
        lines.append("The newspaper may not take it.")
    return "\n".join(lines)


def _likelihood(clue: PaperClue) -> str:
    """Say in a few words how likely a clue's word is, among others that fit."""
    if not clue.chosen:
        return "less likely"
    return "very likely" if clue.chance >= _SURE else "my best guess"


def _buttons(every: Sequence[PaperClue], clue: PaperClue, shown: int, owner: int) -> list[Control]:
    """Make the buttons that show more of a clue's word, add it once shown, or go to another clue.

    `shown` is how many of its letters are showing, and `every` has all the puzzle's clues.
    """

    def leading_to(label: str, step: ClueStep, letters: int = 0) -> Control:
        """Make a button for the clue that `step` selects, with so many of its letters shown."""
        return button(label, PaperControl.PAPER_CLUE, step, clue.key, letters, owner=owner)

    buttons = []
    if shown >= len(clue.word):
        buttons.append(button("Add it", PaperControl.PAPER_FOUND, clue.word, owner=owner))
    if shown < len(clue.word) - 1:
        buttons.append(leading_to("One more letter", ClueStep.SAME, shown + 1))
    if clue.fitting > 1:
        buttons.append(leading_to("Another that fits", ClueStep.RIVAL))
    if any(other.chosen and other is not clue for other in every):
        buttons.append(leading_to("Next word", ClueStep.NEXT))
    if shown < len(clue.word):
        buttons.append(leading_to("Show the word", ClueStep.SAME, len(clue.word)))
    return buttons


def _options(every: Sequence[PaperClue]) -> list[tuple[str, str]]:
    """List the (label, key) options of the menu that picks a clue.

    There is one for each first two letters and length, like `BE, 5 letters`. If those are too many
    for a menu, there is one for each first two letters.
    """
    by_slot: dict[str, str] = {}
    by_pair: dict[str, str] = {}
    for clue in sorted((clue for clue in every if clue.chosen), key=lambda clue: clue.slot):
        by_slot.setdefault(f"{clue.slot.start}, {clue.slot.length} letters", str(clue.key))
        by_pair.setdefault(clue.slot.start, str(clue.key))
    return list((by_slot if len(by_slot) <= MOST_OPTIONS else by_pair).items())
