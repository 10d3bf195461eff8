"""The buttons that list a game's words and show a player's result, during it or long after."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from discord.ext import commands

from bot.bee import dms
from bot.bee.games import Games
from bot.bee.rules.progress import GameState
from bot.solver import InputError
from cogs.bee.names import Act
from cogs.bee.reading import game_here
from cogs.bee.screens import results
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.controls import STALE, button, handles
from cogs.ui.screen import Interaction, Screen, defer_reply, defer_update, show
from cogs.ui.text import and_list


class Results(commands.Cog):
    """Found words, missed words, and result cards."""

    def __init__(self, games: Games, sender: Sender) -> None:
        self._games, self._sender = games, sender

    @handles(Act.FOUND)
    async def show_found(self, interaction: Interaction, game_id: int) -> None:
        """List the finds."""
        await defer_reply(interaction)
        await self._found(interaction, game_id, 0)

    @handles(Act.FOUND_PAGE)
    async def turn_found(self, interaction: Interaction, game_id: int, page: int) -> None:
        """Turn a page of the finds."""
        await defer_update(interaction)
        await self._found(interaction, game_id, page)

    @handles(Act.MISSED_CLUES)
    async def show_missed(self, interaction: Interaction, game_id: int) -> None:
        """List the missed words with their clues."""
        await defer_reply(interaction)
        await self._missed(interaction, game_id, 0)

    @handles(Act.MISSED_PAGE)
    async def turn_missed(self, interaction: Interaction, game_id: int, page: int) -> None:
        """Turn a page of those."""
        await defer_update(interaction)
        await self._missed(interaction, game_id, page)

    @handles(Act.CARD)
    async def show_card(self, interaction: Interaction, game_id: int) -> None:
        """Show a player their result."""
        await defer_reply(interaction)
        state = await game_here(self._games, interaction, game_id)
        label = "Share with the server" if state.game.is_linked else "Share"
        share = button(label, Act.SHARE_CARD, game_id, owner=interaction.user.id)
        await show(interaction, replace(await _card(state, interaction), rows=[[share]]))

    @handles(Act.MY_CARD)
    async def show_card_so_far(self, interaction: Interaction, game_id: int) -> None:
        """The same, from any other message."""
        await self.show_card(interaction, game_id)

    @handles(Act.SHARE_CARD)
    async def share_card(self, interaction: Interaction, game_id: int) -> None:
        """Post a player's result here, or from a linked game in each of its servers."""
        await defer_reply(interaction, private=False)
        state = await game_here(self._games, interaction, game_id)
        if not state.game.is_linked:
            await show(interaction, await _card(state, interaction))
            return
        shared = []
        for game in await dms.sources(self._games.db, state.game):
            with suppress(RefusedError, InputError):
                card = await _card(await self._games.state(game.id), interaction)
                await self._sender.send(game, card, key=(game.id, card.text))
                shared.append(f"<#{game.channel_id}>")
        if not shared:
            raise InputError("I can't post in that game's channel. You can forward the card.")
        await show(interaction, f"Shared in {and_list(shared)}.")

    async def _found(self, interaction: Interaction, game_id: int, page: int) -> None:
        state = await game_here(self._games, interaction, game_id)
        await show(interaction, results.found_words(state, interaction.user.id, page))

    async def _missed(self, interaction: Interaction, game_id: int, page: int) -> None:
        state = await game_here(self._games, interaction, game_id)
        if not state.game.shows_answers:
            raise InputError(STALE)
        screen = await asyncio.to_thread(results.missed_clues, state, interaction.user.id, page)
        await show(interaction, screen)


async def _card(state: GameState, interaction: Interaction) -> Screen:
    return await asyncio.to_thread(results.result_card, state, interaction.user.id)
