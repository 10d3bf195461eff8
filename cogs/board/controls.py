"""The buttons, menus and form of /board."""

from bot.boards.store import SavedBoard
from bot.solver import InputError
from bot.solver.tiles.board import Start
from bot.solver.tiles.boardtext import labelled
from bot.solver.tiles.placing import read_played_word
from cogs.board import screens
from cogs.board.screens import Act
from cogs.board.steps import BoardSteps
from cogs.ui.controls import STALE, choice, chosen, confirmation, handles, typed
from cogs.ui.screen import Interaction, Screen, Upload, defer_reply, defer_update, show
from cogs.ui.text import plain


class BoardControls(BoardSteps):
    """Each control names its board, and the revision that it was drawn from."""

    @handles(Act.PASTED_NAMED)
    async def pasted_named(self, interaction: Interaction, game: str) -> None:
        """Read the form into the board that it names, or else the current one."""
        await defer_reply(interaction)
        name = typed(interaction, "name") or None
        await self.load_text(interaction, typed(interaction, "rows"), name, game)

    @handles(Act.PASTED)
    async def pasted(self, interaction: Interaction, board_id: int, game: str) -> None:
        """Read a form that has its board in its id, as those of release 1.0 do."""
        await defer_reply(interaction)
        saved = await self.boards.get(interaction.user.id, board_id)
        await self.load_text(interaction, typed(interaction, "rows"), saved.name, game)

    @handles(Act.BOARD)
    async def switch(self, interaction: Interaction) -> None:
        """Make another board current."""
        saved = await self._pressed(interaction, _number(interaction))
        await self.show_board(interaction, await self.boards.open(saved.player_id, saved.name))

    @handles(Act.PLACE)
    async def preview_place(
        self, interaction: Interaction, board_id: int, revision: int, written: str, score: int
    ) -> None:
        """Show a word in another of its places."""
        saved, points = (
            await self._pressed(interaction, board_id, revision),
            None if score < 0 else score,
        )
        fits = await self.fits(saved, written, points)
        shown = next((fit for fit in fits if fit.at == choice(interaction)), fits[0])
        await self.show_places(interaction, saved, fits, shown, points)

    @handles(Act.MOVE)
    async def preview_move(
        self, interaction: Interaction, board_id: int, revision: int, rack: str
    ) -> None:
        """Show another of the top ten."""
        saved = await self._pressed(interaction, board_id, revision)
        await self.show_moves(interaction, saved, rack, _number(interaction))

    @handles(Act.PLAY)
    async def play_shown(
        self, interaction: Interaction, board_id: int, revision: int, at: str, written: str
    ) -> None:
        """Play what is being previewed."""
        await self.lay(
            interaction, await self._pressed(interaction, board_id, revision), at, written
        )

    @handles(Act.REFUSE)
    async def refuse(
        self,
        interaction: Interaction,
        board_id: int,
        revision: int,
        rack: str,
        at: str,
        written: str,
    ) -> None:
        """Drop a move's word, after asking which if it makes several."""
        saved = await self._pressed(interaction, board_id, revision)
        made = saved.board.words_made(saved.board.new_tiles(Start.parse(at), written))
        words = list(dict.fromkeys((written.upper(), *made)))
        if len(words) > 1:
            await show(interaction, screens.which_refused(saved, rack, words))
        else:
            await self.drop(interaction, saved, rack, words[0])

    @handles(Act.REFUSED)
    async def refuse_chosen(
        self, interaction: Interaction, board_id: int, revision: int, rack: str
    ) -> None:
        """Drop the word that was picked."""
        saved = await self._pressed(interaction, board_id, revision)
        await self.drop(interaction, saved, rack, read_played_word(choice(interaction)).upper())

    @handles(Act.RESTORE)
    async def restore(self, interaction: Interaction) -> None:
        """List the refused words, after bringing back any that was picked."""
        await defer_update(interaction)
        person = interaction.user.id
        for word in chosen(interaction):
            await self.boards.set_refused(person, word, False)
        await show(interaction, screens.refused_words(await self.boards.refused(person), person))

    @handles(Act.UNDO)
    async def undo_shown(self, interaction: Interaction, board_id: int, revision: int) -> None:
        """Undo from the button."""
        saved = await self.boards.undo(await self._pressed(interaction, board_id, revision))
        await self.show_board(interaction, saved, "Undone.")

    @handles(Act.EXPORT)
    async def export(self, interaction: Interaction, board_id: int) -> None:
        """Send the board as text that /board load reads."""
        await defer_reply(interaction)
        board = (await self.boards.get(interaction.user.id, board_id)).board
        await show(
            interaction,
            Screen(f"```\n{board}\n```", upload=Upload("board.txt", labelled(board.rows).encode())),
        )

    @handles(Act.DELETE)
    async def ask_to_delete(self, interaction: Interaction, board_id: int) -> None:
        """Confirm before deleting."""
        saved = await self._pressed(interaction, board_id)
        row = confirmation("Delete it", Act.DELETE_NOW, board_id, owner=saved.player_id)
        await show(interaction, Screen(f"Delete **{plain(saved.name)}** for good?", rows=[row]))

    @handles(Act.DELETE_NOW)
    async def delete(self, interaction: Interaction, board_id: int) -> None:
        """Delete a board."""
        await self.boards.delete(await self._pressed(interaction, board_id))
        await show(interaction, "Board deleted.")

    async def _pressed(
        self, interaction: Interaction, board_id: int, revision: int | None = None
    ) -> SavedBoard:
        await defer_update(interaction)
        return await self.boards.get(interaction.user.id, board_id, revision)


def _number(interaction: Interaction) -> int:
    if not (text := choice(interaction)).isdecimal():
        raise InputError(STALE)
    return int(text)
