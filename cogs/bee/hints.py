"""/hint, and the controls that ask for clues."""

from discord import app_commands
from discord.ext import commands

from bot.bee import clues
from bot.bee.games import Games
from bot.bee.rules.model import Game
from cogs.bee.names import Act
from cogs.bee.reading import running_game
from cogs.bee.screens.hints import game_hints, read_slot_choice
from cogs.ui.controls import chosen_value, handles
from cogs.ui.options import where_the_bot_is
from cogs.ui.screen import Interaction, defer_reply, defer_update, show


class Hints(commands.Cog):
    """Private help with the words that a player is missing."""

    def __init__(self, games: Games) -> None:
        self._games = games

    @app_commands.command(description="Hints about the words that are still missing")
    @app_commands.describe(clue="Add a clue for one word, or one more letter of it")
    @where_the_bot_is
    async def hint(self, interaction: Interaction, clue: bool = False) -> None:
        """Hints from the keyboard."""
        game = running_game(self._games, interaction)
        await defer_reply(interaction)
        await self._show(interaction, game, clues.one_more_letter if clue else None)

    @handles(Act.HINTS)
    async def show_hints(self, interaction: Interaction, game_id: int) -> None:
        """Show what is missing."""
        game = running_game(self._games, interaction, game_id)
        await defer_reply(interaction)
        await self._show(interaction, game, None)

    @handles(Act.CLUE)
    async def give_clue(self, interaction: Interaction, game_id: int) -> None:
        """Add a clue to the hints, or a letter to the clue."""
        await self._update(interaction, game_id, clues.one_more_letter)

    @handles(Act.ANOTHER_CLUE)
    async def skip_clue(self, interaction: Interaction, game_id: int) -> None:
        """Give a clue for another word."""
        await self._update(interaction, game_id, clues.another_word)

    @handles(Act.CLUE_SLOT)
    async def choose_clue(self, interaction: Interaction, game_id: int) -> None:
        """Give a clue for the slot that was picked, or show more slots."""
        page, slot = read_slot_choice(chosen_value(interaction))
        await self._update(interaction, game_id, clues.word_in(slot) if slot else None, page)

    async def _update(
        self, interaction: Interaction, game_id: int, choose: clues.Choice | None, page: int = 0
    ) -> None:
        game = running_game(self._games, interaction, game_id)
        await defer_update(interaction)
        await self._show(interaction, game, choose, page)

    async def _show(
        self, interaction: Interaction, game: Game, choose: clues.Choice | None, page: int = 0
    ) -> None:
        state, player_id = await self._games.state(game.id), interaction.user.id
        clue = await clues.give_clue(self._games.db, state, player_id, choose) if choose else None
        by_others = await clues.found_by_others(self._games.db, state, player_id)
        await show(interaction, game_hints(state, player_id, clue, by_others, page))
