"""Words that are typed where they cannot count. A player is told why, and not again soon."""

from contextlib import suppress

import discord

from bot.bee.games import GameDeletedError, Games
from bot.bee.guessing import Guess, first_redirect
from bot.bee.rules.model import Game
from bot.bee.rules.reading import looks_like_a_guess
from bot.bee.schedules import Schedules
from bot.bee.store import seats
from bot.core.times import HOUR, SECOND
from cogs.bee.feedback import Feedback
from cogs.bee.reading import typed_guess
from cogs.bee.screens import verdicts
from cogs.channels.places import Channel
from cogs.channels.refusals import RefusedError
from cogs.channels.sender import Sender
from cogs.ui.cooldowns import Cooldowns


class Misdirected:
    """Answers them, and leaves anything that may be chat alone."""

    def __init__(
        self, games: Games, schedules: Schedules, feedback: Feedback, sender: Sender
    ) -> None:
        self._games, self._schedules = games, schedules
        self._feedback, self._sender = feedback, sender
        self._reminders = Cooldowns(1, HOUR / SECOND)

    async def in_solo_game(self, game: Game, guess: Guess) -> None:
        """Say where a solo game's guesses go."""
        if not guess.may_be_chat and await first_redirect(self._games.db, game, guess.player.id):
            self._feedback.say(game, guess.id, verdicts.SOLO_ONLY)

    async def after_the_end(self, message: discord.Message) -> None:
        """If a message is a guess where no game is running, say what can be played."""
        if message.author.bot or message.edited_at or message.attachments:
            return
        game = self._games.last_closed_in(message.channel.id)
        if message.guild is None:
            await self._in_idle_dm(message, game)
        elif game and game.is_typed:
            await self._in_channel(message, game)

    async def _in_idle_dm(self, message: discord.Message, last: Game | None) -> None:
        player_id = message.author.id
        needs_telling = last is None or looks_like_a_guess(message.content)
        if message.content and needs_telling and self._reminders.spend(player_id):
            screen = verdicts.idle_dm(last, await seats.set_aside(self._games.db.reader, player_id))
            with suppress(RefusedError):
                await self._sender.send(Channel(player_id, message.channel.id), screen)

    async def _in_channel(self, message: discord.Message, game: Game) -> None:
        guess = typed_guess(message, game, self._sender.own_id)
        if guess is None or guess.may_be_chat:
            return
        with suppress(GameDeletedError):
            puzzle = (await self._games.state(game.id)).puzzle
            is_word = not (puzzle.answers | puzzle.bonus).isdisjoint(guess.words)
            if is_word and await first_redirect(self._games.db, game, guess.player.id):
                schedule = await self._schedules.get(game.server_id)
                next_daily = schedule.next_at if schedule and not schedule.paused else None
                self._feedback.say(game, guess.id, verdicts.game_over(game, next_daily))
