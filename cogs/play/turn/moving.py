"""The controls with which a player looks at their rack, tries a word, and plays it."""

from dataclasses import dataclass
from functools import partial

from discord.ext import commands

from bot.solver import InputError
from bot.solver.tiles.turns import UNKNOWN_TILE
from bot.solver.tiles.turntext import read_swap_or_pass
from cogs.play.controls import TableControl
from cogs.play.turn import screens
from cogs.play.turn.desk import Desk
from cogs.play.turn.desks import Desks
from cogs.play.turn.ids import DeskControl
from cogs.tiles.form import kept_text, show_move_form, typed_move
from cogs.tiles.places import Offer
from cogs.ui.controls import chosen_value, custom_id, handles
from cogs.ui.screen import Interaction, defer_reply


@dataclass(eq=False)
class MoveControls(commands.Cog):
    """Handles a desk's controls for its rack and for a move."""

    desks: Desks

    @handles(TableControl.TILE_TURN)
    async def open_desk(self, interaction: Interaction, table_id: int) -> None:
        """Answer a game's Play button with the presser's board and rack, in a private message."""
        await defer_reply(interaction)
        await self.show_desk(interaction, table_id)

    @handles(DeskControl.DESK_SHOW)
    async def show_desk(self, interaction: Interaction, table_id: int) -> None:
        """Show the board and the rack as they are now."""
        async with self.desks.pressed(interaction, table_id) as desk:
            await self.desks.rest(interaction, desk)

    @handles(DeskControl.DESK_SHUFFLE)
    async def shuffle(self, interaction: Interaction, table_id: int) -> None:
        """Show the rack in another order."""
        async with self.desks.pressed(interaction, table_id) as desk:
            await self.desks.rest(interaction, self.desks.shuffled(desk))

    @handles(DeskControl.DESK_UNSEEN)
    async def show_unseen(self, interaction: Interaction, table_id: int) -> None:
        """Show the tiles that are in the bag or on the opponent's rack."""
        async with self.desks.pressed(interaction, table_id) as desk:
            desk.table.check_running()
            await self.desks.show(interaction, partial(screens.unseen, desk))

    @handles(DeskControl.DESK_ASK_WORD)
    async def ask_for_word(self, interaction: Interaction, table_id: int, kept: str) -> None:
        """Open the form in which a player types a move, with their earlier text `kept` filled in.

        A form can't be deferred, so only the rack is looked up first.
        """
        desk = await self.desks.open(interaction, table_id)
        if not desk.table.is_running:
            await self.show_desk(interaction, table_id)
            return
        title = "Your move" if desk.is_to_move else "Try a word"
        packed = custom_id(DeskControl.DESK_GOT_WORD, table_id, owner=desk.player_id)
        await show_move_form(interaction, title, desk.position.rack, packed, kept)

    @handles(DeskControl.DESK_GOT_WORD)
    async def check_form(self, interaction: Interaction, table_id: int) -> None:
        """Draw the move that a player typed in the form, or explain why it can't be played."""
        await self._check(interaction, table_id, typed_move(interaction))

    @handles(DeskControl.DESK_RETRY)
    async def check_again(self, interaction: Interaction, table_id: int, kept: str) -> None:
        """Check the word `kept`, which was tried out of turn, against the board as it is now."""
        await self._check(interaction, table_id, kept)

    @handles(DeskControl.DESK_PLACE)
    async def pick_place(
        self, interaction: Interaction, table_id: int, kept: str, key: str
    ) -> None:
        """Draw the typed word `kept` on the player's board, in the place that they have picked.

        `key` names that place if a button picked it, and is empty if the menu did.
        """
        await self._check(interaction, table_id, kept, key or chosen_value(interaction))

    @handles(DeskControl.DESK_PLAY)
    async def play(
        self, interaction: Interaction, table_id: int, turn_number: int, at: str, written: str
    ) -> None:
        """Play the move that the player has seen drawn."""
        await self.desks.take(interaction, table_id, turn_number, at, written)

    async def _check(
        self, interaction: Interaction, table_id: int, text: str, wanted: str = ""
    ) -> None:
        """Draw a typed word on the board as it is now, or explain why it can't be played.

        `wanted` names the place that the player picked, if it fits in several.
        """
        async with self.desks.pressed(interaction, table_id) as desk:
            desk.table.check_running()
            try:
                offer = Offer(await self.desks.places(desk, text), wanted)
            except InputError as error:
                await self._refuse(interaction, desk, text, str(error))
            else:
                draw = partial(screens.preview, desk, offer, kept_text(text))
                await self.desks.show(interaction, draw)

    async def _refuse(self, interaction: Interaction, desk: Desk, text: str, reason: str) -> None:
        """Show a player the `reason` why their typed text is not a legal move.

        If the text asks for a swap or a pass on their turn, offer that instead.
        """
        try:
            tiles = read_swap_or_pass(text) if desk.is_to_move else None
            if tiles and UNKNOWN_TILE in tiles and desk.can_swap:
                await self.desks.show(interaction, partial(screens.swap_menu, desk))
                return
            if tiles is not None:
                await self.desks.show(interaction, partial(screens.confirm_scoreless, desk, tiles))
                return
        except InputError as error:
            reason = str(error)
        await self.desks.show(interaction, partial(screens.refused, desk, reason, kept_text(text)))
