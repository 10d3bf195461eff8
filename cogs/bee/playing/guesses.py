"""Where guesses come in: messages, /guess and the form. Each goes into its venue's queue."""

from contextlib import suppress
from dataclasses import dataclass, replace

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot.bee.games import Games
from bot.bee.queue import GuessQueue
from bot.bee.rules.model import Venue
from bot.core.times import MINUTE, milliseconds
from cogs.bee.controls import BeeControl
from cogs.bee.delivery.feedback import Feedback
from cogs.bee.delivery.recaps import Recaps
from cogs.bee.delivery.runner import VenueRunner
from cogs.bee.playing.handover import NewspaperHandover
from cogs.bee.playing.idle import IdleDms
from cogs.bee.playing.misdirected import Misdirected
from cogs.bee.playing.shortcuts import Shortcuts
from cogs.bee.reading import playing_venue, private_guess, replies_to_scoreboard, typed_guess
from cogs.bee.screens import verdicts
from cogs.channels.live import LiveMessages
from cogs.channels.sender import Sender
from cogs.ui.controls import custom_id, handles, show_form, typed
from cogs.ui.errors import DISCORD_ERRORS, log_failure
from cogs.ui.options import where_the_bot_is
from cogs.ui.screen import Interaction, defer_reply, defer_update, show

#: For this long after a guess, a word with one wrong letter is taken for another.
_STILL_GUESSING = 2 * MINUTE


@dataclass(eq=False)
class Guesses(commands.Cog):
    """Tells guesses from chat, and queues them. Chat costs no query and gets no response."""

    games: Games
    runner: VenueRunner
    queue: GuessQueue
    feedback: Feedback
    scoreboards: LiveMessages
    recaps: Recaps
    misdirected: Misdirected
    idle_dms: IdleDms
    shortcuts: Shortcuts
    handover: NewspaperHandover
    sender: Sender
    hears_chat: bool

    def __post_init__(self) -> None:
        self._guessed_at: LRUCache[tuple[int, int], int] = LRUCache(10_000)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Queue a message for scoring if it is a guess, or say why a guess can't count there."""
        venue = self.games.venue_of_message(message.channel.id, message.id)
        if venue is None and message.guild is None:
            venue = await self.idle_dms.take_up(message)
        is_handed_over = await self.handover.takes(message, venue)
        if venue:
            await self._read(message, venue, is_handed_over=is_handed_over)
        if not (await self.shortcuts.answer(message) or venue or is_handed_over):
            await self.misdirected.with_no_game(message)

    async def _read(self, message: discord.Message, venue: Venue, *, is_handed_over: bool) -> None:
        """Queue a message in a game's channel for scoring, unless it is chat.

        It `is_handed_over` if its words went to the player's newspaper puzzle. It is then queued as
        chat, so that it counts as read and gets no answer here.
        """
        if message.edited_at is None and message.id > (venue.scoreboard_id or message.id):
            self.scoreboards.count_message_below(venue.id)
        guesser = (venue.id, message.author.id)
        since = milliseconds(message.created_at) - self._guessed_at.get(guesser, 0)
        guess = typed_guess(
            message, venue, self.sender.own_id, just_guessed=since < _STILL_GUESSING
        )
        if guess is None:
            if not (self.hears_chat or message.content) and replies_to_scoreboard(message, venue):
                self.feedback.remind(venue, message.author.id, message.id, verdicts.CANT_READ)
        elif venue.takes_typing:
            if is_handed_over:
                guess = replace(guess, may_be_chat=True)
            if not guess.may_be_chat:
                self._guessed_at[guesser] = guess.sent_at
            self.queue.add_typed(venue.id, guess)
            self.runner.wake(venue)
        else:
            await self.misdirected.in_solo_game(venue, guess)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        """Score an edited message. Pins and link previews raise this event too, to no effect."""
        if event.message.edited_at:
            await self.on_message(event.message)

    @app_commands.command(description="Guess privately, and hear exactly why a word misses")
    @app_commands.describe(word="One word, or several")
    @where_the_bot_is
    async def guess(self, interaction: Interaction, word: str) -> None:
        """Answer /guess by scoring its words in the channel's game, privately."""
        await self.idle_dms.take_up_for(interaction, word)
        await self._score_privately(interaction, playing_venue(self.games, interaction), word)

    @handles(BeeControl.GUESS)
    async def open_form(self, interaction: Interaction, game_id: int) -> None:
        """Answer the Guess button with a form for typing words."""
        letters = playing_venue(self.games, interaction, game_id).letters
        label = f"[{letters[0]}] {' '.join(letters[1:])}"
        box: discord.ui.TextInput[discord.ui.View] = discord.ui.TextInput(
            custom_id="words", placeholder="One word, or several", max_length=1000
        )
        await show_form(interaction, "Guess", {label: box}, custom_id(BeeControl.GUESSED, game_id))

    @handles(BeeControl.GUESSED)
    async def read_form(self, interaction: Interaction, game_id: int) -> None:
        """Score the words that a player sent in the Guess form, privately."""
        venue = playing_venue(self.games, interaction, game_id)
        await self._score_privately(interaction, venue, typed(interaction, "words"))

    async def _score_privately(self, interaction: Interaction, venue: Venue, text: str) -> None:
        """Score the words from /guess or the form, and tell the player privately how each did."""
        guess = private_guess(interaction, text)
        scored = self.queue.add_private(venue.id, guess)  # first, to keep its place
        self.runner.wake(venue)
        # Guess again updates its own message, so that a long solo game leaves no pile of them.
        is_again = interaction.message is not None and interaction.message.flags.ephemeral
        with suppress(*DISCORD_ERRORS):  # it is being scored all the same, so it must be answered
            if not interaction.response.is_done():
                await (defer_update(interaction) if is_again else defer_reply(interaction))
        explanation = verdicts.explanation(await scored)
        try:
            await show(interaction, explanation)
        except DISCORD_ERRORS as error:  # it has counted, so this is not the player's to try again
            log_failure("answer a private guess", error)
            self.recaps.add(venue.id, guess.record)
        else:
            await self.feedback.mark_answered(venue.id, [guess.record])
