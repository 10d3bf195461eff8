"""/hive: the solver's answers about honeycombs."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.bee.spoilers import SpoilerGuard
from bot.lookups.hive import charted_survey, ranking
from bot.newspaper.rules.puzzle import Paste
from bot.newspaper.rules.reading import has_hints
from bot.solver import InputError
from bot.solver.hive.honeycomb import read_honeycomb
from bot.solver.hive.survey import Rating, rate_honeycomb
from bot.words.choice import SearchResult
from bot.words.library import RIDDLE
from cogs.hive import screens
from cogs.hive.paper.helper import PaperHelper
from cogs.hive.screens import HiveControl
from cogs.ui.controls import handles
from cogs.ui.lists import with_share, with_skipped
from cogs.ui.options import ListName, server_id
from cogs.ui.screen import Interaction, defer_reply, defer_update, show
from cogs.ui.searches import Searches, chosen_list

_LIST_OPTIONS = {"words": "Another word list", "file": "Your own word list, for this request only"}


class HiveCommands(commands.Cog):
    """The /hive commands, which rank honeycombs, solve one, and chart a word list."""

    hive = app_commands.Group(
        name="hive",
        description="Rank and solve honeycombs",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
    )

    def __init__(self, guard: SpoilerGuard, searches: Searches, helper: PaperHelper) -> None:
        self._guard, self._searches, self._helper = guard, searches, helper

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
        """Answer /hive best with the honeycombs that score highest, or lowest, in a word list.

        It lists `top` of them, the lowest with `worst`. `words` names the list, or `file` is one.
        """
        self._searches.admit(interaction.user.id)
        await defer_reply(interaction, private=bool(file))
        job = partial(
            ranking, top=top, worst=worst, allow_s=allow_s, containing=containing, avoiding=avoiding
        )
        found = await self._searches.in_list(
            interaction.user.id, chosen_list(words, file, RIDDLE), job
        )
        screen = with_skipped(screens.ranking(found.result, worst, found.credit), found)
        await show(interaction, with_share(screen, interaction.user.id) if file else screen)

    @hive.command(description="A honeycomb's words, or what is left of the newspaper's puzzle")
    @app_commands.describe(
        letters="Seven letters, center first",
        grid="The newspaper's hints page, pasted",
        found="Words that you have found in the newspaper's puzzle",
        grid_file="The newspaper's hints page, as a text file",
        hints="Give hints and no words",
        **_LIST_OPTIONS,
    )
    @app_commands.rename(words="list")
    async def solve(
        self,
        interaction: Interaction,
        letters: str = "",
        grid: str = "",
        found: str = "",
        grid_file: discord.Attachment | None = None,
        hints: bool = False,
        words: ListName | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Answer /hive solve privately with a honeycomb's words, or with only hints for them.

        With a newspaper's hints or found words, or with no letters, answer with what is left of
        the player's newspaper puzzle instead. So too for letters that their page was lacking.
        """
        person = interaction.user.id
        is_only_letters = letters and not (grid or found or grid_file or has_hints(letters))
        if is_only_letters and (
            words or file or not await self._helper.is_waiting_for(person, letters)
        ):
            await self._solve_honeycomb(interaction, letters, hints, words, file)
            return
        if words or file:
            raise InputError(
                "A word list goes with letters alone. Attach a newspaper's hints as grid_file."
            )
        await defer_reply(interaction)
        if grid_file:
            grid = f"{await self._helper.read_file(person, grid_file)}\n\n{grid}"
        await show(interaction, await self._helper.paste(person, Paste(grid, found, letters)))

    async def _solve_honeycomb(
        self,
        interaction: Interaction,
        letters: str,
        hints: bool,
        words: ListName | None,
        file: discord.Attachment | None,
    ) -> None:
        """Answer privately with a honeycomb's words in one of our lists, or with only hints."""
        self._searches.admit(interaction.user.id)
        await defer_reply(interaction)
        found = await self._rate(interaction, letters, chosen_list(words, file, "standard"))
        if hints:
            screen = screens.solution_hints(found.result, found.credit)
        else:
            name = None if file else words or "standard"
            screen = screens.solution_words(
                found.result, found.credit, name, 0, interaction.user.id
            )
        await show(interaction, with_skipped(screen, found))

    @hive.command(description="What a word list is made of, with charts")
    @app_commands.describe(**_LIST_OPTIONS)
    @app_commands.rename(words="list")
    async def stats(
        self,
        interaction: Interaction,
        words: ListName | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Answer /hive stats with a word list's counts, and charts of its letters and scores."""
        self._searches.admit(interaction.user.id)
        await defer_reply(interaction, private=bool(file))
        chosen = chosen_list(words, file, RIDDLE)
        found = await self._searches.in_list(interaction.user.id, chosen, charted_survey)
        survey, charts = found.result
        screen = with_skipped(screens.survey_screen(survey, charts, found.credit), found)
        await show(interaction, with_share(screen, interaction.user.id) if file else screen)

    @handles(HiveControl.SOLVE)
    async def turn_page(self, interaction: Interaction, name: str, letters: str, page: int) -> None:
        """Show another page of a solved honeycomb's words, from the word list called `name`."""
        await defer_update(interaction)
        found, person = await self._rate(interaction, letters, name), interaction.user.id
        await show(
            interaction, screens.solution_words(found.result, found.credit, name, page, person)
        )

    async def _rate(
        self, interaction: Interaction, letters: str, words: str | discord.Attachment
    ) -> SearchResult[Rating]:
        """Solve and rank a typed honeycomb in the worker, unless that would spoil a game."""
        honeycomb = read_honeycomb(letters)
        await self._guard.check_solving(server_id(interaction), interaction.user.id, honeycomb)
        job = partial(rate_honeycomb, honeycomb=honeycomb)
        return await self._searches.in_list(interaction.user.id, words, job)
