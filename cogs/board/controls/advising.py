"""The controls that ask for moves, look through them, and play one."""

from dataclasses import replace

from bot.advising.advice import View, read_view
from bot.solver.tiles.board import Start
from bot.solver.tiles.games import FULL_RACK, read_rack
from cogs.board.base import BoardCog, typed_scores
from cogs.board.ids import BoardControl, Purpose, unpack_view
from cogs.board.screens import forms
from cogs.ui.controls import chosen_value, handles, typed
from cogs.ui.screen import Interaction, show


class AdviceControls(BoardCog):
    """Handles the controls of the answer and of the list of moves."""

    @handles(BoardControl.ASK_RACK)
    async def ask_for_rack(
        self, interaction: Interaction, board_id: int, rack: str, only: str, keep: str, is_hint: int
    ) -> None:
        """Open the form that asks for the player's rack, filled in with `rack`.

        `only` and `keep` fill the boxes that narrow the moves. With `is_hint`, it leads to a hint.
        """
        await forms.rack(interaction, board_id, View(rack, only=only, keep=keep), is_hint)

    @handles(BoardControl.GOT_RACK)
    async def advise_on_form(self, interaction: Interaction, board_id: int, is_hint: int) -> None:
        """Show the best move for the rack that was typed in the form, or with `is_hint` a hint."""
        async with self.pressed(interaction, board_id) as saved:
            rack = read_rack(typed(interaction, "tiles"), FULL_RACK)
            only, keep = typed(interaction, "only"), typed(interaction, "keep")
            view = read_view(rack, only, keep, saved.board)
            draft = saved.holding(rack, typed_scores(typed(interaction, "score")))
            await show(interaction, await self.showing.advice(draft, view, is_hint=bool(is_hint)))

    @handles(BoardControl.ADVISE)
    async def advise(
        self, interaction: Interaction, board_id: int, revision: int, view: str
    ) -> None:
        """Show the best move, or a first hint if the player has made hints their default.

        `view` has the rack and any limits on the moves, as `pack_view` wrote them.
        """
        async with self.pressed(interaction, board_id, revision) as saved:
            await show(interaction, await self.showing.advice(saved, unpack_view(view)))

    @handles(BoardControl.SHOW_MOVE)
    async def show_move(
        self, interaction: Interaction, board_id: int, revision: int, view: str, key: str
    ) -> None:
        """Show a recommended move, even to a player who gets hints by default.

        It is the one whose `choice_key` is `key`, or the best if that is empty. `view` has the rack
        and any limits on the moves, as `pack_view` wrote them.
        """
        async with self.pressed(interaction, board_id, revision) as saved:
            await show(interaction, await self.showing.answer(saved, unpack_view(view), wanted=key))

    @handles(BoardControl.LIST_MOVES)
    async def list_moves(
        self, interaction: Interaction, board_id: int, revision: int, view: str, page: int
    ) -> None:
        """Show a page of ranked moves, for the rack, order and limits packed in `view`."""
        async with self.pressed(interaction, board_id, revision) as saved:
            await show(interaction, await self.showing.move_list(saved, unpack_view(view), page))

    @handles(BoardControl.PREVIEW_MOVE)
    async def preview(
        self, interaction: Interaction, board_id: int, revision: int, view: str, page: int
    ) -> None:
        """Show a page of a board's ranked moves again, with the one picked in its menu drawn."""
        async with self.pressed(interaction, board_id, revision) as saved:
            key = chosen_value(interaction)
            await show(
                interaction, await self.showing.move_list(saved, unpack_view(view), page, key)
            )

    @handles(BoardControl.PLAY_MINE)
    async def play(
        self,
        interaction: Interaction,
        board_id: int,
        revision: int,
        rack: str,
        at: str,
        tiles: str,
    ) -> None:
        """Record the turn that the player chose with a Play button, made from `rack`.

        `tiles` is the word that starts at the square `at`. With no square, it is the tiles to swap,
        or is empty for a pass.
        """
        async with self.pressed(interaction, board_id, revision, is_search=False) as saved:
            draft, purpose = replace(saved.holding(rack), waiting=()), Purpose.PLAY_MINE
            if at:
                screen = await self.playing.take_word(draft, Start.parse(at), tiles, purpose)
            else:
                screen = await self.playing.take_swap(draft, tiles, purpose)
            await show(interaction, screen)
