"""The controls with which a player swaps, passes or resigns. Each asks first."""

from dataclasses import dataclass
from functools import partial

from discord.ext import commands

from bot.solver.tiles.games import in_order
from cogs.play.turn import screens
from cogs.play.turn.desks import Desks
from cogs.play.turn.ids import DeskControl
from cogs.ui.controls import chosen_values, handles
from cogs.ui.screen import Interaction


@dataclass(eq=False)
class ScorelessControls(commands.Cog):
    """Handles a desk's controls for what a player can do instead of a move."""

    desks: Desks

    @handles(DeskControl.DESK_ASK_SWAP)
    async def ask_which(self, interaction: Interaction, table_id: int, turn_number: int) -> None:
        """Show the menu of tiles to swap."""
        async with self.desks.pressed(interaction, table_id) as desk:
            desk.check_turn(turn_number)
            await self.desks.show(interaction, partial(screens.swap_menu, desk))

    @handles(DeskControl.DESK_GOT_SWAP)
    async def ask_to_swap(self, interaction: Interaction, table_id: int, turn_number: int) -> None:
        """Ask the player to confirm the swap of the tiles that they ticked."""
        tiles = in_order(value[-1:] for value in chosen_values(interaction))
        await self._ask(interaction, table_id, turn_number, tiles)

    @handles(DeskControl.DESK_ASK_PASS)
    async def ask_to_pass(self, interaction: Interaction, table_id: int, turn_number: int) -> None:
        """Ask the player to confirm a pass."""
        await self._ask(interaction, table_id, turn_number, "")

    @handles(DeskControl.DESK_SKIP)
    async def swap_or_pass(
        self, interaction: Interaction, table_id: int, turn_number: int, tiles: str
    ) -> None:
        """Swap some tiles, or with none pass."""
        await self.desks.take(interaction, table_id, turn_number, "", tiles)

    @handles(DeskControl.DESK_ASK_RESIGN)
    async def ask_to_resign(self, interaction: Interaction, table_id: int) -> None:
        """Ask the player to confirm that they resign."""
        async with self.desks.pressed(interaction, table_id) as desk:
            desk.table.check_running()
            await self.desks.show(interaction, partial(screens.confirm_resignation, desk))

    @handles(DeskControl.DESK_RESIGN)
    async def resign(self, interaction: Interaction, table_id: int) -> None:
        """Give the game up."""
        async with self.desks.pressed(interaction, table_id) as desk:
            table = await self.desks.runner.resign(table_id, desk.player_id)
            await self.desks.after_turn(interaction, table, table.turn_number)

    async def _ask(
        self, interaction: Interaction, table_id: int, turn_number: int, tiles: str
    ) -> None:
        """Ask the player to confirm a swap, or with no tiles a pass."""
        async with self.desks.pressed(interaction, table_id) as desk:
            desk.check_turn(turn_number)
            await self.desks.show(interaction, partial(screens.confirm_scoreless, desk, tiles))
