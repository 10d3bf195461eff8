"""/rack: list the words that some tiles can make."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.bee.spoilers import SpoilerGuard
from bot.boards.appwords import PlayersWords
from bot.core.database import Database
from bot.lookups.rack import find_page
from bot.lookups.validity import NO_LIST_CHANGES
from bot.servers.options import server_settings
from bot.solver import InputError
from bot.solver.racks.query import RackQuery
from bot.words.library import LIST_NAMES
from cogs.rack.buttons import RackControl, unpack_query
from cogs.rack.screens import rack_screen
from cogs.ui.controls import handles
from cogs.ui.lists import with_skipped
from cogs.ui.options import ListName, anywhere, game_choices, server_id
from cogs.ui.screen import Interaction, defer_reply, defer_update, show
from cogs.ui.searches import Searches, chosen_list


class RackCommands(commands.Cog):
    """The cog for /rack, and for the buttons that turn its pages."""

    def __init__(
        self, db: Database, guard: SpoilerGuard, searches: Searches, players_words: PlayersWords
    ) -> None:
        self._db, self._guard, self._searches = db, guard, searches
        self._players_words = players_words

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
        game="Whose words and tile values to use",
        words="Another word list",
        file="Your own word list, for this search only",
    )
    @app_commands.rename(words="list")
    @app_commands.choices(game=game_choices("wwf", "scrabble", "crossplay"))
    @anywhere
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
        """Answer /rack privately with the first page of the words that the tiles can make."""
        query = RackQuery(
            tiles, game, board, pattern, starts, ends, contains, length, exact, sort
        ).tidied()
        self._searches.admit(interaction.user.id)
        await defer_reply(interaction)
        await self._search_and_show(interaction, query, words, file, 0)

    @handles(RackControl.RACK)
    async def turn_page(
        self, interaction: Interaction, initial: str, packed: str, page: int
    ) -> None:
        """Run the /rack search that a button holds in `packed` again, and show another page.

        `initial` is the first letter of the word list's name.
        """
        await defer_update(interaction)
        name = next((name for name in LIST_NAMES if name[0] == initial), None)
        await self._search_and_show(interaction, unpack_query(packed), name, None, page)

    async def _search_and_show(
        self,
        interaction: Interaction,
        query: RackQuery,
        name: str | None,
        file: discord.Attachment | None,
        page: int,
    ) -> None:
        """Search a named or an attached word list for a rack's words, and show one page of them.

        The search is refused in a server that has turned /rack off, and if it would spoil a Bee.
        """
        if not (await server_settings(self._db, server_id(interaction))).rack_allowed:
            raise InputError("/rack is turned off in this server. It still works in a DM with me.")
        person = interaction.user.id
        await self._guard.check_rack(server_id(interaction), person, query.letter_pools)
        chosen, changes = chosen_list(name, file, "tiles"), NO_LIST_CHANGES
        if chosen == "tiles":
            changes = await self._players_words.of(person, query.game)
        job = partial(find_page, query=query, page=page, changes=changes, as_file=bool(file))
        found = await self._searches.in_list(person, chosen, job, query.game)
        await show(interaction, with_skipped(rack_screen(found, name or "tiles", person), found))
