"""The Review and GCG buttons of a finished game, whose racks are no longer secret from anybody."""

from dataclasses import dataclass

from discord.ext import commands

from bot.advising.differences import AppWords
from bot.play.model import Table
from bot.play.tables import Tables
from bot.solver import InputError
from bot.solver.tiles.exporting import write_gcg
from bot.solver.tiles.history import History
from bot.solver.tiles.position import Side
from cogs.play.controls import TableControl
from cogs.play.turn.ids import DeskControl
from cogs.tiles.review import Reviewer, Reviews
from cogs.ui.controls import custom_id, handles
from cogs.ui.screen import Interaction, Screen, Upload, defer_reply, defer_update, show
from cogs.ui.searches import Searches
from cogs.ui.text import censored


@dataclass(eq=False)
class FinishedGameControls(commands.Cog):
    """Answers players, and those who watched, about a game that is over."""

    tables: Tables
    searches: Searches
    reviews: Reviews

    @handles(TableControl.TILE_REVIEW)
    async def open_review(self, interaction: Interaction, table_id: int) -> None:
        """Show the summary of the presser's turns, in a new private message."""
        await defer_reply(interaction)
        await self._show_review(interaction, table_id, None, 0)

    @handles(DeskControl.DESK_REVIEW)
    async def turn_page(
        self, interaction: Interaction, table_id: int, side: Side, number: int
    ) -> None:
        """Show a finished game's review of turn `number`, or with 0 the summary of a side."""
        await defer_update(interaction)
        await self._show_review(interaction, table_id, side, number)

    @handles(TableControl.TILE_GCG)
    async def send_record(self, interaction: Interaction, table_id: int) -> None:
        """Send the game as a GCG file."""
        await defer_reply(interaction)
        history, names = _as_seen_by(await self._finished(table_id), interaction.user.id)
        record = Upload(f"wordhive-{table_id}.gcg", write_gcg(history, names).encode())
        await show(interaction, Screen("The whole game, as GCG:", upload=record))

    async def _show_review(
        self, interaction: Interaction, table_id: int, side: Side | None, number: int
    ) -> None:
        """Show the page of a finished game's review for turn `number`, or with 0 a side's summary.

        It calls a player "you", and names both players to anybody else.
        """
        person, table = interaction.user.id, await self._finished(table_id)
        history, names = _as_seen_by(table, person)
        is_player = any(player.id == person for player in table.players.values())

        def page_id(side: Side, number: int) -> str:
            """Return the id of the button for a turn's review, or with 0 for a side's summary."""
            return custom_id(DeskControl.DESK_REVIEW, table_id, side, number, owner=person)

        whole = await self.reviews.of(person, history, AppWords())
        reviewer = Reviewer(
            self.searches, person, history, whole, page_id, None if is_player else names
        )
        async with self.searches.turn_of(person, is_search=False):
            page = await reviewer.page(side, number)
        await show(interaction, Screen(None, page.card, page.picture, [page.buttons]))

    async def _finished(self, table_id: int) -> Table:
        """Read a tile game, or raise InputError unless it is over and had some turns."""
        table = await self.tables.load(table_id)
        if not table.is_over:
            raise InputError("That shows both racks, so it has to wait until the game is over.")
        if not table.turns:
            raise InputError("That game ended before anybody took a turn.")
        return table


def _as_seen_by(table: Table, person: int) -> tuple[History, tuple[str, str]]:
    """Return a game's history and its players' names, with a person first if they played."""
    first, second = (censored(table.players[side].name) for side in Side)
    if table.players[Side.THEM].id == person:
        return table.history.flipped(), (second, first)
    return table.history, (first, second)
