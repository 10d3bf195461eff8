"""/define, and suggesting a word."""

from discord import app_commands
from discord.ext import commands

from bot.bee.house import House
from bot.bee.rules.reading import read_word
from bot.solver import InputError
from cogs.channels.membership import Membership
from cogs.ui.controls import STALE, SharedControl, chosen_value, handles
from cogs.ui.options import anywhere, require_manager, server_id
from cogs.ui.screen import Interaction, defer_reply, defer_update, show
from cogs.words import screens
from cogs.words.lookup import WordLookup
from cogs.words.screens import WordsControl


class WordCommands(commands.Cog):
    """The cog for /define, and for suggesting a word to a server's moderators."""

    def __init__(self, house: House, lookup: WordLookup, membership: Membership) -> None:
        self._house, self._lookup, self._membership = house, lookup, membership

    @app_commands.command(description="Is it a word in each game, and what does it mean?")
    @app_commands.describe(word="The word")
    @anywhere
    async def define(self, interaction: Interaction, word: str) -> None:
        """Answer /define privately with the games that accept a typed word, and its meaning."""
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
        """Show which games accept a word and what it means.

        The player's own changes to the tile lists count, and so do the server's changes to the
        Bee's.
        """
        await defer_reply(interaction)
        player_id, channel_id = interaction.user.id, interaction.channel_id or 0
        server = interaction.guild_id or await self._house.server_of_dm(player_id, channel_id)
        report = await self._lookup.report(word, player_id, server)
        in_server = self._is_in_joined_server(interaction)
        await show(interaction, screens.definition(report, player_id, in_server=in_server))

    def _is_in_joined_server(self, interaction: Interaction) -> bool:
        """Say whether an interaction comes from a server that the bot is a member of.

        It does not in a DM, or in a server that is reached only through a user install.
        """
        return bool(interaction.guild_id and self._membership.is_member(interaction.guild_id))
