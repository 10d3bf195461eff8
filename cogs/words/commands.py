"""/define, and suggesting a word."""

from discord import app_commands

from bot.bee.rules.reading import read_word
from bot.solver import InputError
from bot.words.facts import word_facts
from cogs.ui.actions import STALE, Act, choice, handles
from cogs.ui.errors import explaining
from cogs.ui.feature import Feature, anywhere, require_manager, server_id
from cogs.ui.screen import Interaction, hold, show, think
from cogs.words import screens


class Words(Feature):
    """One word at a time."""

    @app_commands.command(description="What a word means, which lists have it, and its hooks")
    @app_commands.describe(word="The word")
    @anywhere
    @explaining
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
        if not self._is_member(interaction):
            raise InputError(STALE)
        await think(interaction, private=False)
        word = await self.bot.servers.suggest(server_id(interaction), text)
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
        in_server = self._is_member(interaction)
        await show(
            interaction, screens.definition(facts, status, interaction.user.id, in_server=in_server)
        )

    def _is_member(self, interaction: Interaction) -> bool:
        """False in a DM, and in a server that is reached only through a user install."""
        return self.bot.get_guild(interaction.guild_id or 0) is not None
