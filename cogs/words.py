"""/define, and suggesting a word."""

from discord import app_commands

from bot.game.reading import read_word
from bot.solver import InputError
from bot.words.facts import word_facts
from cogs.screens import words as screens
from cogs.ui.actions import STALE, Act, choice, handles
from cogs.ui.feature import Feature, anywhere, require_manager, server_id
from cogs.ui.screen import Interaction, hold, show, think


class Words(Feature):
    """One word at a time."""

    @app_commands.command(description="What a word means, which lists have it, and its hooks")
    @app_commands.describe(word="The word")
    @anywhere
    async def define(self, interaction: Interaction, word: str) -> None:
        """Define a typed word."""
        await self._define(interaction, read_word(word))

    @handles(Act.DEFINE)
    async def define_chosen(self, interaction: Interaction) -> None:
        """Define a word from a menu."""
        await self._define(interaction, read_word(choice(interaction)))

    @handles(Act.SUGGEST)
    async def suggest(self, interaction: Interaction, text: str) -> None:
        """Put a word before the moderators."""
        if not interaction.is_guild_integration() or interaction.guild_id is None:
            raise InputError(STALE)
        await think(interaction, private=False)
        word = await self.bot.servers.suggest(interaction.guild_id, text)
        await show(interaction, screens.suggestion(word, interaction.user.display_name))

    @handles(Act.DECIDE)
    async def decide(self, interaction: Interaction, word: str, accept: int) -> None:
        """Accept or decline a suggestion."""
        require_manager(interaction)
        await hold(interaction)
        await self.bot.servers.decide(server_id(interaction), word, accept=bool(accept))
        outcome = "now counts as a bonus word here. Guess it again!" if accept else "was declined."
        await show(interaction, f"**{word}** {outcome}")

    async def _define(self, interaction: Interaction, word: str) -> None:
        await think(interaction)
        facts = await self.bot.workers.quick(lambda: word_facts(self.bot.library, word))
        status = (await self.bot.servers.words(server_id(interaction))).get(word)
        in_server = interaction.guild_id is not None and interaction.is_guild_integration()
        await show(
            interaction, screens.definition(facts, status, interaction.user.id, in_server=in_server)
        )
