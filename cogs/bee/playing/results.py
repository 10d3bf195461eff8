"""The buttons that list a game's words and show a player's result, during it or long after."""

import asyncio
from dataclasses import replace

from discord.ext import commands

from bot.bee.games import Games
from bot.bee.rules.model import EVERYBODY, Phase
from bot.bee.rules.progress import GameState
from bot.solver import InputError
from cogs.bee.controls import BeeControl
from cogs.bee.reading import state_for
from cogs.bee.screens import results
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.controls import STALE, button, handles
from cogs.ui.screen import Interaction, Screen, defer_reply, defer_update, show


class ResultControls(commands.Cog):
    """Shows a player their found words, their missed words and their result card."""

    def __init__(self, games: Games, sender: Sender) -> None:
        self._games = games
        self._sender = sender

    @handles(BeeControl.FOUND)
    async def show_found(self, interaction: Interaction, game_id: int) -> None:
        """Show a player, privately, the first page of the words found in a game."""
        await defer_reply(interaction)
        await self._show_found_page(interaction, game_id, 0)

    @handles(BeeControl.FOUND_PAGE)
    async def turn_found(self, interaction: Interaction, game_id: int, page: int) -> None:
        """Turn a player's list of found words to another page."""
        await defer_update(interaction)
        await self._show_found_page(interaction, game_id, page)

    @handles(BeeControl.MISSED_CLUES)
    async def show_missed(self, interaction: Interaction, game_id: int) -> None:
        """Show a player, privately, the first page of the words they missed, with their clues."""
        await defer_reply(interaction)
        await self._show_missed_page(interaction, game_id, 0)

    @handles(BeeControl.MISSED_PAGE)
    async def turn_missed(self, interaction: Interaction, game_id: int, page: int) -> None:
        """Turn a player's list of missed words to another page."""
        await defer_update(interaction)
        await self._show_missed_page(interaction, game_id, page)

    @handles(BeeControl.CARD)
    async def show_card(self, interaction: Interaction, game_id: int) -> None:
        """Show a player their result card privately, with a button that shares it."""
        await defer_reply(interaction)
        state = await state_for(self._games, interaction, game_id)
        label = "Share" if state.venue.is_home else "Share with the server"
        share = button(label, BeeControl.SHARE_CARD, game_id, owner=interaction.user.id)
        await show(interaction, replace(await _draw_card(state, interaction), rows=[[share]]))

    @handles(BeeControl.MY_CARD)
    async def show_card_so_far(self, interaction: Interaction, game_id: int) -> None:
        """Show a player their result card privately, from a button outside the final results."""
        await self.show_card(interaction, game_id)

    @handles(BeeControl.SHARE_CARD)
    async def share_card(self, interaction: Interaction, game_id: int) -> None:
        """Post a player's result card in the channel where its game started."""
        await defer_reply(interaction, private=False)
        state = await state_for(self._games, interaction, game_id)
        card = results.signed(await _draw_card(state, interaction), state.name(interaction.user.id))
        if state.venue.is_home:
            await show(interaction, card)
            return
        home = await self._games.venue_of_game(game_id, EVERYBODY)
        try:
            await self._sender.send(home, card, key=(game_id, card.text))
        except RefusedError:
            raise InputError(
                "I can't post in that game's channel. You can forward the card."
            ) from None
        await show(interaction, f"Shared in <#{home.channel_id}>.")

    async def _show_found_page(self, interaction: Interaction, game_id: int, page: int) -> None:
        """Answer a deferred interaction with a page of the found words that its player may see."""
        state = await state_for(self._games, interaction, game_id)
        await show(interaction, results.found_words(state, interaction.user.id, page))

    async def _show_missed_page(self, interaction: Interaction, game_id: int, page: int) -> None:
        """Answer a deferred interaction with a page of the words that its player missed."""
        state = await state_for(self._games, interaction, game_id)
        if state.game.phase is not Phase.REVEALED:
            raise InputError(STALE)
        found = (await self._games.hive(state)).words
        player_id = interaction.user.id
        screen = await asyncio.to_thread(results.missed_clues, state, found, player_id, page)
        await show(interaction, screen)


async def _draw_card(state: GameState, interaction: Interaction) -> Screen:
    """Draw the result card of an interaction's player, in a thread."""
    return await asyncio.to_thread(results.result_card, state, interaction.user.id)
