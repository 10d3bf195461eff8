"""The screens of a newspaper's puzzle: what is left of it, and the words that have been found."""

from collections.abc import Collection, Sequence
from enum import StrEnum, auto

import discord

from bot.bee.rules.hints import grid_text, pairs_text
from bot.newspaper.clues import ClueStep
from bot.newspaper.rules.puzzle import Pasted
from bot.newspaper.rules.remainder import Remainder
from cogs.ui.controls import button, menu
from cogs.ui.honeycombs import spaced
from cogs.ui.pastes import PAPER_TITLE
from cogs.ui.screen import Control, Screen, embed
from cogs.ui.text import and_list, censored, count, cut, listed, moment, plain

_FOOTER = "The newspaper's counts, kept for a day. In a DM, reply to this to add words."
_INVITATION = (
    "Paste the newspaper's hints page and the words that you have found, and I will show what is "
    "left, with clues if you want them. You can also paste the page into a DM with me."
)
_PRIMARY = discord.ButtonStyle.primary


class PaperControl(StrEnum):
    """The controls of a newspaper's puzzle. One that ends in FORM is a form's submission."""

    PAPER_PAGE = auto()
    PAPER_PAGE_FORM = auto()
    PAPER_ADD = auto()
    PAPER_ADD_FORM = auto()
    PAPER_FOUND = auto()
    PAPER_LEFT = auto()
    PAPER_WORDS = auto()
    PAPER_TAKE_BACK = auto()
    PAPER_EXPORT = auto()
    PAPER_DELETE = auto()
    PAPER_DELETE_NOW = auto()
    PAPER_CLUE = auto()
    PAPER_PICK = auto()


def left(remainder: Remainder, owner: int, note: str) -> Screen:
    """Make the screen of what a player has yet to find in their newspaper puzzle.

    `note` says what has just changed, and only `owner` may press the buttons.
    """
    page = remainder.page
    row = word_buttons(owner) if page.words or remainder.counted else []
    if page.honeycomb and (remainder.open_cells or remainder.open_pairs):
        row.insert(1, button("Clue", PaperControl.PAPER_CLUE, ClueStep.SAME, 0, 0, owner=owner))
    if not (page.honeycomb and page.totals and page.grid and page.pairs):
        label = "Paste the rest" if page.words else "Paste the hints"
        row.append(button(label, PaperControl.PAPER_PAGE, owner=owner))
    footer = _FOOTER if page.words else ""
    card = embed(PAPER_TITLE, left_text(remainder), footer, **_set_aside_field(remainder, 300))
    return Screen(note or None, card, rows=[row])


def word_buttons(owner: int) -> list[Control]:
    """Make a newspaper puzzle's Add words and My words buttons, which only `owner` may press."""
    return [
        button("Add words", PaperControl.PAPER_ADD, owner=owner, style=_PRIMARY),
        button("My words", PaperControl.PAPER_WORDS, owner=owner),
    ]


def left_text(remainder: Remainder) -> str:
    """Write a player's rank in a newspaper puzzle, and the counts of the words still to find."""
    page = remainder.page
    if not page.words:
        return _INVITATION
    lines = [spaced(page.honeycomb)] if page.honeycomb else []
    lines += _progress_lines(remainder)
    if remainder.open_cells:
        grid = cut(grid_text(remainder.open_cells), 2000)
        lines.append(f"\n**First letter and length**\n```\n{grid}\n```")
    if remainder.open_pairs:
        lines.append(f"**First two letters**\n```\n{pairs_text(remainder.open_pairs)}\n```")
    lines += _missing_parts(remainder)
    return "\n".join(lines)


def changes(pasted: Pasted, remainder: Remainder, taken_back: Collection[str]) -> str:
    """Say which words a paste added, repeated and took back, and whether it was a new puzzle."""
    had = () if pasted.is_another_puzzle else pasted.before.found
    counted = [word for word in pasted.words if word in remainder.counted]
    sentences = {
        "Added {}.": [word for word in counted if word not in had],
        "My list lacks {}, so take back any typo.": [
            word for word in counted if word in remainder.unlisted and word not in had
        ],
        "You had {} already.": [word for word in counted if word in had],
        "Set aside {}.": [word for word in pasted.words if word in remainder.set_aside],
        "Took back {}.": [word for word in taken_back if word in had],
        "You had not given me {}.": [word for word in taken_back if word not in had],
    }
    notes = (
        ["That is another puzzle, so I have started afresh."] if pasted.is_another_puzzle else []
    )
    notes += [form.format(_few(words)) for form, words in sentences.items() if words]
    if pasted.stated not in (None, len(pasted.words)):
        notes.append(f"The heading says {pasted.stated} words, but I read {len(pasted.words)}.")
    return " ".join(notes)


def words(remainder: Remainder, in_order: Sequence[str], expires_at: int, owner: int) -> Screen:
    """Make the screen of a player's finds in a newspaper puzzle, with a menu to remove one.

    `in_order` has them in the order given. The menu starts with the likeliest to be mistaken, and
    then the newest. `expires_at` is when the puzzle will be deleted.
    """
    counted = listed([plain(word.lower()) for word in remainder.counted], 3000) or "None yet."
    text = (
        f"**{count(len(remainder.counted), 'word')} found**\n{counted}\n\n"
        f"I will delete this puzzle {moment(expires_at, 'R')}."
    )
    doubtful = {*remainder.set_aside, *remainder.unlisted}
    newest_first = reversed(in_order)
    doubtful_first = sorted(newest_first, key=lambda word: word not in doubtful)
    options = [(censored(word), word) for word in doubtful_first]
    buttons = [
        button("Back", PaperControl.PAPER_LEFT, owner=owner),
        button("Export", PaperControl.PAPER_EXPORT, owner=owner),
        button("Delete", PaperControl.PAPER_DELETE, owner=owner),
    ]
    return Screen(
        embed=embed(PAPER_TITLE, text, "", **_set_aside_field(remainder, 1000)),
        rows=[
            menu("Take a word back…", options, PaperControl.PAPER_TAKE_BACK, owner=owner),
            buttons,
        ],
    )


def _progress_lines(remainder: Remainder) -> list[str]:
    """Write a player's rank and points, and the words, points and pangrams that are left."""
    rank, totals = remainder.rank, remainder.left.totals
    score = count(remainder.points_found, "point")
    still = [count(remainder.left.words, "word")]
    if rank and totals:
        score = f"**{rank.name}** · {score}"
        if rank.next_name:
            score += f" · {rank.points_to_next} to {rank.next_name}"
        perfect = f" ({totals.perfect}\xa0perfect)" if totals.perfect else ""
        still += [count(totals.points, "point"), count(totals.pangrams, "pangram") + perfect]
    if not remainder.left.words:
        return [score, "You have found them all. 👑"]
    return [score, f"Left: {', '.join(still)}"]


def _missing_parts(remainder: Remainder) -> list[str]:
    """Write a line for each part of the newspaper's hints page that a player has not pasted."""
    page = remainder.page
    parts = {
        "*Clues need the seven letters.*": page.honeycomb,
        "*Your rank needs the line of WORDS and POINTS.*": page.totals,
        "*I don't have the grid.*": page.grid,
        "*I don't have the two-letter list.*": page.pairs,
    }
    return [line for line, part in parts.items() if not part]


def _set_aside_field(remainder: Remainder, limit: int) -> dict[str, str]:
    """Return an embed's field that names each found word which the hints rule out, and why.

    Its text is at most `limit` characters.
    """
    lines = [f"{plain(word)}: {plain(reason)}" for word, reason in remainder.set_aside.items()]
    return {"Not counted": listed(lines, limit, "\n")}


def _few(some: Sequence[str]) -> str:
    """Write up to six words as a list in a sentence, or for more only how many there are."""
    return plain(and_list(some, len(some))) if len(some) <= 6 else count(len(some), "word")
