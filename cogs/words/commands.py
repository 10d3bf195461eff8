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
    """One word at a time."""

    def __init__(
        self, house: House, searches: Searches, source: EnableSource, membership: Membership
    ) -> None:
        self._house, self._searches = house, searches
        self._source, self._membership = source, membership

    @app_commands.command(description="What a word means, which lists have it, and its hooks")
    @app_commands.describe(word="The word")
    @anywhere
    async def define(self, interaction: Interaction, word: str) -> None:
        """Define a typed word."""
        await self._define(interaction, read_word(word))

    @handles(SharedControl.DEFINE)
    async def define_chosen(self, interaction: Interaction) -> None:
        """Define a word from a menu."""
        await self._define(interaction, read_word(chosen_value(interaction)))

    @handles(SharedControl.SUGGEST)
    async def suggest(self, interaction: Interaction, text: str) -> None:
        """Put a word before the moderators."""
        if not self._is_member(interaction):
            raise InputError(STALE)
        await defer_reply(interaction, private=False)
        word = read_word(text)
        await self._house.suggest(server_id(interaction), word)
        await show(interaction, screens.suggestion(word, interaction.user.display_name))

    @handles(WordsControl.DECIDE)
    async def decide(self, interaction: Interaction, word: str, accept: int) -> None:
        """Accept or decline a suggestion."""
        require_manager(interaction)
        await defer_update(interaction)
        await self._house.decide(server_id(interaction), word, accept=bool(accept))
        outcome = "now counts as a bonus word here. Guess it again!" if accept else "was declined."
        await show(interaction, f"**{word}** {outcome}")

    async def _define(self, interaction: Interaction, word: str) -> None:
        await defer_reply(interaction)
        facts = await self._searches.run(
            interaction.user.id, partial(word_facts, self._source, word)
        )
        status = (await self._house.changes(server_id(interaction))).get(word)
        in_server = self._is_member(interaction)
        await show(
            interaction, screens.definition(facts, status, interaction.user.id, in_server=in_server)
        )

    def _is_member(self, interaction: Interaction) -> bool:
        """False in a DM, and in a server that is reached only through a user install."""
        return bool(interaction.guild_id and self._membership.is_member(interaction.guild_id))
