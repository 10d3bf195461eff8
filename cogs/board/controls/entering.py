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
        """Open that form with what was refused."""
        text, rack = forms.kept(interaction)
        await forms.their_move(interaction, board_id, rack, text)

    @handles(BoardControl.GOT_THEIRS)
    async def take_their_move(self, interaction: Interaction, board_id: int, offered: str) -> None:
        """Record the opponent's turn, and go on to advice if the player's whole rack is known."""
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
        """Draw a word in the place that was picked. `points` is -1 if the player gave none."""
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
        """Play or grade a word in the place that was picked."""
        async with self.pressed(interaction, board_id, revision) as saved:
            screen = await self.playing.take_word(saved, Start.parse(at), written, purpose)
            await show(interaction, screen)

    @handles(BoardControl.PUT_OFF_WORD)
    async def put_off(
        self, interaction: Interaction, board_id: int, revision: int, written: str, keeps_it: int
    ) -> None:
        """Put a waiting word off or drop it, and go on to the next."""
        async with self.pressed(interaction, board_id, revision) as saved:
            screen = await self.playing.put_off(saved, written, keeps_it=bool(keeps_it))
            await show(interaction, screen)

    @handles(BoardControl.CHOOSE_TURNS)
    async def choose_turns(
        self, interaction: Interaction, board_id: int, revision: int, is_hint: int
    ) -> None:
        """Record the turns that the player says their last screenshot shows."""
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
        """Open the form for corrections, with the doubtful squares filled in."""
        await forms.correction(interaction, board_id, rack, parts.doubts_as_typed(doubts), is_hint)

    @handles(BoardControl.GOT_CORRECTION)
    async def correct(
        self, interaction: Interaction, board_id: int, offered: str, is_hint: int
    ) -> None:
        """Change squares, the rack and the score. The player has looked, so no doubt is left."""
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
