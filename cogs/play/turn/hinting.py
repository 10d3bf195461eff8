"""The Hint button of a game against the bot. All of a turn's hints count as one."""

import time
from dataclasses import dataclass
from functools import partial

from discord.ext import commands

from bot.advising.advice import Allowance, View, choice_key, lookahead_topic, moves_page
from bot.advising.differences import AppWords
from bot.play.tables import Tables
from bot.solver import Advice, InputError
from bot.solver.tiles.entries import bracketed
from cogs.play.turn import screens
from cogs.play.turn.desk import Desk
from cogs.play.turn.desks import Desks
from cogs.play.turn.ids import DeskControl
from cogs.tiles.hints import hint_at
from cogs.tiles.places import Offer
from cogs.ui.controls import handles
from cogs.ui.screen import Interaction
from cogs.ui.searches import Searches


@dataclass(eq=False)
class TableHintControls(commands.Cog):
    """Handles the steps of a hint. A choice's key keeps them all about one move."""

    desks: Desks
    tables: Tables
    searches: Searches
    thinking_seconds: float

    @handles(DeskControl.DESK_HINT)
    async def hint(
        self, interaction: Interaction, table_id: int, turn_number: int, key: str, step: int
    ) -> None:
        """Show a player the first `step` hints at the engine's best choice for their turn.

        `key` names the choice that earlier hints were about. It is empty for the first hint, the
        only one that counts as a search.
        """
        if not key:
            self.searches.admit(interaction.user.id)
        async with self.desks.pressed(interaction, table_id) as desk:
            choice = await self._counted_choice(desk, turn_number, key)
            draw = partial(screens.hint, desk, hint_at(choice, step), choice_key(choice), step)
            await self.desks.show(interaction, draw)

    @handles(DeskControl.DESK_HINTED_CHOICE)
    async def show_choice(
        self, interaction: Interaction, table_id: int, turn_number: int, key: str
    ) -> None:
        """Show the move, swap or pass that the hints were about, ready to be confirmed.

        `key` is its `choice_key`.
        """
        async with self.desks.pressed(interaction, table_id) as desk:
            choice = await self._counted_choice(desk, turn_number, key)
            if choice.move:
                text = f"{bracketed(choice.move.written)} {choice.move.at}"
                draw = partial(
                    screens.preview, desk, Offer(await self.desks.places(desk, text)), text
                )
            else:
                draw = partial(screens.confirm_scoreless, desk, choice.swap)
            await self.desks.show(interaction, draw)

    async def _counted_choice(self, desk: Desk, turn_number: int, key: str) -> Advice:
        """Return the move, swap or pass to hint at, and store that this turn had a hint.

        It is the one whose `choice_key` is `key`, or else the engine's best. Raise InputError
        unless it is the player's turn against the bot.
        """
        desk.check_turn(turn_number)
        if not desk.table.against_bot:
            raise InputError("There are no hints in a game between two people.")
        position = desk.position
        job = partial(
            moves_page,
            position=position,
            view=View(position.rack),
            mine=AppWords(),
            allowance=Allowance(self.thinking_seconds, time.time()),
            wanted=key,
        )
        game, topic = desk.table.rules.name, lookahead_topic(position)
        found = await self.searches.in_tiles(desk.player_id, game, job, topic=topic)
        if found.picked is None:
            raise InputError("I can find nothing to do with those tiles.")
        await self.tables.count_hint(desk.table.id, desk.player_id, turn_number)
        return found.picked
