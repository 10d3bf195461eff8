"""/hive: the solver's answers about honeycombs."""

import discord
from discord import app_commands

from bot.solver import InputError, best_honeycombs
from bot.solver.hive.honeycomb import read_honeycomb
from bot.solver.hive.survey import Rating, rate_honeycomb, survey
from bot.words.library import RIDDLE
from cogs.hive import screens
from cogs.ui.actions import Act, handles
from cogs.ui.errors import explaining
from cogs.ui.feature import Feature, ListName, server_id
from cogs.ui.screen import Interaction, hold, show, think

_LIST_OPTIONS = {"words": "Another word list", "file": "Your own word list, for this request only"}


class Hive(Feature):
    """Rank, solve and count honeycombs."""

    hive = app_commands.Group(
        name="hive",
        description="Rank and solve honeycombs",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
    )

    @hive.command(description="Which honeycombs score highest, or lowest?")
    @app_commands.describe(
        top="How many to list",
        worst="List the lowest instead",
        allow_s="Include honeycombs with an S",
        containing="Only honeycombs with these letters",
        avoiding="Only honeycombs without these letters",
        **_LIST_OPTIONS,
    )
    @app_commands.rename(words="list")
    @explaining
    async def best(
        self,
        interaction: Interaction,
        top: app_commands.Range[int, 1, 25] = 10,
        worst: bool = False,
        allow_s: bool = False,
        containing: str = "",
        avoiding: str = "",
        words: ListName | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Answer the riddle."""
        await think(interaction, private=False)
        lexicon = await self.word_list(interaction, words, file, RIDDLE)
        found = await self.bot.workers.carry_on(
            interaction.user.id,
            lambda: list(
                best_honeycombs(
                    lexicon,
                    top,
                    worst=worst,
                    allow_s=allow_s,
                    containing=containing,
                    avoiding=avoiding,
                )
            ),
        )
        await show(interaction, screens.ranking(found, worst, self.credit(lexicon)))

    @hive.command(description="All the words of a honeycomb, or only hints")
    @app_commands.describe(
        letters="Seven letters, center first", hints="Give hints and no words", **_LIST_OPTIONS
    )
    @app_commands.rename(words="list")
    @explaining
    async def solve(
        self,
        interaction: Interaction,
        letters: str,
        hints: bool = False,
        words: ListName | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Solve, privately."""
        await think(interaction)
        rating, credit = await self._rate(interaction, letters, words, file)
        if hints:
            await show(interaction, screens.solution_hints(rating, credit))
        else:
            name = None if file else words or "standard"
            await show(
                interaction, screens.solution_words(rating, credit, name, 0, interaction.user.id)
            )

    @hive.command(description="What a word list is made of, with charts")
    @app_commands.describe(**_LIST_OPTIONS)
    @app_commands.rename(words="list")
    @explaining
    async def stats(
        self,
        interaction: Interaction,
        words: ListName | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Count and chart."""
        await think(interaction, private=False)
        lexicon = await self.word_list(interaction, words, file, RIDDLE)
        screen = await self.bot.workers.carry_on(
            interaction.user.id,
            lambda: screens.survey_screen(survey(lexicon), self.credit(lexicon)),
        )
        await show(interaction, screen)

    @handles(Act.SOLVE)
    async def turn(self, interaction: Interaction, name: str, letters: str, page: int) -> None:
        """Turn a page of a solution."""
        await hold(interaction)
        rating, credit = await self._rate(interaction, letters, name, None)
        await show(
            interaction, screens.solution_words(rating, credit, name, page, interaction.user.id)
        )

    async def _rate(
        self,
        interaction: Interaction,
        letters: str,
        name: str | None,
        file: discord.Attachment | None,
    ) -> tuple[Rating, str]:
        honeycomb = read_honeycomb(letters)
        if self.bot.games.in_play(server_id(interaction), honeycomb, leeway=1):
            raise InputError(
                "Those letters, or nearly, are in play here. Try /hint in the game's channel."
            )
        lexicon = await self.word_list(interaction, name, file, "standard")
        return await self.bot.workers.carry_on(
            interaction.user.id, lambda: (rate_honeycomb(lexicon, honeycomb), self.credit(lexicon))
        )
