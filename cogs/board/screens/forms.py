"""The forms of /board. A form can't be deferred, so each opens before anything is looked up."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

import discord

from bot.advising.advice import View
from bot.boards.names import LONGEST_NAME
from bot.solver import InputError
from cogs.board.ids import BoardControl
from cogs.ui.controls import button, custom_id, show_form
from cogs.ui.errors import FormattedInputError
from cogs.ui.screen import Interaction, Screen, embed
from cogs.ui.text import plain

_Box: TypeAlias = "discord.ui.TextInput[discord.ui.View]"

_LONGEST_BOX = 4000
_LONGEST_RACK = 30
_FENCE = "```"
_TILES = "Your tiles, with ? for a blank"
#: Stands for the rack that a form offered, when whatever is in its box is to be read.
_NOT_OFFERED = "-"


async def paste(interaction: Interaction, game: str, name: str, text: str = "") -> None:
    """Open the form that asks for a board as text."""
    rows = _box("rows", "A dot is an empty square", text, is_required=True)
    rows.style = discord.TextStyle.paragraph
    boxes = {
        "Its rows, or CGP or GCG": rows,
        "The board's name": _box(
            "name", "Leave it empty for your current board", name, LONGEST_NAME
        ),
    }
    packed = custom_id(BoardControl.GOT_PASTE, game, owner=interaction.user.id)
    await show_form(interaction, "Paste a board", boxes, packed)


async def their_move(interaction: Interaction, board_id: int, rack: str, text: str = "") -> None:
    """Open the form that asks for the opponent's word, and for the tiles that the player drew."""
    example = "HONEY 8F, HONEY 22 or PIZ(Z)A. Empty if they passed"
    boxes = {
        "Their word, and its square or points": _box("words", example, text),
        _TILES: _box("tiles", "All of them, and I'll find your move", rack, _LONGEST_RACK),
    }
    offered = _NOT_OFFERED if text else rack
    packed = custom_id(BoardControl.GOT_THEIRS, board_id, offered, owner=interaction.user.id)
    await show_form(interaction, "Their move", boxes, packed)


async def my_move(interaction: Interaction, board_id: int, rack: str, text: str = "") -> None:
    """Open the form that asks for a turn of the player's own."""
    example = "HONEY, HONEY 22, HONEY 8F, swap UUV or pass"
    boxes = {
        "Your word, and its square or points": _box("words", example, text, is_required=True),
        _TILES: _box("tiles", "All of them, and I'll grade it first", rack, _LONGEST_RACK),
    }
    offered = _NOT_OFFERED if text else rack
    packed = custom_id(BoardControl.GOT_MINE, board_id, offered, owner=interaction.user.id)
    await show_form(interaction, "My move", boxes, packed)


async def rack(interaction: Interaction, board_id: int, view: View, is_hint: int) -> None:
    """Open the form that asks for the rack, the score, and what to narrow the moves to.

    It is filled in from `view`. With `is_hint`, it leads to a hint and not to the best move.
    """
    boxes = {
        _TILES: _box("tiles", "RETAIN?", view.rack, _LONGEST_RACK, is_required=True),
        "The score, yours first": _box("score", "120-98, if I don't have it right"),
        "Only this square or word": _box("only", "H8, or RETINAS", view.only),
        "Only moves that keep these tiles": _box("keep", "S, or ?", view.keep, _LONGEST_RACK),
    }
    packed = custom_id(BoardControl.GOT_RACK, board_id, is_hint, owner=interaction.user.id)
    await show_form(interaction, "Hint" if is_hint else "Best move", boxes, packed)


async def correction(
    interaction: Interaction, board_id: int, rack: str, doubts: str, is_hint: int
) -> None:
    """Open the form in which a player corrects a misread board's squares, rack and score.

    `doubts` fills the box for squares. With `is_hint`, it leads to a hint and not to the best move.
    """
    boxes = {
        "Squares, and what is on them": _box("squares", "H8 E, J3 (S), K4 empty", doubts),
        _TILES: _box("tiles", "RETAIN?", rack, _LONGEST_RACK),
        "The score, yours first": _box("score", "120-98, if I don't have it right"),
    }
    packed = custom_id(
        BoardControl.GOT_CORRECTION, board_id, rack, is_hint, owner=interaction.user.id
    )
    await show_form(interaction, "Correct the board", boxes, packed)


async def ending(interaction: Interaction, board_id: int) -> None:
    """Open the form with which a player says that a game is over."""
    boxes = {"The final score, yours first": _box("score", "402-365, or empty after a resignation")}
    packed = custom_id(BoardControl.GOT_ENDING, board_id, owner=interaction.user.id)
    await show_form(interaction, "Game over", boxes, packed)


async def new_name(interaction: Interaction, board_id: int) -> None:
    """Open the form that asks for a board's name."""
    box = _box("name", "Your opponent's, say", "", LONGEST_NAME, is_required=True)
    packed = custom_id(BoardControl.GOT_NAME, board_id, owner=interaction.user.id)
    await show_form(interaction, "Rename the board", {"Its name": box}, packed)


async def app_words(interaction: Interaction, game: str) -> None:
    """Open the form that asks for words which the app accepts or refuses."""
    boxes = {
        "The app accepts": _box("accepted", "One word, or several"),
        "The app refuses": _box("refused", "One word, or several"),
    }
    packed = custom_id(BoardControl.GOT_WORDS, game, owner=interaction.user.id)
    await show_form(interaction, "Your words", boxes, packed)


@contextmanager
def kept_for_another_try(
    owner: int, text: str, other_box: str, reopen: BoardControl, argument: int | str
) -> Iterator[None]:
    """Turn an InputError in the block into a message that quotes a form's text, to be corrected.

    The message holds `text` and the form's second box, `other_box`, which `kept` reads back. Its
    button, which only `owner` may press, calls `reopen` with `argument`.
    """
    try:
        yield
    except InputError as error:
        if len(text) > _LONGEST_BOX:
            raise
        card = embed("What you gave me", f"{_FENCE}\n{text.replace('`', '')}\n{_FENCE}", other_box)
        row = [button("Correct it", reopen, argument, owner=owner)]
        raise FormattedInputError(Screen(plain(str(error)), card, rows=[row])) from None


def kept(interaction: Interaction) -> tuple[str, str]:
    """Return the text of a refused form's two boxes, from the message whose button was pressed.

    `kept_for_another_try` put them there. Both are empty if the message has no embed.
    """
    if not (interaction.message and interaction.message.embeds):
        return "", ""
    card = interaction.message.embeds[0]
    return (card.description or "").strip("`").strip("\n"), card.footer.text or ""


def _box(
    name: str,
    example: str,
    text: str = "",
    longest: int | None = None,
    *,
    is_required: bool = False,
) -> _Box:
    """Return a text box that holds `text`, and shows an example while it is empty."""
    return discord.ui.TextInput(
        custom_id=name,
        placeholder=example,
        default=text or None,
        required=is_required,
        max_length=longest,
    )
