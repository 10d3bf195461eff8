"""/rack."""

from typing import Literal

import discord
from discord import app_commands

from bot.solver import InputError
from bot.solver.racks.query import RackQuery
from bot.words.library import LIST_NAMES
from cogs.rack.screens import find_page, rack_screen, unpack
from cogs.ui.actions import Act, handles
from cogs.ui.errors import explaining
from cogs.ui.feature import Feature, ListName, anywhere, game_choices, server_id
from cogs.ui.screen import Interaction, hold, show, think


class Rack(Feature):
    """The words that a set of tiles can make."""

    @app_commands.command(description="List the words that your tiles can make")
    @app_commands.describe(
        tiles="Up to 15 tiles, with ? for a blank",
        board="Loose letters on the board. Each word runs through one",
        pattern="Board letters in place, like s......s or *ing. A dot is one tile, a star any run",
        starts="Only words that start with these letters",
        ends="Only words that end with these letters",
        contains="Only words with these letters in a row",
        length="Only words of this length",
        exact="Only words that use every tile",
        sort="By points (the default) or by length",
        game="Whose tile values to use",
        words="Another word list",
        file="Your own word list, for this search only",
    )
    @app_commands.rename(words="list")
    @app_commands.choices(game=game_choices("wwf", "scrabble", "crossplay"))
    @anywhere
    @explaining
    async def rack(
        self,
        interaction: Interaction,
        tiles: str,
        board: str = "",
        pattern: str = "",
        starts: str = "",
        ends: str = "",
        contains: str = "",
        length: app_commands.Range[int, 2, 45] | None = None,
        exact: bool = False,
        sort: Literal["points", "length"] = "points",
        game: str = "wwf",
        words: ListName | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Search, and show the first page."""
        query = RackQuery(
            tiles, game, board, pattern, starts, ends, contains, length, exact, sort
        ).tidied()
        await think(interaction)
        await self._show(interaction, query, words, file, 0)

    @handles(Act.RACK)
    async def turn(self, interaction: Interaction, initial: str, packed: str, page: int) -> None:
        """Search again for another page. The list is named by its first letter."""
        await hold(interaction)
        name = next((name for name in LIST_NAMES if name[0] == initial), None)
        await self._show(interaction, unpack(packed), name, None, page)

    async def _show(
        self,
        interaction: Interaction,
        query: RackQuery,
        name: str | None,
        file: discord.Attachment | None,
        page: int,
    ) -> None:
        if not (await self.bot.servers.get(server_id(interaction))).rack_allowed:
            raise InputError("/rack is turned off in this server. It still works in a DM with me.")
        words, person = await self.word_list(interaction, name, file, "tiles"), interaction.user.id
        found = await self.bot.workers.carry_on(
            person, lambda: find_page(words, query, page, as_file=bool(file))
        )
        await show(interaction, rack_screen(found, self.credit(words), name or "tiles", person))
