"""/puzzle, and the private steps of a try: the form, the preview and the confirmation."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.advising.entry import legal_places
from bot.bee.schedules import Schedules
from bot.bee.settings import bee_settings
from bot.core.database import Database
from bot.play.daily.dealing import Deal
from bot.play.daily.model import Attempt, DailyPosition
from bot.play.daily.positions import DailyPositions
from bot.play.daily.tries import StaleTryError, attempt_of, position_record, spend_try
from bot.solver import InputError, Lexicon
from bot.solver.tiles.placing import Placement
from cogs.channels.access import Access
from cogs.channels.live import LiveMessages
from cogs.play.daily import private
from cogs.play.daily.controls import PositionControl, read_date
from cogs.play.daily.runner import PositionRunner
from cogs.tiles.form import kept_text, show_move_form, typed_move
from cogs.ui.clock import now
from cogs.ui.controls import chosen_value, custom_id, handles
from cogs.ui.options import require_allowed_channel, server_id, where_the_bot_is
from cogs.ui.screen import Interaction, Screen, defer_reply, defer_update, show, show_privately
from cogs.ui.searches import Searches

#: Discord allows three seconds for opening a form. The database may have this much of them.
_SECONDS_BEFORE_FORM = 1.0


@dataclass(eq=False)
class PositionCommands(commands.Cog):
    """Shows a server its daily position, and takes each player's tries."""

    db: Database
    positions: DailyPositions
    runner: PositionRunner
    messages: LiveMessages
    searches: Searches
    access: Access

    @app_commands.command(description="Today's board and rack: find the top score in three tries")
    @where_the_bot_is
    async def puzzle(self, interaction: Interaction) -> None:
        """Answer /puzzle with the server's public message, or privately if that is elsewhere."""
        if interaction.guild_id is None:
            raise InputError(
                "The daily position belongs to a server, so run /puzzle in one. "
                "Here you can play a game against me with /play."
            )
        await self.show_today(interaction)

    @handles(PositionControl.POSITION_TODAY)
    async def show_today(self, interaction: Interaction) -> None:
        """Post today's /puzzle in this channel, or show it privately if it is up in another."""
        self.access.require_bot(interaction)
        await defer_reply(interaction, private=False)
        await self._require_allowed_channel(interaction)
        position = await self.runner.todays(server_id(interaction))
        elsewhere = self._channel_elsewhere(interaction, position)
        if elsewhere is None:
            await self.runner.show_as_answer(position, interaction)
            return
        await self.runner.refresh(position)
        attempt = await attempt_of(self.db, position, interaction.user.id)
        screen = await self._tries(interaction, attempt, f"The solvers are in <#{elsewhere}>.")
        await show_privately(interaction, screen, "Here is the daily position.")

    @handles(PositionControl.POSITION_SHOW)
    async def show_tries(self, interaction: Interaction, day: str) -> None:
        """Show a player the /puzzle of a date with their own tries, and its answer if it is out.

        A player who has solved it sees the answer early.
        """
        await _defer_privately(interaction)
        attempt = await self._attempt(interaction, day)
        if not (attempt.position.is_revealed or attempt.position.day.is_open(now())):
            await self.runner.reveal_if_due(server_id(interaction))
            attempt = await self._attempt(interaction, day)
        await show(interaction, await self._tries(interaction, attempt))

    @handles(PositionControl.POSITION_TRY)
    async def open_form(self, interaction: Interaction, day: str, rack: str, text: str) -> None:
        """Open the form for a /puzzle move with `text` in it, or show the tries if none is left.

        A form can't be deferred, so it opens anyway if the database is slow to say which.
        """
        can_try = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_BEFORE_FORM):
                can_try = (await self._attempt(interaction, day)).can_try(now())
        if not can_try:
            await self.show_tries(interaction, day)
            return
        packed = custom_id(PositionControl.POSITION_TYPED, day, owner=interaction.user.id)
        await show_move_form(interaction, "Daily position", rack, packed, text)

    @handles(PositionControl.POSITION_TYPED)
    async def read_form(self, interaction: Interaction, day: str) -> None:
        """Draw the move that a player typed, or say why it is illegal. No try is spent."""
        await _defer_privately(interaction)
        await self._preview(interaction, day, typed_move(interaction))

    @handles(PositionControl.POSITION_PLACE)
    async def pick_place(self, interaction: Interaction, day: str, text: str, key: str) -> None:
        """Draw the word in `text` on the /puzzle board, in the place that the player has picked.

        `key` names that place if a button picked it, and is empty if the menu did.
        """
        await _defer_privately(interaction)
        await self._preview(interaction, day, text, wanted=key or chosen_value(interaction))

    @handles(PositionControl.POSITION_CONFIRM)
    async def confirm(
        self, interaction: Interaction, day: str, number: int, at: str, word: str
    ) -> None:
        """Spend a player's /puzzle try on `word` at `at`, and show how near the top score it came.

        If try `number` has gone on another move, as on a second device, the move is offered again.
        """
        await _defer_privately(interaction)
        position, player = await self._position(interaction, day), interaction.user
        try:
            attempt = await spend_try(
                self.db,
                position,
                player.id,
                player.display_name,
                number=number,
                at=at,
                word=word,
                now=now(),
            )
        except StaleTryError as error:
            await self._preview(interaction, day, f"{word} {at}", note=str(error))
            return
        self.messages.update_soon(position.id)
        await show(interaction, await self._tries(interaction, attempt))

    async def _preview(
        self, interaction: Interaction, day: str, text: str, *, wanted: str = "", note: str = ""
    ) -> None:
        """Draw a typed /puzzle move for the player to confirm, or say why it is illegal.

        `wanted` names the place that they picked, if it fits in several, and `note` is an extra
        line.
        """
        attempt, owner = await self._attempt(interaction, day), interaction.user.id
        attempt.check_can_try(now())
        try:
            places = await self._places(owner, attempt.position.deal, text)
            draw = partial(private.preview, attempt, places, wanted, kept_text(text), owner, note)
        except InputError as error:
            draw = partial(private.refusal, attempt.position, str(error), kept_text(text), owner)
        await show(interaction, await asyncio.to_thread(draw))

    async def _places(self, player_id: int, deal: Deal, text: str) -> list[Placement]:
        """Return the legal places of a typed word, or raise an InputError that names its fault.

        The words that were stored with the deal decide. They are too few to tell what is wrong with
        an illegal move, so the game's whole list is asked for that.
        """
        find = partial(legal_places, position=deal.position, text=text)
        try:
            return await asyncio.to_thread(lambda: find(Lexicon.from_words(deal.playable)))
        except InputError:
            async with self.searches.turn_of(player_id, is_search=False):
                await self.searches.in_tiles(player_id, deal.board.game.name, find)
        raise InputError("That makes a word which was not in the list when this was dealt.")

    async def _tries(self, interaction: Interaction, attempt: Attempt, note: str = "") -> Screen:
        """Draw a player's private /puzzle screen: the board, their tries and streak, and a note."""
        player_id = interaction.user.id
        record = await position_record(self.db, server_id(interaction), player_id, now())
        return await asyncio.to_thread(private.tries, attempt, record, player_id, note)

    async def _require_allowed_channel(self, interaction: Interaction) -> None:
        """Refuse a channel in which games may not start, unless the daily Bee is posted there."""
        schedule = await Schedules(self.db).get(server_id(interaction))
        if schedule is None or schedule.channel_id != interaction.channel_id:
            settings = await bee_settings(self.db, server_id(interaction))
            require_allowed_channel(interaction, settings.channels)

    def _channel_elsewhere(self, interaction: Interaction, position: DailyPosition) -> int | None:
        """Return the channel that has a position's message, if it is not the interaction's own.

        A channel does not count if it has gone, if the player can't see it, or if the bot can't
        post there. The message then moves.
        """
        message = position.message
        if message is None or message.id is None or message.channel_id == interaction.channel_id:
            return None
        channel = self.access.channel(message)
        if channel is None or not self.access.can_post(message):
            return None
        if isinstance(channel, discord.Thread) and channel.is_private():
            return None
        member = interaction.user
        can_see = (
            isinstance(member, discord.Member) and channel.permissions_for(member).view_channel
        )
        return channel.id if can_see else None

    async def _position(self, interaction: Interaction, day: str) -> DailyPosition:
        """Return the position that a control names by its date, or raise InputError."""
        return await self.positions.of_day(server_id(interaction), read_date(day))

    async def _attempt(self, interaction: Interaction, day: str) -> Attempt:
        """Return the presser's tries at the position that a control names by its date."""
        position = await self._position(interaction, day)
        return await attempt_of(self.db, position, interaction.user.id)


async def _defer_privately(interaction: Interaction) -> None:
    """Promise a private answer: in place of a private screen, and never over the public message."""
    if interaction.message and interaction.message.flags.ephemeral:
        await defer_update(interaction)
    else:
        await defer_reply(interaction)
