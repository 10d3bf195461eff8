"""The buttons that list a game's words and show a player's result, during it or long after."""

import asyncio
from dataclasses import replace

from discord.ext import commands

from bot.bee.games import Games
from bot.bee.rules.progress import GameState
from bot.solver import InputError
from cogs.bee.names import Act
from cogs.bee.screens import reveal
from cogs.ui.controls import STALE, button, handles
from cogs.ui.screen import Interaction, Screen, defer_reply, defer_update, show


class Results(commands.Cog):
    """Found words, and result cards."""

    def __init__(self, games: Games) -> None:
        self._games = games

    @handles(Act.FOUND)
    async def show_found(self, interaction: Interaction, game_id: int) -> None:
        """List the finds."""
        await defer_reply(interaction)
        state = await self._state(interaction, game_id)
        await show(interaction, reveal.found_words(state, interaction.user.id, 0))

    @handles(Act.FOUND_PAGE)
    async def turn_found(self, interaction: Interaction, game_id: int, page: int) -> None:
        """Turn a page of the finds."""
        await defer_update(interaction)
        state = await self._state(interaction, game_id)
        await show(interaction, reveal.found_words(state, interaction.user.id, page))

    @handles(Act.CARD)
    async def show_card(self, interaction: Interaction, game_id: int) -> None:
        """Show a player their result."""
        await defer_reply(interaction)
        share = button("Share", Act.SHARE_CARD, game_id, owner=interaction.user.id)
        await show(interaction, replace(await self._card(interaction, game_id), rows=[[share]]))

    @handles(Act.SHARE_CARD)
    async def share_card(self, interaction: Interaction, game_id: int) -> None:
        """Post a player's result."""
        await defer_reply(interaction, private=False)
        await show(interaction, await self._card(interaction, game_id))

    async def _card(self, interaction: Interaction, game_id: int) -> Screen:
        state = await self._state(interaction, game_id)
        return await asyncio.to_thread(reveal.result_card, state, interaction.user.id)

    async def _state(self, interaction: Interaction, game_id: int) -> GameState:
        state = await self._games.state(game_id)
        if state.game.channel_id != interaction.channel_id:
            raise InputError(STALE)
        return state
