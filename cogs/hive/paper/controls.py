"""The buttons, menus and forms of a newspaper's puzzle. Each acts on its presser's one puzzle."""

from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.newspaper.clues import ClueStep
from bot.newspaper.keeping import PaperPuzzles
from bot.newspaper.rules.found import read_found
from bot.newspaper.rules.puzzle import Paste
from cogs.hive.paper.helper import PaperHelper
from cogs.hive.paper.screens import PaperControl
from cogs.ui.controls import (
    chosen_number,
    chosen_value,
    confirmation,
    custom_id,
    handles,
    show_form,
    typed,
)
from cogs.ui.options import server_id
from cogs.ui.screen import Interaction, Screen, Upload, defer_reply, defer_update, show


@dataclass(eq=False)
class PaperControls(commands.Cog):
    """Handles the controls of a newspaper's puzzle, and starts the deleting of day-old ones."""

    puzzles: PaperPuzzles
    helper: PaperHelper

    async def cog_load(self) -> None:
        """Start deleting day-old newspaper puzzles, including any that expired while offline."""
        self.puzzles.watch_expiry()

    @handles(PaperControl.PAPER_PAGE)
    async def open_page_form(self, interaction: Interaction) -> None:
        """Open the form for a hints page, or for the parts of it that are still missing."""
        boxes = {
            "The hints page": _box("hints", "WORDS: 48, POINTS: 241…, the grid, AG-1 AL-3…"),
            "Words that you have found": _box("found", "As many as you like"),
            "The letters, if the page lacks them": _box("letters", "Center first", is_long=False),
        }
        form_id = custom_id(PaperControl.PAPER_PAGE_FORM, owner=interaction.user.id)
        await show_form(interaction, "The newspaper's Bee", boxes, form_id)

    @handles(PaperControl.PAPER_PAGE_FORM)
    async def read_page_form(self, interaction: Interaction) -> None:
        """Add the form's hints and words to a newspaper puzzle, and show what is left."""
        paste = Paste(
            typed(interaction, "hints"), typed(interaction, "found"), typed(interaction, "letters")
        )
        await defer_update(interaction)
        await show(interaction, await self.helper.paste(interaction.user.id, paste))

    @handles(PaperControl.PAPER_ADD)
    async def open_words_form(self, interaction: Interaction) -> None:
        """Open the form in which a player adds found words, or takes some back."""
        boxes = {
            "Words to add": _box("found", "A few, or the app's whole list"),
            "Words to take back": _box("mistaken", "Any that you gave by mistake", is_long=False),
        }
        form_id = custom_id(PaperControl.PAPER_ADD_FORM, owner=interaction.user.id)
        await show_form(interaction, "Words found in the newspaper", boxes, form_id)

    @handles(PaperControl.PAPER_ADD_FORM)
    async def read_words_form(self, interaction: Interaction) -> None:
        """Add and remove a newspaper puzzle's finds as the form says, and show what is left."""
        paste = Paste(found=typed(interaction, "found"))
        mistaken = read_found(typed(interaction, "mistaken"))
        await defer_update(interaction)
        await show(interaction, await self.helper.paste(interaction.user.id, paste, mistaken))

    @handles(PaperControl.PAPER_FOUND)
    async def add_shown_word(self, interaction: Interaction, word: str) -> None:
        """Add the word that a clue has shown to the player's found words, and show what is left."""
        await defer_update(interaction)
        await show(interaction, await self.helper.paste(interaction.user.id, Paste(found=word)))

    @handles(PaperControl.PAPER_LEFT)
    async def show_left(self, interaction: Interaction) -> None:
        """Go back to the screen of what the player has yet to find in their newspaper puzzle."""
        await defer_update(interaction)
        await show(interaction, await self.helper.paste(interaction.user.id, Paste()))

    @handles(PaperControl.PAPER_WORDS)
    async def show_words(self, interaction: Interaction) -> None:
        """Show the words that the player says they have found in their newspaper puzzle."""
        await defer_update(interaction)
        await show(interaction, await self.helper.words(interaction.user.id))

    @handles(PaperControl.PAPER_TAKE_BACK)
    async def take_back(self, interaction: Interaction) -> None:
        """Remove the picked word from a newspaper puzzle's finds, and show what is left."""
        mistaken = [chosen_value(interaction)]
        await defer_update(interaction)
        await show(interaction, await self.helper.paste(interaction.user.id, Paste(), mistaken))

    @handles(PaperControl.PAPER_EXPORT)
    async def export(self, interaction: Interaction) -> None:
        """Send the player their newspaper puzzle's hints and finds, as a file to paste again."""
        await defer_reply(interaction)
        puzzle, _ = await self.puzzles.of_player(interaction.user.id)
        file = Upload("newspaper-bee.txt", puzzle.as_text().encode())
        await show(interaction, Screen("This is all that I keep of your puzzle.", upload=file))

    @handles(PaperControl.PAPER_DELETE)
    async def ask_to_delete(self, interaction: Interaction) -> None:
        """Ask the player to confirm that their newspaper puzzle is to be deleted now."""
        row = confirmation("Delete it", PaperControl.PAPER_DELETE_NOW, owner=interaction.user.id)
        await show(interaction, Screen("Delete the hints and your found words?", rows=[row]))

    @handles(PaperControl.PAPER_DELETE_NOW)
    async def delete(self, interaction: Interaction) -> None:
        """Delete the newspaper puzzle of the player who confirmed."""
        await defer_update(interaction)
        await self.puzzles.delete(interaction.user.id)
        await show(interaction, "Your newspaper puzzle is deleted.")

    @handles(PaperControl.PAPER_CLUE)
    async def clue(self, interaction: Interaction, step: ClueStep, key: int, shown: int) -> None:
        """Show a clue to a missing word of a newspaper puzzle, with its first `shown` letters.

        `key` identifies the clue on the screen, and `step` says whether to stay on it or move on.
        """
        await defer_update(interaction)
        server, person = server_id(interaction), interaction.user.id
        await show(interaction, await self.helper.clue(server, person, step, key, shown))

    @handles(PaperControl.PAPER_PICK)
    async def pick_clue(self, interaction: Interaction) -> None:
        """Show the clue to a newspaper puzzle's missing word that was picked in the menu."""
        await self.clue(interaction, ClueStep.SAME, chosen_number(interaction), 0)


def _box(name: str, example: str, *, is_long: bool = True) -> discord.ui.TextInput[discord.ui.View]:
    """Make a form's box that may be left empty, of several lines or of one."""
    style = discord.TextStyle.paragraph if is_long else discord.TextStyle.short
    return discord.ui.TextInput(custom_id=name, placeholder=example, style=style, required=False)
