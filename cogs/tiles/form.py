"""The form in which a player types a move. It covers the board on a phone, so it shows the rack."""

import re
import unicodedata

import discord

from bot.advising.entry import LONGEST_ENTRY, has_slur
from cogs.tiles.wording import spaced
from cogs.ui.controls import show_form, typed
from cogs.ui.screen import Interaction

_BOX = "word"


async def show_move_form(
    interaction: Interaction, title: str, rack: str, packed: str, text: str = ""
) -> None:
    """Open the form in which a player types a move, with their rack shown and `text` filled in.

    `packed` is the form's id from `custom_id`, which names the handler of its submission.
    """
    box: discord.ui.TextInput[discord.ui.View] = discord.ui.TextInput(
        custom_id=_BOX,
        placeholder="The whole word: HONEY, or HONEY 8F",
        default=text or None,
        required=False,  # the star that marks a required box would look like one more tile
        max_length=LONGEST_ENTRY,
    )
    await show_form(interaction, title, {f"Your tiles: {spaced(rack)}": box}, packed)


def typed_move(interaction: Interaction) -> str:
    """Return what was typed in the submitted form for a move."""
    return typed(interaction, _BOX)


def kept_text(text: str) -> str:
    """Return a typed move as an argument for a control's id, so that a form can offer it again.

    Accents and symbols that an id cannot hold are dropped, and a slur is not kept at all.
    """
    if has_slur(text):
        return ""
    spaced_out = " ".join(unicodedata.normalize("NFKD", text).replace(":", " ").split())
    return re.sub("[^ -~]", "", spaced_out)[:LONGEST_ENTRY].strip()
