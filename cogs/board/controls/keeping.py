"""Load, switch, undo, export, rename and delete boards."""

from cogs.board.names import Act
from cogs.board.screens import board, forms
from cogs.board.steps import BoardSteps
from cogs.ui.controls import chosen_number, confirmation, handles, typed
from cogs.ui.screen import Interaction, Screen, defer_reply, show
from cogs.ui.text import plain


class Keeping(BoardSteps):
    """The controls that manage a board."""

    @handles(Act.PASTED_NAMED)
    async def pasted_named(self, interaction: Interaction, game: str) -> None:
        """Read the form into the board that it names, or else the current one."""
        await defer_reply(interaction)
        text, name = typed(interaction, "rows"), typed(interaction, "name").strip()
        screen = await self.loading.load_typed(interaction.user.id, text, name, game)
        await show(interaction, screen)

    @handles(Act.PASTE_AGAIN)
    async def paste_again(self, interaction: Interaction, game: str) -> None:
        """Open the form with the text that was refused."""
        text, name = forms.kept(interaction)
        await forms.paste(interaction, game, name, text)

    @handles(Act.BOARD)
    async def switch(self, interaction: Interaction) -> None:
        """Make another board current."""
        saved = await self.pressed(interaction, chosen_number(interaction))
        saved = await self.boards.open(saved.player_id, saved.name)
        await show(interaction, await self.showing.board(saved))

    @handles(Act.UNDO)
    async def undo(self, interaction: Interaction, board_id: int, revision: int) -> None:
        """Undo from the button."""
        saved = await self.pressed(interaction, board_id, revision)
        await show(interaction, await self.undone(saved))

    @handles(Act.EXPORT)
    async def export(self, interaction: Interaction, board_id: int) -> None:
        """Send the board as text."""
        await defer_reply(interaction)
        saved = await self.boards.get(interaction.user.id, board_id)
        await show(interaction, board.exported(saved))

    @handles(Act.RENAME)
    async def ask_for_a_name(self, interaction: Interaction, board_id: int) -> None:
        """Open the form."""
        await forms.new_name(interaction, board_id)

    @handles(Act.RENAMED)
    async def rename(self, interaction: Interaction, board_id: int) -> None:
        """Rename a board."""
        saved = await self.pressed(interaction, board_id)
        saved = await self.boards.rename(saved, typed(interaction, "name"))
        await show(interaction, await self.showing.board(saved))

    @handles(Act.DELETE)
    async def ask_to_delete(self, interaction: Interaction, board_id: int) -> None:
        """Confirm before deleting."""
        saved = await self.pressed(interaction, board_id)
        row = confirmation("Delete it", Act.DELETE_NOW, board_id, owner=saved.player_id)
        await show(interaction, Screen(f"Delete **{plain(saved.name)}** for good?", rows=[row]))

    @handles(Act.DELETE_NOW)
    async def delete(self, interaction: Interaction, board_id: int) -> None:
        """Delete a board."""
        await self.boards.delete(await self.pressed(interaction, board_id))
        await show(interaction, "Board deleted.")
