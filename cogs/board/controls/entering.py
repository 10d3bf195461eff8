"""The controls that enter turns, place words, and correct what was misread."""

from dataclasses import replace
from functools import partial

from bot.boards import entering, following
from bot.solver.tiles.board import Start
from bot.solver.tiles.entries import PlayedWord, read_corrections
from cogs.board.base import BoardCog, typed_rack, typed_scores
from cogs.board.ids import BoardControl, Purpose
from cogs.board.screens import forms, parts, wording
from cogs.ui.controls import chosen_value, handles, typed
from cogs.ui.screen import Interaction, show


class EntryControls(BoardCog):
    """Handles the controls that change what is on a board."""

    @handles(BoardControl.ASK_THEIRS)
    async def ask_for_their_move(self, interaction: Interaction, board_id: int, rack: str) -> None:
        """Open the form for the opponent's turn."""
        await forms.their_move(interaction, board_id, rack)

    @handles(BoardControl.ASK_THEIRS_AGAIN)
    async def ask_again(self, interaction: Interaction, board_id: int) -> None:
        """Reopen the form for the opponent's turn, filled in with the text that was refused."""
        text, rack = forms.kept(interaction)
        await forms.their_move(interaction, board_id, rack, text)

    @handles(BoardControl.GOT_THEIRS)
    async def take_their_move(self, interaction: Interaction, board_id: int, offered: str) -> None:
        """Record the opponent's turn from its form, and advise if the player's whole rack is known.

        An empty box means a pass or a swap. `offered` is the rack that the form was filled in with.
        """
        text, tiles = typed(interaction, "words"), typed(interaction, "tiles")
        reopen, purpose = BoardControl.ASK_THEIRS_AGAIN, Purpose.PLAY_THEIRS
        async with self.pressed(interaction, board_id) as saved:
            with forms.kept_for_another_try(saved.player_id, text, tiles, reopen, board_id):
                draft = saved.holding(typed_rack(saved, tiles, offered))
                if text.strip():
                    screen = await self.playing.take_text(draft, text, purpose)
                else:
                    swap = entering.unseen_swap(draft.position)
                    screen = await self.playing.take_swap(draft, swap, purpose)
            await show(interaction, screen)

    @handles(BoardControl.PREVIEW_PLACE)
    async def preview_place(
        self,
        interaction: Interaction,
        board_id: int,
        revision: int,
        purpose: Purpose,
        written: str,
        points: int,
    ) -> None:
        """Draw a typed word on the board, at the place that the player picked from its menu.

        `points` is what they said it scored, or -1. `purpose` says if it is to be played or graded.
        """
        entry = PlayedWord(written, points=None if points < 0 else points)
        async with self.pressed(interaction, board_id, revision) as saved:
            offer = await self.playing.offer(saved, entry, purpose)
            offer = replace(offer, wanted=chosen_value(interaction))
            await show(interaction, await self.showing.places(saved, offer, entry, purpose))

    @handles(BoardControl.TAKE_PLACE)
    async def take_place(
        self,
        interaction: Interaction,
        board_id: int,
        revision: int,
        purpose: Purpose,
        at: str,
        written: str,
    ) -> None:
        """Play or grade the word `written`, as `purpose` says, at the square that was confirmed."""
        async with self.pressed(interaction, board_id, revision) as saved:
            screen = await self.playing.take_word(saved, Start.parse(at), written, purpose)
            await show(interaction, screen)

    @handles(BoardControl.PUT_OFF_WORD)
    async def put_off(
        self, interaction: Interaction, board_id: int, revision: int, written: str, keeps_it: int
    ) -> None:
        """Skip the word that the player is being asked to place, and ask about the next.

        It is one of several that were typed together. With `keeps_it` it is asked about again
        later, and otherwise it is dropped.
        """
        async with self.pressed(interaction, board_id, revision) as saved:
            screen = await self.playing.put_off(saved, written, keeps_it=bool(keeps_it))
            await show(interaction, screen)

    @handles(BoardControl.CHOOSE_TURNS)
    async def choose_turns(
        self, interaction: Interaction, board_id: int, revision: int, is_hint: int
    ) -> None:
        """Record the turns that the player picked as those which their last screenshot shows.

        Then show the board or advice, which with `is_hint` is only a hint.
        """
        async with self.pressed(interaction, board_id, revision) as saved:
            job = partial(
                following.with_chosen_turns, saved=saved, chosen=chosen_value(interaction)
            )
            draft = await self.searches.in_tiles(saved.player_id, saved.board.game.name, job)
            notes = wording.followed_notes(saved, draft)
            screen = await self.showing.next_step(draft, notes, is_hint=bool(is_hint))
            await show(interaction, screen)

    @handles(BoardControl.ASK_CORRECTION)
    async def ask_for_corrections(
        self, interaction: Interaction, board_id: int, rack: str, doubts: str, is_hint: int
    ) -> None:
        """Open the form for correcting a misread board, filled in with the rack and unsure squares.

        `doubts` has those squares with their tiles, like `H8E`. With `is_hint`, it leads to a hint.
        """
        await forms.correction(interaction, board_id, rack, parts.doubts_as_typed(doubts), is_hint)

    @handles(BoardControl.GOT_CORRECTION)
    async def correct(
        self, interaction: Interaction, board_id: int, offered: str, is_hint: int
    ) -> None:
        """Apply the correction form's squares, rack and score, and show the board or advice.

        The player has looked, so no square stays in doubt. `offered` is the rack that the form was
        filled in with, and `is_hint` makes the advice a hint.
        """
        async with self.pressed(interaction, board_id) as saved:
            tiles = read_corrections(typed(interaction, "squares"), saved.board)
            rack = typed_rack(saved, typed(interaction, "tiles"), offered)
            scores = typed_scores(typed(interaction, "score"))
            job = partial(following.correct, saved=saved, tiles=tiles, rack=rack)
            draft = await self.searches.in_tiles(saved.player_id, saved.board.game.name, job)
            draft = draft.holding(rack, scores)
            notes = ["Corrected.", *wording.followed_notes(saved, draft)]
            screen = await self.showing.next_step(draft, notes, is_hint=bool(is_hint))
            await show(interaction, screen)
