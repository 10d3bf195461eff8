"""Ask for moves, look through them, and play one."""

from dataclasses import replace

from bot.boards.advice import View, read_only
from bot.solver.tiles.board import Start
from bot.solver.tiles.entries import read_scores
from bot.solver.tiles.games import FULL_RACK, read_rack
from bot.solver.tiles.position import Side
from cogs.board.names import Act, unpack
from cogs.board.screens import forms
from cogs.board.steps import BoardSteps
from cogs.ui.controls import chosen_number, handles, typed
from cogs.ui.screen import Interaction, show


class Advising(BoardSteps):
    """The controls of the list of moves."""

    @handles(Act.ASK)
    async def ask(self, interaction: Interaction, board_id: int, rack: str, only: str) -> None:
        """Open the form."""
        await forms.best_move(interaction, board_id, rack, only)

    @handles(Act.ASKED)
    async def asked(self, interaction: Interaction, board_id: int) -> None:
        """List the moves for the form's rack."""
        saved = await self.pressed(interaction, board_id)
        rack = read_rack(typed(interaction, "tiles"), FULL_RACK)
        view = View(rack, only=read_only(typed(interaction, "only"), saved.board))
        scores = read_scores(score) if (score := typed(interaction, "score").strip()) else None
        await show(interaction, await self.showing.moves(saved, view, scores=scores))

    @handles(Act.MOVES)
    async def turn(
        self, interaction: Interaction, board_id: int, revision: int, view: str, page: int
    ) -> None:
        """Show another page, or another order."""
        saved = await self.pressed(interaction, board_id, revision)
        await show(interaction, await self.showing.moves(saved, unpack(view), page=page))

    @handles(Act.PREVIEW)
    async def preview(
        self, interaction: Interaction, board_id: int, revision: int, view: str, page: int
    ) -> None:
        """Show another move of the page."""
        saved = await self.pressed(interaction, board_id, revision)
        wanted = chosen_number(interaction)
        screen = await self.showing.moves(saved, unpack(view), page=page, wanted=wanted)
        await show(interaction, screen)

    @handles(Act.PLAY_MINE)
    async def play(
        self,
        interaction: Interaction,
        board_id: int,
        revision: int,
        rack: str,
        at: str,
        tiles: str,
    ) -> None:
        """Play a word at a square, or with no square swap tiles."""
        saved = await self.pressed(interaction, board_id, revision)
        saved = replace(saved, position=saved.position.holding(rack), waiting=())
        if at:
            screen = await self.playing.lay(saved, Start.parse(at), tiles, Side.ME)
        else:
            screen = await self.playing.swap(saved, tiles)
        await show(interaction, screen)
