"""The forms of /board. A form can't be deferred, so each opens before anything is looked up."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import discord

from bot.boards.saved import LONGEST_NAME
from bot.solver import InputError
from cogs.board.names import Act
from cogs.ui.controls import button, custom_id, show_form
from cogs.ui.errors import FormattedInputError
from cogs.ui.screen import Interaction, Screen, embed
from cogs.ui.text import plain

_LONGEST_BOX = 4000
_FENCE = "```"
_TILES = "Your tiles, with ? for a blank"


def _box(
    name: str, example: str, text: str = "", *, required: bool = False, **options: Any
) -> "discord.ui.TextInput[discord.ui.View]":
    return discord.ui.TextInput(
        custom_id=name, placeholder=example, default=text or None, required=required, **options
    )


def _tiles(
    example: str, rack: str, *, required: bool = False
) -> "discord.ui.TextInput[discord.ui.View]":
    return _box("tiles", example, rack, required=required, max_length=30)


async def paste(interaction: Interaction, game: str, name: str, text: str = "") -> None:
    """Ask for a board as text."""
    example, tall = "A dot is an empty square", discord.TextStyle.paragraph
    boxes = {
        "Its rows, or CGP or GCG": _box("rows", example, text, required=True, style=tall),
        "The board's name": _box(
            "name", "Leave it empty for your current board", name, max_length=LONGEST_NAME
        ),
    }
    packed = custom_id(Act.PASTED_NAMED, game, owner=interaction.user.id)
    await show_form(interaction, "Paste a board", boxes, packed)


async def their_move(interaction: Interaction, board_id: int, rack: str, text: str = "") -> None:
    """Ask for the opponent's word, and for the tiles that were drawn."""
    example = "HONEY 8F, HONEY 22 or PIZ(Z)A. Empty if they passed"
    boxes = {
        "Their word, and its square or points": _box("words", example, text),
        _TILES: _tiles("All seven, and I'll find your move", rack),
    }
    packed = custom_id(Act.ENTERED, board_id, "-" if text else rack, owner=interaction.user.id)
    await show_form(interaction, "Their move", boxes, packed)


async def best_move(interaction: Interaction, board_id: int, rack: str, only: str) -> None:
    """Ask for the rack."""
    boxes = {
        _TILES: _tiles("RETAIN?", rack, required=True),
        "Only this square or word": _box("only", "H8, or RETINAS", only),
        "The score, yours first": _box("score", "120-98, if I don't have it right"),
    }
    packed = custom_id(Act.ASKED, board_id, owner=interaction.user.id)
    await show_form(interaction, "Best move", boxes, packed)


async def correction(interaction: Interaction, board_id: int, rack: str, doubts: str) -> None:
    """Ask what was misread."""
    boxes = {
        "Squares, and what is on them": _box("squares", "H8 E, J3 (S), K4 empty", doubts),
        _TILES: _tiles("RETAIN?", rack),
    }
    packed = custom_id(Act.CORRECTED, board_id, rack, owner=interaction.user.id)
    await show_form(interaction, "Correct the board", boxes, packed)


async def new_name(interaction: Interaction, board_id: int) -> None:
    """Ask for a board's name."""
    box = _box("name", "Your opponent's, say", required=True, max_length=LONGEST_NAME)
    packed = custom_id(Act.RENAMED, board_id, owner=interaction.user.id)
    await show_form(interaction, "Rename the board", {"Its name": box}, packed)


async def app_words(interaction: Interaction, game: str) -> None:
    """Ask for words that the app accepts or refuses."""
    boxes = {
        "The app accepts": _box("accepted", "One word, or several"),
        "The app refuses": _box("refused", "One word, or several"),
    }
    packed = custom_id(Act.ADDED_WORDS, game, owner=interaction.user.id)
    await show_form(interaction, "Your words", boxes, packed)


@contextmanager
def kept_for_another_try(
    owner: int, text: str, name: str, act: Act, *arguments: int | str
) -> Iterator[None]:
    """Refuse typed text with a message that holds it, and a button that opens its form again."""
    try:
        yield
    except InputError as error:
        if len(text) > _LONGEST_BOX:
            raise
        card = embed("What you gave me", f"{_FENCE}\n{text.replace('`', '')}\n{_FENCE}", name)
        row = [button("Correct it", act, *arguments, owner=owner)]
        raise FormattedInputError(Screen(plain(str(error)), card, rows=[row])) from None


def kept(interaction: Interaction) -> tuple[str, str]:
    """The text and the name that the pressed message holds."""
    if not (interaction.message and interaction.message.embeds):
        return "", ""
    card = interaction.message.embeds[0]
    return (card.description or "").strip("`").strip("\n"), card.footer.text or ""
