"""The controls of hints, grades and reviews."""

from bot.solver.tiles.position import Side
from cogs.board.base import BoardCog, typed_rack
from cogs.board.ids import BoardControl, Purpose, unpack_view
from cogs.board.screens import forms, wording
from cogs.ui.controls import handles, typed
from cogs.ui.screen import Interaction, defer_update, show


class CoachingControls(BoardCog):
    """Handles the controls with which a player is coached and not told."""

    @handles(BoardControl.MOVE_HINT)
    async def hint(
        self, interaction: Interaction, board_id: int, revision: int, view: str, key: str, step: int
    ) -> None:
        """Show the first `step` hints at the best move, for the rack and limits packed in `view`.

        `key` identifies the move that the earlier hints were about, so that they all are about one.
        """
        async with self.pressed(interaction, board_id, revision) as saved:
            screen = await self.showing.hint(saved, unpack_view(view), step=step, wanted=key)
            await show(interaction, screen)

    @handles(BoardControl.SET_HINTS)
    async def set_hints(self, interaction: Interaction, board_id: int, is_wanted: int) -> None:
        """Store whether the player prefers hints to answers, and show the board."""
        async with self.pressed(interaction, board_id, is_search=False) as saved:
            await self.boards.set_wants_hints(saved.player_id, bool(is_wanted))
            notes = [wording.hints_note(bool(is_wanted))]
            await show(interaction, await self.showing.board(saved, notes))

    @handles(BoardControl.ASK_MINE)
    async def ask_for_move(self, interaction: Interaction, board_id: int, rack: str) -> None:
        """Open the form for a turn of the player's own."""
        await forms.my_move(interaction, board_id, rack)

    @handles(BoardControl.ASK_MINE_AGAIN)
    async def ask_again(self, interaction: Interaction, board_id: int) -> None:
        """Reopen the form for the player's own turn, filled in with the text that was refused."""
        text, rack = forms.kept(interaction)
        await forms.my_move(interaction, board_id, rack, text)

    @handles(BoardControl.GOT_MINE)
    async def take_my_move(self, interaction: Interaction, board_id: int, offered: str) -> None:
        """Grade the turn typed in the My move form and offer to play it, or else just record it.

        A grade needs the whole rack and a possible board. `offered` is the rack that the form was
        filled in with.
        """
        text, tiles = typed(interaction, "words"), typed(interaction, "tiles")
        reopen = BoardControl.ASK_MINE_AGAIN
        async with self.pressed(interaction, board_id) as saved:
            with forms.kept_for_another_try(saved.player_id, text, tiles, reopen, board_id):
                draft = saved.holding(typed_rack(saved, tiles, offered))
                can_grade = not (draft.position.is_rack_short or draft.position.is_unreachable)
                purpose = Purpose.GRADE if can_grade else Purpose.PLAY_MINE
                screen = await self.playing.take_text(draft, text, purpose)
            await show(interaction, screen)

    @handles(BoardControl.GRADE_TURN)
    async def grade(
        self,
        interaction: Interaction,
        board_id: int,
        revision: int,
        index: int,
        rack: str,
        shows_best: int,
    ) -> None:
        """Show the grade of a past turn, by its index in the board's history.

        `rack` is what the player held, or is empty if the history knows. With `shows_best`, the
        engine's choice is drawn in place of the turn.
        """
        async with self.pressed(interaction, board_id, revision) as saved:
            screen = await self.coaching.grade_past(saved, index, rack, shows_best=bool(shows_best))
            await show(interaction, screen)

    @handles(BoardControl.REVIEW_GAME)
    async def review(
        self, interaction: Interaction, board_id: int, revision: int, side: str, number: int
    ) -> None:
        """Show a page of a game's review: one side's summary, or the turn with this number."""
        whose = next((each for each in Side if each == side), None)
        await defer_update(interaction)
        saved = await self.boards.get(interaction.user.id, board_id, revision)
        await show(interaction, await self.coaching.review(saved, whose, number))
