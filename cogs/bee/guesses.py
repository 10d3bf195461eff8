"""Where guesses come in: messages, /guess and the form. All of them go on to the intake."""

from contextlib import suppress

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot.bee.games import Games
from bot.bee.rules.model import Game
from bot.core.times import MINUTE, milliseconds
from cogs.bee.feedback import Feedback
from cogs.bee.intake import Intake
from cogs.bee.misdirected import Misdirected
from cogs.bee.names import Act
from cogs.bee.reading import private_guess, replies_to_scoreboard, running_game, typed_guess
from cogs.bee.recaps import Recaps
from cogs.bee.scoreboards import Scoreboards
from cogs.bee.screens import verdicts
from cogs.channels.sender import Sender
from cogs.ui.controls import custom_id, handles, show_form, typed
from cogs.ui.errors import EXPECTED_ERRORS, log_failure
from cogs.ui.options import where_the_bot_is
from cogs.ui.screen import Interaction, defer_reply, defer_update, show

#: For this long after a guess, a word with one wrong letter is taken for another.
_STILL_GUESSING = 2 * MINUTE


class Guesses(commands.Cog):
    """Tells guesses from chat. Chat costs no query and gets no response."""

    def __init__(
        self,
        games: Games,
        intake: Intake,
        feedback: Feedback,
        recaps: Recaps,
        misdirected: Misdirected,
        scoreboards: Scoreboards,
        sender: Sender,
        *,
        hears_chat: bool,
    ) -> None:
        self._games, self._intake, self._feedback = games, intake, feedback
        self._recaps, self._misdirected = recaps, misdirected
        self._scoreboards, self._sender, self._hears_chat = scoreboards, sender, hears_chat
        self._guessed_at: LRUCache[tuple[int, int], int] = LRUCache(10_000)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """A message may be a guess."""
        if (game := self._games.played_by(message.channel.id, message.id)) is None:
            await self._misdirected.after_the_end(message)
            return
        if message.edited_at is None:
            self._scoreboards.count_message(game, message.id)
        guesser = (game.id, message.author.id)
        since = milliseconds(message.created_at) - self._guessed_at.get(guesser, 0)
        guess = typed_guess(
            message, game, self._sender.own_id, just_guessed=since < _STILL_GUESSING
        )
        if guess is None:
            if not (self._hears_chat or message.content) and replies_to_scoreboard(message, game):
                self._feedback.remind(game, message.author.id, message.id, verdicts.CANT_READ)
        elif game.is_typed:
            if not guess.may_be_chat:
                self._guessed_at[guesser] = guess.sent_at
            self._intake.add_typed(game, guess)
        else:
            await self._misdirected.in_solo_game(game, guess)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        """So may an edit, though not a pin or a link's preview."""
        if event.message.edited_at:
            await self.on_message(event.message)

    @app_commands.command(description="Guess privately, and hear exactly why a word misses")
    @app_commands.describe(word="One word, or several")
    @where_the_bot_is
    async def guess(self, interaction: Interaction, word: str) -> None:
        """Guess from the keyboard."""
        await self._guess(interaction, running_game(self._games, interaction), word)

    @handles(Act.GUESS)
    async def open_form(self, interaction: Interaction, game_id: int) -> None:
        """Ask for words."""
        game = running_game(self._games, interaction, game_id)
        letters = f"[{game.honeycomb[0]}] {' '.join(game.honeycomb[1:])}"
        box: discord.ui.TextInput[discord.ui.View] = discord.ui.TextInput(
            custom_id="words", placeholder="One word, or several", max_length=1000
        )
        await show_form(interaction, "Guess", {letters: box}, custom_id(Act.GUESSED, game.id))

    @handles(Act.GUESSED)
    async def read_form(self, interaction: Interaction, game_id: int) -> None:
        """Score the form's words."""
        game = running_game(self._games, interaction, game_id)
        await self._guess(interaction, game, typed(interaction, "words"))

    async def _guess(self, interaction: Interaction, game: Game, text: str) -> None:
        guess = private_guess(interaction, game, text)
        scored = self._intake.add_private(game, guess)  # first, so that it keeps its place in line
        # Guess again updates its own message, so that a long solo game leaves no pile of them.
        source = interaction.message
        with suppress(*EXPECTED_ERRORS):  # it is being scored all the same, so it must be answered
            await (defer_update if source and source.flags.ephemeral else defer_reply)(interaction)
        explanation = verdicts.explanation(await scored)
        try:
            await show(interaction, explanation)
        except EXPECTED_ERRORS as error:  # it has counted, so this is not the player's to try again
            log_failure("answer a private guess", error)
            self._recaps.add(game.id, guess.record)
        else:
            await self._feedback.mark_answered(game, [guess.record])
