"""Enter played words, and correct what was misread."""

from dataclasses import replace

from bot.boards.store.boards import SavedBoard
from bot.solver.tiles.board import Start
from bot.solver.tiles.entries import PlayedWord, read_corrections, read_entries
from bot.solver.tiles.games import FULL_RACK, read_rack
from bot.solver.tiles.position import Side
from cogs.board.names import Act, side
from cogs.board.screens import forms, parts
from cogs.board.steps import BoardSteps
from cogs.ui.controls import chosen_value, handles, typed
from cogs.ui.screen import Interaction, show


class Entering(BoardSteps):
    """The controls that put tiles on a board."""

    @handles(Act.ENTER)
    async def ask_their_move(self, interaction: Interaction, board_id: int, rack: str) -> None:
        """Open the form."""
        await forms.their_move(interaction, board_id, rack)

    @handles(Act.ENTER_AGAIN)
    async def ask_again(self, interaction: Interaction, board_id: int) -> None:
        """Open the form with what was refused."""
        text, rack = forms.kept(interaction)
        await forms.their_move(interaction, board_id, rack, text)

    @handles(Act.ENTERED)
    async def their_move(self, interaction: Interaction, board_id: int, offered: str) -> None:
        """Play the opponent's word, and go on to the player's moves if their rack is whole."""
        saved = await self.pressed(interaction, board_id)
        text, tiles = typed(interaction, "words"), typed(interaction, "tiles")
        with forms.kept_for_another_try(saved.player_id, text, tiles, Act.ENTER_AGAIN, board_id):
            saved = replace(
                saved, position=replace(saved.position, rack=_rack(saved, tiles, offered))
            )
            if text.strip():
                screen = await self.playing.enter(saved, read_entries(text), Side.THEM)
            else:
                screen = await self.playing.their_pass(saved)
        await show(interaction, screen)

    @handles(Act.PLACE_BY)
    async def preview_place(
        self,
        interaction: Interaction,
        board_id: int,
        revision: int,
        by: str,
        written: str,
        points: int,
    ) -> None:
        """Show a word in another of its places."""
        saved = await self.pressed(interaction, board_id, revision)
        entry = PlayedWord(written, points=None if points < 0 else points)
        fits = await self.playing.fits(saved, entry)
        screen = await self.showing.places(saved, entry, fits, side(by), chosen_value(interaction))
        await show(interaction, screen)

    @handles(Act.PLAY_BY)
    async def play(
        self, interaction: Interaction, board_id: int, revision: int, by: str, at: str, written: str
    ) -> None:
        """Play what is being previewed."""
        saved = await self.pressed(interaction, board_id, revision)
        await show(interaction, await self.playing.lay(saved, Start.parse(at), written, side(by)))

    @handles(Act.PUT_OFF)
    async def put_off(
        self, interaction: Interaction, board_id: int, revision: int, written: str, keep: int
    ) -> None:
        """Go on to the next waiting word."""
        saved = await self.pressed(interaction, board_id, revision)
        await show(interaction, await self.playing.put_off(saved, written, keep=bool(keep)))

    @handles(Act.CORRECT)
    async def ask_for_corrections(
        self, interaction: Interaction, board_id: int, rack: str, doubts: str
    ) -> None:
        """Open the form."""
        await forms.correction(interaction, board_id, rack, parts.doubts_as_typed(doubts))

    @handles(Act.CORRECTED)
    async def correct(self, interaction: Interaction, board_id: int, offered: str) -> None:
        """Change squares and the rack. The player has now looked, so nothing is in doubt."""
        saved = await self.pressed(interaction, board_id)
        tiles = read_corrections(typed(interaction, "squares"), saved.board)
        rack = _rack(saved, typed(interaction, "tiles"), offered)
        corrected = await self.boards.change(saved, saved.position.corrected(tiles, rack))
        await self.words.unlearn(saved, corrected)
        lost_score = saved.position.scores != corrected.position.scores
        note = "Corrected." + " That changes the score, so give it to me again." * lost_score
        await show(interaction, await self.showing.moves_or_board(corrected, [note]))


def _rack(saved: SavedBoard, text: str, offered: str) -> str:
    """A box that was left as it was offered changes nothing, since its message may be old."""
    if text == offered:
        return saved.position.rack
    return read_rack(text, FULL_RACK) if text.strip() else ""
