"""What all of a desk's controls do: find the desk, take a turn at it, and redraw its message.

A desk is one private message, which each press redraws from the database. So a press on an old
one, after a restart or on another device, always shows the game as it is now.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from random import sample

import discord
from cachetools import TTLCache

from bot.advising.entry import legal_places
from bot.play.levels import Level
from bot.play.model import Table
from bot.play.tables import Tables
from bot.solver import InputError
from bot.solver.tiles.entries import bracketed
from bot.solver.tiles.placing import Placement
from bot.solver.tiles.turns import Turn
from cogs.play.runner import TableRunner
from cogs.play.turn import screens
from cogs.play.turn.desk import Desk
from cogs.play.turn.tidying import Tidier
from cogs.ui.screen import Interaction, Screen, defer_update, show_deferred
from cogs.ui.searches import Searches

_MOST_ORDERS = 10_000
_SECONDS_ORDER_KEPT = 3600


@dataclass(frozen=True)
class Desks:
    """Opens players' desks and shows them. Nothing here counts as a search."""

    tables: Tables
    runner: TableRunner
    searches: Searches
    tidier: Tidier
    #: Each shuffled rack, by the ids of its table and its player.
    _orders: TTLCache[tuple[int, int], str] = field(
        default_factory=lambda: TTLCache(_MOST_ORDERS, _SECONDS_ORDER_KEPT)
    )

    async def open(self, interaction: Interaction, table_id: int) -> Desk:
        """Load a tile game as the presser sees it, or raise InputError if they aren't playing."""
        self.tidier.note_use(table_id, interaction)
        return self._desk(await self.tables.load(table_id), interaction.user.id)

    @asynccontextmanager
    async def pressed(self, interaction: Interaction, table_id: int) -> AsyncIterator[Desk]:
        """Defer a press, wait for the player's earlier ones, and yield their view of the game.

        If the block raises InputError, their private board is redrawn with that error on it.
        """
        if not interaction.response.is_done():
            await defer_update(interaction)
        async with self.searches.turn_of(interaction.user.id, is_search=False):
            desk = await self.open(interaction, table_id)
            try:
                yield desk
            except InputError as error:
                await self.rest(interaction, await self.open(interaction, table_id), str(error))

    async def show(self, interaction: Interaction, draw: Callable[[], Screen]) -> int | None:
        """Draw a screen in a thread, and show it in place of the one that was pressed.

        Return that message's id. If it has been deleted, send a new one and return None.
        """
        try:
            return (await show_deferred(interaction, await asyncio.to_thread(draw))).id
        except discord.NotFound:
            screen = await asyncio.to_thread(draw)
            await interaction.followup.send(**screen.to_send(), ephemeral=True)
            return None

    async def rest(self, interaction: Interaction, desk: Desk, warning: str = "") -> None:
        """Show a player their private board and rack with the main buttons, and any `warning`.

        Their previous such message for this game is deleted.
        """
        if message_id := await self.show(interaction, partial(screens.at_rest, desk, warning)):
            await self.tidier.replace(desk.table.id, interaction, message_id)

    def shuffled(self, desk: Desk) -> Desk:
        """Return a player's view of a game with their rack shuffled, and remember the new order."""
        order = rack = desk.position.rack
        while order == rack and len(set(rack)) > 1:
            order = "".join(sample(rack, len(rack)))
        self._orders[desk.table.id, desk.player_id] = order
        return self._desk(desk.table, desk.player_id)

    async def places(self, desk: Desk, text: str) -> list[Placement]:
        """Return the legal moves that a typed word may mean, or raise InputError to say why not."""
        job = partial(legal_places, position=desk.position, text=text)
        return await self.searches.in_tiles(desk.player_id, desk.table.rules.name, job)

    async def take(
        self, interaction: Interaction, table_id: int, turn_number: int, at: str, letters: str
    ) -> None:
        """Store a player's turn, and update their private screen, with the bot's reply if it plays.

        The turn is the word `letters` at the square `at`, or with no square a swap of `letters`, or
        with neither a pass.
        """
        table = None
        async with self.pressed(interaction, table_id) as desk:
            table = await self._stored(desk, turn_number, at, letters)
        if table is None:
            return
        if table.is_bots_turn:
            if table.level is Level.EXPERT:  # the others answer at once
                await self.rest(interaction, self._desk(table, desk.player_id))
            table = await self.runner.after_reply(table_id)
        await self.after_turn(interaction, table, turn_number)

    async def after_turn(self, interaction: Interaction, table: Table, since: int) -> None:
        """Update a player's private screen after they have taken a turn or resigned.

        It keeps the board if they or the bot are to move. Otherwise the public board is reposted,
        so it shrinks to a short-lived note of the turns from number `since` on.
        """
        desk = self._desk(table, interaction.user.id)
        if desk.is_to_move or table.is_bots_turn:
            await self.rest(interaction, desk)
        elif message_id := await self.show(interaction, partial(screens.receipt, desk, since)):
            await self.tidier.replace(table.id, interaction, message_id)
            self.tidier.remove_later(interaction, message_id)

    async def _stored(self, desk: Desk, turn_number: int, at: str, letters: str) -> Table:
        """Store a player's turn, unless a double tap already has, and return the game.

        The turn is the word `letters` at `at`, or with no square a swap or a pass. An illegal one
        raises InputError.
        """
        if desk.has_taken(turn_number, at, letters):
            return desk.table
        desk.check_turn(turn_number)
        if at:
            place, *_ = await self.places(desk, f"{bracketed(letters)} {at}")
            turn = Turn(None, place.tiles)
        else:
            turn = Turn(None, swap=letters)
        return await self.runner.take(desk.table.id, desk.player_id, turn_number, turn)

    def _desk(self, table: Table, player_id: int) -> Desk:
        """Return a tile game as one player sees it, with their rack as they last shuffled it."""
        order = self._orders.get((table.id, player_id), "")
        return Desk(table, player_id, table.side_of(player_id), order)
