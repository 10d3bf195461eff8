"""/define, and suggesting a word."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.bee.house import House
from bot.bee.rules.reading import read_word
from bot.environment import EnableSource
from bot.lookups.facts import word_facts
from bot.solver import InputError
from cogs.channels.membership import Membership
from cogs.ui.controls import STALE, SharedControl, chosen_value, handles
from cogs.ui.options import anywhere, require_manager, server_id
from cogs.ui.screen import Interaction, defer_reply, defer_update, show
from cogs.ui.searches import Searches
from cogs.words import screens
from cogs.words.screens import WordsControl


class WordCommands(commands.Cog):
    """The cog for /define, and for suggesting a word to a server's moderators."""

    def __init__(
        self, house: House, searches: Searches, source: EnableSource, membership: Membership
    ) -> None:
        self._house, self._searches = house, searches
        self._source, self._membership = source, membership

    @app_commands.command(description="What a word means, which lists have it, and its hooks")
    @app_commands.describe(word="The word")
    @anywhere
    async def define(self, interaction: Interaction, word: str) -> None:
        """Answer /define privately with the meaning, lists, points and hooks of a typed word."""
        await self._show_definition(interaction, read_word(word))

    @handles(SharedControl.DEFINE)
    async def define_chosen(self, interaction: Interaction) -> None:
        """Show the definition of the word that was picked in a Define menu."""
        await self._show_definition(interaction, read_word(chosen_value(interaction)))

    @handles(SharedControl.SUGGEST)
    async def suggest(self, interaction: Interaction, text: str) -> None:
        """Record a player's suggestion of a word, and post it for a moderator to decide on."""
        if not self._is_in_joined_server(interaction):
            raise InputError(STALE)
        await defer_reply(interaction, private=False)
        word = read_word(text)
        await self._house.suggest(server_id(interaction), word)
        await show(interaction, screens.suggestion(word, interaction.user.display_name))

    @handles(WordsControl.DECIDE)
    async def decide(self, interaction: Interaction, word: str, accept: int) -> None:
        """Let a moderator accept a suggested word as a bonus word in the server, or decline it."""
        require_manager(interaction)
        await defer_update(interaction)
        await self._house.decide(server_id(interaction), word, accept=bool(accept))
        if accept:
            await show(interaction, f"**{word}** now counts as a bonus word here. Guess it again!")
        else:
            await show(interaction, f"**{word}** was declined.")

    async def _show_definition(self, interaction: Interaction, word: str) -> None:
        """Look a word up in the worker, and show its definition and its status in the server."""
        await defer_reply(interaction)
        facts = await self._searches.run(
            interaction.user.id, partial(word_facts, self._source, word)
        )
        status = (await self._house.changes(server_id(interaction))).get(word)
        in_server = self._is_in_joined_server(interaction)
        await show(
            interaction, screens.definition(facts, status, interaction.user.id, in_server=in_server)
        )

    def _is_in_joined_server(self, interaction: Interaction) -> bool:
        """Say whether an interaction comes from a server that the bot is a member of.

        It does not in a DM, or in a server that is reached only through a user install.
        """
        return bool(interaction.guild_id and self._membership.is_member(interaction.guild_id))
