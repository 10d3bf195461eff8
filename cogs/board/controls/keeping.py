"""The controls that load, switch, undo, end, export, rename and delete boards."""

from dataclasses import replace

from bot.boards.entering import with_ending
from bot.boards.filing import LoadRequest
from bot.boards.names import read_name
from cogs.board.base import BoardCog, typed_scores
from cogs.board.ids import BoardControl
from cogs.board.screens import forms, overview
from cogs.ui.controls import chosen_number, confirmation, handles, typed
from cogs.ui.screen import Interaction, Screen, defer_reply, show
from cogs.ui.text import plain


class KeepingControls(BoardCog):
    """Handles the controls that manage a board as a whole."""

    @handles(BoardControl.GOT_PASTE)
    async def load_pasted(self, interaction: Interaction, game: str) -> None:
        """Load the position pasted in a form into the named board, or else the current one."""
        person, name = interaction.user.id, typed(interaction, "name").strip()
        request = LoadRequest(person, read_name(name) if name else "", game, fills_current=True)
        await defer_reply(interaction)
        async with self.searches.turn_of(person):
            await show(
                interaction, await self.loading.load_typed(typed(interaction, "rows"), request)
            )

    @handles(BoardControl.ASK_PASTE_AGAIN)
    async def paste_again(self, interaction: Interaction, game: str) -> None:
        """Open the form for a board's text, with the text that was refused."""
        text, name = forms.kept(interaction)
        await forms.paste(interaction, game, name, text)

    @handles(BoardControl.SHOW_BOARD)
    async def show_board(self, interaction: Interaction, board_id: int) -> None:
        """Show a board as it stands, and make it current."""
        async with self.pressed(interaction, board_id, is_search=False) as saved:
            await show(interaction, await self.showing.board(saved))

    @handles(BoardControl.SWITCH_BOARD)
    async def switch(self, interaction: Interaction) -> None:
        """Show the board that was picked from the menu."""
        await self.show_board(interaction, chosen_number(interaction))

    @handles(BoardControl.BOARD_OPTIONS)
    async def show_options(self, interaction: Interaction, board_id: int) -> None:
        """Show the screen with all of a board's buttons, such as Export, Rename and Delete."""
        async with self.pressed(interaction, board_id, is_search=False) as saved:
            await show(interaction, await self.showing.options(saved))

    @handles(BoardControl.UNDO_CHANGE)
    async def undo(self, interaction: Interaction, board_id: int, revision: int) -> None:
        """Take a board's last change back."""
        async with self.pressed(interaction, board_id, revision, is_search=False) as saved:
            await show(interaction, await self.undone(saved))

    @handles(BoardControl.EXPORT_BOARD)
    async def export(self, interaction: Interaction, board_id: int) -> None:
        """Send a board in the formats that other tools read, in messages of their own."""
        await defer_reply(interaction)
        first, *others = overview.exported(await self.boards.get(interaction.user.id, board_id))
        await show(interaction, first)
        for screen in others:
            await interaction.followup.send(**screen.to_send(), ephemeral=True)

    @handles(BoardControl.ASK_ENDING)
    async def ask_for_final_score(self, interaction: Interaction, board_id: int) -> None:
        """Open the form with which a player says that a game is over."""
        await forms.ending(interaction, board_id)

    @handles(BoardControl.GOT_ENDING)
    async def end(self, interaction: Interaction, board_id: int) -> None:
        """Record that a game is over, as after a resignation."""
        async with self.pressed(interaction, board_id, is_search=False) as saved:
            draft = with_ending(saved, typed_scores(typed(interaction, "score")))
            await show(interaction, await self.showing.board(draft))

    @handles(BoardControl.ASK_NAME)
    async def ask_for_name(self, interaction: Interaction, board_id: int) -> None:
        """Open the form for a board's new name."""
        await forms.new_name(interaction, board_id)

    @handles(BoardControl.GOT_NAME)
    async def rename(self, interaction: Interaction, board_id: int) -> None:
        """Give a board the name in the form."""
        async with self.pressed(interaction, board_id, is_search=False) as saved:
            draft = replace(saved, name=read_name(typed(interaction, "name")))
            await show(interaction, await self.showing.board(draft))

    @handles(BoardControl.DELETE_BOARD)
    async def ask_to_delete(self, interaction: Interaction, board_id: int) -> None:
        """Ask the player to confirm that a board is to be deleted."""
        async with self.pressed(interaction, board_id, is_search=False) as saved:
            action = BoardControl.DELETE_BOARD_NOW
            row = confirmation("Delete it", action, board_id, owner=saved.player_id)
            await show(interaction, Screen(f"Delete **{plain(saved.name)}** for good?", rows=[row]))

    @handles(BoardControl.DELETE_BOARD_NOW)
    async def delete(self, interaction: Interaction, board_id: int) -> None:
        """Delete a board."""
        async with self.pressed(interaction, board_id, is_search=False) as saved:
            await self.boards.delete(saved)
            await show(interaction, "Board deleted.")
